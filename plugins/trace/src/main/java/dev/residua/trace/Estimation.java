package dev.residua.trace;

import dev.residua.api.InputException;
import dev.residua.api.Operator;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Kernels;
import dev.residua.problems.MatrixFunction;
import java.util.OptionalLong;

/**
 * One solve: spends a budget in a single round, or reaches a tolerance in rounds of growing size.
 *
 * <p>A round's size is fixed before its draws are seen, and a round that falls short is only the pilot of the next.
 * Whenever the exact answer costs less than the next round, it is computed instead.
 */
final class Estimation<A> {
    /** A round's variance is itself uncertain, so the next is somewhat larger than it asks for. */
    private static final double MARGIN = 1.6;

    private static final int FIRST_FORMS = 48;

    /** Of a quadrature, with its share of the products that choose that number. */
    private static final int USUAL_STEPS = 20;

    /** The default budget is about a minute's work, within these numbers of products. */
    private static final double DEFAULT_WORK = 3e12;

    private static final double FEWEST_DEFAULT = 2000;
    private static final double MOST_DEFAULT = 200_000;

    /** Up to this order a quadrature takes about as many products as there are rows. */
    private static final int SMALL = 64;

    private final Goal<A> goal;
    private final Metered a;
    private final MatrixFunction function;
    private final Direct direct;
    private final boolean seeksTolerance;
    private final double tolerance;
    private final long budget;
    private final Run run;

    /** Which exact routes a method may take. All may use unit vectors. */
    enum Shortcuts {
        /** Those that read the entries of A or factor it. */
        ALL,
        /** Only moving the diagonal out of a log-determinant. */
        SCALING,
        NONE
    }

    Estimation(Goal<A> goal, Operator operator, MatrixFunction function, OptionalLong products, Run run) {
        this.goal = goal;
        this.function = function;
        this.run = run;
        a = new Metered(operator, run);
        direct = new Direct(a, function, goal.isSum());
        seeksTolerance = products.isEmpty() || run.tolerance().isPresent();
        tolerance = run.tolerance().orElse(goal.isSum() ? 1e-3 : 1e-2);
        budget = products.orElse((long) Math.max(FEWEST_DEFAULT, Math.min(MOST_DEFAULT, DEFAULT_WORK / a.cost())));
    }

    Result<A> solve(Scheme<A> scheme, Shortcuts shortcuts) {
        run.detail("kernel", Kernels.name());
        run.detail("solver", "sampling");
        boolean small =
                a.order() <= Math.min(SMALL, budget) && (!function.isPolynomial() || a.order() < FIRST_FORMS / 4);
        if (small || function.equals(MatrixFunction.power(0))) {
            return exact(direct.compute(run));
        }
        double exactCost = shortcuts == Shortcuts.ALL ? direct.products() : Double.POSITIVE_INFINITY;
        long leastSampled = FIRST_FORMS * (function.isPolynomial() ? 4L : USUAL_STEPS);
        if (exactCost <= (seeksTolerance ? Math.min(left(), leastSampled) : left())) {
            return exact(direct.compute(run));
        }
        if (function.isPolynomial()) {
            return inRounds(scheme, new Power(a, function), exactCost);
        }
        Quadrature b = new Quadrature(a, function);
        boolean reachable = Double.isFinite(exactCost) && (a.entries().isPresent() || a.order() + 2 <= left());
        try {
            calibrate(b, scheme, shortcuts, exactCost);
        } catch (InputException refusal) {
            // A dense factor inverts matrices that quadrature cannot take.
            if (reachable
                    && function.equals(MatrixFunction.INVERSE)
                    && (a.entries().isPresent() || a.order() <= left())) {
                return exact(direct.compute(run));
            }
            throw refusal;
        }
        if (!(b.isResolved() && b.isSettled()) && exactCost <= left()) {
            return exact(direct.compute(run));
        }
        if (!b.isResolved()) {
            run.warn(
                    "the quadrature had too few steps to rule out an eigenvalue near or below zero; allow more products");
        }
        run.detail("steps", b.formCost());
        return inRounds(scheme, b, exactCost);
    }

    /** The relative half-width to reach; 0 if the budget is to be spent. */
    double aim() {
        return seeksTolerance ? tolerance : 0;
    }

    private long left() {
        return budget - a.products();
    }

    private void calibrate(Quadrature b, Scheme<A> scheme, Shortcuts shortcuts, double exactCost) {
        Eigenvalues.requireSymmetry(a, function);
        long shares = scheme.fewestForms() + 1L;
        if (left() < shares * Quadrature.FEWEST_STEPS) {
            throw Scheme.tooFew(shares * Quadrature.FEWEST_STEPS - left());
        }
        if (goal.isSum() && function.equals(MatrixFunction.LOG) && shortcuts != Shortcuts.NONE) {
            a.entries().ifPresent(b::equilibrate);
        }
        double steps =
                Math.min((double) left() / (double) shares, exactCost <= left() ? exactCost / FIRST_FORMS : left());
        b.calibrate(
                (long) Math.max(Quadrature.FEWEST_STEPS, steps),
                aim(),
                left(),
                run.key().child("quadrature"));
    }

    private Result<A> inRounds(Scheme<A> scheme, Applied b, double exactCost) {
        Scheme.Rounds<A> rounds = scheme.start().apply(b);
        double unitsCost = (double) b.rows() * b.formCost();
        double wanted = seeksTolerance ? Math.max(FIRST_FORMS, scheme.fewestForms()) * (double) b.formCost() : left();
        for (int round = 0; ; round++) {
            // A round that would leave less than itself takes all that there is.
            long products = 2 * wanted > left() ? left() : (long) wanted;
            if (exactCost <= Math.min((double) products, unitsCost)) {
                return exact(direct.compute(run));
            }
            if (unitsCost <= products) {
                run.detail("solver", "unit vectors");
                Direct.Terms terms = Direct.rounded(b.diagonal(), 1);
                A answer = goal.exact(new Direct.Terms(terms.values(), terms.error() + b.takeError()));
                return finish(goal.completed(answer, b.offset()), b.isSettled(), true);
            }
            long before = left();
            A answer = goal.completed(rounds.spend(products, run.child(round)), b.offset());
            double error = goal.error(answer);
            run.countIteration(error);
            boolean full = 2 * (before - left()) < products;
            if (!seeksTolerance
                    || !(error > tolerance)
                    || left() < products
                    || (full && exactCost > left() && unitsCost > left())) {
                return finish(answer, b.isSettled(), seeksTolerance);
            }
            double excess = error / tolerance;
            wanted = (double) products * Math.max(2, Math.min(scheme.mostGrowth(), MARGIN * excess * excess));
        }
    }

    private Result<A> exact(Direct.Terms terms) {
        return finish(goal.exact(terms), true, true);
    }

    private Result<A> finish(A answer, boolean settled, boolean mayConverge) {
        run.detail("products", a.products());
        double error = goal.error(answer);
        Stop stop = mayConverge && error <= tolerance ? Stop.CONVERGED : Stop.APPROXIMATE;
        if (Double.isNaN(error)) {
            run.warn("f(A) is too large for double precision");
            stop = Stop.NOT_FINITE;
        } else if (!settled) {
            run.warn("the quadrature has not settled, so the interval may miss; allow more products");
            stop = Stop.ITERATION_LIMIT;
        }
        return run.result(answer, stop, run.firstError().orElse(error), error);
    }
}
