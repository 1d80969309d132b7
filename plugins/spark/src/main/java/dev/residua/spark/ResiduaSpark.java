package dev.residua.spark;

import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.RowSource;
import dev.residua.api.Settings;
import dev.residua.api.Sketch;
import dev.residua.api.Slot;
import dev.residua.api.Solver;
import dev.residua.eigen.EigenPlugin;
import dev.residua.leastsquares.LeastSquaresPlugin;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import dev.residua.problems.Leverage;
import dev.residua.problems.ProblemsPlugin;
import dev.residua.problems.SvdProblem;
import dev.residua.sketches.SketchCommandsPlugin;
import dev.residua.sketches.SketchesPlugin;
import java.util.function.UnaryOperator;

/**
 * Least squares, SVD and leverage scores on Spark, by the same methods as in memory.
 *
 * <pre>{@code
 * try (SparkRows rows = SparkRows.of(frame, List.of("features"), List.of("label"))) {
 *     double[] x = ResiduaSpark.leastSquares(rows).answer().toArray();
 * }
 * }</pre>
 *
 * <p>Each method checks its settings before it starts a job, and throws {@link InputException} for a sketch that needs all
 * the rows at once or that the driver cannot receive.
 */
public final class ResiduaSpark {
    private static final Catalog CATALOG = Catalog.of(
                    new ProblemsPlugin(),
                    new SketchesPlugin(),
                    new SketchCommandsPlugin(),
                    new LeastSquaresPlugin(),
                    new EigenPlugin())
            .withDiscovered(ResiduaSpark.class.getClassLoader());

    private ResiduaSpark() {}

    /** Minimises |A x - b| to the accuracy of Householder QR. */
    public static Result<Fit> leastSquares(SparkRows rows) {
        return leastSquares(rows, problem -> problem, Settings.defaults());
    }

    /** The same with what {@code options} adds to the problem, such as an intercept or a ridge penalty. */
    public static Result<Fit> leastSquares(SparkRows rows, UnaryOperator<LeastSquares> options, Settings settings) {
        return solver(LeastSquares.METHODS, rows, settings)
                .solve(options.apply(rows.isWeighted() ? LeastSquares.ofWeighted(rows) : LeastSquares.of(rows)));
    }

    /** The leading singular triplets. U stays on the cluster: give {@code left()} to {@link SparkRows#withColumn}. */
    public static Result<SvdProblem.Triplets> svd(SparkRows rows, int rank, Settings settings) {
        return solver(SvdProblem.METHODS, featuresAlone(rows), settings).solve(SvdProblem.of(rows, rank));
    }

    /** The same with the column means taken out: principal components. Sparse rows stay sparse. */
    public static Result<SvdProblem.Triplets> principalComponents(SparkRows rows, int rank, Settings settings) {
        return solver(SvdProblem.METHODS, featuresAlone(rows), settings)
                .solve(SvdProblem.of(rows, rank).withCentring());
    }

    /** The leverage of each row. The scores stay on the cluster: give {@code tall()} to {@link SparkRows#withColumn}. */
    public static Result<Leverage.Scores> leverage(SparkRows rows, Settings settings) {
        return solver(Leverage.METHODS, featuresAlone(rows), settings).solve(new Leverage(rows));
    }

    private static SparkRows featuresAlone(SparkRows rows) {
        if (rows.targets() > 0) {
            throw new InputException(
                    "targets and weights belong to least squares; make these rows from the features alone");
        }
        return rows;
    }

    private static <P, A> Solver<P, A> solver(Slot<Method<P, A>> slot, SparkRows rows, Settings settings) {
        Solver<P, A> solver = Solver.of(CATALOG, slot, settings);
        requireSketches(solver.recipe(), rows);
        return solver;
    }

    /** A size that the method chooses for itself is checked when it is chosen, before its own pass. */
    private static void requireSketches(Recipe<?> recipe, SparkRows rows) {
        RowSource.Cluster cluster = new RowSource.Cluster(1, rows.largestSum());
        for (Recipe<?> stage : recipe.stages().values()) {
            if (stage.create() instanceof Sketch sketch) {
                cluster.require(sketch, 0, 0);
                if (recipe.values().get("size") instanceof Number size) {
                    cluster.require(sketch, size.doubleValue(), rows.cols());
                } else if (recipe.values().get("factor") instanceof Number factor) {
                    cluster.require(sketch, factor.doubleValue() * rows.cols(), rows.cols());
                }
            }
            requireSketches(stage, rows);
        }
    }
}
