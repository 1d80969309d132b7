package dev.residua.sketches;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Operator;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Run;
import dev.residua.api.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommandsTest {
    private static final double ROUNDING = 1e-13;
    private static final Map<String, Matrix> INPUTS = Map.of(
            "line", Matrix.ofColumn(0, 1, 2, 3),
            "ramp", Matrix.ofColumn(IntStream.range(0, 30).asDoubleStream().toArray()),
            "a", Matrix.wrap(3, 2, new double[] {1, 0, 1, 1, 0, 1}),
            "row", Matrix.wrap(1, 2, new double[] {1, 3}),
            "column", Matrix.ofColumn(1, 3),
            "c", Matrix.wrap(2, 2, new double[] {1, 2, 0, 5}));

    private record Given(ProblemKind<?, ?> kind, Map<String, String> flags, List<String> arguments)
            implements ProblemKind.Request, MatrixStore {
        @Override
        public Optional<String> argument(ProblemKind.Input input) {
            return arguments.stream().skip(kind.inputs().indexOf(input)).findFirst();
        }

        @Override
        public Options options() {
            return Options.parse(kind.options(), flags, "--");
        }

        @Override
        public Path file(String name) {
            return Path.of(name);
        }

        @Override
        public MatrixStore store() {
            return this;
        }

        @Override
        public Optional<Operator> operator(String argument) {
            return Optional.empty();
        }

        @Override
        public Table read(Path file) {
            return Table.of(INPUTS.get(file.toString()));
        }

        @Override
        public List<String> outputFormats() {
            return List.of();
        }

        @Override
        public void write(Path folder, Map<String, Table> tables, String format) {
            throw new AssertionError("a kind does not write");
        }
    }

    private static <P, A> Report run(ProblemKind<P, A> kind, Map<String, String> flags, String... arguments) {
        ProblemKind.Loaded<P, A> loaded = kind.load(new Given(kind, flags, List.of(arguments)));
        return loaded.reporter().apply(Fixtures.create(kind.methods(), "exact").solve(loaded.problem(), Run.of(0)));
    }

    private static double form(Map<String, String> flags, String... arguments) {
        return (double) run(new InverseFormKind(), flags, arguments).values().get("estimate");
    }

    @Test
    void leverageWithAnInterceptIsTheHatDiagonal() {
        Report report = run(new LeverageKind(), Map.of("intercept", "true"), "line");
        assertArrayEquals(
                new double[] {0.7, 0.3, 0.3, 0.7},
                report.outputs().get("scores").values().toDense().toArray(),
                ROUNDING);
        assertEquals(2, report.values().get("rank"));
        assertEquals(2, (double) report.values().get("sum"), ROUNDING);
        assertEquals(0.7, (double) report.values().get("coherence"), ROUNDING);
    }

    @Test
    void theSummaryListsTheHighestRowsFirst() {
        List<String> summary = run(new LeverageKind(), Map.of(), "ramp").summary();
        assertEquals(11, summary.size());
        assertTrue(summary.get(1).endsWith("row 30") && summary.get(10).endsWith("row 21"), summary.toString());
    }

    @Test
    void eachInverseFormIsReached() {
        assertEquals(4.0 / 3, form(Map.of(), "a"), ROUNDING);
        assertEquals(14.0 / 3, form(Map.of(), "a", "row"), ROUNDING);
        assertEquals(14.0 / 3, form(Map.of(), "a", "column"), ROUNDING);
        assertEquals(10.0 / 3, form(Map.of("trace-with", "c"), "a"), ROUNDING);
    }

    @Test
    void argumentsThatDoNotFitAreRefused() {
        assertThrows(InputException.class, () -> form(Map.of(), "a", "c"));
        assertThrows(InputException.class, () -> form(Map.of(), "a", "line"));
        assertThrows(InputException.class, () -> form(Map.of("trace-with", "row"), "a"));
        assertThrows(InputException.class, () -> form(Map.of("trace-with", "c"), "a", "row"));
    }
}
