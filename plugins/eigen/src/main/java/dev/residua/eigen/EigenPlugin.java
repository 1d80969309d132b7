package dev.residua.eigen;

import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Plugin;
import dev.residua.api.Preconditioner;
import dev.residua.api.ProblemKind;
import dev.residua.api.Sketch;
import dev.residua.numerics.BlockKrylov;
import dev.residua.problems.ColumnSubset;
import dev.residua.problems.Eigenproblem;
import dev.residua.problems.SvdProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Declares the {@code eig}, {@code svd} and {@code columns} commands and their methods. */
public final class EigenPlugin implements Plugin {
    private static final int MOST = Integer.MAX_VALUE;
    private static final Option<Integer> STEPS = Option.integer(
                    "steps", 1, MOST, "The most products, in blocks as wide as the rank.")
            .withDefault(5000);
    private static final Option<Sketch> SKETCH = Option.plugin("sketch", Sketch.SLOT, "gaussian", "The random probes.");
    private static final Option<Integer> SIZE = Option.integer(
            "size", 1, MOST, "The rank of the Nystrom approximation; by default ten times the rank wanted.");
    private static final Option<Integer> PASSES = Option.integer(
                    "sketch-passes", 1, 10, "The passes that build the approximation.")
            .withDefault(2);
    private static final Option<Integer> OVERSAMPLING =
            Option.integer("oversampling", 0, MOST, "Vectors beyond the rank.").withDefault(10);
    private static final Option<Integer> POWER_STEPS = Option.integer(
                    "power-steps", 0, 1000, "Products with A'A that sharpen the sketch.")
            .withDefault(4);
    private static final Option<Double> ERROR = Option.real(
            "error", 1e-6, 1, "Stops at the least rank, up to --rank, that leaves this share of the Frobenius norm.");
    private static final Option<String> CORRECTION = Option.choice(
                    "correction",
                    List.of("none", "epsi"),
                    "What is done to residuals; epsi needs a semidefinite matrix.")
            .withDefault("none");
    private static final Option<Preconditioner> PRECONDITIONER =
            Option.plugin("preconditioner", Preconditioner.SLOT, "Applied to residuals; for the smallest eigenvalues.");

    private static final List<Option<?>> EPSI = List.of(SKETCH, SIZE, PASSES, STEPS);
    private static final List<Option<?>> RANGE = List.of(SKETCH, OVERSAMPLING, POWER_STEPS);

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new SvdKind(), new EigKind(), new ColumnsKind());
    }

    @Override
    public List<Factory<?>> factories() {
        List<Factory<?>> factories = new ArrayList<>();
        addToBoth(
                factories,
                "auto",
                "Block Krylov iteration, or a dense method where that is cheaper.",
                List.of(STEPS),
                options -> new AutoEngine(options.get(STEPS)));
        addToBoth(
                factories,
                "block-krylov",
                "Block Lanczos with thick restarts; products may be inexact.",
                List.of(STEPS),
                options -> new BlockKrylov(options.get(STEPS))::find);
        addToBoth(
                factories,
                "epsi",
                "A Nystrom approximation corrected by sketched inverse iteration.",
                EPSI,
                options -> epsi(options, false));
        factories.addAll(List.of(
                new Factory<>(
                        Eigenproblem.METHODS,
                        "lazy-epsi",
                        "EPSI on one vector after another.",
                        EPSI,
                        options -> EigenMethod.of(epsi(options, true))),
                new Factory<>(
                        Eigenproblem.METHODS,
                        "davidson",
                        "Block Davidson, plain, with the EPSI correction or with a preconditioner.",
                        List.of(CORRECTION, PRECONDITIONER, SKETCH, SIZE, PASSES, STEPS),
                        EigenPlugin::davidson),
                new Factory<>(
                        Eigenproblem.METHODS,
                        "subspace",
                        "Subspace iteration.",
                        List.of(OVERSAMPLING, STEPS),
                        options ->
                                EigenMethod.of(new SubspaceIteration(options.get(OVERSAMPLING), options.get(STEPS)))),
                new Factory<>(
                        Eigenproblem.METHODS,
                        "nystrom",
                        "A Nystrom approximation of a semidefinite matrix, uncorrected.",
                        List.of(SKETCH, SIZE, PASSES),
                        options -> EigenMethod.nystrom(builder(options))),
                new Factory<>(
                        SvdProblem.METHODS,
                        "randomized",
                        "The randomized SVD, to a fixed rank or a fixed error, uncorrected.",
                        List.of(SKETCH, OVERSAMPLING, POWER_STEPS, ERROR),
                        EigenPlugin::randomized),
                new Factory<>(
                        ColumnSubset.METHODS,
                        "auto",
                        "Pivoted QR of a sketch.",
                        RANGE,
                        options -> new ColumnSelection(randomized(options), false)),
                new Factory<>(
                        ColumnSubset.METHODS,
                        "leverage",
                        "Sampling by leverage in the leading right vectors.",
                        RANGE,
                        options -> new ColumnSelection(randomized(options), true))));
        return factories;
    }

    private static void addToBoth(
            List<Factory<?>> factories,
            String name,
            String summary,
            List<Option<?>> options,
            Function<Options, Engine> engine) {
        factories.add(new Factory<>(Eigenproblem.METHODS, name, summary, options, engine.andThen(EigenMethod::of)));
        factories.add(new Factory<>(SvdProblem.METHODS, name, summary, options, engine.andThen(SvdMethod::new)));
    }

    private static Nystrom.Builder builder(Options options) {
        return new Nystrom.Builder(options.get(SKETCH), options.find(SIZE), options.get(PASSES));
    }

    private static Engine epsi(Options options, boolean lazy) {
        return new Epsi(builder(options), lazy, options.get(STEPS));
    }

    private static RandomizedSvd randomized(Options options) {
        return new RandomizedSvd(
                options.get(SKETCH), options.get(OVERSAMPLING), options.get(POWER_STEPS), options.find(ERROR));
    }

    private static EigenMethod davidson(Options options) {
        Optional<Nystrom.Builder> epsi =
                options.get(CORRECTION).equals("epsi") ? Optional.of(builder(options)) : Optional.empty();
        Optional<Preconditioner> preconditioner = options.find(PRECONDITIONER);
        if (epsi.isPresent() && preconditioner.isPresent()) {
            throw new InputException("davidson takes correction=epsi or a preconditioner, not both");
        }
        return new EigenMethod((problem, run) -> {
            boolean smallest = problem.which() == Eigenproblem.Which.SMALLEST;
            if (preconditioner.isPresent() && !smallest) {
                run.warn(
                        "the preconditioner was not used: an inverse of A only helps towards the smallest eigenvalues");
            }
            return new Davidson(
                    epsi,
                    preconditioner
                            .filter(given -> smallest)
                            .map(given -> given.approximate(problem.a(), run.child("preconditioner"))),
                    options.get(STEPS));
        });
    }
}
