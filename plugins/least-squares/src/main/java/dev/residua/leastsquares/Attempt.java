package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.problems.Design;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/**
 * Where one way of solving a design ended, in working units.
 *
 * @param residualNorms without the ridge rows
 * @param condition computed only for the attempt that is kept
 * @param model the design's own model, if the attempt had one
 */
record Attempt(
        Matrix x,
        Stop stop,
        double initialError,
        double error,
        double[] residualNorms,
        OptionalInt rank,
        DoubleSupplier condition,
        Optional<Model> model) {

    /** Checks the data, takes care of an A of zeros, and otherwise runs a solver and presents its attempt. */
    static Result<Fit> solve(LeastSquares problem, Run run, Function<Design, Attempt> solver) {
        return solveWithExtras(problem, run, (design, extras) -> solver.apply(design));
    }

    /** The same for a solver that may put {@link Fit#extras()}, in the caller's units, into the map that it is given. */
    static Result<Fit> solveWithExtras(
            LeastSquares problem, Run run, BiFunction<Design, Map<String, Matrix>, Attempt> solver) {
        Design design = Design.of(problem, run);
        Map<String, Matrix> extras = new LinkedHashMap<>();
        boolean zero = Arrays.stream(design.columnNorms()).allMatch(norm -> norm == 0);
        Attempt attempt = zero ? zero(design, Stop.CONVERGED, 0, OptionalInt.of(0)) : solver.apply(design, extras);
        return attempt.toResult(design, extras, run);
    }

    /** The answer 0 for a solver that could not start, with an error of 1: any answer is exact for some other data. */
    static Attempt breakdown(Design design) {
        return zero(design, Stop.BREAKDOWN, 1, OptionalInt.empty());
    }

    private static Attempt zero(Design design, Stop stop, double error, OptionalInt rank) {
        Matrix x = Matrix.zeros(design.unknowns(), design.targets());
        return new Attempt(x, stop, error, error, design.targetNorms(), rank, () -> Double.NaN, Optional.empty());
    }

    boolean isBetterThan(Attempt other) {
        return stop == Stop.CONVERGED || error < other.error;
    }

    private Result<Fit> toResult(Design design, Map<String, Matrix> extras, Run run) {
        if (rank.isPresent() && rank.getAsInt() < Math.min(design.problem().rows(), design.unknowns())) {
            run.warn("the rank is " + rank.getAsInt() + " for " + design.unknowns()
                    + " coefficients, so many answers fit equally well; this is the one of least norm");
        }
        Optional<Matrix> standardErrors = design.problem().wantsStandardErrors()
                ? StandardErrors.of(design, this, run).map(design::toCallerUnits)
                : Optional.empty();
        Fit fit = new Fit(
                design.toCallerUnits(x),
                design.problem().hasIntercept(),
                rank,
                condition.getAsDouble(),
                design.toCallerUnits(residualNorms),
                standardErrors,
                Map.copyOf(extras));
        return run.result(fit, stop, initialError, error);
    }
}
