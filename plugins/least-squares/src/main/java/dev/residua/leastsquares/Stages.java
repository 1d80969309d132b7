package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.api.Approximator;
import java.util.Arrays;
import dev.residua.problems.Corrector;
import dev.residua.problems.Design;
import dev.residua.api.Factory;
import dev.residua.problems.LeastSquares;
import java.util.List;
import dev.residua.api.Option;
import java.util.Optional;
import java.util.stream.Stream;

/** Declares the approximate solvers, the correctors, and the method that joins any two of them. */
final class Stages {
    private static final Option<Approximator<Design, Optional<Approximation>>> SOLVER =
            Option.plugin("solver", Approximation.SOLVERS, "sketch", "Makes the start and the preconditioner.");
    private static final Option<Corrector> CORRECTOR =
            Option.plugin("corrector", Corrector.SLOT, "cg", "Turns a true residual into a step.");
    private static final SketchOptions SKETCH = new SketchOptions("sparse-sign", 12);

    private Stages() {}

    static List<Factory<?>> factories() {
        return Stream.of(List.<Factory<?>>of(method()), solvers(), correctors()).flatMap(List::stream).toList();
    }

    private static Factory<?> method() {
        Option<Integer> rounds = Option.integer(
                        "rounds", 0, Integer.MAX_VALUE, "The most rounds of correction; 0 gives the solver's own answer.")
                .withDefault(100);
        Option<Double> reduction = Option.real(
                        "reduction", 0, 0.1, "A round stops once the error has fallen by this factor; at 0 it aims at the tolerance.")
                .withDefault(0);
        return new Factory<>(
                LeastSquares.METHODS,
                "refine",
                "Any approximate solver, corrected by any corrector.",
                List.of(SOLVER, CORRECTOR, rounds, reduction, SketchOptions.GAUGE),
                options -> new Composition(
                        options.get(SOLVER),
                        Composition.stoppingAt(options.get(reduction), options.get(CORRECTOR)),
                        options.get(SketchOptions.GAUGE),
                        options.get(rounds)));
    }

    private static List<Factory<?>> solvers() {
        Option<Double> reduction = Option.real("reduction", 1e-16, 1, "The factor by which the error should fall.").withDefault(1e-3);
        return List.of(
                solver("qr", "Householder QR of all rows.", new QrSolver()),
                solver("gram", "Cholesky of A'A.", new GramSolver(false)),
                solver("float-gram", "Cholesky of A'A, formed in single precision.", new GramSolver(true)),
                new Factory<>(
                        Approximation.SOLVERS,
                        "sketch",
                        "QR of a sketch, starting from the sketched problem's answer.",
                        SKETCH.and(),
                        options -> {
                            Sketching sketching = SKETCH.read(options);
                            return (design, run) -> sketching.model(design, run).map(Model::approximation);
                        }),
                new Factory<>(
                        Approximation.SOLVERS,
                        "scaling",
                        "Scales the columns to unit length, and starts from zero.",
                        List.of(),
                        options -> new ScalingSolver()),
                new Factory<>(
                        Approximation.SOLVERS,
                        "corrected",
                        "Another approximate solver, with its start improved by one round of a corrector.",
                        List.of(SOLVER, CORRECTOR, reduction),
                        options -> new CorrectedSolver(options.get(SOLVER), options.get(CORRECTOR), options.get(reduction))));
    }

    private static Factory<?> solver(String name, String summary, ApproximateSolver solver) {
        return new Factory<>(
                Approximation.SOLVERS, name, summary, List.of(),
                options -> (design, run) -> solver.approximate(design, run).map(Model::approximation));
    }

    private static List<Factory<?>> correctors() {
        Option<Integer> steps = Option.integer("steps", 1, Integer.MAX_VALUE, "The most sketches in one round.").withDefault(50);
        return List.of(
                corrector("cg", "Conjugate gradients on the preconditioned normal equations.", new CgCorrector()),
                corrector("lsqr", "Preconditioned LSQR.", new LsqrCorrector()),
                corrector("damped", "Preconditioned gradient steps of fixed length.", PolynomialCorrector.DAMPED),
                corrector("momentum", "Preconditioned gradient steps with Polyak's momentum.", PolynomialCorrector.MOMENTUM),
                corrector("chebyshev", "Chebyshev's semi-iteration.", PolynomialCorrector.CHEBYSHEV),
                new Factory<>(
                        Corrector.SLOT,
                        "newton",
                        "Newton steps with a fresh sketch each.",
                        SKETCH.and(steps),
                        options -> new NewtonCorrector(SKETCH.read(options), options.get(steps))));
    }

    private static Factory<?> corrector(String name, String summary, Corrector corrector) {
        return new Factory<>(Corrector.SLOT, name, summary, List.of(), options -> corrector);
    }
}
