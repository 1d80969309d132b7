package dev.residua.sketches;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.RowQr;
import dev.residua.kernels.Triangular;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * Orthogonal rows of equal length that span a uniformly random subspace (Mezzadri, 2007). With G' = QR for a Gaussian
 * sketch G, S is a multiple of R^-T G, so only R is stored. Finding it adds {@code 2 rows size^2} operations to the
 * Gaussian sketch's cost. From as many rows as the data on, S keeps every length, and its further rows are zero.
 */
record OrthogonalSketch() implements Sketch {
    private static final int SLAB_ENTRIES = 1 << 21;

    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        Sizes.requirePositive(size);
        int rank = (int) Math.min(size, Math.max(1, data.rows()));
        Matrix triangle = triangle(run.key(), data.rows(), rank, run);
        RowTask<Matrix> gaussian = DenseSketch.GAUSSIAN.draw(data, rank, run);
        double scale = Math.sqrt((double) data.rows());
        return RowTask.summing(size, data.cols() + data.targets(), (block, sum) -> {
            if (block.rows() > 0 && block.cols() > 0) {
                Matrix part = gaussian.start();
                gaussian.add(block, part);
                Triangular.solveTransposed(triangle, part);
                Elementwise.add(scale, part, sum.rowRange(0, rank));
            }
        });
    }

    private static Matrix triangle(Key key, long rows, int rank, Run run) {
        Matrix triangle = Matrix.zeros(rank, rank);
        Matrix buffer = Matrix.zeros((int) Math.min(rows, Math.max(rank, SLAB_ENTRIES / rank)), rank);
        for (long done = 0; done < rows; done += buffer.rows()) {
            run.checkCancelled();
            Matrix slab = buffer.rowRange(0, (int) Math.min(buffer.rows(), rows - done));
            DenseSketch.GAUSSIAN.fill(key, done, slab);
            RowQr.add(slab, triangle);
        }
        // Q is uniformly distributed only if the diagonal of R is positive.
        double[] signs = new double[rank];
        Arrays.setAll(signs, i -> Math.copySign(1, triangle.get(i, i)));
        Elementwise.scaleRows(signs, triangle);
        return triangle;
    }

    @Override
    public boolean needsAllRows() {
        return true;
    }

    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        return Sizes.claim(Math.min((double) rows, Sizes.gaussian(cols)));
    }
}
