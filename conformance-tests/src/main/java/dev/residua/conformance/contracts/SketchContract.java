package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.skip;
import static dev.residua.conformance.Expect.unlessRefused;

import dev.residua.api.Matrix;
import dev.residua.api.Recipe;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A sketch draws one linear map S from its key, the same however the rows arrive, with E[S'S] = I. */
public final class SketchContract implements Contract<Sketch> {
    /** Sums of up to 10^4 terms in any order differ by less than 10^4 roundings. */
    static final double ROUNDING = 1e-11;

    private static final Sample SMALL = Sample.of(301, 7, 2, 40, 1);
    /** Large enough for threaded and blocked paths. */
    private static final Sample LARGE = Sample.of(9001, 33, 1, 72, 2);

    /** Data that no plugin gets except as a copy. Half of A's entries are zero, and so is one whole row. */
    private record Sample(Matrix a, Matrix b, int size) {
        static Sample of(int rows, int cols, int targets, int size, long seed) {
            Matrix full = Dense.gaussian(rows, cols, seed);
            Matrix a = Dense.of(rows, cols, (i, j) -> i == 5 || Math.abs(full.get(i, j)) < 0.67 ? 0 : full.get(i, j));
            return new Sample(a, Dense.gaussian(rows, targets, -seed), size);
        }

        RowSource in(Layout layout) {
            return RowSource.of(layout.store(a), layout.dense(b));
        }

        RowSource rows() {
            return in(Layout.CONTIGUOUS);
        }

        Matrix joined() {
            return Dense.of(
                    a.rows(), a.cols() + b.cols(), (i, j) -> j < a.cols() ? a.get(i, j) : b.get(i, j - a.cols()));
        }

        Matrix sketched(Sketch sketch, long seed) {
            return sketch.apply(rows(), size, Run.of(seed));
        }
    }

    @Override
    public Slot<Sketch> slot() {
        return Sketch.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<Sketch> subject) {
        Map<String, Consumer<Sketch>> properties = new LinkedHashMap<>();
        properties.put("applies one linear map to A and b", SketchContract::isLinear);
        properties.put("leaves its input untouched", SketchContract::leavesInput);
        properties.put("takes any storage", SketchContract::takesAnyStorage);
        properties.put("does not depend on how rows are split", SketchContract::ignoresSplits);
        properties.put("is oblivious as claimed", SketchContract::isOblivious);
        properties.put(
                "gives the same bits at any thread count",
                sketch -> Reproducibility.requireAtAnyThreadCount(
                        () -> LARGE.sketched(sketch, 1).toArray()));
        properties.put("changes with the key", SketchContract::changesWithKey);
        properties.put("survives degenerate input", SketchContract::survivesDegenerateInput);
        properties.put("has E[S'S] = I", SketchStatistics::requireIsotropy);
        properties.put(
                "embeds incoherent subspaces as claimed", sketch -> SketchStatistics.requireEmbedding(sketch, false));
        properties.put(
                "embeds coherent subspaces as claimed", sketch -> SketchStatistics.requireEmbedding(sketch, true));
        List<Check> checks = Checks.of(subject, properties);
        checks.add(new Check("is thread-safe", () -> isThreadSafe(subject.create())));
        return checks;
    }

    /** S times a matrix as wide as the data that the task was drawn for. */
    static Matrix times(RowTask<Matrix> task, Matrix x, int cols) {
        return RowSource.of(
                        x.columnRange(0, cols).copy(),
                        x.columnRange(cols, x.cols()).copy())
                .sum(task, Run.of(0));
    }

    /** The entries of a drawn S, from its products with unit vectors. */
    static Matrix entries(RowTask<Matrix> task, RowSource data, int size) {
        int rows = (int) data.rows();
        int width = data.cols() + data.targets();
        Matrix entries = Matrix.zeros(size, rows);
        for (int from = 0; from < rows; from += width) {
            int first = from;
            int count = Math.min(width, rows - from);
            Matrix product = times(task, Dense.of(rows, width, (i, j) -> i == first + j ? 1 : 0), data.cols());
            requireShape(product, size, width);
            product.columnRange(0, count).copyTo(entries.columnRange(from, from + count));
        }
        return entries;
    }

    private static void requireShape(Matrix sketched, int size, int width) {
        require(
                sketched.rows() == size && sketched.cols() == width,
                "S [A b] is %s, not %d x %d",
                sketched.shape(),
                size,
                width);
    }

    private static void isLinear(Sketch sketch) {
        RowTask<Matrix> task = sketch.draw(SMALL.rows(), SMALL.size, Run.of(1));
        Matrix expected = Dense.times(entries(task, SMALL.rows(), SMALL.size), SMALL.joined());
        require(Dense.norm(expected) > 0, "S [A b] is zero or NaN");
        requireClose(expected, SMALL.rows().sum(task, Run.of(1)), ROUNDING, "S [A b] against the entries of S");
        requireClose(expected, SMALL.sketched(sketch, 1), ROUNDING, "apply against the task that draw returns");
    }

    private static void leavesInput(Sketch sketch) {
        for (Layout layout : Layout.values()) {
            StoredMatrix a = layout.store(SMALL.a);
            Matrix b = layout.dense(SMALL.b);
            sketch.apply(RowSource.of(a, b), SMALL.size, Run.of(1));
            requireClose(SMALL.a, a, 0, "A, in " + layout + ", afterwards");
            requireClose(SMALL.b, b, 0, "b afterwards");
        }
    }

    private static void takesAnyStorage(Sketch sketch) {
        for (Sample sample : List.of(SMALL, LARGE)) {
            Matrix expected = sample.sketched(sketch, 1);
            for (Layout layout : List.of(Layout.VIEW, Layout.ROWS, Layout.SPARSE, Layout.SPARSE_VIEW)) {
                Matrix actual = sketch.apply(sample.in(layout), sample.size, Run.of(1));
                requireClose(expected, actual, ROUNDING, "S [A b] for " + sample.a.shape() + " in " + layout);
            }
        }
    }

    private static void ignoresSplits(Sketch sketch) {
        for (Sample sample : List.of(SMALL, LARGE)) {
            Matrix expected = sample.sketched(sketch, 1);
            for (SplitRows rows : List.of(
                    new SplitRows(sample.a, sample.b, Layout.VIEW, 1),
                    new SplitRows(sample.a, sample.b, Layout.SPARSE, 3))) {
                requireClose(
                        expected,
                        sketch.apply(rows, sample.size, Run.of(1)),
                        ROUNDING,
                        "S [A b] from " + (rows.parts() == 1 ? "dense blocks" : "sparse blocks in merged parts")
                                + " (is S keyed by RowBlock.firstRow() + i?)");
            }
        }
    }

    private static void isOblivious(Sketch sketch) {
        if (!sketch.isOblivious()) {
            throw skip("it does not claim to be");
        }
        Run drawing = Run.of(1);
        sketch.draw(SMALL.rows(), SMALL.size, drawing);
        require(drawing.passes() == 0, "draw read the data");
        requireClose(
                SMALL.sketched(sketch, 1).columnRange(0, 2),
                sketch.apply(RowSource.of(SMALL.a.columnRange(0, 2).copy()), SMALL.size, Run.of(1)),
                ROUNDING,
                "S times two of A's columns alone");
    }

    private static void changesWithKey(Sketch sketch) {
        long distinct = Stream.of(Run.of(1), Run.of(2), Run.of(1).child("other"))
                .map(run -> Arrays.toString(
                        sketch.apply(SMALL.rows(), SMALL.size, run).toArray()))
                .distinct()
                .count();
        require(distinct == 3, "different keys gave the same S");
    }

    private static void survivesDegenerateInput(Sketch sketch) {
        Matrix a = Dense.gaussian(20, 3, 1);
        requireSurvival(sketch, "a zero matrix", Matrix.zeros(20, 3), 8);
        requireSurvival(sketch, "one row", Dense.gaussian(1, 3, 1), 1);
        requireSurvival(sketch, "one column", Dense.gaussian(20, 1, 1), 8);
        requireSurvival(sketch, "a wide matrix", Dense.gaussian(6, 11, 1), 4);
        requireSurvival(sketch, "equal columns", Dense.of(20, 3, (i, j) -> i), 8);
        requireSurvival(sketch, "size 1", a, 1);
        requireSurvival(sketch, "a size above the number of rows", a, 70);
        requireSurvival(sketch, "entries near 1e100", Dense.scaled(1e100, a), 8);
        requireSurvival(sketch, "entries near 1e-100", Dense.scaled(1e-100, a), 8);
    }

    private static void requireSurvival(Sketch sketch, String what, Matrix a, int size) {
        for (Layout layout : List.of(Layout.CONTIGUOUS, Layout.SPARSE)) {
            RowSource data = RowSource.of(layout.store(a));
            unlessRefused(() -> sketch.draw(data, size, Run.of(1)))
                    .ifPresent(task -> requireClose(
                            Dense.times(entries(task, data, size), a),
                            data.sum(task, Run.of(1)),
                            ROUNDING,
                            what + " in " + layout));
        }
    }

    private static void isThreadSafe(Sketch sketch) throws InterruptedException, ExecutionException {
        Sample sample = Sample.of(2000, 12, 1, 40, 3);
        Reproducibility.requireForConcurrentCallers(
                caller -> sample.sketched(sketch, caller).toArray());
    }
}
