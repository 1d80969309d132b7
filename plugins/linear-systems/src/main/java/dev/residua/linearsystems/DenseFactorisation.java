package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Lu;
import dev.residua.kernels.Triangular;
import java.util.Locale;
import java.util.function.Consumer;

/** A complete factorisation in double precision, whose inverse takes any number of right-hand sides in matrix products. */
enum DenseFactorisation implements Preconditioner {
    /** Reads only the upper triangle, in n^3 / 3 operations. */
    CHOLESKY,
    /** With row pivoting, in twice as many. */
    LU;

    @Override
    public boolean preservesSymmetry() {
        return this == CHOLESKY;
    }

    @Override
    public Operator approximate(Operator operator, Run run) {
        StoredMatrix entries = Structure.entries(operator, name().toLowerCase(Locale.ROOT));
        if (this == CHOLESKY) {
            Structure.positiveDiagonal(entries, "cholesky");
        }
        run.countPass();
        Matrix a = Matrix.zeros(entries.rows(), entries.cols());
        entries.copyTo(a);
        Consumer<Matrix> solve = this == CHOLESKY ? cholesky(a) : lu(a, run);
        return new Inverse(a.rows(), solve);
    }

    private static Consumer<Matrix> cholesky(Matrix a) {
        Matrix r = Cholesky.factorInPlace(a)
                .orElseThrow(() -> new InputException("cholesky needs a positive definite matrix; use lu"));
        return b -> {
            Triangular.solveTransposed(r, b);
            Triangular.solve(r, b);
        };
    }

    private static Consumer<Matrix> lu(Matrix a, Run run) {
        return Lu.factorInPlace(a, run)
                .orElseThrow(() -> new InputException("lu met a pivot of zero, so A is singular"))::solve;
    }

    private record Inverse(int rows, Consumer<Matrix> solve) implements Operator {
        @Override
        public int cols() {
            return rows;
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            x.copyTo(y);
            solve.accept(y);
        }
    }
}
