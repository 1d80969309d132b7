package dev.residua.leastsquares;

import dev.residua.api.Factory;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Plugin;
import dev.residua.api.Sketch;
import dev.residua.numerics.GolubKahan;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import dev.residua.problems.Logistic;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Declares the methods of {@code lstsq} and {@code logistic}, and the stages that {@code refine} joins. */
public final class LeastSquaresPlugin implements Plugin {
    private static final Option<Sketch> SPARSE_SIGN = SketchOptions.named("sparse-sign");

    /** Half the usual nonzeros halve the sketch's cost, and at auto's sizes add few steps even on coherent rows. */
    private static final Option<Sketch> LIGHT_SKETCH = SPARSE_SIGN.withDefault("sparse-sign,nonzeros=4");

    private static final Option<Integer> SIZE = SketchOptions.SIZE;
    private static final Option<Integer> STEPS = steps(10_000, "The most Krylov steps in one solve without a factor.");
    private static final Option<Integer> ROUNDS = Option.integer(
                    "rounds", 1, Integer.MAX_VALUE, "The most rounds of steps; the true error is measured after each.")
            .withDefault(Correction.USUAL_ROUNDS);

    private static Option<Integer> steps(int usual, String help) {
        return Option.integer("steps", 1, Integer.MAX_VALUE, help).withDefault(usual);
    }

    @Override
    public List<Factory<?>> factories() {
        return Stream.of(unsketched(), uncorrected(), preconditioned(), resketching(), Stages.factories(), logistic())
                .flatMap(List::stream)
                .toList();
    }

    private static Factory<?> method(
            String name, String summary, List<Option<?>> options, Function<Options, Method<LeastSquares, Fit>> maker) {
        return new Factory<>(LeastSquares.METHODS, name, summary, options, maker);
    }

    private static List<Factory<?>> unsketched() {
        return List.of(
                method(
                        "auto",
                        "The cheapest approximate solver that correction can bring to the accuracy of QR.",
                        List.of(LIGHT_SKETCH, STEPS),
                        options -> new Auto(options.get(LIGHT_SKETCH), options.get(STEPS))),
                method(
                        "qr",
                        "Householder QR, refined.",
                        List.of(),
                        options -> new Preset(new QrSolver(), new CgCorrector())),
                method(
                        "svd",
                        "QR and then an SVD, which decides the rank and gives the singular values.",
                        List.of(),
                        options -> new SvdMethod()),
                method("lsqr", "LSQR with scaled columns and no factor.", List.of(STEPS), options -> {
                    int steps = options.get(STEPS);
                    return (problem, run) -> Attempt.solve(
                            problem,
                            run,
                            design -> new KrylovSolver(design, GolubKahan.Variant.LSQR, steps, run).solve());
                }));
    }

    private static List<Factory<?>> uncorrected() {
        Option<Double> epsilon = Option.real(
                        "epsilon", 1e-12, 100, "The share by which the squared residual may exceed the least.")
                .withDefault(0.1);
        SketchOptions regularized = new SketchOptions("sparse-sign", 8);
        return List.of(
                method(
                        "normal-equations",
                        "Cholesky of A'A, uncorrected.",
                        List.of(),
                        options -> new NormalEquations()),
                method(
                        "sketch-and-solve",
                        "The answer of one sketched problem, with standard errors for the sketching noise.",
                        List.of(SPARSE_SIGN, epsilon, SIZE),
                        options ->
                                new SketchAndSolve(options.get(SPARSE_SIGN), options.get(epsilon), options.find(SIZE))),
                method(
                        "sketch-and-regularize",
                        "Ridge regression on a sketch, with the penalty chosen on rows that the sketch did not see.",
                        regularized.and(),
                        options -> new SketchAndRegularize(regularized.read(options))));
    }

    private static List<Factory<?>> preconditioned() {
        SketchOptions blendenpik = new SketchOptions("dct", 4);
        SketchOptions lsrn = new SketchOptions("gaussian", 2);
        SketchOptions sparse = new SketchOptions("sparse-sign", 12);
        Option<String> iteration = Option.choice("iteration", List.of("lsqr", "chebyshev"), "The inner iteration.")
                .withDefault("lsqr");
        Option<String> variant = Option.choice("variant", List.of("momentum", "damped"), "How steps are combined.")
                .withDefault("momentum");
        return List.of(
                method(
                        "blendenpik",
                        "LSQR preconditioned by QR of a trigonometric sketch.",
                        blendenpik.and(),
                        options -> new Preset(blendenpik.read(options)::model, new LsqrCorrector())),
                method(
                        "lsrn",
                        "LSQR or Chebyshev's iteration, preconditioned by a Gaussian sketch whose rank an SVD decides.",
                        lsrn.and(iteration),
                        options -> {
                            Sketching sketching = lsrn.read(options);
                            return new Preset(
                                    (design, run) -> sketching.model(design, run, SvdMethod::model),
                                    options.get(iteration).equals("lsqr")
                                            ? new LsqrCorrector()
                                            : PolynomialCorrector.CHEBYSHEV);
                        }),
                method(
                        "spir",
                        "Conjugate gradients preconditioned by a sparse sketch, inside refinement.",
                        sparse.and(),
                        options -> new Preset(sparse.read(options)::model, new CgCorrector())),
                method(
                        "iterative-sketching",
                        "Steps of fixed length with one sketched Hessian, damped or with momentum.",
                        sparse.and(variant),
                        options -> new Preset(
                                sparse.read(options)::model,
                                options.get(variant).equals("damped")
                                        ? PolynomialCorrector.DAMPED
                                        : PolynomialCorrector.MOMENTUM)));
    }

    private static List<Factory<?>> resketching() {
        SketchOptions newton = new SketchOptions("sparse-sign", 12);
        Option<Integer> newtonSteps = steps(50, "The most sketches in one round.");
        Option<Sketch> uniform = SketchOptions.named("uniform");
        Option<Integer> projections = steps(1000, "The most projections in one round.");
        return List.of(
                method(
                        "newton-sketch",
                        "Newton steps with a fresh sketch each; with sketch=less, Newton-LESS.",
                        newton.and(newtonSteps, ROUNDS),
                        options -> new Preset(
                                newton.read(options)::model,
                                new NewtonCorrector(newton.read(options), options.get(newtonSteps)),
                                options.get(ROUNDS))),
                method(
                        "sketch-and-project",
                        "Extended block Kaczmarz, for well-conditioned problems.",
                        List.of(uniform, SIZE, SketchOptions.GAUGE, projections, ROUNDS),
                        options -> new Composition(
                                new ScalingSolver(),
                                new SketchAndProject(options.get(uniform), options.find(SIZE), options.get(projections)),
                                options.get(SketchOptions.GAUGE),
                                options.get(ROUNDS))));
    }

    private static List<Factory<?>> logistic() {
        SketchOptions newton = new SketchOptions("sparse-sign", 12);
        Option<Integer> steps = steps(200, "The most Newton steps.");
        return List.of(
                new Factory<>(
                        Logistic.METHODS,
                        "auto",
                        "Newton's method with the cheapest of an exact Hessian, a sketched one and none.",
                        List.of(SPARSE_SIGN, steps),
                        options -> new LogisticNewton(
                                HessianSolver.cheapest(options.get(SPARSE_SIGN)), options.get(steps))),
                new Factory<>(
                        Logistic.METHODS,
                        "newton",
                        "Newton's method with the exact Hessian.",
                        List.of(steps),
                        options -> new LogisticNewton(HessianSolver.exact(), options.get(steps))),
                new Factory<>(
                        Logistic.METHODS,
                        "newton-sketch",
                        "Newton's method with a freshly sketched Hessian at each step; with sketch=less, Newton-LESS.",
                        newton.and(steps),
                        options ->
                                new LogisticNewton(HessianSolver.sketched(newton.read(options)), options.get(steps))));
    }
}
