package dev.residua.conformance;

import dev.residua.kernels.Elementwise;
import java.util.List;
import dev.residua.Residua;
import java.util.function.UnaryOperator;
import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Operators;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreconditionerContractTest {
    private static final String SYMMETRY = "preserves symmetry as claimed";

    enum Flaw {
        NONE,
        ASYMMETRIC,
        INDEFINITE,
        SINGULAR,
        NOT_INVERTED,
        SCALES_THE_MATRIX,
        DIVIDES_BY_ZERO
    }

    private record Jacobi(Flaw flaw, boolean preservesSymmetry) implements Preconditioner {
        @Override
        public Operator approximate(Operator problem, Run run) {
            StoredMatrix a = problem.entries().orElseThrow(() -> new InputException("the entries are needed"));
            if (a.rows() != a.cols()) {
                throw new InputException("A is not square");
            }
            Matrix inverse = Matrix.zeros(a.rows(), a.rows());
            for (int i = 0; i < a.rows(); i++) {
                if (a.get(i, i) == 0 && flaw != Flaw.DIVIDES_BY_ZERO) {
                    throw new InputException("the diagonal holds a zero");
                }
                inverse.set(i, i, 1 / a.get(i, i));
            }
            switch (flaw) {
                case ASYMMETRIC -> inverse.set(a.rows() - 1, 0, inverse.get(a.rows() - 1, 0) + 1e-3);
                case INDEFINITE -> inverse.set(0, 0, -inverse.get(0, 0));
                case SINGULAR -> inverse.set(0, 0, 0);
                case NOT_INVERTED -> a.copyTo(inverse);
                case SCALES_THE_MATRIX -> a.toDense().set(0, 0, 1);
                default -> {}
            }
            return Operators.of(SparseMatrix.of(inverse));
        }
    }

    /** The bundled inner solve, times a sign. */
    private record Inner(double sign, boolean isLinear) implements Preconditioner {
        @Override
        public Operator approximate(Operator a, Run run) {
            Operator inverse = Residua.catalog().create(Preconditioner.SLOT, "cg").approximate(a, run);
            UnaryOperator<Matrix> product = x -> {
                Matrix y = inverse.times(x);
                Elementwise.scale(sign, y);
                return y;
            };
            return Operators.of(a.rows(), a.rows(), product, product);
        }

        @Override
        public boolean preservesSymmetry() {
            return true;
        }
    }

    @Test
    void catchesAnInnerSolveThatClaimsToBeLinear() {
        Trials.assertCaught(Trials.checks(Preconditioner.SLOT, () -> new Inner(1, true)), "is linear", "x - 2.5 y");
    }

    @Test
    void catchesAnInnerSolveThatStepsUphill() {
        List<Check> checks = Trials.checks(Preconditioner.SLOT, () -> new Inner(-1, false));
        Trials.assertCaught(checks, "approximates an inverse", "reduces neither");
        Trials.assertCaught(checks, SYMMETRY, "not positive");
    }

    @Test
    void passesACorrectPreconditioner() {
        Trials.assertPasses(Trials.checks(Preconditioner.SLOT, () -> new Jacobi(Flaw.NONE, true)));
    }

    @Test
    void allowsAsymmetryThatIsDeclared() {
        Trials.assertPasses(Trials.checks(Preconditioner.SLOT, () -> new Jacobi(Flaw.ASYMMETRIC, false)), SYMMETRY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ASYMMETRIC; preserves symmetry as claimed; the transpose
            INDEFINITE; preserves symmetry as claimed; not positive definite
            SINGULAR; approximates an inverse; condition number rises
            NOT_INVERTED; approximates an inverse; condition number rises
            SCALES_THE_MATRIX; leaves the matrix untouched; afterwards
            DIVIDES_BY_ZERO; survives degenerate input; NaN or infinity
            """)
    void catchesAFlaw(Flaw flaw, String check, String reason) {
        Trials.assertCaught(Trials.checks(Preconditioner.SLOT, () -> new Jacobi(flaw, true)), check, reason);
    }
}
