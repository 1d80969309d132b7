package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Names;
import dev.residua.kernels.Batches;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.Erfc;

/** What a unit does to its sum. */
enum Activation {
    TANH,
    SIGMOID,
    SILU,
    SOFTPLUS,
    GELU,
    SIN,
    /** With a quadratic argument, the Gaussian kernel. */
    EXP,
    /** Has no second derivative, and is evaluated only so that a network which uses it can be recognised. */
    RELU;

    private static final double ROOT_TWO_PI = Math.sqrt(2 * Math.PI);

    /** The activation of a name, which must be one that a surrogate can have. */
    static Activation smooth(String name) {
        String label = name.toLowerCase(Locale.ROOT);
        if (label.contains("relu") || label.startsWith("hard")) {
            throw new InputException(
                    "a " + name + " network cannot be corrected: its gradient jumps, so its Laplacian is"
                            + " concentrated on kinks that sampling never meets, and the answer would be wrong with no sign of it;"
                            + " train with tanh, silu or another smooth activation");
        }
        List<String> known = Stream.of(values())
                .filter(each -> each != RELU)
                .map(Activation::label)
                .toList();
        if (!known.contains(label)) {
            throw Names.unknown("activation", name, known);
        }
        return valueOf(label.toUpperCase(Locale.ROOT));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Writes the function and its first two derivatives at each sum. */
    void apply(double[] sums, int count, double[] value, double[] slope, double[] curvature) {
        switch (this) {
            case TANH -> tanh(sums, count, value, slope, curvature);
            case SIGMOID -> sigmoid(sums, count, value, slope, curvature);
            case SILU -> {
                sigmoid(sums, count, value, slope, curvature);
                for (int i = 0; i < count; i++) {
                    curvature[i] = 2 * slope[i] + sums[i] * curvature[i];
                    slope[i] = value[i] + sums[i] * slope[i];
                    value[i] *= sums[i];
                }
            }
            case SOFTPLUS -> {
                sigmoid(sums, count, slope, curvature, value);
                for (int i = 0; i < count; i++) {
                    value[i] = Math.max(sums[i], 0) - StrictMath.log(Math.max(slope[i], 1 - slope[i]));
                }
            }
            case GELU -> {
                for (int i = 0; i < count; i++) {
                    double x = sums[i];
                    double below = Erfc.value(-x / Math.sqrt(2)) / 2;
                    double density = StrictMath.exp(-x * x / 2) / ROOT_TWO_PI;
                    value[i] = x * below;
                    slope[i] = below + x * density;
                    curvature[i] = (2 - x * x) * density;
                }
            }
            case SIN -> {
                for (int i = 0; i < count; i++) {
                    value[i] = Math.sin(sums[i]);
                    slope[i] = Math.cos(sums[i]);
                    curvature[i] = -value[i];
                }
            }
            case RELU -> Arrays.setAll(value, i -> Math.max(0, sums[i]));
            case EXP -> {
                System.arraycopy(sums, 0, value, 0, count);
                Batches.exp(value, count);
                System.arraycopy(value, 0, slope, 0, count);
                System.arraycopy(value, 0, curvature, 0, count);
            }
        }
    }

    private static void tanh(double[] sums, int count, double[] value, double[] slope, double[] curvature) {
        Batches.affine(2, sums, 0, value, count);
        Batches.exp(value, count);
        for (int i = 0; i < count; i++) {
            double tanh = 1 - 2 / (1 + value[i]);
            double derivative = 1 - tanh * tanh;
            value[i] = tanh;
            slope[i] = derivative;
            curvature[i] = -2 * tanh * derivative;
        }
    }

    private static void sigmoid(double[] sums, int count, double[] value, double[] slope, double[] curvature) {
        Batches.affine(-1, sums, 0, value, count);
        Batches.exp(value, count);
        for (int i = 0; i < count; i++) {
            double sigmoid = 1 / (1 + value[i]);
            double derivative = sigmoid * (1 - sigmoid);
            value[i] = sigmoid;
            slope[i] = derivative;
            curvature[i] = derivative * (1 - 2 * sigmoid);
        }
    }
}
