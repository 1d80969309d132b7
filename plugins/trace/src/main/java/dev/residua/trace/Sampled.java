package dev.residua.trace;

import dev.residua.api.Draws;
import dev.residua.api.Estimate;
import dev.residua.api.Estimator;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import dev.residua.api.Sampling;

/** The trace methods that are presets of {@link Sampling}. */
final class Sampled {
    private Sampled() {}

    static Scheme<Estimate> hutchinson() {
        return Scheme.withoutModel(
                b -> (products, run) -> estimate(SignDraws::hutchinson, b, products, b.formCost(), run));
    }

    /** As many vectors in the sketch as in the draws, unless that would leave too few draws. */
    static Scheme<Estimate> hutchPlusPlus() {
        return Scheme.withModel(24, b -> (products, run) -> {
            long spare = products - (long) Sampling.FEWEST_SAMPLES * b.formCost();
            long rank =
                    Math.min(products / (b.imageCost() + 2L * b.formCost()), spare / (b.imageCost() + b.formCost()));
            int kept = (int) Math.max(0, Math.min(rank, b.mostRank()));
            run.detail("rank", kept);
            return estimate(
                    (operator, child) -> SignDraws.deflated(operator, kept, child), b, products, b.formCost(), run);
        });
    }

    /** A block Krylov model that grows from round to round for as long as it pays, or Hutch++ if A is not symmetric. */
    static Scheme<Estimate> adaptive(double tolerance) {
        return Scheme.withModel(10, b -> {
            KrylovModel model = new KrylovModel(b, tolerance);
            return (products, run) -> {
                long before = b.a.products();
                if (products < KrylovModel.FEWEST_FORMS * (long) b.formCost()) {
                    run.detail("solver", "hutchinson");
                    return hutchinson().start().apply(b).spend(products, run);
                }
                boolean symmetric = b.a.isSymmetric();
                long left = products - (b.a.products() - before);
                run.detail("solver", symmetric ? "krylov model" : "hutch++");
                return symmetric
                        ? estimate((operator, child) -> model.fit(left, child), b, left, b.formCost(), run)
                        : hutchPlusPlus().start().apply(b).spend(left, run);
            };
        });
    }

    /** Any estimator plugin, whose draws are taken to cost one product with f(A) each. */
    static Scheme<Estimate> of(Estimator<Operator> estimator) {
        return new Scheme<>(128, 1000, b -> (products, run) -> estimate(estimator, b, products, b.imageCost(), run));
    }

    /** Freezes the model, and spends on draws whatever that leaves. */
    private static Estimate estimate(Estimator<Operator> estimator, Applied b, long products, int drawCost, Run run) {
        long before = b.a.products();
        Draws draws = estimator.prepare(b, run.child("model"));
        double modelError = b.takeError();
        long samples = Scheme.samples(products - (b.a.products() - before), drawCost);
        Estimate estimate = Sampling.average(draws, samples, run.child("draws"));
        return estimate.widened(modelError + b.takeError() / (double) samples);
    }
}
