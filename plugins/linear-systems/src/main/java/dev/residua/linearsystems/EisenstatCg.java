package dev.residua.linearsystems;

import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Vectors;

/**
 * Conjugate gradients on (I + L)^-1 S A S (I + U)^-1, whose product with p is t + (I + L)^-1 (p + K t) for
 * t = (I + U)^-1 p (Eisenstat, 1981). The curvature is t'(2p + K t), which the backward sweep can sum. So a whole step,
 * with preconditioner, vector updates and dot products, is two sweeps that together read the matrix once.
 */
final class EisenstatCg {
    private final SplitFactor split;
    private final double[] r;
    private final double[] x;
    private final double[] p;
    private final double[] t;
    private double alpha;
    private double beta;

    private EisenstatCg(SplitFactor split, double[] residual) {
        this.split = split;
        r = split.enter(residual);
        x = new double[r.length];
        p = new double[r.length];
        t = new double[r.length];
    }

    /** As {@link Krylov#solve}. */
    static Krylov.Correction solve(SplitFactor split, double[] residual, double target, int limit, Run run) {
        return new EisenstatCg(split, residual).iterate(target * target, limit, run);
    }

    private Krylov.Correction iterate(double goal, int limit, Run run) {
        Twist.Sweep turn = this::turn;
        Twist.Sweep advance = this::advance;
        double squares = Vectors.dot(r, r);
        // The recurrence sees a transformed residual, so the ratio to the real one is measured whenever the end seems
        // near.
        double nextLook = 10 * goal * squares;
        for (int step = 1; step <= limit; step++) {
            run.countPass();
            alpha = squares / split.twist().backward(turn);
            if (!(alpha > 0 && Double.isFinite(alpha))) {
                return correction(step, Stop.BREAKDOWN);
            }
            double next = split.twist().forward(advance);
            beta = next / squares;
            squares = next;
            if (squares <= nextLook) {
                run.countPass();
                double real = split.originalSquares(r);
                if (real <= goal) {
                    return correction(step, Stop.CONVERGED);
                }
                nextLook = squares * (goal / real);
            }
        }
        return correction(limit, Stop.ITERATION_LIMIT);
    }

    private Krylov.Correction correction(int steps, Stop stop) {
        split.leave(x, p);
        return new Krylov.Correction(p, steps, stop);
    }

    /** p = r + beta p and t = (I + U)^-1 p. Returns the curvature. */
    private double turn(int from, int to) {
        Triangle upper = split.upper();
        double[] excess = split.excess();
        double keep = beta;
        double curvature = 0;
        for (int i = to - 1; i >= from; i--) {
            double direction = r[i] + keep * p[i];
            double solved = upper.subtractBackward(i, direction, t);
            p[i] = direction;
            t[i] = solved;
            curvature += solved * (2 * direction + excess[i] * solved);
        }
        return curvature;
    }

    /** Finishes the product, in the place of t, and moves x and r along it. Returns r'r. */
    private double advance(int from, int to) {
        Triangle lower = split.lower();
        double[] excess = split.excess();
        double length = alpha;
        double squares = 0;
        for (int i = from; i < to; i++) {
            double solved = t[i];
            double rest = lower.subtract(i, p[i] + excess[i] * solved, t);
            double residual = r[i] - length * (solved + rest);
            t[i] = rest;
            x[i] += length * solved;
            r[i] = residual;
            squares += residual * residual;
        }
        return squares;
    }
}
