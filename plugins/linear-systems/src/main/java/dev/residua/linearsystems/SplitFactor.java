package dev.residua.linearsystems;

import dev.residua.api.Operator;

/**
 * A reordered and scaled matrix, S A S = (I + L) + K + (I + U), and the preconditioner (I + L)(I + U) for it.
 *
 * @param scales the diagonal of S
 * @param excess the diagonal of K
 */
record SplitFactor(Operator source, Twist twist, double[] scales, Triangle lower, double[] excess, Triangle upper)
        implements VectorMap {
    /** Whether this splits that very operator, and not one nearby. */
    boolean isOf(Operator a) {
        return source.equals(a);
    }

    @Override
    public int rows() {
        return scales.length;
    }

    @Override
    public void map(double[] x, double[] y) {
        double[] work = enter(x);
        twist.backward((from, to) -> {
            for (int i = to - 1; i >= from; i--) {
                work[i] = upper.subtractBackward(i, work[i], work);
            }
            return 0;
        });
        leave(work, y);
    }

    /** (I + L)^-1 S x, in the new order. */
    double[] enter(double[] x) {
        double[] y = new double[x.length];
        twist.forward((from, to) -> {
            for (int i = from; i < to; i++) {
                y[i] = lower.subtract(i, scales[i] * x[twist.swap(i)], y);
            }
            return 0;
        });
        return y;
    }

    /** The squared length of the vector that {@link #enter} maps to y. */
    double originalSquares(double[] y) {
        return twist.forward((from, to) -> {
            double squares = 0;
            for (int i = from; i < to; i++) {
                double entry = lower.subtract(i, -y[i], y) / scales[i];
                squares += entry * entry;
            }
            return squares;
        });
    }

    /** Overwrites y with S x, in the original order. */
    void leave(double[] x, double[] y) {
        for (int i = 0; i < x.length; i++) {
            y[twist.swap(i)] = scales[i] * x[i];
        }
    }
}
