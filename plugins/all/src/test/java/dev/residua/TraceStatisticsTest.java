package dev.residua;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Estimate;
import dev.residua.api.Settings;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Trace;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures what docs/traces.md reports, and prints it. */
@Tag("slow")
class TraceStatisticsTest {
    private static final int RUNS = 1000;

    private static void assertCoverage(String label, Trace problem, double truth, String method, Settings settings) {
        int covered = 0;
        double squares = 0;
        double widths = 0;
        for (int seed = 0; seed < RUNS; seed++) {
            Estimate estimate = Planted.solve(
                            problem, method, settings.withSeed(seed).withThreads(1))
                    .answer();
            assertTrue(estimate.samples() > 0, "an exact answer measures no coverage");
            covered += Planted.covers(estimate, truth) ? 1 : 0;
            squares += Math.pow(estimate.value() / truth - 1, 2);
            widths += estimate.relativeHalfWidth();
        }
        System.out.printf(
                Locale.ROOT,
                "%s, %s: covers %.1f%%, error %.1e, half-width %.1e%n",
                label,
                method,
                100.0 * covered / RUNS,
                Math.sqrt(squares / RUNS),
                widths / RUNS);
        assertTrue(covered >= 0.93 * RUNS, label + ", " + method + ": " + covered);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flat", "polynomial", "exponential", "steep", "step"})
    void intervalsCoverAtABudget(String spectrum) {
        Planted a = Planted.named(spectrum, 200);
        for (int products : new int[] {30, 90}) {
            Trace problem = Trace.of(a.matrix(), MatrixFunction.IDENTITY).withProducts(products);
            assertAll(Stream.of("sampling", "hutchinson", "hutch++", "xtrace", "xnystrace")
                    .map(method -> () -> assertCoverage(
                            spectrum + ", " + products,
                            problem,
                            a.trace(MatrixFunction.IDENTITY),
                            method,
                            Settings.defaults())));
        }
    }

    @ParameterizedTest
    @CsvSource({"flat, 0.008", "polynomial, 0.02", "exponential, 0.01"})
    void intervalsCoverAtATolerance(String spectrum, double tolerance) {
        Planted a = Planted.named(spectrum, 400);
        assertCoverage(
                spectrum + ", tolerance " + tolerance,
                Trace.of(a.matrix(), MatrixFunction.IDENTITY),
                a.trace(MatrixFunction.IDENTITY),
                "sampling",
                Settings.defaults().withTolerance(tolerance));
    }

    @ParameterizedTest
    @CsvSource({"log, 150", "log, 600", "inverse, 600", "exp, 200"})
    void intervalsHoldTheQuadratureError(String name, int products) {
        Planted a = Planted.named("harmonic", 100);
        MatrixFunction function = MatrixFunction.parse(name);
        assertCoverage(
                name + ", " + products,
                Trace.of(a.matrix(), function).withProducts(products),
                a.trace(function),
                "sampling",
                Settings.defaults());
    }

    /** The bound of 1/m is sharp for eigenvalues 1/i. With 200 seeds a slope has a standard error near 0.03. */
    @ParameterizedTest
    @CsvSource({"hutchinson, -0.5", "hutch++, -1", "xtrace, -1", "sampling, -1"})
    void errorsFallAtTheirRates(String method, double slope) {
        Planted a = Planted.named("harmonic", 600);
        double truth = a.trace(MatrixFunction.IDENTITY);
        double[] errors = IntStream.of(24, 192)
                .mapToDouble(products -> Math.sqrt(IntStream.range(0, 200)
                        .mapToDouble(seed -> Planted.solve(
                                        Trace.of(a.matrix(), MatrixFunction.IDENTITY)
                                                .withProducts(products),
                                        method,
                                        Settings.defaults().withSeed(seed).withThreads(1))
                                .answer()
                                .value())
                        .map(value -> Math.pow(value / truth - 1, 2))
                        .average()
                        .orElseThrow()))
                .toArray();
        double measured = Math.log(errors[1] / errors[0]) / Math.log(8);
        System.out.printf(
                Locale.ROOT, "%s: errors %.1e and %.1e, slope %.2f%n", method, errors[0], errors[1], measured);
        assertTrue(measured < slope + 0.15 && (slope == -1 || measured > slope - 0.15), "slope " + measured);
    }
}
