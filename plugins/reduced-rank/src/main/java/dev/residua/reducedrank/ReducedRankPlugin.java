package dev.residua.reducedrank;

import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.api.Sketch;
import dev.residua.problems.Projection;
import dev.residua.problems.ReducedRank;
import dev.residua.problems.ReducedRankKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Declares the {@code rrr} command, its methods and the generator of its hard case. */
public final class ReducedRankPlugin implements Plugin {
    private static final int MOST = 1 << 24;

    private static final Option<String> PROJECTION = Option.choice(
                    "projection",
                    List.of("auto", "direct", "sketch", "iterative"),
                    "Solves regressions on A by a factor, by a sketched preconditioner, or with scaled columns alone.")
            .withDefault("auto");
    private static final Option<Sketch> SKETCH =
            Option.plugin("sketch", Sketch.SLOT, "sparse-sign", "The sketch of projection=sketch.");
    private static final Option<Double> FACTOR = Option.real(
                    "size-factor", 1, 1000, "The rows of that sketch, as a multiple of the columns of A.")
            .withDefault(12);
    private static final Option<String> INVERSE = Option.choice(
                    "inverse", List.of("cg", "polynomial"), "How the inverse that weights the targets is applied.")
            .withDefault("cg");
    private static final Option<Integer> DEPTH =
            Option.integer("depth", 1, MOST, "The blocks in the first Krylov space; by default 1 / sqrt(epsilon) + 2.");

    private static final Option<Integer> ROWS =
            Option.integer("rows", 4, MOST, "The rows of A and B.").withDefault(800);
    private static final Option<Integer> FEATURES =
            Option.integer("features", 2, MOST, "The columns of A.").withDefault(120);
    private static final Option<Integer> TARGETS =
            Option.integer("targets", 2, MOST, "The columns of B.").withDefault(200);
    private static final Option<Integer> RANK =
            Option.integer("rank", 1, MOST, "The rank at which it is a trap.").withDefault(5);
    private static final Option<Double> CONDITION =
            Option.real("condition", 1, 1e12, "The condition number of A.").withDefault(1e4);

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new ReducedRankKind());
    }

    @Override
    public List<Factory<?>> factories() {
        List<Option<?>> shared = List.of(PROJECTION, SKETCH, FACTOR);
        return List.of(
                new Factory<>(
                        ReducedRank.METHODS,
                        "auto",
                        "The Frobenius solution, corrected by the cheaper method if it is not near the lower bound.",
                        shared,
                        options -> new ReducedRankMethod(Optional.empty(), Optional.empty(), projection(options))),
                new Factory<>(
                        ReducedRank.METHODS,
                        "sou-rantzer",
                        "Sou and Rantzer's method, which factors a dense matrix with a row for each target.",
                        shared,
                        options -> new ReducedRankMethod(
                                Optional.of(Inverse.DENSE), Optional.empty(), projection(options))),
                new Factory<>(
                        ReducedRank.METHODS,
                        "block-krylov",
                        "Kacham and Woodruff's method, which needs only products with B.",
                        List.of(INVERSE, DEPTH, PROJECTION, SKETCH, FACTOR),
                        options -> new ReducedRankMethod(
                                Optional.of(Inverse.valueOf(options.get(INVERSE).toUpperCase(Locale.ROOT))),
                                options.find(DEPTH),
                                projection(options))),
                new Factory<>(
                        Generator.SLOT,
                        "rrr-trap",
                        "A and B whose best operator error is 1.05, where the Frobenius solution leaves 1.414.",
                        List.of(ROWS, FEATURES, TARGETS, RANK, CONDITION),
                        options -> new Trap(
                                options.get(ROWS),
                                options.get(FEATURES),
                                options.get(TARGETS),
                                options.get(RANK),
                                options.get(CONDITION))));
    }

    private static Projection projection(Options options) {
        return new Projection(
                Projection.Way.valueOf(options.get(PROJECTION).toUpperCase(Locale.ROOT)),
                options.get(SKETCH),
                options.get(FACTOR));
    }
}
