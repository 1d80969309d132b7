package dev.residua.trace;

import dev.residua.api.InputException;
import dev.residua.api.Run;
import dev.residua.api.Sampling;
import java.util.function.Function;

/**
 * A way to spend products on an estimate.
 *
 * @param fewestForms the least that a round can cost, counted in quadratures
 * @param mostGrowth how many times the last round's products the next may have. It is small where a larger model may
 *     bring the error down much faster than more draws would.
 * @param start from f(A) to the rounds of one solve, which may share a model
 */
record Scheme<A>(int fewestForms, double mostGrowth, Function<Applied, Rounds<A>> start) {
    @FunctionalInterface
    interface Rounds<A> {
        /** An estimate from at most this many products with A, and from draws that no earlier round has seen. */
        A spend(long products, Run run);
    }

    static <A> Scheme<A> withoutModel(Function<Applied, Rounds<A>> start) {
        return new Scheme<>(8, 1000, start);
    }

    static <A> Scheme<A> withModel(int fewestForms, Function<Applied, Rounds<A>> start) {
        return new Scheme<>(fewestForms, 4, start);
    }

    /** How many samples of this cost the products pay for, which must be enough for an interval. */
    static long samples(long products, int cost) {
        if (products < (long) Sampling.FEWEST_SAMPLES * cost) {
            throw tooFew((long) Sampling.FEWEST_SAMPLES * cost - products);
        }
        return products / cost;
    }

    static InputException tooFew(long missing) {
        return new InputException("there are too few products for an interval: allow at least " + missing + " more");
    }
}
