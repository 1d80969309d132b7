package dev.residua.bench;

import dev.residua.Residua;
import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.StoredMatrix;
import dev.residua.formats.MatrixFiles;
import dev.residua.kernels.Products;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ojalgo.matrix.decomposition.QR;
import org.ojalgo.matrix.store.R064Store;

/**
 * The Java side of {@code bench/compare}, for what the command line does not offer: {@code JOB REPEATS ANSWER FILE...}
 * does a job repeatedly, writes its last answer, and prints the seconds of each repeat as a JSON list.
 */
public final class Contender {
    private Contender() {}

    public static void main(String[] args) {
        Supplier<StoredMatrix> job = job(args[0], Stream.of(args).skip(3).toList());
        double[] seconds = new double[Integer.parseInt(args[1])];
        for (int repeat = 0; repeat < seconds.length; repeat++) {
            long start = System.nanoTime();
            StoredMatrix answer = job.get();
            seconds[repeat] = (System.nanoTime() - start) * 1e-9;
            if (repeat == seconds.length - 1) {
                // A file that was read is identified by its row sums, which are far quicker to write.
                Matrix ones = Matrix.zeros(answer.cols(), 1);
                ones.fill(1);
                MatrixFiles.write(Path.of(args[2]), args[0].equals("read") ? Products.times(answer, ones) : answer);
            }
        }
        System.out.println(Arrays.toString(seconds));
    }

    private static Supplier<StoredMatrix> job(String name, List<String> arguments) {
        if (name.equals("read")) {
            return () -> read(arguments.get(0));
        }
        StoredMatrix a = read(arguments.get(0));
        return switch (name) {
            case "product" -> () -> Products.times(a, a.toDense());
            case "ejml" -> ejml(a.toDense(), read(arguments.get(1)).toDense());
            case "ojalgo" -> ojalgo(a.toDense(), read(arguments.get(1)).toDense());
            default -> {
                Sketch sketch = Residua.catalog().create(Sketch.SLOT, name);
                yield () -> sketch.apply(RowSource.of(a), Integer.parseInt(arguments.get(1)), Run.of(0));
            }
        };
    }

    private static StoredMatrix read(String file) {
        return MatrixFiles.read(Path.of(file)).values();
    }

    private static Supplier<StoredMatrix> ejml(Matrix a, Matrix b) {
        DMatrixRMaj left = new DMatrixRMaj(a.toRows());
        DMatrixRMaj right = new DMatrixRMaj(b.toRows());
        return () -> {
            DMatrixRMaj x = new DMatrixRMaj(a.cols(), 1);
            CommonOps_DDRM.solve(left, right, x);
            return Matrix.ofColumn(x.getData());
        };
    }

    private static Supplier<StoredMatrix> ojalgo(Matrix a, Matrix b) {
        R064Store left = R064Store.FACTORY.rows(a.toRows());
        R064Store right = R064Store.FACTORY.rows(b.toRows());
        return () -> {
            QR<Double> qr = QR.R064.make(left);
            qr.decompose(left);
            return Matrix.ofColumn(qr.getSolution(right).toRawCopy1D());
        };
    }
}
