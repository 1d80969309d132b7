package dev.residua.integrals;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Gram;
import dev.residua.problems.Regressor;
import java.util.Arrays;

/**
 * Fits an {@link IndexModel}: a polynomial of a sum of polynomials, one in each coordinate. That family is near any sum
 * or product of functions of one coordinate, and any smooth function of such a sum, with a number of coefficients that
 * is linear in the dimension. Of other interactions it takes only the additive part.
 *
 * <p>The additive least-squares fit starts damped Gauss-Newton steps, each a Gram matrix of the P coefficients over at
 * most max(4096, 32 P) points. With fewer than 8 points for each coordinate there is no model.
 *
 * @param degree of the coordinates' polynomials; lowered when points are few or the dimension is high
 */
record SingleIndex(int degree) implements Regressor {
    /** What an even link leaves over is nearly odd in the index, and so hardly skewed. */
    private static final int LINK_DEGREE = 4;

    private static final int MOST_COEFFICIENTS = 512;
    private static final int FEWEST_PER_COEFFICIENT = 8;
    private static final int MOST_STEPS = 8;
    private static final int SLAB = 1024;

    /** The index's scale can pass into the link, so the undamped equations are singular. */
    private static final double DAMPING = 1e-9;

    /** A step that leaves more than this share of the squared error is the last. */
    private static final double PROGRESS = 0.8;

    /** Legendre coefficients of an index with variance 1, its values, the best link for it and that one's error. */
    private record Iterate(double[] coefficients, double[][] axes, double[] index, double[] link, double[] residuals) {
        double error() {
            return Elementwise.norm(Matrix.ofColumn(residuals));
        }
    }

    @Override
    public int mostPoints(int dimension) {
        return Math.max(4096, 32 * Math.min(MOST_COEFFICIENTS, dimension * degree));
    }

    @Override
    public Model approximate(Sample given, Run run) {
        Sample sample = Powers.isSmallAndWhole(given.power()) ? given : given.raised();
        int affordable = Math.min(MOST_COEFFICIENTS, sample.size() / FEWEST_PER_COEFFICIENT) / sample.dimension();
        Moments moments = Moments.of(sample.values());
        if (affordable == 0 || moments.deviation() == 0) {
            return Model.NONE;
        }
        double[] standardised = Arrays.stream(sample.values())
                .map(value -> (value - moments.mean()) / moments.deviation())
                .toArray();
        Iterate best = new Fitting(sample.points(), standardised, Math.min(degree, affordable)).fit(run);
        double[] link =
                Arrays.stream(best.link()).map(c -> c * moments.deviation()).toArray();
        link[0] += moments.mean();
        IndexModel model = new IndexModel(best.axes(), link, (int) sample.power());
        return new Model(model, model.integral(), "single index of degree " + Math.min(degree, affordable));
    }

    private record Fitting(double[][] points, double[] y, int degree) {
        Iterate fit(Run run) {
            double[] identity = new double[LINK_DEGREE + 1];
            identity[1] = 1;
            Iterate best = new Iterate(
                    new double[points.length * degree],
                    new double[points.length][1],
                    new double[y.length],
                    identity,
                    y);
            for (int step = 0; step < MOST_STEPS; step++) {
                run.checkCancelled();
                double before = best.error();
                best = improved(best);
                // The first steps may gain little while the link is still finding its shape.
                if (best.error() == before || (step > 1 && Math.pow(best.error() / before, 2) > PROGRESS)) {
                    break;
                }
            }
            return best;
        }

        private Iterate improved(Iterate from) {
            double[] direction = direction(from);
            for (double length = 1; length > 0.1; length /= 2) {
                double[] moved = from.coefficients().clone();
                for (int k = 0; k < moved.length; k++) {
                    moved[k] += length * direction[k];
                }
                Iterate trial = withBestLink(moved);
                if (trial.error() < from.error()) {
                    return trial;
                }
            }
            return from;
        }

        /** The Gauss-Newton step for index and link together, of which the index's part comes first. */
        private double[] direction(Iterate from) {
            int size = from.coefficients().length;
            int unknowns = size + LINK_DEGREE + 1;
            double[] derivative = new double[LINK_DEGREE];
            Arrays.setAll(derivative, k -> (k + 1) * from.link()[k + 1]);
            double[] slopes = new double[y.length];
            IndexModel.polynomial(derivative, from.index(), y.length, slopes);
            Matrix gram = Matrix.zeros(unknowns + 1, unknowns + 1);
            Matrix slab = Matrix.zeros(Math.min(SLAB, y.length), unknowns + 1);
            for (int start = 0; start < y.length; start += SLAB) {
                int first = start;
                int rows = Math.min(SLAB, y.length - start);
                Parallel.forRanges(rows, 16L * unknowns, (top, bottom) -> {
                    for (int r = top; r < bottom; r++) {
                        int i = first + r;
                        double[] row = slab.array(r);
                        int at = slab.offset(r);
                        for (int j = 0; j < points.length; j++) {
                            Legendre.values(2 * points[j][i] - 1, slopes[i], degree, row, at + j * degree);
                        }
                        row[at + size] = 1;
                        for (int k = at + size + 1; k < at + unknowns; k++) {
                            row[k] = row[k - 1] * from.index()[i];
                        }
                        row[at + unknowns] = from.residuals()[i];
                    }
                });
                Gram.add(slab.rowRange(0, rows), gram);
            }
            Gram.mirror(gram);
            return SmallFit.solve(gram, unknowns, DAMPING).orElseGet(() -> new double[unknowns]);
        }

        private Iterate withBestLink(double[] unscaled) {
            double variance = 0;
            for (int k = 0; k < unscaled.length; k++) {
                variance += unscaled[k] * unscaled[k] / (2 * (k % degree) + 3);
            }
            double deviation = Math.sqrt(variance);
            double[] coefficients =
                    Arrays.stream(unscaled).map(c -> c / deviation).toArray();
            double[][] axes = new double[points.length][];
            Arrays.setAll(axes, j -> Legendre.toPowers(coefficients, j * degree, degree));
            int n = y.length;
            double[] index = new double[n];
            new IndexModel(axes, new double[] {0, 1}, 1).evaluator(n).evaluate(points, n, index);
            double[][] columns = new double[LINK_DEGREE + 2][n];
            Monomials.of(1, LINK_DEGREE).evaluate(new double[][] {index}, n, columns);
            columns[LINK_DEGREE + 1] = y;
            double[] link = SmallFit.solve(SmallFit.gram(columns), LINK_DEGREE + 1, 0)
                    .orElseGet(() -> new double[LINK_DEGREE + 1]);
            double[] residuals = new double[n];
            IndexModel.polynomial(link, index, n, residuals);
            Arrays.setAll(residuals, i -> y[i] - residuals[i]);
            return new Iterate(coefficients, axes, index, link, residuals);
        }
    }
}
