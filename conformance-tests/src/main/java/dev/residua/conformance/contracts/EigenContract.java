package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.Transposable;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.kernels.Operators;
import dev.residua.problems.Eigenproblem;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** An eigenvalue method reports its true residuals, and converges only to the leading pairs, every copy included. */
public final class EigenContract implements Contract<Method<Eigenproblem, Eigenproblem.Pairs>> {
    private static final Matrix MATRIX = PlantedSpectrum.matrix(0);

    @Override
    public Slot<Method<Eigenproblem, Eigenproblem.Pairs>> slot() {
        return Eigenproblem.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<Eigenproblem, Eigenproblem.Pairs>> subject) {
        Map<String, Consumer<Method<Eigenproblem, Eigenproblem.Pairs>>> properties =
                PlantedSpectrum.properties(MATRIX, EigenContract::audited);
        properties.put("refuses a matrix that is not symmetric", method -> {
            Matrix skewed = MATRIX.copy();
            skewed.add(3, 70, 0.5);
            Expect.requireRefusal(() -> solve(method, Operators.of(skewed)), "a matrix that is not symmetric");
        });
        properties.put("survives a matrix of zeros", method -> {
            Eigenproblem.Pairs pairs =
                    solve(method, Operators.of(Matrix.zeros(70, 70))).answer();
            Expect.require(Dense.norm(Matrix.ofColumn(pairs.values())) == 0, "the values are not 0");
            PlantedSpectrum.requireOrthonormal(pairs.vectors(), "V'V");
        });
        return Checks.of(subject, properties);
    }

    private static Result<Eigenproblem.Pairs> solve(Method<Eigenproblem, Eigenproblem.Pairs> method, Transposable a) {
        return method.solve(new Eigenproblem(a, PlantedSpectrum.RANK, Eigenproblem.Which.LARGEST), Run.of(1));
    }

    private static double[] audited(Method<Eigenproblem, Eigenproblem.Pairs> method, Transposable given, Matrix a) {
        Result<Eigenproblem.Pairs> result = solve(method, given);
        Eigenproblem.Pairs pairs = result.bestEffort();
        PlantedSpectrum.requireOrthonormal(pairs.vectors(), "V'V");
        PlantedSpectrum.audit(
                result,
                pairs.values(),
                pairs.residualNorms(),
                PlantedSpectrum.residuals(a, pairs.vectors(), pairs.vectors(), pairs.values()));
        return pairs.vectors().toArray();
    }
}
