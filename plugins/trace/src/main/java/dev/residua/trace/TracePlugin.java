package dev.residua.trace;

import dev.residua.api.Estimate;
import dev.residua.api.Estimator;
import dev.residua.api.Factory;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.problems.Diagonal;
import dev.residua.problems.Trace;
import java.util.List;
import java.util.function.DoubleFunction;

/** Declares the {@code trace} and {@code diagonal} commands, their methods and the trace estimators. */
public final class TracePlugin implements Plugin {
    private static final Option<String> EXACT = Option.choice(
                    "exact",
                    List.of("when-cheaper", "never"),
                    "Whether the entries of A, or a dense factor, may replace sampling.")
            .withDefault("when-cheaper");
    private static final Option<Integer> RANK = Option.integer(
                    "rank", 0, 1024, "The vectors in the sketch of the range.")
            .withDefault(16);
    private static final Option<Estimator<Operator>> ESTIMATOR =
            Option.plugin("estimator", Estimator.TRACE, "hutchinson", "The model and its draws.");

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new TraceKind(), new DiagonalKind());
    }

    @Override
    public List<Factory<?>> factories() {
        String plain = "The mean over random signs, with no model.";
        String deflated = "A sketch of the range taken exactly, and random signs for the rest.";
        return List.of(
                new Factory<>(Estimator.TRACE, "hutchinson", plain, List.of(), options -> SignDraws::hutchinson),
                new Factory<Estimator<Operator>>(
                        Estimator.TRACE,
                        "hutch++",
                        deflated,
                        List.of(RANK),
                        options -> (operator, run) -> SignDraws.deflated(operator, options.get(RANK), run)),
                new Factory<>(
                        Trace.METHODS,
                        "auto",
                        "Exact when that is cheaper; otherwise a Krylov model, as large as pays, and random signs.",
                        List.of(EXACT),
                        options -> trace(Sampled::adaptive, shortcuts(options))),
                new Factory<>(
                        Trace.METHODS,
                        "hutchinson",
                        plain,
                        List.of(),
                        options -> trace(aim -> Sampled.hutchinson(), Estimation.Shortcuts.SCALING)),
                new Factory<>(
                        Trace.METHODS,
                        "hutch++",
                        deflated,
                        List.of(),
                        options -> trace(aim -> Sampled.hutchPlusPlus(), Estimation.Shortcuts.SCALING)),
                new Factory<>(
                        Trace.METHODS,
                        "xtrace",
                        "Every probe both builds the sketch and tests that of the others.",
                        List.of(),
                        options -> trace(aim -> LeaveOneOut.xtrace(), Estimation.Shortcuts.SCALING)),
                new Factory<>(
                        Trace.METHODS,
                        "xnystrace",
                        "XTrace with a Nystrom model, for a positive semidefinite f(A).",
                        List.of(),
                        options -> trace(aim -> LeaveOneOut.xnystrace(), Estimation.Shortcuts.NONE)),
                new Factory<>(
                        Trace.METHODS,
                        "sampled",
                        "Averages the draws of any trace estimator.",
                        List.of(ESTIMATOR),
                        options -> trace(aim -> Sampled.of(options.get(ESTIMATOR)), Estimation.Shortcuts.NONE)),
                new Factory<>(
                        Diagonal.METHODS,
                        "auto",
                        "Exact when that is cheaper; otherwise the better of diag++ and hutchinson.",
                        List.of(EXACT),
                        options -> diagonal(DiagonalDraws.deflated(true), shortcuts(options))),
                new Factory<>(
                        Diagonal.METHODS,
                        "hutchinson",
                        plain,
                        List.of(),
                        options -> diagonal(DiagonalDraws.hutchinson(), Estimation.Shortcuts.NONE)),
                new Factory<>(
                        Diagonal.METHODS,
                        "diag++",
                        deflated,
                        List.of(),
                        options -> diagonal(DiagonalDraws.deflated(false), Estimation.Shortcuts.NONE)));
    }

    private static Estimation.Shortcuts shortcuts(Options options) {
        return options.get(EXACT).equals("never") ? Estimation.Shortcuts.SCALING : Estimation.Shortcuts.ALL;
    }

    private static Method<Trace, Estimate> trace(
            DoubleFunction<Scheme<Estimate>> scheme, Estimation.Shortcuts shortcuts) {
        return (problem, run) -> {
            Estimation<Estimate> estimation =
                    new Estimation<>(Goal.TRACE, problem.a(), problem.function(), problem.products(), run);
            return estimation.solve(scheme.apply(estimation.aim()), shortcuts);
        };
    }

    private static Method<Diagonal, Diagonal.Entries> diagonal(
            Scheme<Diagonal.Entries> scheme, Estimation.Shortcuts shortcuts) {
        return (problem, run) -> new Estimation<>(
                        Goal.DIAGONAL, problem.a(), problem.function(), problem.products(), run)
                .solve(scheme, shortcuts);
    }
}
