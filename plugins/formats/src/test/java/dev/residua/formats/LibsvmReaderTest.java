package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.MatrixStore.Dataset;
import dev.residua.api.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibsvmReaderTest extends FileFixture {
    private Dataset dataset(String text) {
        return MatrixFiles.store(Map.of()).readDataset(file("train", text), List.of());
    }

    @Test
    void readsLabelsAndFeaturesFromOneOrZero() {
        Dataset data = dataset("+1 qid:4 1:0.5 3:2 # remark\n\n-2.5\n0 2:1e1\n");
        assertValues(new double[][] {{0.5, 0, 2}, {0, 0, 0}, {0, 10, 0}}, data.features());
        assertArrayEquals(
                new double[] {1, -2.5, 0}, data.labels().orElseThrow().toDense().toArray());
        assertValues(new double[][] {{4, 0, 5}}, dataset("1 0:4 2:5\n").features());
    }

    @Test
    void readsNewRowsWithTheFittedIndices() {
        Function<Path, Table> newRows = dataset("1 0:4 2:5\n").newRows();
        assertValues(new double[][] {{0, 7, 0}}, newRows.apply(file("test", "0 1:7\n")));
        Table wider = newRows.apply(file("test", "0 1:7 8:1\n"));
        assertValues(new double[][] {{0, 7, 0}}, wider);
        assertEquals(1, wider.warnings().size());
        assertRefused(() -> dataset("1 1:4 2:5\n").newRows().apply(file("test", "0 0:7\n")), "index 0");
    }

    @ParameterizedTest
    @CsvSource({
        "1 2:1 2:1, ascend",
        "1 2, colon",
        "1 -1:2, outside",
        "1:1 2:1, label",
        "1 2:nan, finite",
        "1 2:, ends before"
    })
    void refuses(String line, String phrase) {
        assertRefused(() -> dataset("1 1:1 2:2\n" + line), "train, line 2", phrase);
    }
}
