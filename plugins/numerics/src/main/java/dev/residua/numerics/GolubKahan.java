package dev.residua.numerics;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.RandomFills;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/**
 * Minimises |A x - b|^2 + damping^2 |x|^2 for each column of b, starting from zero, so that the answer is the one of
 * least norm. LSQR (Paige and Saunders, 1982) and LSMR (Fong and Saunders, 2011) share the bidiagonalisation and its
 * first rotations, and differ in the iterate that they take from it.
 *
 * <p>A step is one {@link Transposable#residualProduct} on all columns, and memory is one block like b and four like x.
 * The steps needed grow with the condition number. The norms given here come from recurrences and go on falling after
 * the true ones have reached rounding level, so callers must confirm with a real residual.
 */
public final class GolubKahan {
    /** The long vectors are left unnormalised to save a sweep, until their length leaves this range. */
    private static final double LENGTH_RANGE = 1e30;

    private final Transposable a;
    private final Variant variant;
    private final Column[] columns;
    private final Matrix u;
    private final Matrix v;
    private final Matrix direction;
    private final Matrix smoothedDirection;
    private final Matrix x;
    private int steps;

    /** Which norm falls at every step. */
    public enum Variant {
        /** |b - A x|. */
        LSQR,
        /** |A'(b - A x)|. */
        LSMR
    }

    /** Says whether a column is good enough. Once it is, that column of the solution no longer changes. */
    @FunctionalInterface
    public interface StoppingRule {
        boolean isMet(int index, Column column);
    }

    /** Starts without damping. Takes over b as its work space. */
    public GolubKahan(Transposable a, Matrix b, Variant variant) {
        this(a, b, variant, new double[b.cols()]);
    }

    /** Starts with one damping for each column. Takes over b as its work space. */
    public GolubKahan(Transposable a, Matrix b, Variant variant, double[] damping) {
        this(a, b, a.transposeTimes(b), variant, damping);
    }

    /** Starts from a known A'b, which saves a product and keeps any extra accuracy that it has. Takes over both. */
    public GolubKahan(Transposable a, Matrix b, Matrix gradient, Variant variant, double[] damping) {
        this.a = a;
        this.variant = variant;
        u = b;
        v = gradient;
        double[] lengths = Elementwise.columnNorms(b);
        Elementwise.scaleColumns(Arrays.stream(lengths).map(GolubKahan::inverse).toArray(), v);
        double[] alphas = normalise(v);
        columns = new Column[b.cols()];
        Arrays.setAll(columns, j -> new Column(alphas[j], lengths[j], damping[j]));
        direction = v.copy();
        smoothedDirection = Matrix.zeros(v.rows(), v.cols());
        x = Matrix.zeros(v.rows(), v.cols());
    }

    /** An estimate from below of the 2-norm, usually within a few percent; not finite if a product is not. */
    public static double norm(Transposable a, Key key) {
        Matrix start = Matrix.zeros(1, a.rows());
        RandomFills.signs(key, 0, start);
        // Unequal sizes keep the start from being orthogonal to a vector of small integers.
        Arrays.setAll(start.array(0), i -> start.get(0, i) * (1 + key.uniform(~i)));
        GolubKahan iteration = new GolubKahan(a, Matrix.ofColumn(start.array(0)), Variant.LSQR);
        iteration.run(Math.min(5, Math.min(a.rows(), a.cols())), (j, column) -> false);
        return iteration.column(0).largestSingularValue();
    }

    /** Steps until every column meets the rule or is solved exactly, or {@code limit} steps have been made in all. */
    public boolean run(int limit, StoppingRule rule) {
        while (true) {
            boolean active = false;
            for (int j = 0; j < columns.length; j++) {
                Column column = columns[j];
                column.finished = column.finished || !(column.alpha > 0) || rule.isMet(j, column);
                active |= !column.finished;
            }
            if (!active || steps >= limit) {
                return !active;
            }
            step();
        }
    }

    /** The current iterates, not a copy. */
    public Matrix solution() {
        return x;
    }

    public Column column(int index) {
        return columns[index];
    }

    public int steps() {
        return steps;
    }

    private void step() {
        steps++;
        keepLengthsInRange();
        Matrix scaled = v.copy();
        Elementwise.scaleColumns(each(column -> column.length / column.alpha), scaled);
        Matrix next = a.residualProduct(scaled, u);
        double[] lengths = Elementwise.columnNorms(u);
        for (int j = 0; j < columns.length; j++) {
            columns[j].takeLength(lengths[j]);
        }
        Elementwise.combineColumns(each(column -> inverse(column.length)), next, each(column -> -column.beta), v);
        double[] alphas = normalise(v);
        for (int j = 0; j < columns.length; j++) {
            columns[j].rotate(alphas[j]);
        }
        double[] ones = new double[columns.length];
        Arrays.fill(ones, 1);
        if (variant == Variant.LSMR) {
            Elementwise.combineColumns(ones, direction, each(column -> column.smoothing), smoothedDirection);
            Elementwise.combineColumns(each(column -> column.smoothedStep), smoothedDirection, ones, x);
        } else {
            Elementwise.combineColumns(each(column -> column.step), direction, ones, x);
        }
        Elementwise.combineColumns(ones, v, each(column -> column.turn), direction);
    }

    private void keepLengthsInRange() {
        for (Column one : columns) {
            if (!one.finished && (Math.abs(one.length) > LENGTH_RANGE || Math.abs(one.length) < 1 / LENGTH_RANGE)) {
                Elementwise.scaleColumns(each(column -> 1 / column.length), u);
                Arrays.stream(columns).forEach(column -> column.length = 1);
                return;
            }
        }
    }

    /** A factor for each column, 0 for those that are finished. */
    private double[] each(ToDoubleFunction<Column> factor) {
        double[] factors = new double[columns.length];
        for (int j = 0; j < factors.length; j++) {
            factors[j] = columns[j].finished ? 0 : factor.applyAsDouble(columns[j]);
        }
        return factors;
    }

    private static double[] normalise(Matrix vectors) {
        double[] norms = Elementwise.columnNorms(vectors);
        double[] inverses = new double[norms.length];
        Arrays.setAll(inverses, j -> inverse(norms[j]));
        Elementwise.scaleColumns(inverses, vectors);
        return norms;
    }

    private static double inverse(double value) {
        return value == 0 ? 0 : 1 / value;
    }

    /** The scalar recurrences of one right-hand side, in the symbols of Fong and Saunders. */
    public final class Column {
        private final double damping;
        private final Bidiagonal bidiagonal = new Bidiagonal();
        private boolean finished;

        /** The stored long vector is this multiple of the unit vector u. */
        private double length;

        private double alpha;
        private double beta;
        private double alphaBar;
        private double phiBar;
        private double zetaBar;
        private double rho = 1;
        private double rhoBar = 1;
        private double cBar = 1;
        private double sBar;
        private double dampedSquares;
        private double fittedSquares;
        private double step;
        private double smoothedStep;
        private double smoothing;
        private double turn;

        private Column(double alpha, double beta, double damping) {
            this.alpha = alpha;
            this.damping = damping;
            length = beta;
            alphaBar = alpha;
            phiBar = beta;
            zetaBar = alpha * beta;
        }

        private void takeLength(double newLength) {
            if (!finished) {
                beta = alpha * newLength / Math.abs(length);
                length = -Math.copySign(newLength, length);
                bidiagonal.append(alpha);
                bidiagonal.append(beta);
            }
        }

        private void rotate(double newAlpha) {
            if (finished) {
                return;
            }
            alpha = newAlpha;
            double alphaHat = Math.hypot(alphaBar, damping);
            double shed = damping / alphaHat * phiBar;
            double phiHat = alphaBar / alphaHat * phiBar;
            double previous = rho * rhoBar;
            rho = Math.hypot(alphaHat, beta);
            double c = alphaHat / rho;
            double s = beta / rho;
            double theta = s * alpha;
            alphaBar = c * alpha;
            double phi = c * phiHat;
            phiBar = -s * phiHat;
            dampedSquares += shed * shed;
            fittedSquares += phi * phi;
            step = phi / rho;
            turn = -theta / rho;

            smoothing = -sBar * rho * rho / previous;
            rhoBar = Math.hypot(cBar * rho, theta);
            cBar *= rho / rhoBar;
            sBar = theta / rhoBar;
            smoothedStep = cBar * zetaBar / (rho * rhoBar);
            zetaBar *= -sBar;
        }

        /** |b - A x| with its damping rows, for LSQR's iterate; LSMR's is slightly larger. */
        public double residualNorm() {
            return Math.sqrt(phiBar * phiBar + dampedSquares);
        }

        /** |A'(b - A x) - damping^2 x|. */
        public double gradientNorm() {
            return Math.abs(variant == Variant.LSMR ? zetaBar : phiBar * alphaBar);
        }

        /** |A x| with its damping rows, for LSQR's iterate. It rises to the length of b's projection on the range. */
        public double fittedNorm() {
            return Math.sqrt(fittedSquares);
        }

        /** The largest singular value of A that this column's steps have met. */
        public double largestSingularValue() {
            return Double.isFinite(alpha) ? bidiagonal.largest() : alpha;
        }

        /** The smallest singular value of A that this column's steps have met. */
        public double smallestSingularValue() {
            return bidiagonal.smallest();
        }
    }
}
