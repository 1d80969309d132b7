package dev.residua.trace;

import dev.residua.api.Estimate;
import dev.residua.problems.Diagonal;
import java.util.Arrays;

/** What differs between estimating a trace and estimating a diagonal. */
interface Goal<A> {
    Goal<Estimate> TRACE = new Goal<>() {
        // The rounding of long sums, which is all that is left when a model is exact.
        private static final double ROUNDING = 1e-13;

        @Override
        public boolean isSum() {
            return true;
        }

        @Override
        public Estimate exact(Direct.Terms terms) {
            return Estimate.exact(Arrays.stream(terms.values()).sum()).widened(terms.error());
        }

        @Override
        public Estimate completed(Estimate answer, double offset) {
            return answer.plus(offset).widened(ROUNDING * (Math.abs(answer.value()) + Math.abs(offset)));
        }

        @Override
        public double error(Estimate answer) {
            return Double.isFinite(answer.high() - answer.low()) ? answer.relativeHalfWidth() : Double.NaN;
        }
    };

    Goal<Diagonal.Entries> DIAGONAL = new Goal<>() {
        @Override
        public boolean isSum() {
            return false;
        }

        @Override
        public Diagonal.Entries exact(Direct.Terms terms) {
            double[] halfWidths = new double[terms.values().length];
            Arrays.fill(halfWidths, terms.error() / halfWidths.length);
            return new Diagonal.Entries(terms.values(), halfWidths);
        }

        @Override
        public Diagonal.Entries completed(Diagonal.Entries answer, double offset) {
            return answer;
        }

        @Override
        public double error(Diagonal.Entries answer) {
            return Arrays.stream(answer.values()).allMatch(Double::isFinite) ? answer.relativeHalfWidth() : Double.NaN;
        }
    };

    /** Whether only the sum of the diagonal is wanted. */
    boolean isSum();

    A exact(Direct.Terms terms);

    /** The answer for f(A), from that for an {@link Applied} with this offset. */
    A completed(A answer, double offset);

    /** The relative half-width; NaN if the answer is not finite. */
    double error(A answer);
}
