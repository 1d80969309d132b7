package dev.residua.integrals;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Stop;
import dev.residua.problems.Average;
import dev.residua.problems.Integral;
import dev.residua.problems.PointFunction;
import dev.residua.problems.Regressor;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class IntegrateTest {
    private static final Settings AUTO = Settings.defaults();
    private static final List<String> METHODS = List.of("auto", "monte-carlo", "control-variate", "truncated");

    /** Seven standard errors have a chance of 3e-12 under a normal law. */
    private static void assertNear(Known known, Average average) {
        assertEquals(known.truth(), average.value(), 7 * average.estimate().standardError(), known.name());
    }

    @Test
    void meetsTheDefaultToleranceAndAGivenOne() {
        for (String method : METHODS) {
            Result<Average> result = Known.waves(2, 1).solve(Known.method(method), 0);
            assertEquals(Stop.CONVERGED, result.stop());
            assertTrue(result.error() <= 1e-3);
            assertNear(Known.waves(2, 1), result.answer());
        }
        Result<Average> tight = Known.waves(1, 3).solve(AUTO.withTolerance(1e-10), 0);
        assertEquals(Stop.CONVERGED, tight.stop());
        assertEquals(Known.waves(1, 3).truth(), tight.answer().value(), 1e-9);
    }

    @Test
    void evaluatesALambdaExactlyAsOftenAsAsked() {
        AtomicLong calls = new AtomicLong();
        Known counted = new Known(
                "counted",
                Integral.of(
                        x -> {
                            calls.incrementAndGet();
                            return Math.abs(x[0] - x[7]);
                        },
                        8),
                1.0 / 3);
        for (String method : METHODS) {
            for (int samples : new int[] {32, 33, 1001, 30_001}) {
                calls.set(0);
                Result<Average> result = counted.solve(Known.method(method), samples);
                assertEquals(samples, calls.get());
                assertEquals(Stop.APPROXIMATE, result.stop());
                assertNear(counted, result.answer());
            }
        }
        calls.set(0);
        Result<Average> capped = counted.solve(AUTO.withTolerance(1e-9), 50_000);
        assertEquals(50_000, calls.get());
        assertEquals(50_000, capped.answer().evaluations());
        assertEquals(Stop.APPROXIMATE, capped.stop());
        assertTrue(capped.warnings().get(0).contains("budget"));
    }

    @Test
    void aFormulaAndItsLambdaGiveTheSameBits() {
        Known lambda = new Known("lambda", Integral.of(x -> Math.exp(x[0] * x[1]) - x[2], 3), 0);
        assertEquals(
                lambda.solve(AUTO, 5000).answer(),
                Known.of("exp(x1*x2)-x3", 3, 1, 0)
                        .solve(AUTO.withThreads(1), 5000)
                        .answer());
    }

    @Test
    void theThreadCountChangesNoBitOfALongRun() {
        Known known = Known.bell(7);
        assertEquals(
                known.solve(AUTO.withThreads(1), 4_500_000).answer(),
                known.solve(AUTO.withThreads(3), 4_500_000).answer());
    }

    @Test
    void aModelHelpsInFiftyDimensions() {
        Average average = Known.growth(50).solve(AUTO, 20_000).answer();
        assertNear(Known.growth(50), average);
        assertTrue(average.gain() > 1e4, "gain " + average.gain());
    }

    @Test
    void autoLosesNothingWhereNoModelHelps() {
        Result<Average> result = Known.of("sin(1000*sum_x)", 10, 1, 0).solve(AUTO, 10_000);
        assertEquals("none", result.details().get("model"));
        assertEquals(1, result.answer().gain(), 1e-3);
    }

    @Test
    void takesAnyPositivePower() {
        for (double power : new double[] {0.5, 2, 2.5, 4, 7}) {
            for (int d : new int[] {1, 5, 12}) {
                Known known =
                        Known.of("exp(sum_x/" + d + ")", d, power, Math.pow(d / power * Math.expm1(power / d), d));
                Average average = known.solve(AUTO, 8192).answer();
                assertNear(known, average);
                assertTrue(average.gain() > 10, known.name());
            }
        }
    }

    @Test
    void theUnitsOfFDoNotMatter() {
        Average unit = Known.of("exp(sum_x)", 3, 1, 0).solve(AUTO, 2000).answer();
        for (double scale : new double[] {0x1p-800, 0x1p800}) {
            Average scaled =
                    Known.of(scale + "*exp(sum_x)", 3, 1, 0).solve(AUTO, 2000).answer();
            assertEquals(unit.value(), scaled.value() / scale, 1e-12);
            assertEquals(1, scaled.gain() / unit.gain(), 1e-6);
        }
    }

    @Test
    void givesNoIntervalUnderAHeavyTailOfEitherSignAndAnyOffset() {
        for (String formula : List.of("x1^-0.75", "1000-x1^-0.75", "1/(x1-0.5)")) {
            for (String method : METHODS) {
                Result<Average> result = Known.of(formula, 1, 1, 0).solve(Known.method(method), 100_000);
                assertFalse(result.answer().hasInterval(), formula);
                assertEquals(Double.POSITIVE_INFINITY, result.error());
                assertTrue(result.warnings().get(0).startsWith("no interval is valid"));
            }
        }
        assertEquals(
                Stop.APPROXIMATE,
                Known.SPIKE.solve(AUTO.withTolerance(0.5), 100_000).stop());
    }

    @Test
    void failsAtAValueThatIsNotFiniteAndNamesThePoint() {
        for (String method : METHODS) {
            Result<Average> result = Known.of("sqrt(x1-0.001)", 2, 1, 0).solve(Known.method(method), 100_000);
            assertEquals(Stop.NOT_FINITE, result.stop());
            assertTrue(result.warnings().get(0).contains("NaN at x = ("));
            assertEquals(
                    Stop.NOT_FINITE,
                    Known.of("1.7e308*(2*x1-1)", 1, 1, 0)
                            .solve(Known.method(method), 1000)
                            .stop());
        }
    }

    @Test
    void looksFurtherWhenAPilotSeesOneValue() {
        Known peak = Known.of("max(0,1e-5-abs(x1-0.3))", 1, 1, 1e-10);
        assertTrue(peak.solve(AUTO.withTolerance(0.1), 3_000_000).answer().value() > 0);
        Result<Average> zero = Known.of("0", 1, 1, 0).solve(AUTO, 0);
        assertEquals(0, zero.answer().value());
        assertTrue(zero.warnings().get(0).contains("one value"));
    }

    @Test
    void explainsAToleranceOnAZeroIntegral() {
        Result<Average> result = Known.of("x1-0.5", 1, 1, 0).solve(AUTO.withTolerance(1e-3), 20_000);
        assertEquals(Stop.APPROXIMATE, result.stop());
        assertTrue(result.warnings().get(0).contains("contains 0"));
    }

    @Test
    void correctionRepairsABadModel() {
        Regressor wrong = new Regressor() {
            @Override
            public int mostPoints(int dimension) {
                return 100;
            }

            @Override
            public Model approximate(Sample sample, Run run) {
                double memorised = sample.values()[0];
                return new Model(PointFunction.of(x -> 100 * memorised - 20 * x[0]), 100 * memorised - 10, "wrong");
            }
        };
        Known known = Known.waves(2, 1);
        Average average = new IntegralMethod(new CrossFitting(wrong))
                .solve(known.problem().withSamples(100_000), Run.of(0))
                .answer();
        assertNear(known, average);
        assertTrue(average.gain() < 0.1);
    }

    @Test
    void refusesWhatItCannotTakeAndCanBeCancelled() {
        Integral line = Integral.of(x -> x[0], 1);
        assertThrows(InputException.class, () -> line.withSamples(31));
        assertThrows(InputException.class, () -> line.withPower(0));
        assertThrows(InputException.class, () -> Formulas.integral("sum_x", Integer.MAX_VALUE));
        assertThrows(
                InputException.class, () -> Known.bell(50).solve(AUTO.with("regressor", "piecewise-polynomial"), 1000));
        assertThrows(
                CancellationException.class,
                () -> Known.bell(2).solve(AUTO.withCancellation(() -> true), Integral.MOST_SAMPLES));
    }

    @Test
    void mergedMomentsEqualThoseOfTheWhole() {
        SplittableRandom random = new SplittableRandom(4);
        for (int trial = 0; trial < 100; trial++) {
            double[] x = random.doubles(50).map(u -> Math.exp(5 * u)).toArray();
            int cut = random.nextInt(x.length + 1);
            Moments merged = Moments.of(Arrays.copyOf(x, cut)).plus(Moments.of(Arrays.copyOfRange(x, cut, x.length)));
            double mean = Arrays.stream(x).average().orElseThrow();
            IntToDoubleFunction sum =
                    k -> Arrays.stream(x).map(v -> Math.pow(v - mean, k)).sum();
            double squares = sum.applyAsDouble(2);
            assertEquals(Math.sqrt(squares / 49), merged.deviation(), 1e-11);
            assertEquals(sum.applyAsDouble(3) / Math.pow(squares, 1.5), merged.skewnessOfMean(), 1e-12);
            assertEquals(squares * squares / sum.applyAsDouble(4), merged.carriers(), 1e-11);
        }
    }
}
