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
import dev.residua.problems.SvdProblem;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** An SVD method reports its true residuals, and converges only to the leading triplets, every copy included. */
public final class SvdContract implements Contract<Method<SvdProblem, SvdProblem.Triplets>> {
    private static final Matrix MATRIX = PlantedSpectrum.matrix(31);

    @Override
    public Slot<Method<SvdProblem, SvdProblem.Triplets>> slot() {
        return SvdProblem.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<SvdProblem, SvdProblem.Triplets>> subject) {
        Map<String, Consumer<Method<SvdProblem, SvdProblem.Triplets>>> properties =
                PlantedSpectrum.properties(MATRIX, SvdContract::audited);
        properties.put(
                "takes a wide matrix",
                method -> audited(method, Operators.of(MATRIX.transposed()), MATRIX.transposed()));
        properties.put("survives a matrix of zeros", method -> {
            SvdProblem.Triplets triplets = method.solve(
                            SvdProblem.of(Matrix.zeros(90, 70), PlantedSpectrum.RANK), Run.of(1))
                    .answer();
            Expect.require(Dense.norm(Matrix.ofColumn(triplets.values())) == 0, "the values are not 0");
            requireOrthonormal(triplets);
        });
        return Checks.of(subject, properties);
    }

    private static void requireOrthonormal(SvdProblem.Triplets triplets) {
        PlantedSpectrum.requireOrthonormal(triplets.u(), "U'U");
        PlantedSpectrum.requireOrthonormal(triplets.vt().transposed(), "V'V");
    }

    private static double[] audited(Method<SvdProblem, SvdProblem.Triplets> method, Transposable given, Matrix a) {
        Result<SvdProblem.Triplets> result =
                method.solve(new SvdProblem(given, PlantedSpectrum.RANK, false), Run.of(1));
        SvdProblem.Triplets triplets = result.bestEffort();
        requireOrthonormal(triplets);
        Matrix v = triplets.vt().transposed();
        double[] residuals = PlantedSpectrum.residuals(a, v, triplets.u(), triplets.values());
        double[] transposed = PlantedSpectrum.residuals(a.transposed(), triplets.u(), v, triplets.values());
        Arrays.setAll(residuals, i -> Math.hypot(residuals[i], transposed[i]));
        PlantedSpectrum.audit(result, triplets.values(), triplets.residualNorms(), residuals);
        return v.toArray();
    }
}
