package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.PagedMatrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A file that stays on disk gives the entries that it gives in memory. */
class StreamingTest extends FileFixture {
    /** Three pages and a part of one. */
    private static final int ROWS = 33_000;

    private static final int COLS = 100;
    private static final Matrix DENSE = anyDoubles(ROWS, COLS, 1);
    private static final MatrixStore ON_DISK = MatrixFiles.store(Map.of("in-memory", "no"));

    /** Also checks that the blocks come in order. */
    private static Matrix gather(RowSource rows, int leastBlocks) {
        Matrix all = Matrix.zeros((int) rows.rows(), rows.cols() + rows.targets());
        List<Long> ends = new ArrayList<>(List.of(0L));
        rows.sum(
                RowTask.summing(0, 0, (block, nothing) -> {
                    assertEquals(ends.get(ends.size() - 1), block.firstRow());
                    ends.add(block.firstRow() + block.rows());
                    block.copyTo(all.rowRange((int) block.firstRow(), (int) block.firstRow() + block.rows()));
                }),
                Run.of(0));
        assertEquals(rows.rows(), ends.get(ends.size() - 1));
        assertTrue(ends.size() > leastBlocks, () -> "blocks end at " + ends);
        return all;
    }

    private static void assertStreams(Path file, int leastBlocks) {
        double[] expected = read(file).values().toDense().toArray();
        assertArrayEquals(expected, gather(ON_DISK.stream(file), leastBlocks).toArray());
        assertArrayEquals(
                expected, gather(MatrixFiles.store(Map.of()).stream(file), 1).toArray());
    }

    private static byte[] rowMajor() {
        return npy("<f8", false, "(" + ROWS + ", " + COLS + ")", doubles(DENSE.toArray()));
    }

    @Test
    void numpyInEitherOrderAndPacked() throws IOException {
        assertStreams(file("c.npy", rowMajor()), 4);
        String shape = "(" + ROWS + ", " + COLS + ")";
        assertStreams(
                file("f.npy", npy("<f8", true, shape, doubles(DENSE.transposed().toArray()))), 4);
        byte[] bytes = new byte[ROWS * COLS];
        new Random(2).nextBytes(bytes);
        assertStreams(file("bytes.npy.gz", gzip(npy("|i1", true, shape, bytes))), 4);
        assertStreams(file("bytes.npz", npz(Map.of("a", npy("|u1", false, shape, bytes)))), 4);
    }

    @Test
    void matrixMarketArraysAndUnsortedEntries() {
        Random random = new Random(3);
        StringBuilder array = new StringBuilder("%%MatrixMarket matrix array real general\n12000 100\n");
        random.ints(1_200_000, -9, 10).forEach(value -> array.append(value).append('\n'));
        assertStreams(file("array.mtx", array.toString()), 2);
        for (String symmetry : List.of("general", "symmetric")) {
            StringBuilder text =
                    new StringBuilder("%%MatrixMarket matrix coordinate real " + symmetry + "\n900 900 600000\n");
            for (int k = 0; k < 600_000; k++) {
                int row = 1 + random.nextInt(900);
                text.append(row + " " + (1 + random.nextInt(row)) + " " + random.nextInt(99) + "\n");
            }
            assertStreams(file(symmetry + ".mtx", text.toString()), 2);
        }
        Path both = file("both.mtx", "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 2 5\n2 1 5\n");
        assertRefused(() -> ON_DISK.stream(both), "both are listed");
    }

    @Test
    void libsvmWithItsLabels() {
        Random random = new Random(4);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 300_000; i++) {
            text.append(
                    i % 7 == 0
                            ? i + "\n"
                            : i + " " + (1 + random.nextInt(4)) + ":1.5 " + (5 + random.nextInt(4)) + ":" + i + "\n");
        }
        Path file = file("rows.svm", text.toString());
        assertStreams(file, 2);
        StoredMatrix labels = ON_DISK.open(file, List.of()).labels().orElseThrow();
        assertArrayEquals(
                IntStream.range(0, 300_000).asDoubleStream().toArray(),
                labels.toDense().toArray());
    }

    @Test
    void aTableKeepsItsNamesCategoriesAndDroppedRows() {
        StringBuilder text = new StringBuilder(",x,town,y,z\n");
        for (int i = 0; i < 12_000; i++) {
            text.append("r\u00e9" + i + "," + (i % 1000 == 3 ? "NA" : i) + ",t" + i % 200 + "," + -i + ",0.5\n");
        }
        Path file = file("table.csv", text.toString());
        List<List<String>> target = List.of(List.of("y"));
        MatrixStore.Dataset held =
                MatrixFiles.store(options("one-hot=town", "drop-missing=true")).open(file, target);
        MatrixStore.Dataset paged = MatrixFiles.store(options("one-hot=town", "drop-missing=true", "in-memory=no"))
                .open(file, target);
        assertEquals(held.features().columnNames(), paged.features().columnNames());
        assertEquals(held.features().rowNames(), paged.features().rowNames());
        assertEquals("r\u00e95000", paged.features().rowNames().get(4995));
        assertEquals(held.features().droppedRows(), paged.features().droppedRows());
        RowSource expected = RowSource.of(
                (Matrix) held.features().values(), (Matrix) held.groups().get(0).values());
        RowSource rows = RowSource.of(
                (PagedMatrix) paged.features().values(),
                List.of(paged.groups().get(0).values()));
        assertArrayEquals(gather(expected, 1).toArray(), gather(rows, 3).toArray());
    }

    @Test
    void rangesAndDroppedRowsCrossPages() {
        PagedMatrix paged = (PagedMatrix)
                ON_DISK.open(file("a.npy", rowMajor()), List.of()).features().values();
        assertArrayEquals(
                DENSE.rowRange(10_000, 32_000).toArray(),
                gather(RowSource.of(paged.rowRange(10_000, 32_000)), 4).toArray());
        assertEquals(DENSE.get(20_971, 7), paged.rowRange(971, ROWS).get(20_000, 7));
        BitSet dropped = new BitSet();
        dropped.set(5, 25_000);
        dropped.set(ROWS - 1);
        int[] kept = IntStream.range(0, ROWS).filter(row -> !dropped.get(row)).toArray();
        assertArrayEquals(
                Table.of(DENSE).copyRows(kept).toDense().toArray(),
                paged.without(dropped).toDense().toArray());
    }

    @Test
    void faultsAreNamedWhenTheirPageIsRead() throws IOException {
        Matrix spoilt = DENSE.copy();
        spoilt.set(30_000, 4, Double.NaN);
        Path file = file("nan.npy", npy("<f8", false, "(" + ROWS + ", " + COLS + ")", doubles(spoilt.toArray())));
        RowSource rows = ON_DISK.stream(file);
        assertRefused(() -> gather(rows, 1), "nan.npy", "row 30001, column 5");
        Files.write(file, new byte[1], StandardOpenOption.APPEND);
        assertRefused(() -> gather(rows, 1), "changed while");
        Files.delete(file);
        assertRefused(() -> gather(rows, 1), "no such file");
        Path cut = file("cut.npy.gz", gzip(Arrays.copyOf(vector(1, 2, 3), vector(1, 2, 3).length - 1)));
        assertRefused(() -> ON_DISK.stream(cut), "cut short");
    }
}
