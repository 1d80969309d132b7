package dev.residua.blockjacobi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import dev.residua.api.Figure;
import java.util.stream.IntStream;
import java.util.List;
import dev.residua.problems.Partition;
import dev.residua.api.StoredMatrix;
import java.util.stream.Stream;

/**
 * Draws blocks over the sparsity pattern. Rows and columns are put in the order of the blocks, so that each block is a
 * square even if its rows lie apart. Of a large matrix it shows the leading corner, in which single entries can be seen.
 */
final class BlocksFigure {
    private static final int MOST_ROWS = 200;
    private static final int MOST_POINTS = 4000;

    private record Entry(int row, int col, boolean inside) {
        /** The order of the smallest leading corner that holds it. */
        int corner() {
            return Math.max(row, col) + 1;
        }
    }

    private BlocksFigure() {}

    static Figure of(StoredMatrix a, Partition blocks) {
        int[] members = blocks.members();
        int[] labels = blocks.labels();
        List<Entry> entries = new ArrayList<>();
        int most = Math.min(MOST_ROWS, a.rows());
        for (int i = 0; i < most; i++) {
            for (int j = 0; j < most; j++) {
                if (a.get(members[i], members[j]) != 0) {
                    entries.add(new Entry(i, j, labels[members[i]] == labels[members[j]]));
                }
            }
        }
        entries.sort(Comparator.comparingInt(Entry::corner));
        int shown = entries.size() <= MOST_POINTS ? most : entries.get(MOST_POINTS).corner() - 1;
        entries.removeIf(entry -> entry.corner() > shown);
        String order = IntStream.range(0, shown).allMatch(i -> members[i] == i) ? "" : ", in the order of the blocks";
        return new Figure(
                "Detected blocks" + (shown < a.rows() ? ": the first " + shown + " of " + a.rows() + " rows" : ""),
                new Figure.Axis("column" + order, Figure.Scale.LINEAR),
                new Figure.Axis("row" + order, Figure.Scale.DOWNWARD),
                true,
                Stream.of(points("entries in a block", entries, true), points("entries left out", entries, false), outlines(blocks.starts(), shown))
                        .filter(series -> series.x().length > 0)
                        .toList());
    }

    /** Counted from 1. */
    private static Figure.Series points(String name, List<Entry> entries, boolean inside) {
        List<Entry> chosen = entries.stream().filter(entry -> entry.inside == inside).toList();
        return new Figure.Series(
                name,
                Figure.Mark.POINTS,
                chosen.stream().mapToDouble(entry -> entry.col + 1).toArray(),
                chosen.stream().mapToDouble(entry -> entry.row + 1).toArray());
    }

    private static Figure.Series outlines(int[] starts, int shown) {
        DoubleStream.Builder x = DoubleStream.builder();
        DoubleStream.Builder y = DoubleStream.builder();
        for (int block = 0; starts[block] < shown; block++) {
            double low = starts[block] + 0.5;
            double high = Math.min(shown, starts[block + 1]) + 0.5;
            x.add(low).add(high).add(high).add(low).add(low).add(Double.NaN);
            y.add(low).add(low).add(high).add(high).add(low).add(Double.NaN);
        }
        return new Figure.Series("blocks", Figure.Mark.LINE, x.build().toArray(), y.build().toArray());
    }
}
