package dev.residua.integrals;

/** Powers of batches of values. */
final class Powers {
    /** The largest power to which a polynomial model of f is raised. Beyond it, f^q is fitted itself. */
    private static final int LARGEST_WHOLE = 4;

    private Powers() {}

    static boolean isSmallAndWhole(double power) {
        return power == Math.rint(power) && power <= LARGEST_WHOLE;
    }

    static void raise(double[] values, int count, double power) {
        if (power == 1) {
            return;
        }
        if (!isSmallAndWhole(power)) {
            for (int i = 0; i < count; i++) {
                values[i] = Math.pow(values[i], power);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            double x = values[i];
            values[i] = x * x * (power == 2 ? 1 : power == 3 ? x : x * x);
        }
    }
}
