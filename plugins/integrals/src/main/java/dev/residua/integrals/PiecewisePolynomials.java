package dev.residua.integrals;

import dev.residua.api.InputException;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.problems.PointFunction;
import dev.residua.problems.Regressor;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A least-squares polynomial of a total degree k in each of m^d equal cells, with m as large as leaves 32 points, and 8
 * for each coefficient, to a cell. For a smooth f the control variate's error then falls as n^(-1/2 - (k + 1)/d), which
 * pays up to about six dimensions. A cell with too few points gets a lower degree, since its polynomial would swing.
 */
record PiecewisePolynomials(int degree) implements Regressor {
    static final int MOST_TERMS = 128;

    private static final int POINTS_PER_CELL = 32;
    private static final int POINTS_PER_TERM = 8;
    private static final int FEWEST_PER_TERM = 3;

    /** The most quadrature nodes in a cell, for each of its points, that raising the model to the power is worth. */
    private static final int NODES_PER_POINT = 8;

    @Override
    public int mostPoints(int dimension) {
        return 1 << 19;
    }

    @Override
    public Model approximate(Sample given, Run run) {
        int d = given.dimension();
        if (Monomials.count(d, degree) > MOST_TERMS) {
            throw new InputException("a polynomial of degree " + degree + " in " + d + " dimensions has more than "
                    + MOST_TERMS + " terms; lower regressor.degree, or set regressor=single-index");
        }
        Monomials basis = Monomials.of(d, degree);
        int perCell = Math.max(POINTS_PER_CELL, POINTS_PER_TERM * basis.size());
        boolean raisable = Powers.isSmallAndWhole(given.power())
                && Math.pow(Math.floor(given.power() * degree / 2) + 1, d) <= NODES_PER_POINT * perCell;
        Sample sample = raisable ? given : given.raised();
        int side = (int) Math.max(1, Math.pow((double) sample.size() / perCell, 1.0 / d) + 1e-9);
        Pieces pieces = new Pieces(basis, d, side, sample.power());
        pieces.fit(sample);
        return new Model(pieces, pieces.integral(degree), "piecewise polynomials on " + side + "^" + d + " cells");
    }

    /** The polynomials, each in coordinates that run from -1 to 1 across its cell. */
    private static final class Pieces implements PointFunction {
        private final Monomials basis;
        private final int dimension;
        private final int side;
        private final int cells;
        private final double power;
        private final double[] coefficients;

        Pieces(Monomials basis, int dimension, int side, double power) {
            this.basis = basis;
            this.dimension = dimension;
            this.side = side;
            this.cells = (int) Math.pow(side, dimension);
            this.power = power;
            this.coefficients = new double[cells * basis.size()];
        }

        private void locate(double[][] points, int count, int[] cell, double[][] local) {
            Arrays.fill(cell, 0, count, 0);
            for (int j = 0; j < dimension; j++) {
                double[] x = points[j];
                double[] u = local[j];
                for (int i = 0; i < count; i++) {
                    int index = Math.min(side - 1, (int) (x[i] * side));
                    cell[i] = cell[i] * side + index;
                    u[i] = 2 * (x[i] * side - index) - 1;
                }
            }
        }

        void fit(Sample sample) {
            int[] cell = new int[sample.size()];
            double[][] local = new double[dimension][sample.size()];
            locate(sample.points(), sample.size(), cell, local);
            int[] starts = new int[cells + 1];
            for (int c : cell) {
                starts[c]++;
            }
            for (int c = 0; c < cells; c++) {
                starts[c + 1] += starts[c];
            }
            int[] order = new int[cell.length];
            for (int i = 0; i < cell.length; i++) {
                order[--starts[cell[i]]] = i;
            }
            double mean = Moments.of(sample.values()).mean();
            long work = (long) (sample.size() / cells) * (16 + basis.size() * basis.size());
            Parallel.forRanges(cells, work, (from, to) -> {
                for (int c = from; c < to; c++) {
                    fitCell(c, Arrays.copyOfRange(order, starts[c], starts[c + 1]), local, sample.values(), mean);
                }
            });
        }

        private void fitCell(int cell, int[] members, double[][] local, double[] values, double mean) {
            int terms = basis.size();
            double[][] u = new double[dimension][members.length];
            double[][] columns = new double[terms + 1][members.length];
            for (int i = 0; i < members.length; i++) {
                for (int j = 0; j < dimension; j++) {
                    u[j][i] = local[j][members[i]];
                }
                columns[terms][i] = values[members[i]] - mean;
            }
            basis.evaluate(u, members.length, columns);
            int unknowns = Arrays.stream(basis.ends())
                    .filter(end -> end * FEWEST_PER_TERM <= members.length)
                    .max()
                    .orElse(1);
            SmallFit.solve(SmallFit.gram(columns), unknowns, 0)
                    .ifPresent(fit -> System.arraycopy(fit, 0, coefficients, cell * terms, unknowns));
            coefficients[cell * terms] += mean;
        }

        private void combine(int[] cell, double[][] terms, int count, double[] values) {
            int size = basis.size();
            Arrays.fill(values, 0, count, 0);
            for (int t = size - 1; t >= 0; t--) {
                double[] term = terms[t];
                for (int i = 0; i < count; i++) {
                    values[i] += coefficients[cell[i] * size + t] * term[i];
                }
            }
            Powers.raise(values, count, power);
        }

        @Override
        public Evaluator evaluator(int capacity) {
            int[] cell = new int[capacity];
            double[][] local = new double[dimension][capacity];
            double[][] terms = new double[basis.size()][capacity];
            return (points, count, values) -> {
                locate(points, count, cell, local);
                basis.evaluate(local, count, terms);
                combine(cell, terms, count, values);
            };
        }

        double integral(int degree) {
            return power == 1 ? integralOfTerms() : integralOfPower(Legendre.exactTo(((int) power) * degree));
        }

        /** A monomial's mean is a product over the axes, so no grid is needed in any dimension. */
        private double integralOfTerms() {
            double[] means = new double[basis.size()];
            for (int t = 0; t < means.length; t++) {
                int[] exponents = new int[dimension];
                for (int s = t; s > 0; s = basis.parents()[s]) {
                    exponents[basis.axes()[s]]++;
                }
                means[t] = Arrays.stream(exponents)
                        .mapToDouble(e -> e % 2 == 0 ? 1.0 / (e + 1) : 0)
                        .reduce(1, (a, b) -> a * b);
            }
            return IntStream.range(0, coefficients.length)
                    .mapToDouble(k -> coefficients[k] * means[k % means.length] / cells)
                    .sum();
        }

        private double integralOfPower(Legendre rule) {
            int n = rule.nodes().length;
            int count = (int) Math.pow(n, dimension);
            double[][] grid = new double[dimension][count];
            double[] weights = new double[count];
            for (int i = 0; i < count; i++) {
                weights[i] = 1.0 / cells;
                for (int j = 0, rest = i; j < dimension; j++, rest /= n) {
                    grid[j][i] = rule.nodes()[rest % n];
                    weights[i] *= rule.weights()[rest % n];
                }
            }
            double[][] terms = new double[basis.size()][count];
            basis.evaluate(grid, count, terms);
            double[] parts = new double[cells];
            Parallel.forRanges(cells, 2L * count * basis.size(), (from, to) -> {
                int[] cell = new int[count];
                double[] values = new double[count];
                for (int c = from; c < to; c++) {
                    Arrays.fill(cell, c);
                    combine(cell, terms, count, values);
                    for (int i = 0; i < count; i++) {
                        parts[c] += weights[i] * values[i];
                    }
                }
            });
            return Arrays.stream(parts).sum();
        }
    }
}
