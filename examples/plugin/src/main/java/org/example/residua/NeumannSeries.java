package org.example.residua;

import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import java.util.List;

/**
 * The polynomial w (I + B + ... + B^degree) for B = I - w A, with 1 / w an estimate of A's norm (Dubois, Greenbaum and
 * Rodrigue, 1979). It needs products only: {@code degree} for each use. An even degree keeps it positive definite.
 */
record NeumannSeries(int degree) implements Preconditioner {
    private static final int POWER_STEPS = 10;
    private static final Option<String> DEGREE = Option.choice(
                    "degree", List.of("2", "4", "8"), "The degree of the polynomial.")
            .withDefault(4);

    static final Factory<Preconditioner> FACTORY = new Factory<>(
            Preconditioner.SLOT,
            "neumann",
            "A truncated Neumann series.",
            List.of(DEGREE),
            options -> new NeumannSeries(Integer.parseInt(options.get(DEGREE))));

    @Override
    public boolean preservesSymmetry() {
        return true;
    }

    @Override
    public Operator approximate(Operator a, Run run) {
        Blocks.requireSquare(a);
        Matrix vector = Blocks.onSphere(a.rows(), 1, run.key());
        double norm = 0;
        for (int step = 0; step < POWER_STEPS; step++) {
            run.countPass();
            Matrix image = a.times(vector);
            norm = Blocks.norm(image) / Blocks.norm(vector);
            if (!(norm > 0 && Double.isFinite(norm))) {
                throw new InputException("the norm of A is estimated as " + norm + "; it must be positive and finite");
            }
            vector = Blocks.combine(1 / norm, image, 0, image);
        }
        return new Polynomial(a, 1 / norm, degree, run);
    }

    private record Polynomial(Operator a, double weight, int degree, Run run) implements Operator {
        @Override
        public int rows() {
            return a.rows();
        }

        @Override
        public int cols() {
            return a.cols();
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            Matrix sum = Blocks.combine(weight, x, 0, x);
            for (int term = 0; term < degree; term++) {
                run.countPass();
                sum = Blocks.combine(1, sum, weight, Blocks.combine(1, x, -1, a.times(sum)));
            }
            sum.copyTo(y);
        }
    }
}
