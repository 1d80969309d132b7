package dev.residua.dmd;

import dev.residua.api.Factory;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.SvdProblem;
import java.util.List;

/** Declares the {@code dmd} command and its methods. */
public final class DmdPlugin implements Plugin {
    private static final Option<Method<SvdProblem, SvdProblem.Triplets>> ITERATIVE =
            Option.plugin("svd", SvdProblem.METHODS, "auto", "Finds a few singular vectors of many long snapshots.");
    private static final Option<Method<SvdProblem, SvdProblem.Triplets>> SKETCHED = Option.plugin(
            "svd", SvdProblem.METHODS, "randomized,power-steps=1", "Finds the singular vectors of the snapshots.");
    private static final Option<Double> FORGETTING = Option.real(
                    "forgetting", 0.01, 1, "The weight of a snapshot relative to the next one.")
            .withDefault(OnlineDmd.FORGETTING);

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new DmdKind());
    }

    @Override
    public List<Factory<?>> factories() {
        return List.of(
                new Factory<>(
                        DmdProblem.METHODS,
                        "auto",
                        "Exact DMD, with an iterative SVD where that is cheaper than a direct one.",
                        List.of(ITERATIVE),
                        options -> BatchDmd.auto(options.get(ITERATIVE))),
                new Factory<>(
                        DmdProblem.METHODS,
                        "exact",
                        "Exact DMD from a direct SVD of the snapshots.",
                        List.of(),
                        options -> new BatchDmd(new DirectTruncator())),
                new Factory<>(
                        DmdProblem.METHODS,
                        "randomized",
                        "The same from a randomized SVD, in a few passes.",
                        List.of(SKETCHED),
                        options -> new BatchDmd(new PartialTruncator(options.get(SKETCHED)))),
                new Factory<>(
                        DmdProblem.METHODS,
                        "online",
                        "One snapshot at a time, by feedback from each prediction; follows drift and streams rows.",
                        List.of(FORGETTING),
                        options -> new OnlineMethod(options.get(FORGETTING))));
    }
}
