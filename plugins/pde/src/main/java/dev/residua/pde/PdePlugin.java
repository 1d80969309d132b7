package dev.residua.pde;

import dev.residua.api.Approximator;
import dev.residua.api.Factory;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.Surrogate;
import java.util.List;
import java.util.Optional;

/** Declares the {@code pde} command, its methods and the surrogates. */
public final class PdePlugin implements Plugin {
    static final Option<Approximator<PdeProblem, Surrogate>> SURROGATE = Option.plugin(
            "surrogate", Surrogate.SLOT, "pinn", "What is trained when the problem brings no surrogate of its own.");

    private static final Option<Boolean> GUARD = Option.flag(
                    "guard", "Uses half or none of the surrogate if a pilot finds that better.")
            .withDefault(true);
    private static final Option<Integer> LEVELS = Option.integer(
            "levels", 1, PicardScheme.MOST_LEVELS, "Parabolic: n, the Picard iterations; by default a pilot chooses.");
    private static final Option<Integer> BASE = Option.integer(
            "base", 2, 100_000, "Parabolic: M, whose powers count the inner draws; by default a pilot chooses.");
    private static final Option<Integer> RUNS = Option.integer(
            "runs", 1, 1_000_000, "Parabolic: averages this many textbook estimates, in place of a tolerance.");
    private static final Option<Double> SHELL = Option.real(
            "shell",
            1e-14,
            0.01,
            "Poisson: where a walk ends, as a part of the domain's size; by default a tenth of the tolerance.");

    private static final Option<Integer> POINTS = Option.integer(
            "points", 512, 1 << 18, "The points of each step, half of them inside; by default four for each weight.");
    private static final Option<Integer> STEPS = Option.integer("steps", 1, 100_000, "The most Gauss-Newton steps.");
    private static final Option<Integer> WIDTH =
            Option.integer("width", 1, 2000, "The hidden units; by default 32, and fewer above 33 dimensions.");
    private static final Option<Integer> FEATURES = Option.integer(
                    "features", 1, Training.MOST_UNKNOWNS, "The random units.")
            .withDefault(200);
    private static final Option<Double> SPREAD = Option.real(
                    "spread", 1e-3, 100, "The deviation of a unit's sum over the points; larger resolves finer detail.")
            .withDefault(0.4);
    private static final Option<Integer> CENTRES =
            Option.integer("centres", 1, 4096, "The kernels.").withDefault(300);
    private static final Option<Double> LENGTH = Option.real(
                    "length", 0.01, 100, "Of the kernel, as a multiple of the points' distance from their mean.")
            .withDefault(1.5);
    private static final Option<Double> NUGGET = Option.real(
                    "nugget", 0, 1e3, "The variance of a residual, relative to the prior's.")
            .withDefault(1e-6);

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new PdeKind());
    }

    @Override
    public List<Factory<?>> factories() {
        List<Option<?>> correcting = List.of(SURROGATE, GUARD, LEVELS, BASE, RUNS, SHELL);
        Option<Integer> fewSteps = STEPS.withDefault(8);
        return List.of(
                new Factory<>(PdeProblem.METHODS, "auto", "The same as scasml.", correcting, PdePlugin::scasml),
                new Factory<>(
                        PdeProblem.METHODS,
                        "scasml",
                        "A surrogate plus its simulated defect: multilevel Picard, or walk on spheres.",
                        correcting,
                        PdePlugin::scasml),
                new Factory<>(
                        PdeProblem.METHODS,
                        "simulation",
                        "Multilevel Picard or walk on spheres, with no surrogate.",
                        List.of(LEVELS, BASE, RUNS, SHELL),
                        options -> {
                            Correction correction = correction(false, options);
                            return (problem, run) -> correction.solve(problem, Optional.empty(), run);
                        }),
                new Factory<>(
                        PdeProblem.METHODS,
                        "surrogate",
                        "The surrogate alone, with its error estimated by correcting a few of the points.",
                        List.of(SURROGATE),
                        options -> new Uncorrected(new Scasml(options.get(SURROGATE), correction(true, options)))),
                new Factory<>(
                        Surrogate.SLOT,
                        "pinn",
                        "A tanh network, with all its weights fitted to the equation's residual.",
                        List.of(WIDTH, POINTS, STEPS.withDefault(100)),
                        options -> Trainers.pinn(options.find(WIDTH), options.find(POINTS), options.get(STEPS))),
                new Factory<>(
                        Surrogate.SLOT,
                        "random-features",
                        "Random tanh units, with only their output weights fitted.",
                        List.of(FEATURES, SPREAD, POINTS, fewSteps),
                        options -> Trainers.randomFeatures(
                                options.get(FEATURES), options.get(SPREAD), options.find(POINTS), options.get(STEPS))),
                new Factory<>(
                        Surrogate.SLOT,
                        "gaussian-process",
                        "The most probable function under a Gaussian kernel, given the equation.",
                        List.of(CENTRES, LENGTH, NUGGET, POINTS, fewSteps),
                        options -> Trainers.gaussianProcess(
                                options.get(CENTRES),
                                options.get(LENGTH),
                                options.get(NUGGET),
                                options.find(POINTS),
                                options.get(STEPS))));
    }

    private static Scasml scasml(Options options) {
        return new Scasml(options.get(SURROGATE), correction(options.get(GUARD), options));
    }

    private static Correction correction(boolean guard, Options options) {
        return new Correction(
                guard,
                new PicardScheme.Shape(options.find(LEVELS), options.find(BASE), options.find(RUNS)),
                options.find(SHELL));
    }
}
