package dev.residua;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Vectors;
import dev.residua.pde.PdeFile;
import dev.residua.problems.Pde;
import dev.residua.problems.Surrogate;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** The equations of {@code examples/pde} at other dimensions, and surrogates for them in closed form. */
final class Equations {
    private Equations() {}

    static Pde example(String name) {
        return PdeFile.read(Path.of("../../examples/pde", name + ".yaml")).equation();
    }

    /** Rows (t, x), uniform on [0, 0.5] and the centred unit cube. */
    static Matrix points(int count, int dimension) {
        Matrix points = Matrix.zeros(count, dimension + 1);
        for (int i = 0; i < count; i++) {
            for (int j = 0; j <= dimension; j++) {
                double uniform = Key.of(i).uniform(j);
                points.set(i, j, j == 0 ? uniform / 2 : uniform - 0.5);
            }
        }
        return points;
    }

    static double sum(double[] values, int from) {
        double sum = 0;
        for (int j = from; j < values.length; j++) {
            sum += values[j];
        }
        return sum;
    }

    static double burgers(double[] point) {
        return 1 / (1 + Math.exp(-sum(point, 0)));
    }

    /** The solution of Burgers' equation in 20 dimensions, plus amplitude sin(frequency S / sqrt(20) + t). */
    static Surrogate disturbed(double amplitude, double frequency) {
        double slope = frequency / Math.sqrt(20);
        ToDoubleFunction<double[]> phase = p -> slope * sum(p, 1) + p[0];
        return Surrogate.of(
                21,
                p -> burgers(p) + amplitude * Math.sin(phase.applyAsDouble(p)),
                p -> {
                    double u = burgers(p);
                    double wave = amplitude * Math.cos(phase.applyAsDouble(p));
                    double[] gradient = new double[21];
                    Arrays.fill(gradient, u * (1 - u) + slope * wave);
                    gradient[0] = u * (1 - u) + wave;
                    return gradient;
                },
                p -> {
                    double u = burgers(p);
                    return 20
                            * (u * (1 - u) * (1 - 2 * u)
                                    - amplitude * slope * slope * Math.sin(phase.applyAsDouble(p)));
                });
    }

    /** g(|x|^2 + 180 (horizon - t)) in 100 dimensions, from g and its two derivatives. */
    static Surrogate radial(
            double horizon, DoubleUnaryOperator g, DoubleUnaryOperator first, DoubleUnaryOperator second) {
        ToDoubleFunction<double[]> square = p -> Vectors.dot(p, p) - p[0] * p[0];
        ToDoubleFunction<double[]> argument = p -> square.applyAsDouble(p) + 180 * (horizon - p[0]);
        return Surrogate.of(
                101,
                p -> g.applyAsDouble(argument.applyAsDouble(p)),
                p -> {
                    double slope = first.applyAsDouble(argument.applyAsDouble(p));
                    double[] gradient = new double[101];
                    Arrays.setAll(gradient, j -> slope * (j == 0 ? -180 : 2 * p[j]));
                    return gradient;
                },
                p -> 200 * first.applyAsDouble(argument.applyAsDouble(p))
                        + 4 * square.applyAsDouble(p) * second.applyAsDouble(argument.applyAsDouble(p)));
    }

    static double error(double[] values, Matrix points, ToDoubleFunction<double[]> solution) {
        double[] truth = Arrays.stream(points.toRows()).mapToDouble(solution).toArray();
        double size = Vectors.norm(truth);
        Vectors.combine(1, values, -1, truth);
        return Vectors.norm(truth) / size;
    }
}
