package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.Transposable;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.problems.ColumnSubset;
import java.util.Arrays;
import java.util.List;

/** A column selection has distinct columns, and the projection error that it reports. */
public final class ColumnSubsetContract implements Contract<Method<ColumnSubset, ColumnSubset.Selection>> {
    private static final Matrix MATRIX = PlantedSpectrum.matrix(31);

    /** For a matrix-free A the error may be a random estimate. */
    private static final double ESTIMATE = 0.5;

    @Override
    public Slot<Method<ColumnSubset, ColumnSubset.Selection>> slot() {
        return ColumnSubset.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<ColumnSubset, ColumnSubset.Selection>> subject) {
        return Checks.of(subject, PlantedSpectrum.properties(MATRIX, ColumnSubsetContract::audited));
    }

    private static double[] audited(Method<ColumnSubset, ColumnSubset.Selection> method, Transposable given, Matrix a) {
        ColumnSubset.Selection selection = method.solve(new ColumnSubset(given, PlantedSpectrum.RANK), Run.of(1))
                .answer();
        int[] columns = selection.columns();
        Expect.require(
                columns.length == PlantedSpectrum.RANK
                        && Arrays.stream(columns).distinct().count() == columns.length,
                "the columns are %s",
                Arrays.toString(columns));
        Matrix basis = Dense.orthonormal(Dense.of(a.rows(), columns.length, (i, j) -> a.get(i, columns[j])));
        double error = Dense.norm(Dense.plus(a, -1, Dense.times(basis, Dense.transposeTimes(basis, a))));
        Expect.require(
                Math.abs(selection.projectionError() / error - 1)
                        <= (given.entries().isPresent() ? PlantedSpectrum.ROUNDING : ESTIMATE),
                "the projection error is %.6g, not %.6g",
                error,
                selection.projectionError());
        return Arrays.stream(columns).asDoubleStream().toArray();
    }
}
