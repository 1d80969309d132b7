import dev.residua.Residua;
import dev.residua.api.Matrix;
import dev.residua.api.Settings;
import dev.residua.dmd.OnlineDmd;
import dev.residua.problems.Complex;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Random;

/** Learns the pulsating flow in a rigid tube from four beats of noisy velocity profiles, and predicts the fifth. */
public final class TubeFlow {
    private static final int POINTS = 200;
    private static final int SEEN = 200;
    private static final int AHEAD = 50;
    private static final int DELAYS = 20;
    private static final double BEATS_PER_SECOND = 1.2;
    private static final double DT = 1.0 / 60;
    private static final double WOMERSLEY_NUMBER = 5;
    private static final double NOISE = 1e-4;

    /** The pressure gradient's harmonics. */
    private static final double[] PRESSURE = {1, 0.7, 0.4};

    private TubeFlow() {}

    public static void main(String[] args) {
        Random random = new Random(1);
        Matrix measured = Matrix.zeros(POINTS, SEEN);
        for (int i = 0; i < POINTS; i++) {
            for (int t = 0; t < SEEN; t++) {
                measured.set(i, t, velocity(i, t) + NOISE * random.nextGaussian());
            }
        }

        // The harmonics have nearly the same profile, so only a stretch of time tells them apart.
        Decomposition batch = Residua.dmd(DmdProblem.of(measured).withDelays(DELAYS), Settings.defaults()).answer();
        batch.modes().stream()
                .filter(mode -> mode.frequency(DT) >= 0)
                .forEach(mode -> System.out.printf(Locale.ROOT, "%.3f Hz, size %.3f%n", mode.frequency(DT), mode.rms()));
        print("batch", batch.forecast(AHEAD));

        OnlineDmd online = new OnlineDmd(OptionalInt.empty(), DELAYS, OnlineDmd.FORGETTING);
        for (int t = 0; t < SEEN; t++) {
            online.update(measured.column(t));
        }
        print("online", online.forecast(AHEAD));
    }

    private static void print(String name, Matrix forecast) {
        double worst = 0;
        for (int i = 0; i < POINTS; i++) {
            for (int t = 0; t < AHEAD; t++) {
                worst = Math.max(worst, Math.abs(forecast.get(i, t) - velocity(i, SEEN + t)));
            }
        }
        System.out.printf(Locale.ROOT, "%s: largest error in the next beat %.1e%n", name, worst);
    }

    /** Womersley's solution: a parabola of height 1, and a profile for each harmonic. */
    private static double velocity(int point, int step) {
        double radius = (double) point / POINTS;
        double velocity = 1 - radius * radius;
        for (int k = 1; k <= PRESSURE.length; k++) {
            double alpha = WOMERSLEY_NUMBER * Math.sqrt(k);
            Complex wall = kelvin(alpha);
            Complex here = kelvin(alpha * radius);
            double phase = 2 * Math.PI * k * BEATS_PER_SECOND * DT * step;
            double lagged = phase + here.argument() - wall.argument();
            velocity += PRESSURE[k - 1] / k * (Math.sin(phase) - here.modulus() / wall.modulus() * Math.sin(lagged));
        }
        return velocity;
    }

    /** ber x + i bei x, which is the Bessel function J0 at i^(3/2) x, by its power series. */
    private static Complex kelvin(double x) {
        Complex term = new Complex(1, 0);
        Complex sum = term;
        for (int k = 1; k < 30; k++) {
            term = term.times(new Complex(0, x * x / (4.0 * k * k)));
            sum = new Complex(sum.real() + term.real(), sum.imaginary() + term.imaginary());
        }
        return sum;
    }
}
