package dev.residua.integrals;

import dev.residua.api.Run;
import dev.residua.problems.Regressor;
import java.util.Arrays;
import java.util.List;

/** Fits each candidate to most of the sample, and keeps the one that does best on the rest, if any beats no model. */
record BestRegressor(PiecewisePolynomials piecewise, SingleIndex index) implements Regressor {
    private static final int LARGEST_PIECEWISE_DIMENSION = 6;
    private static final int HELD_OUT_SHARE = 8;
    private static final int MOST_HELD_OUT = 1 << 14;
    private static final int FEWEST_POINTS = 64;

    /** A model may double the variance that is reported, so it must promise to halve it. */
    private static final double WORTHWHILE = Math.sqrt(0.5);

    private List<Regressor> candidates(int dimension) {
        return dimension <= LARGEST_PIECEWISE_DIMENSION ? List.of(piecewise, index) : List.of(index);
    }

    @Override
    public int mostPoints(int dimension) {
        return candidates(dimension).stream()
                .mapToInt(candidate -> candidate.mostPoints(dimension))
                .max()
                .orElseThrow();
    }

    @Override
    public Model approximate(Sample sample, Run run) {
        if (sample.size() < FEWEST_POINTS) {
            return Model.NONE;
        }
        int fitted = sample.size() - Math.min(MOST_HELD_OUT, sample.size() / HELD_OUT_SHARE);
        Sample heldOut = sample.range(fitted, sample.size()).raised();
        Model best = Model.NONE;
        double least = WORTHWHILE * spread(best, heldOut);
        for (Regressor candidate : candidates(sample.dimension())) {
            int size = Math.min(fitted, candidate.mostPoints(sample.dimension()));
            Model model = candidate.approximate(sample.range(0, size), run);
            double spread = spread(model, heldOut);
            if (spread < least) {
                best = model;
                least = spread;
            }
        }
        return best;
    }

    private static double spread(Model model, Sample heldOut) {
        double[] residuals = new double[heldOut.size()];
        model.function().evaluator(residuals.length).evaluate(heldOut.points(), residuals.length, residuals);
        Arrays.setAll(residuals, i -> heldOut.values()[i] - residuals[i]);
        return Moments.of(residuals).deviation();
    }
}
