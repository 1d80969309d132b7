package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.residua.api.SparseMatrix;
import dev.residua.api.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Sinks;

class MatReaderTest extends FileFixture {
    private static final double[][] VALUES = {{1, 2, 3}, {4, 5, 6}};

    private static Array dense() {
        var matrix = Mat5.newMatrix(2, 3);
        IntStream.range(0, 6).forEach(k -> matrix.setDouble(k / 3, k % 3, k + 1.0));
        return matrix;
    }

    private Path save(MatFile contents, int compression) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(1 << 16);
        Mat5.newWriter(Sinks.wrap(bytes)).setDeflateLevel(compression).writeMat(contents);
        return file("a.mat", Arrays.copyOf(bytes.array(), bytes.position()));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 6})
    void choosesAVariable(int compression) throws IOException {
        Path file = save(Mat5.newMatFile().addArray("s", Mat5.newScalar(7)).addArray("M", dense()), compression);
        assertRefused(() -> read(file), "'s', 'M'", "--variable");
        assertRefused(() -> read(file, "variable=q"), "no numeric variable 'q'");
        assertValues(VALUES, read(file, "variable=M"));
        file("a.mat.gz", gzip(Files.readAllBytes(file)));
        assertValues(new double[][] {{7}}, read(folder.resolve("a.mat.gz#s")));
        assertValues(
                VALUES,
                read(save(
                        Mat5.newMatFile().addArray("note", Mat5.newString("hi")).addArray("M", dense()), compression)));
    }

    @Test
    void findsSuiteSparsesMatrixButNeverTakesItForARightHandSide() throws IOException {
        Array problem = Mat5.newStruct().set("id", Mat5.newScalar(3)).set("A", dense());
        Path file = save(Mat5.newMatFile().addArray("Problem", problem), 6);
        assertValues(VALUES, read(file));
        assertValues(new double[][] {{3}}, read(file, "variable=Problem.id"));
        assertRefused(() -> MatrixFiles.store(Map.of()).readCompanion(file), "Problem.id");
    }

    @Test
    void readsASparseVariable() {
        ByteBuffer bytes = ByteBuffer.allocate(240).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("MATLAB 5.0 MAT-file".getBytes(StandardCharsets.US_ASCII)).position(124);
        // Version and byte order; the matrix's tag; flags; 3 x 2; the name S; row indices; column starts; values.
        IntStream.of(0x4d490100, 14, 104, 6, 8, 5, 2, 5, 8, 3, 2, 0x10001, 'S', 5, 8, 2, 0, 5, 12, 0, 1, 2, 0, 9, 16)
                .forEach(bytes::putInt);
        Table table = read(file("s.mat", bytes.putDouble(4).putDouble(5).array()));
        assertInstanceOf(SparseMatrix.class, table.values());
        assertValues(new double[][] {{0, 5}, {0, 0}, {4, 0}}, table);
    }

    @Test
    void refusesByName() throws IOException {
        Path complex = save(Mat5.newMatFile().addArray("z", Mat5.newComplexScalar(1, 2)), 6);
        assertRefused(() -> read(complex), "complex");
        Path cube = save(Mat5.newMatFile().addArray("c", Mat5.newMatrix(new int[] {2, 2, 2})), 6);
        assertRefused(() -> read(cube), "3-D");
        Array nested = dense();
        for (int depth = 0; depth < 40; depth++) {
            nested = Mat5.newStruct().set("f", nested);
        }
        Path deep = save(Mat5.newMatFile().addArray("s", nested), 6);
        assertRefused(() -> read(deep), "nest past the limit");
        assertRefused(() -> read(file("h.mat", "MATLAB 7.3 MAT-file\0")), "MAT 7.3");
        assertRefused(() -> read(file("old.mat", new byte[40])), "MAT 4");
    }

    @Test
    void noticesAWrongChecksum() throws IOException {
        byte[] bytes = Files.readAllBytes(save(Mat5.newMatFile().addArray("M", dense()), 6));
        bytes[bytes.length - 1] ^= 1;
        assertRefused(() -> read(file("a.mat", bytes)), "damaged");
    }
}
