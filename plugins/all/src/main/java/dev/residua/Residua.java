package dev.residua;

import dev.residua.api.Catalog;
import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.api.StoredMatrix;
import dev.residua.blockjacobi.BlockJacobiPlugin;
import dev.residua.dmd.DmdPlugin;
import dev.residua.eigen.EigenPlugin;
import dev.residua.formats.FormatsPlugin;
import dev.residua.formats.MatrixFiles;
import dev.residua.formats.generators.GeneratorsPlugin;
import dev.residua.integrals.IntegralsPlugin;
import dev.residua.leastsquares.LeastSquaresPlugin;
import dev.residua.linearsystems.LinearSystemsPlugin;
import dev.residua.pde.PdePlugin;
import dev.residua.pde.SurrogateFiles;
import dev.residua.problems.Average;
import dev.residua.problems.ColumnSubset;
import dev.residua.problems.Decomposition;
import dev.residua.problems.Diagonal;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.Eigenproblem;
import dev.residua.problems.Fit;
import dev.residua.problems.Integral;
import dev.residua.problems.InverseForm;
import dev.residua.problems.LeastSquares;
import dev.residua.problems.Leverage;
import dev.residua.problems.LinearSystem;
import dev.residua.problems.Logistic;
import dev.residua.problems.LogisticFit;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Pde;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.PredictedMean;
import dev.residua.problems.ProblemsPlugin;
import dev.residua.problems.ReducedRank;
import dev.residua.problems.SvdProblem;
import dev.residua.problems.Trace;
import dev.residua.reducedrank.ReducedRankPlugin;
import dev.residua.sketches.SketchCommandsPlugin;
import dev.residua.sketches.SketchesPlugin;
import dev.residua.trace.TracePlugin;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Every job in one call, with no set-up.
 *
 * <pre>{@code
 * var fit = Residua.leastSquares(Matrix.ofRows(rows), b);
 * double[] x = fit.answer().toArray();
 * }</pre>
 *
 * <p>All methods are thread-safe and leave their arguments as they were. They throw {@link InputException} for input
 * that cannot be used; a solve that does not converge is a {@link Result} that says so.
 */
public final class Residua {
    private static final AtomicReference<@Nullable Catalog> CATALOG = new AtomicReference<>();

    private Residua() {}

    /**
     * The bundled plugins, and any others that {@link java.util.ServiceLoader} finds beside them. To use plugins from
     * elsewhere, extend this catalog and give it to {@link Solver#of}.
     */
    public static Catalog catalog() {
        Catalog catalog = CATALOG.get();
        if (catalog == null) {
            // Naming the bundled plugins keeps them working in a shaded jar whose service files were not merged.
            catalog = Catalog.of(
                            new ProblemsPlugin(),
                            new SketchesPlugin(),
                            new SketchCommandsPlugin(),
                            new LeastSquaresPlugin(),
                            new EigenPlugin(),
                            new LinearSystemsPlugin(),
                            new BlockJacobiPlugin(),
                            new TracePlugin(),
                            new IntegralsPlugin(),
                            new PdePlugin(),
                            new ReducedRankPlugin(),
                            new DmdPlugin(),
                            new FormatsPlugin(),
                            new GeneratorsPlugin())
                    .withDiscovered(Residua.class.getClassLoader());
            CATALOG.set(catalog);
        }
        return catalog;
    }

    /** Minimises |A x - b| to the accuracy of Householder QR, for a dense or sparse A of any shape and rank. */
    public static Result<Fit> leastSquares(StoredMatrix a, double[] b) {
        return leastSquares(LeastSquares.of(a, b));
    }

    /** The same for each column of B. */
    public static Result<Fit> leastSquares(StoredMatrix a, Matrix b) {
        return leastSquares(LeastSquares.of(a, b));
    }

    /** Solves a problem that may have weights, a ridge penalty, an intercept or a matrix-free A. */
    public static Result<Fit> leastSquares(LeastSquares problem) {
        return leastSquares(problem, Settings.defaults());
    }

    /** Solves it with a chosen method, tolerance, seed or thread count. */
    public static Result<Fit> leastSquares(LeastSquares problem, Settings settings) {
        return Solver.of(catalog(), LeastSquares.METHODS, settings).solve(problem);
    }

    /** Logistic regression by Newton's method, with an optional L2 penalty and intercept. */
    public static Result<LogisticFit> logistic(Logistic problem, Settings settings) {
        return Solver.of(catalog(), Logistic.METHODS, settings).solve(problem);
    }

    /** The x with A x = b, for a square A. */
    public static Result<Matrix> solve(StoredMatrix a, double[] b) {
        return solve(LinearSystem.of(a, b), Settings.defaults());
    }

    /** The same for several right-hand sides or a matrix-free A, or with other settings. */
    public static Result<Matrix> solve(LinearSystem problem, Settings settings) {
        return Solver.of(catalog(), LinearSystem.METHODS, settings).solve(problem);
    }

    /** tr f(A) with a 95% interval, to 1e-3, or exactly when that is cheaper. */
    public static Result<Estimate> trace(StoredMatrix a, MatrixFunction function) {
        return trace(Trace.of(a, function), Settings.defaults());
    }

    /** The same for an operator, a budget or other settings. */
    public static Result<Estimate> trace(Trace problem, Settings settings) {
        return Solver.of(catalog(), Trace.METHODS, settings).solve(problem);
    }

    /** The diagonal of f(A), with an interval for each entry. */
    public static Result<Diagonal.Entries> diagonal(Diagonal problem, Settings settings) {
        return Solver.of(catalog(), Diagonal.METHODS, settings).solve(problem);
    }

    /** Integrates f over the unit cube; f is called from several threads. */
    public static Result<Average> integrate(ToDoubleFunction<double[]> f, int dimension) {
        return integrate(Integral.of(f, dimension), Settings.defaults());
    }

    /** The same with a power, a budget or a formula from {@code Formulas.integral}. */
    public static Result<Average> integrate(Integral problem, Settings settings) {
        return Solver.of(catalog(), Integral.METHODS, settings).solve(problem);
    }

    /** A PDE's solution at each row of the points: a surrogate is trained, and its defect is simulated and added. */
    public static Result<PointValues> pde(Pde equation, Matrix points) {
        return pde(PdeProblem.of(equation, points), Settings.defaults());
    }

    /** The same with the caller's own surrogate, a budget or other settings. */
    public static Result<PointValues> pde(PdeProblem problem, Settings settings) {
        return Solver.of(catalog(), PdeProblem.METHODS, settings).solve(problem);
    }

    /** The surrogates in files: those that were trained here, and networks in PyTorch's layout. */
    public static SurrogateFiles surrogateFiles() {
        return new SurrogateFiles(MatrixFiles.store(Map.of()));
    }

    /** A mean from few true values and many predictions. */
    public static Result<PredictedMean.Answer> mean(PredictedMean problem, Settings settings) {
        return Solver.of(catalog(), PredictedMean.METHODS, settings).solve(problem);
    }

    /** The leading singular triplets, each with a residual below 1e-8 of the largest value. */
    public static Result<SvdProblem.Triplets> svd(StoredMatrix a, int rank) {
        return svd(SvdProblem.of(a, rank), Settings.defaults());
    }

    /** The same for a centred or matrix-free A, or with other settings. */
    public static Result<SvdProblem.Triplets> svd(SvdProblem problem, Settings settings) {
        return Solver.of(catalog(), SvdProblem.METHODS, settings).solve(problem);
    }

    /** The largest eigenpairs of a symmetric matrix, each with a residual below 1e-8 of its norm. */
    public static Result<Eigenproblem.Pairs> eig(StoredMatrix a, int rank) {
        return eig(Eigenproblem.largest(a, rank), Settings.defaults());
    }

    /** The same for the smallest pairs or a matrix-free A, or with other settings. */
    public static Result<Eigenproblem.Pairs> eig(Eigenproblem problem, Settings settings) {
        return Solver.of(catalog(), Eigenproblem.METHODS, settings).solve(problem);
    }

    /** A few columns that explain the rest, with the error of projecting on them. */
    public static Result<ColumnSubset.Selection> columns(ColumnSubset problem, Settings settings) {
        return Solver.of(catalog(), ColumnSubset.METHODS, settings).solve(problem);
    }

    /** The X of at most this rank that minimises the operator norm of A X - B to within 1%, as two factors. */
    public static Result<ReducedRank.Factors> reducedRank(StoredMatrix a, StoredMatrix b, int rank) {
        return reducedRank(ReducedRank.of(a, b, rank), Settings.defaults());
    }

    /** The same in the Frobenius norm, with a ridge penalty, for matrix-free data or with other settings. */
    public static Result<ReducedRank.Factors> reducedRank(ReducedRank problem, Settings settings) {
        return Solver.of(catalog(), ReducedRank.METHODS, settings).solve(problem);
    }
    /** The modes of a series of snapshots, a column each, with the rank chosen from the data. */
    public static Result<Decomposition> dmd(StoredMatrix snapshots) {
        return dmd(DmdProblem.of(snapshots), Settings.defaults());
    }

    /** The same with a rank, delays, a hold-out or other settings. For a live stream, see {@code OnlineDmd}. */
    public static Result<Decomposition> dmd(DmdProblem problem, Settings settings) {
        return Solver.of(catalog(), DmdProblem.METHODS, settings).solve(problem);
    }

    /** The leverage of each row: the diagonal of the hat matrix, which sums to the rank. */
    public static Result<Leverage.Scores> leverage(StoredMatrix a) {
        return leverage(Leverage.of(a), Settings.defaults());
    }

    /** Leverage scores by a chosen method, such as {@code sketched}. */
    public static Result<Leverage.Scores> leverage(Leverage problem, Settings settings) {
        return Solver.of(catalog(), Leverage.METHODS, settings).solve(problem);
    }

    /** x'(A'A)^-1 x or tr C (A'A)^-1, exactly or, with the method {@code average}, from sketches with their inversion bias corrected. */
    public static Result<Estimate> inverseForm(InverseForm problem, Settings settings) {
        return Solver.of(catalog(), InverseForm.METHODS, settings).solve(problem);
    }
}
