package dev.residua.leastsquares;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.RowQr;
import dev.residua.kernels.Triangular;
import dev.residua.numerics.GolubKahan;
import dev.residua.problems.Design;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What a small matrix M with M'M close to C'C says about a design C: its rank and condition, a right preconditioner,
 * and the quadratic form behind the backward error. M may come from QR, a Gram matrix or a sketch.
 *
 * <p>Everything is decided with the columns scaled to unit length: M D, its columns in some order, is R [I W] with R
 * triangular and of full rank. W is empty unless C is rank deficient.
 */
final class Factor {
    static final double EPSILON = Math.ulp(1.0);

    /** Norm estimates need a generic start, not fresh randomness, and so give direct methods no dependence on a seed. */
    private static final Key START = Key.of(0);

    private final Design design;
    private final double[] scales;
    private final Matrix r;
    private final Optional<Dependencies> dependencies;
    private final double largest;
    private final double smallest;

    /** The triangle of [R; mu I] for the last mu, which changes little from round to round. */
    private Matrix damped;

    private double damping;

    private Factor(Design design, Matrix r, double largest, double smallest, Optional<Dependencies> dependencies) {
        this.design = design;
        this.scales = design.unitScales();
        this.r = r;
        this.dependencies = dependencies;
        this.largest = largest;
        this.smallest = smallest;
        damped = r;
    }

    /** A factor of full rank from the triangle of C D, which has a 1 on the diagonal for each column of zeros. */
    static Factor ofTriangle(Design design, Matrix r) {
        return new Factor(design, r, norm(Operators.of(r)), smallestSingularValue(r), Optional.empty());
    }

    /** A factor whose columns, in the given order, are R [I W]. */
    static Factor ofDependent(Design design, Matrix r, double largest, double smallest, Dependencies dependencies) {
        return new Factor(design, r, largest, smallest, Optional.of(dependencies));
    }

    static double norm(Transposable a) {
        return GolubKahan.norm(a, START);
    }

    /** An estimate from above; 0 for a singular triangle. */
    static double smallestSingularValue(Matrix r) {
        double inverseNorm = norm(inverse(r));
        return inverseNorm > 0 ? 1 / inverseNorm : 0;
    }

    private static Transposable inverse(Matrix r) {
        return Operators.of(
                r.rows(),
                r.rows(),
                y -> {
                    Matrix x = y.copy();
                    Triangular.solve(r, x);
                    return x;
                },
                y -> {
                    Matrix x = y.copy();
                    Triangular.solveTransposed(r, x);
                    return x;
                });
    }

    int rank() {
        return dependencies.isPresent()
                ? r.rows()
                : (int) Arrays.stream(scales).filter(scale -> scale > 0).count();
    }

    /** Whether columns other than those of zeros were found to depend on the rest. */
    boolean isDeficient() {
        return dependencies.isPresent();
    }

    /** The norm of what was taken for zero, relative to that of C D. */
    double dropped() {
        return dependencies.map(Dependencies::dropped).orElse(0.0);
    }

    /** The same factor, but choosing the answer whose scaled coefficients have the least norm. */
    Factor withEqualLengths() {
        return new Factor(design, r, largest, smallest, dependencies.map(Dependencies::withEqualLengths));
    }

    /** The 2-norm of C D. */
    double largest() {
        return largest;
    }

    /** The condition number of C D, which is what decides the difficulty of the problem. */
    double scaledCondition() {
        return largest / smallest;
    }

    /** The condition number of C in the caller's units, over the retained singular values. */
    double condition() {
        double[] norms = design.relativeNorms();
        double[] inverses =
                Arrays.stream(norms).map(norm -> norm == 0 ? 0 : 1 / norm).toArray();
        Transposable m = dependencies
                .map(found -> Operators.product(Operators.of(r), found.combination()))
                .orElse(Operators.of(r));
        double product = norm(Operators.product(m, Operators.diagonal(norms)))
                * norm(Operators.product(Operators.diagonal(inverses), scaledPreconditioner()));
        return Math.max(1, product);
    }

    /** P, such that C P has nearly orthonormal columns and P y has no part in the null space of C. */
    Transposable preconditioner() {
        return Operators.product(Operators.diagonal(scales), scaledPreconditioner());
    }

    private Transposable scaledPreconditioner() {
        return dependencies
                .map(found -> Operators.product(found.leastNorm(), inverse(r)))
                .orElse(inverse(r));
    }

    /** The orthogonal projection on the row space of C. */
    Matrix project(Matrix x) {
        double[] kept = Arrays.stream(scales).map(Math::signum).toArray();
        return dependencies
                .map(found -> found.project(x))
                .orElseGet(() -> Operators.diagonal(kept).times(x));
    }

    /**
     * Whether C really sends the dropped directions to zero, which takes one pass if there are any. A sketch can lose a
     * direction that C has, and nothing in the sketch shows it.
     */
    boolean dropsOnlyNullVectors(Run run) {
        if (dependencies.isEmpty()) {
            return true;
        }
        Matrix v = dependencies.get().randomNullVector(run.key().child("null vector"));
        double length = Elementwise.norm(v);
        Elementwise.scaleRows(scales, v);
        return design.productNorms(v)[0] <= 4 * RankRevealing.threshold(design) * largest * length;
    }

    /**
     * For each column g = C'r of the gradient, |(D C'C D + mu^2)^(-1/2) D g| or a bound on it that is at most about
     * twice as large. A value that two cheap bounds already put below {@code enough} is not sharpened.
     */
    double[] dampedNorms(Matrix gradient, double[] mu, double[] enough) {
        Matrix g = Operators.diagonal(scales).times(gradient);
        Matrix basic = dependencies.map(found -> found.basicRows(g)).orElse(g);
        double stretch = dependencies.map(Dependencies::stretch).orElse(1.0);
        double[] norms = Elementwise.columnNorms(inverse(r).transposeTimes(basic));
        double[] lengths = Elementwise.columnNorms(basic);
        Map<Double, List<Integer>> byDamping = new TreeMap<>();
        for (int j = 0; j < norms.length; j++) {
            double shift = mu[j] / stretch;
            norms[j] = lengths[j] == 0 ? 0 : Math.min(norms[j], lengths[j] / shift);
            if (norms[j] > enough[j] && shift > smallest && shift < largest) {
                boolean near = damping <= shift && shift <= 2 * damping;
                double rounded = near ? damping : Math.scalb(1.0, Math.getExponent(shift));
                byDamping.computeIfAbsent(rounded, key -> new ArrayList<>()).add(j);
            }
        }
        byDamping.forEach((shift, columns) -> {
            Transposable solver = inverse(dampedTriangle(shift));
            for (int j : columns) {
                norms[j] = Math.min(norms[j], Elementwise.norm(solver.transposeTimes(basic.columnRange(j, j + 1))));
            }
        });
        dependencies.ifPresent(found -> {
            double[] dropped = Elementwise.columnNorms(found.droppedRows(g));
            Arrays.setAll(norms, j -> dropped[j] == 0 ? norms[j] : Math.hypot(norms[j], dropped[j] / mu[j]));
        });
        return norms;
    }

    private Matrix dampedTriangle(double shift) {
        if (shift != damping) {
            double[] diagonal = new double[r.rows()];
            Arrays.fill(diagonal, shift);
            int[] indices = IntStream.rangeClosed(0, r.rows()).toArray();
            damped = r.copy();
            damping = shift;
            RowQr.add(SparseMatrix.wrap(r.rows(), r.rows(), indices, indices, diagonal), damped);
        }
        return damped;
    }
}
