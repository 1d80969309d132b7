package dev.residua.problems;

import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code lstsq} command: a {@link LeastSquares} problem from files, and its {@link Fit} in their terms. */
final class LeastSquaresKind implements ProblemKind<LeastSquares, Fit> {
    static final Input A = new Input("A", true, "The matrix, a table, a LIBSVM file or operator:NAME,OPTION=VALUE.");
    static final Input B = new Input(
            "B", false, "The right-hand sides, one in each column. Not needed with --target or a LIBSVM file.");
    static final Option<List<String>> TARGET = Option.listOf(
            Option.text("target", "a column's name or number", "The columns of the table to fit, in place of B."));
    static final Option<String> WEIGHTS = Option.text(
            "weights",
            "a file, or a column of the table",
            "A weight for each row, which multiplies its squared residual.");

    static final Option<Boolean> INTERCEPT =
            Option.flag("intercept", "Also fit a constant, which is the last coefficient.");
    static final Option<Double> RIDGE = Option.real(
                    "ridge", 0, Double.POSITIVE_INFINITY, "Add this times |x|^2; the intercept is not penalised.")
            .withDefault(0);
    static final Option<String> PREDICT =
            Option.text("predict", "a file", "New rows to predict. A table's columns are matched by name.");
    private static final Option<Boolean> STANDARD_ERRORS =
            Option.flag("standard-errors", "Also compute the coefficients' standard errors.");

    @Override
    public String name() {
        return "lstsq";
    }

    @Override
    public String summary() {
        return "Least squares: the x that minimises |Ax - b|.";
    }

    @Override
    public Slot<Method<LeastSquares, Fit>> methods() {
        return LeastSquares.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(A, B);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(TARGET, INTERCEPT, RIDGE, WEIGHTS, PREDICT, STANDARD_ERRORS);
    }

    @Override
    public Map<String, String> outputs() {
        Map<String, String> outputs = new LinkedHashMap<>();
        outputs.put("x", "The coefficients, one column for each right-hand side.");
        outputs.put("predictions", "With --predict, the fitted values of the new rows.");
        outputs.put("standard_errors", "With --standard-errors, those of the coefficients.");
        outputs.put("singular_values", "From method svd, those of the matrix that was solved.");
        outputs.put("sketch_errors", "From sketch-and-solve, the standard errors of the sketching noise.");
        outputs.put("penalties", "From sketch-and-regularize, the ridge penalties that it tried.");
        outputs.put("path", "From sketch-and-regularize, the coefficients for each penalty in turn.");
        outputs.put("held_out_errors", "From sketch-and-regularize, each penalty's residual norm on unseen rows.");
        outputs.put("penalty", "From sketch-and-regularize, the penalty chosen for each right-hand side.");
        return outputs;
    }

    @Override
    public Loaded<LeastSquares, Fit> load(Request request) {
        Options options = request.options();
        Observations data = Observations.open(request);
        LeastSquares problem = data.problem().withRidge(options.get(RIDGE));
        if (options.get(INTERCEPT)) {
            problem = problem.withIntercept();
        }
        if (options.get(STANDARD_ERRORS)) {
            problem = problem.withStandardErrors();
        }
        Optional<Table> newRows = options.find(PREDICT).map(name -> data.readNewRows(request.file(name)));
        FitReport report = new FitReport(data, newRows);
        return new Loaded<>(problem, result -> report.of(result.bestEffort()));
    }
}
