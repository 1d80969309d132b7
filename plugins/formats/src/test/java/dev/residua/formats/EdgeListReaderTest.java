package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Table;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class EdgeListReaderTest extends FileFixture {
    @Test
    void numbersIdsInOrderAndDropsLoopsAndRepeats() {
        Path file = file("g.txt", "# FromNodeId\tToNodeId\n50\t7\n7 50\n50 7\n9 9\n9000000000 7\n");
        Table graph = read(file, "read=edges");
        assertEquals(List.of("7", "9", "50", "9000000000"), graph.rowNames());
        assertValues(new double[][] {{0, 0, 1, 1}, {0, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}}, graph);
        assertValues(
                new double[][] {{0, 0, 1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}},
                read(file, "read=directed-edges"));
        assertValues(
                new double[][] {{2, 0, -1, -1}, {0, 0, 0, 0}, {-1, 0, 1, 0}, {-1, 0, 0, 1}},
                read(file, "read=laplacian"));
        assertRefused(() -> read(file), "--read edges");
    }

    @Test
    void readsWeightsUnderAHeader() {
        Path file = file("g.csv", "source,target,weight\n1,2,0.5\n2,1,0.5\n2,3,2\n");
        assertValues(new double[][] {{0.5, -0.5, 0}, {-0.5, 2.5, -2}, {0, -2, 2}}, read(file, "read=laplacian"));
    }

    @Test
    void refusesWhatItWouldHaveToGuess() {
        assertRefused(() -> read(file("g.edges", "1 2 1\n2 1 3\n")), "two weights");
        assertRefused(() -> read(file("g.edges", "1 2 1\n2 3\n")), "line 2", "weight");
        assertRefused(() -> read(file("g.edges", "1 2\n2 3 4\n")), "line 2");
        assertRefused(() -> read(file("g.edges", "a b\nc d\n")), "line 2", "whole number");
    }
}
