package dev.residua.linearsystems;

import dev.residua.api.Factory;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Plugin;
import dev.residua.api.Preconditioner;
import dev.residua.api.ProblemKind;
import dev.residua.problems.LinearSystem;
import java.util.List;
import java.util.function.Function;

/** Krylov solvers and preconditioners for square systems. */
public final class LinearSystemsPlugin implements Plugin {
    private static final int MOST = Integer.MAX_VALUE;
    private static final Option<Integer> STEPS =
            Option.integer("steps", 1, MOST, "The most steps; by default ten for each unknown, from 2000 to 50000.");
    private static final Option<Integer> STEPS_EACH =
            Option.integer("steps", 1, MOST, "The most steps of each attempt.");
    private static final Option<Preconditioner> FIRST =
            Option.plugin("preconditioner", Preconditioner.SLOT, "Tried before the method's own choices.");
    private static final Option<Preconditioner> INVERSE =
            Option.plugin("preconditioner", Preconditioner.SLOT, "none", "The approximate inverse.");
    private static final Option<Double> DAMPING = Option.real(
                    "damping", 1e-300, Double.POSITIVE_INFINITY, "The factor of each correction.")
            .withDefault(1);
    private static final Option<Integer> RESTART = Option.integer(
                    "restart", 1, MOST, "The steps, and the vectors kept, between restarts.")
            .withDefault(Gmres.DEFAULT_RESTART);
    private static final Option<Double> DROP = Option.real(
                    "drop", 0, 1, "The relative size at which entries are dropped.")
            .withDefault(ThresholdLu.DROP);
    private static final Option<Integer> FILL = Option.integer(
                    "fill", 1, MOST, "The most entries in a row of each factor.")
            .withDefault(ThresholdLu.FILL);
    private static final Option<Double> RELAXATION = Option.real(
                    "relaxation", 0, 1, "The share of dropped fill that goes to the diagonal.")
            .withDefault(DiagonalCholesky.RELAXATION);
    private static final Option<Integer> RANK =
            Option.integer("rank", 1, MOST, "The rank of the approximation.").withDefault(50);

    private static final Option<Integer> INNER_STEPS =
            Option.integer("steps", 1, MOST, "The most inner steps.").withDefault(10);
    private static final Option<Double> REDUCTION = Option.real(
                    "reduction",
                    Attempt.SMALLEST_TARGET,
                    0.99,
                    "The share of the residual at which the inner steps stop early.")
            .withDefault(0.1);
    private static final Option<Double> SWEEP_DAMPING = Option.real(
            "damping",
            1e-300,
            Double.POSITIVE_INFINITY,
            "The factor of each inner step; by default from the spectral radius.");
    private static final Option<Integer> SWEEPS =
            Option.integer("steps", 1, MOST, "The number of inner steps.").withDefault(3);

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new SolveKind());
    }

    @Override
    public List<Factory<?>> factories() {
        Option<Preconditioner> splitting = INVERSE.withDefault("jacobi");
        return List.of(
                new Factory<>(
                        LinearSystem.METHODS,
                        "auto",
                        "Chooses by symmetry and structure, and escalates when a choice fails.",
                        List.of(FIRST, STEPS_EACH),
                        options -> new Auto(options.find(FIRST), options.find(STEPS_EACH))),
                method(
                        "richardson",
                        "Adds the preconditioned residual, again and again.",
                        List.of(splitting, DAMPING, STEPS),
                        options -> new Richardson(options.get(DAMPING))),
                method(
                        "cg",
                        "Conjugate gradients, for symmetric positive definite matrices.",
                        List.of(INVERSE, STEPS),
                        options -> new Cg()),
                method(
                        "minres",
                        "The least residual, for symmetric matrices.",
                        List.of(INVERSE, STEPS),
                        options -> new Minres()),
                method(
                        "gmres",
                        "The least residual between restarts, for any matrix.",
                        List.of(INVERSE, RESTART, STEPS),
                        options -> new Gmres(options.get(RESTART))),
                method(
                        "bicgstab",
                        "Stabilised biconjugate gradients, for any matrix, in little memory.",
                        List.of(INVERSE, STEPS),
                        options -> new Bicgstab()),
                plain("none", "No preconditioning.", new Identity()),
                plain("jacobi", "The inverse of the diagonal.", new Jacobi()),
                plain("ic", "Incomplete Cholesky without fill, shifted on breakdown.", new IncompleteCholesky()),
                new Factory<>(
                        Preconditioner.SLOT,
                        "dic",
                        "Incomplete Cholesky that changes only the diagonal; cg applies it for free.",
                        List.of(RELAXATION),
                        options -> new DiagonalCholesky(options.get(RELAXATION))),
                plain("ilu", "Incomplete LU without fill or pivoting.", new IncompleteLu()),
                new Factory<>(
                        Preconditioner.SLOT,
                        "ilut",
                        "Incomplete LU with a drop threshold and pivoting.",
                        List.of(DROP, FILL),
                        options -> new ThresholdLu(options.get(DROP), options.get(FILL))),
                new Factory<>(
                        Preconditioner.SLOT,
                        "nystrom",
                        "Flattens the leading eigenvalues of a positive definite operator.",
                        List.of(RANK),
                        options -> new NystromPreconditioner(options.get(RANK))),
                plain("cholesky", "Dense Cholesky factorisation.", DenseFactorisation.CHOLESKY),
                plain("lu", "Dense LU with row pivoting.", DenseFactorisation.LU),
                plain("float-lu", "Dense LU in single precision.", new FloatFactorisation()),
                new Factory<>(
                        Preconditioner.SLOT,
                        "richardson",
                        "A fixed number of Richardson steps, with a preconditioner of their own.",
                        List.of(splitting, SWEEP_DAMPING, SWEEPS),
                        options ->
                                new Sweeps(options.get(splitting), options.find(SWEEP_DAMPING), options.get(SWEEPS))),
                inner(new Cg()),
                inner(new Minres()),
                inner(new Gmres(MOST)),
                inner(new Bicgstab()));
    }

    private static Factory<?> inner(Krylov krylov) {
        return new Factory<>(
                Preconditioner.SLOT,
                krylov.name(),
                "An inner solve by " + krylov.name() + ", with a preconditioner of its own.",
                List.of(INVERSE, INNER_STEPS, REDUCTION),
                options ->
                        new InnerSolve(krylov, options.get(INVERSE), options.get(INNER_STEPS), options.get(REDUCTION)));
    }

    private static Factory<?> method(
            String name, String summary, List<Option<?>> declared, Function<Options, Krylov> krylov) {
        return new Factory<>(
                LinearSystem.METHODS,
                name,
                summary,
                declared,
                options -> new NamedMethod(krylov.apply(options), options.get(INVERSE), options.find(STEPS)));
    }

    private static Factory<?> plain(String name, String summary, Preconditioner preconditioner) {
        return new Factory<>(Preconditioner.SLOT, name, summary, List.of(), options -> preconditioner);
    }
}
