package dev.residua.numerics;

/** What a {@link Layer} does to each of its sums. */
public enum Activation {
    IDENTITY,
    RECTIFIER,
    TANH;

    double apply(double sum) {
        return switch (this) {
            case IDENTITY -> sum;
            case RECTIFIER -> Math.max(sum, 0);
            // The plain tanh may change its bits once it is compiled.
            case TANH -> StrictMath.tanh(sum);
        };
    }

    /** The derivative where the function has this value. */
    double slope(double value) {
        return switch (this) {
            case IDENTITY -> 1;
            case RECTIFIER -> value > 0 ? 1 : 0;
            case TANH -> 1 - value * value;
        };
    }
}
