package dev.residua.eigen;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.problems.Spectrum;
import java.util.Arrays;

/**
 * The correction of error-powered sketched inverse iteration (Xu and Lu, arXiv 2502.07993): u += (s I - F F')^-1 r, by
 * Woodbury's identity. It acts on the residual, so a true eigenvector stays where it is however poor F is.
 *
 * <p>The paper's shift s is the Ritz value. Here it is kept above the approximation's spectrum, because otherwise the
 * step is inverse iteration about an interior point and converges, from a random start, to the wrong pair. The block
 * form is ours too.
 *
 * @param factor F, with orthogonal columns
 * @param values the squared lengths of its columns
 */
record EpsiStep(Matrix factor, double[] values) {
    static EpsiStep of(Nystrom approximation) {
        return new EpsiStep(approximation.factor(), approximation.values());
    }

    private Matrix valuesOnDiagonal() {
        return Operators.diagonal(values).times(Matrix.identity(values.length));
    }

    /** The corrections of all pairs at once, with every Ritz vector projected out of F. O(n l k + l^3) operations. */
    Matrix corrections(Spectrum.Ritz ritz) {
        Matrix along = Products.transposeTimes(ritz.vectors(), factor);
        Matrix gram = valuesOnDiagonal();
        Products.addTransposed(-1, along, along, gram);
        SymmetricEigen deflated = SymmetricEigen.of(gram);
        double[] shifts = new double[ritz.values().length];
        Arrays.setAll(shifts, i -> Math.max(ritz.values()[i], deflated.values()[0] + ritz.residualNorms()[i]));
        Matrix weights = resolve(deflated, shifts, ritz.residuals());
        Matrix corrections = ritz.residuals().copy();
        Products.add(1, factor, weights, corrections);
        Products.add(-1, ritz.vectors(), Products.times(along, weights), corrections);
        Elementwise.scaleColumns(
                Arrays.stream(shifts).map(shift -> shift > 0 ? 1 / shift : 0).toArray(), corrections);
        return corrections;
    }

    /** One sweep of the block form. */
    Matrix block(Spectrum.Ritz ritz, Key key) {
        Matrix next = Elementwise.plus(ritz.vectors(), 1, corrections(ritz));
        Orthonormal.make(next, key);
        return next;
    }

    /** One sweep of Lazy-EPSI: each vector in turn, with those before it projected out. O(n l k + k l^3) operations. */
    Matrix lazy(Spectrum.Ritz ritz, Key key) {
        Matrix next = Matrix.zeros(factor.rows(), ritz.values().length);
        Matrix gram = valuesOnDiagonal();
        for (int i = 0; i < next.cols(); i++) {
            Matrix done = next.columnRange(0, i);
            SymmetricEigen deflated = SymmetricEigen.of(gram);
            double shift = Math.max(ritz.values()[i], deflated.values()[0]) + ritz.residualNorms()[i];
            Matrix u = ritz.residuals().columnRange(i, i + 1).copy();
            Products.add(-1, done, Products.transposeTimes(done, u), u);
            Products.add(1, factor, resolve(deflated, new double[] {shift}, u), u);
            Elementwise.combine(1, ritz.vectors().columnRange(i, i + 1), shift > 0 ? 1 / shift : 0, u);
            Orthonormal.extend(done, u, key.child(i));
            u.copyTo(next.columnRange(i, i + 1));
            Matrix along = Products.transposeTimes(factor, u);
            Products.addTimesTranspose(-1, along, along, gram);
        }
        return next;
    }

    /** (s I - G)^-1 F'r for each column r and its shift s. */
    private Matrix resolve(SymmetricEigen gram, double[] shifts, Matrix residuals) {
        Matrix coordinates = Products.transposeTimes(gram.vectors(), Products.transposeTimes(factor, residuals));
        for (int i = 0; i < coordinates.rows(); i++) {
            for (int j = 0; j < shifts.length; j++) {
                double gap = shifts[j] - gram.values()[i];
                coordinates.set(i, j, gap > 0 ? coordinates.get(i, j) / gap : 0);
            }
        }
        return Products.times(gram.vectors(), coordinates);
    }
}
