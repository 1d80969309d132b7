package dev.residua.linearsystems;

import dev.residua.kernels.Vectors;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Combines the latest steps of a fixed-point iteration so that the combination of their corrections is least. */
final class AndersonMixing {
    /** An older difference is left out once newer ones explain all but this share of it. */
    private static final double INDEPENDENT = 1e-7;

    private final int depth;
    private final double damping;
    private final Deque<Step> earlier = new ArrayDeque<>();

    /** A correction and the iterate that it leads to, or a linear combination of such pairs. */
    private record Step(double[] correction, double[] target) {
        Step copy() {
            return new Step(correction.clone(), target.clone());
        }

        void combine(double alpha, Step other, double beta) {
            Vectors.combine(alpha, other.correction, beta, correction);
            Vectors.combine(alpha, other.target, beta, target);
        }

        void projectOut(Step unit) {
            combine(-Vectors.dot(unit.correction, correction), unit, 1);
        }
    }

    AndersonMixing(int depth, double damping) {
        this.depth = depth;
        this.damping = damping;
    }

    double[] next(double[] iterate, double[] correction) {
        Step latest = new Step(correction.clone(), iterate.clone());
        Vectors.combine(damping, correction, 1, latest.target());
        Step mixed = latest.copy();
        List<Step> basis = new ArrayList<>();
        for (Step step : earlier) {
            Step difference = step.copy();
            difference.combine(1, latest, -1);
            double before = Vectors.norm(difference.correction());
            basis.forEach(difference::projectOut);
            double after = Vectors.norm(difference.correction());
            if (after > INDEPENDENT * before) {
                difference.combine(0, latest, 1 / after);
                basis.add(difference);
                mixed.projectOut(difference);
            }
        }
        earlier.addFirst(latest);
        if (earlier.size() > depth) {
            earlier.removeLast();
        }
        return mixed.target();
    }
}
