package dev.residua.reducedrank;

import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** A polynomial on [-1, 1], by its coefficients in Chebyshev's basis. */
record Chebyshev(double[] coefficients) {
    /** The one that agrees with f at the zeros of the next Chebyshev polynomial. */
    static Chebyshev interpolating(DoubleUnaryOperator f, int degree) {
        int count = degree + 1;
        double[] coefficients = new double[count];
        for (int node = 0; node < count; node++) {
            double angle = Math.PI * (node + 0.5) / count;
            double value = f.applyAsDouble(StrictMath.cos(angle));
            for (int j = 0; j < count; j++) {
                coefficients[j] += (j == 0 ? 1.0 : 2.0) / count * value * StrictMath.cos(j * angle);
            }
        }
        return new Chebyshev(coefficients);
    }

    /** p(M) X by the three-term recurrence, for a product that returns a new matrix. */
    Matrix times(UnaryOperator<Matrix> m, Matrix x) {
        Matrix sum = x.copy();
        Elementwise.scale(coefficients[0], sum);
        Matrix previous = x;
        Matrix current = x;
        for (int j = 1; j < coefficients.length; j++) {
            Matrix next = m.apply(current);
            if (j > 1) {
                Elementwise.combine(-1, previous, 2, next);
            }
            Elementwise.add(coefficients[j], next, sum);
            previous = current;
            current = next;
        }
        return sum;
    }
}
