package dev.residua.blockjacobi;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.blockjacobi.Fixtures.Score;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.BlockDetector;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Prints the tables of the manual page, and holds the detectors to them. */
class AcceptanceTest {
    private static final List<PlantedBlocks> HELD_OUT = Fixtures.heldOut(600, 128);

    /** Blind cuts hit a start about one time in ten, which with row 0 gives an F1 of 0.14 to 0.19. */
    @ParameterizedTest
    @CsvSource({
        "uniform, 10, 0.14, 0.14, 0.19",
        "supervariable, 10, 0.14, 0.14, 0.19",
        "supervariable, 25, 0.14, 0.14, 0.19",
        "clustering, 32, 0.14, 0.19, 1",
        "segmentation, 32, 0.80, 0.95, 1",
        "cnn, 32, 0.80, 0.95, 1"
    })
    void findsTheStartsOfHeldOutBlocks(String name, int largest, double onPatterns, double onMagnitudes, double most) {
        Score patterns = Score.of(HELD_OUT, each -> Fixtures.detect(name, each.pattern(), largest));
        Score magnitudes = Score.of(HELD_OUT, each -> Fixtures.detect(name, each.system(1), largest));
        String row = "| `" + name + "` | " + largest + " | " + patterns + " | " + magnitudes + " |";
        System.out.println(row);
        assertTrue(patterns.f1() >= onPatterns && magnitudes.f1() >= onMagnitudes, row);
        assertTrue(patterns.f1() <= most && magnitudes.f1() <= most, row);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.1, 0.01})
    void detectedBlocksAreAsGoodAsThePlantedOnes(double outside) {
        double planted = iterations(outside, each -> (a, largest, run) -> each.blocks(), 32);
        double tens = iterations(outside, each -> Fixtures.detector("uniform"), 10);
        System.out.printf(Locale.ROOT, "outside %s: planted %.1f, uniform 10 %.1f%n", outside, planted, tens);
        for (String name : List.of("uniform", "supervariable", "clustering", "segmentation", "cnn")) {
            double mean = iterations(outside, each -> Fixtures.detector(name), 32);
            System.out.printf(Locale.ROOT, "outside %s: %s %.1f%n", outside, name, mean);
            if (name.equals("segmentation") || name.equals("cnn")) {
                assertTrue(mean <= 0.8 * tens && mean <= 1.05 * planted, name + " takes " + mean);
            }
        }
    }

    /** The mean steps of preconditioned conjugate gradients to a true relative residual of 1e-8. */
    private static double iterations(double outside, Function<PlantedBlocks, BlockDetector> detector, int largest) {
        int steps = 0;
        for (int k = 0; k < 100; k++) {
            Operator a = Operators.of(HELD_OUT.get(k).system(outside));
            Operator inverse = new BlockJacobi(detector.apply(HELD_OUT.get(k)), largest).approximate(a, Run.of(0));
            Matrix b = RandomFills.gaussian(Key.of(k), a.rows(), 1);
            Matrix x = Matrix.zeros(a.rows(), 1);
            Matrix direction = Matrix.zeros(a.rows(), 1);
            Matrix r = b.copy();
            double previous = 1;
            while (!(Elementwise.norm(Elementwise.plus(b, -1, a.times(x))) <= 1e-8 * Elementwise.norm(b))) {
                Matrix z = inverse.times(r);
                double energy = Elementwise.columnDots(r, z)[0];
                Elementwise.combine(1, z, energy / previous, direction);
                Matrix image = a.times(direction);
                double length = energy / Elementwise.columnDots(direction, image)[0];
                Elementwise.add(length, direction, x);
                Elementwise.add(-length, image, r);
                previous = energy;
                assertTrue(++steps < 20_000, "no convergence");
            }
        }
        return steps / 100.0;
    }
}
