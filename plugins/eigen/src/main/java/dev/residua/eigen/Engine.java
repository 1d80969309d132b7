package dev.residua.eigen;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.RandomFills;
import dev.residua.numerics.Subspace;
import dev.residua.problems.Spectrum;
import java.util.function.Function;

/** Finds the leading invariant subspace of a symmetric operator. Its caller measures what it returns. */
@FunctionalInterface
interface Engine {
    /** Iterates until the pairs should meet the spectrum's tolerance, or it can do no more. */
    Subspace find(Spectrum spectrum, int rank, Run run);

    static Matrix randomBasis(int order, int width, Run run) {
        // Drawn as one long row, which is far quicker than many short ones.
        Matrix basis = Matrix.zeros(order, width);
        int rowsAtOnce = Math.max(1, (1 << 14) / width);
        Key key = run.key().child("start");
        Parallel.forEach((order - 1) / rowsAtOnce + 1, piece -> {
            Matrix rows = basis.rowRange(piece * rowsAtOnce, (int) Math.min(order, (piece + 1L) * rowsAtOnce));
            Matrix.wrap(
                            rows.rows(),
                            width,
                            RandomFills.gaussian(key.child(piece), 1, rows.rows() * width)
                                    .array(0))
                    .copyTo(rows);
        });
        Orthonormal.make(basis, key);
        return basis;
    }

    /** Runs a one-step corrector on the template, where each measurement is also the sweep's product. */
    static Subspace sweep(
            Spectrum spectrum, int rank, Matrix start, int sweeps, Function<Spectrum.Ritz, Matrix> step, Run run) {
        // Residuals of a subspace iteration can rise for many sweeps while a hidden pair grows into the block.
        Refinement refinement =
                new Refinement(spectrum.tolerance(), spectrum.tolerance(), sweeps, 0.99, Math.max(50, sweeps / 4));
        Refinement.Outcome<Matrix, Spectrum.Ritz> outcome =
                refinement.run(start, basis -> spectrum.measure(basis, rank), (basis, ritz) -> step.apply(ritz), run);
        return new Subspace(outcome.residual().vectors(), outcome.stop());
    }

    /** Some columns of a matrix, as a copy. */
    static Matrix columns(Matrix x, int[] chosen) {
        Matrix copy = Matrix.zeros(x.rows(), chosen.length);
        Parallel.forRanges(x.rows(), 2L * chosen.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                for (int j = 0; j < chosen.length; j++) {
                    copy.array(i)[copy.offset(i) + j] = x.array(i)[x.offset(i) + chosen[j]];
                }
            }
        });
        return copy;
    }
}
