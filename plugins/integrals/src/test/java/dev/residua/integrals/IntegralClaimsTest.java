package dev.residua.integrals;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Coverage, bias and rates, as docs/integrals.md gives them. Each test prints its figures. */
class IntegralClaimsTest {
    private static final Settings AUTO = Settings.defaults();

    /** A true coverage of 95% falls below 93% in 2000 runs with a chance of 4e-5, and one of 96% in 1000 of 4e-6. */
    private static final double LEAST_COVERAGE = 0.93;

    private static void assertCovers(Known known, Settings settings, long samples, int count) {
        Known.Runs runs = known.runs(settings, samples, count);
        System.out.printf(
                Locale.ROOT,
                "%s, %s, n = %d: coverage %.3f, no interval %.3f, relative error %.2g, gain %.3g%n",
                known.name(),
                settings.method(),
                samples,
                runs.coverage(),
                runs.share(average -> !average.hasInterval()),
                runs.rootMeanSquareError() / Math.abs(known.truth()),
                runs.medianGain());
        assertTrue(runs.coverage() >= LEAST_COVERAGE, known.name() + " covers " + runs.coverage());
        assertEquals(0, runs.errors().mean(), 5 * runs.errors().standardError(), "bias");
    }

    /** The least-squares slope of the logarithm of the error against that of the samples. */
    private static double slope(Known known, Settings settings, int runs, int... samples) {
        double[] x = Arrays.stream(samples).mapToDouble(Math::log).toArray();
        double mean = Arrays.stream(x).average().orElseThrow();
        double products = 0;
        double squares = 0;
        for (int k = 0; k < x.length; k++) {
            products += (x[k] - mean)
                    * Math.log(known.runs(settings, samples[k], runs).rootMeanSquareError());
            squares += (x[k] - mean) * (x[k] - mean);
        }
        System.out.printf(
                Locale.ROOT,
                "%s, %s %s: slope %.2f%n",
                known.name(),
                settings.method(),
                settings.options(),
                products / squares);
        return products / squares;
    }

    @Test
    void intervalsCoverOnASmoothIntegrand() {
        assertCovers(Known.waves(2, 3), Known.method("monte-carlo"), 1024, 2000);
        assertCovers(Known.waves(2, 3), AUTO, 1024, 1000);
        assertCovers(Known.bell(3), AUTO, 100, 2000);
    }

    @Test
    @Tag("slow")
    void intervalsCoverInLowAndHighDimension() {
        for (Known known :
                List.of(Known.waves(1, 3), Known.waves(2, 3), Known.waves(10, 1), Known.bell(10), Known.cosine(10))) {
            assertCovers(known, AUTO, 4096, 1000);
        }
        assertCovers(Known.growth(50), AUTO, 2048, 1000);
        assertCovers(Known.waves(2, 3), Known.method("truncated"), 4096, 2000);
    }

    @Test
    @Tag("slow")
    void intervalsCoverWhenAPilotSetsTheCount() {
        assertCovers(Known.waves(2, 3), AUTO, 0, 1000);
        assertCovers(Known.waves(2, 3), Known.method("monte-carlo").withTolerance(0.02), 0, 2000);
    }

    @Test
    @Tag("slow")
    void errorsFallAtTheRatesOfTheTheory() {
        int[] samples = {512, 1024, 2048, 4096, 8192, 16384};
        assertEquals(-0.5, slope(Known.waves(1, 3), Known.method("monte-carlo"), 200, samples), 0.1);
        for (int[] shape : new int[][] {{1, 0}, {1, 1}, {1, 2}, {2, 1}, {2, 2}}) {
            Settings settings = Known.method("control-variate")
                    .with("regressor", "piecewise-polynomial")
                    .with("regressor.degree", shape[1]);
            assertEquals(
                    -0.5 - (shape[1] + 1.0) / shape[0], slope(Known.waves(shape[0], 3), settings, 200, samples), 0.3);
        }
        assertEquals(-0.25, slope(Known.SPIKE, Known.method("truncated"), 600, 256, 1024, 4096, 16384, 65536), 0.07);
    }

    @Test
    void heavyTailsAreNoticedAndTruncationBeatsThePlainMean() {
        Known.Runs auto = Known.SPIKE.runs(AUTO, 4096, 1000);
        Known.Runs plain = Known.SPIKE.runs(Known.method("monte-carlo"), 4096, 1000);
        double noticed = auto.share(average -> !average.hasInterval());
        System.out.printf(
                Locale.ROOT,
                "spike: noticed %.3f, error %.2g against %.2g%n",
                noticed,
                auto.rootMeanSquareError(),
                plain.rootMeanSquareError());
        assertTrue(noticed >= 0.95);
        assertTrue(auto.rootMeanSquareError() < plain.rootMeanSquareError());
    }
}
