package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.residua.api.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files written by other programs, from the folder that {@code -Dresidua.data} names. */
class SampleFilesTest extends FileFixture {
    private static Path sample(String name) {
        String data = System.getProperty("residua.data", "");
        assumeTrue(!data.isEmpty(), "-Dresidua.data is not set");
        return Path.of(data, name);
    }

    @Test
    void matrixMarketFilesLoadWithScipysShapeOrAreRefusedAtALine() throws IOException {
        List<String> results = Files.readAllLines(sample("formats/mtx/scipy_results.tsv"));
        assertTrue(results.size() > 1);
        for (String result : results.subList(1, results.size())) {
            String[] fields = result.split("\t", -1);
            Path file = sample("formats/mtx/" + fields[0]);
            if (fields[0].startsWith("invalid")) {
                assertRefused(() -> read(file), file + ", line ");
            } else if (new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1).contains(" complex ")) {
                assertRefused(() -> read(file), "complex matrices");
            } else {
                String shape = read(file).values().shape();
                assertEquals(
                        fields[1].equals("reads") ? fields[2] : fields[0].contains("vector") ? "4 x 1" : "3 x 3",
                        shape,
                        fields[0]);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "symmetry/coordinate_symmetric_row", "symmetry/coordinate_skew_symmetric_row",
                "symmetry/coordinate_pattern_symmetric_row", "symmetry/coordinate_hermitian_real_row",
                "symmetry_array/array_symmetric", "symmetry_array/array_skew-symmetric"
            })
    void oneTriangleEqualsTheWholeMatrix(String name) {
        assertValues(
                read(sample("formats/mtx/" + name + "_general.mtx"))
                        .values()
                        .toDense()
                        .toRows(),
                read(sample("formats/mtx/" + name + ".mtx")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"6.1_SOL2", "6.5.1_GLNX86", "7.4_GLNX86"})
    void matlabsOwnFiles(String version) {
        double[][] values = {{1, 2, 3, 4, 5}, {2, 0, 0, 0, 0}, {3, 0, 0, 0, 0}};
        assertValues(values, read(sample("formats/mat/testmatrix_" + version + ".mat")));
        assertValues(values, read(sample("formats/mat/testsparse_" + version + ".mat")));
        Path complex = sample("formats/mat/testcomplex_" + version + ".mat");
        assertRefused(() -> read(complex), "is complex");
    }

    @Test
    void collectionsHaveTheirPublishedSizes() {
        assertEquals(559_722, read(sample("formats/mat/cage11.mat")).values().storedEntries());
        assertEquals(
                "32561 x 123", read(sample("formats/libsvm/a9a.gz")).values().shape());
        assertEquals(
                2 * 88_234,
                read(sample("graphs/facebook_combined.txt.gz"), "read=edges")
                        .values()
                        .storedEntries());
        assertEquals(
                103_689,
                read(sample("graphs/wiki-Vote.txt.gz"), "read=directed-edges")
                        .values()
                        .storedEntries());
        Path hdf5 = sample("formats/mat/testhdf5_7.4_GLNX86.mat");
        assertRefused(() -> read(hdf5), "MAT 7.3");
    }

    @Test
    void aSpreadsheetsExportEqualsThePlainTable() {
        Table plain = read(sample("lsq/ENB2012_data_plain.csv"));
        Table exported = read(sample("lsq/ENB2012_data.csv"));
        assertValues(plain.values().toDense().toRows(), exported);
        assertEquals(plain.columnNames(), exported.columnNames());
    }

    @Test
    void housingLoadsOnceTheAdviceIsFollowed() {
        Path file = sample("lsq/housing.csv.gz");
        assertRefused(() -> read(file), "line 2", "--one-hot ocean_proximity");
        assertRefused(() -> read(file, "one-hot=ocean_proximity"), "total_bedrooms", "--drop-missing");
        assertEquals(
                "20433 x 14",
                read(file, "one-hot=ocean_proximity", "drop-missing=true")
                        .values()
                        .shape());
    }
}
