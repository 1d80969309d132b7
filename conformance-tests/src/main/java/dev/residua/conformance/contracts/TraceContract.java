package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.requireRefusal;
import static dev.residua.conformance.Expect.requireSameBits;
import static dev.residua.conformance.Expect.skip;
import static dev.residua.conformance.Expect.unlessRefused;

import dev.residua.api.Draws;
import dev.residua.api.Estimate;
import dev.residua.api.Estimator;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Sampling;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Mean;
import dev.residua.conformance.Reproducibility;
import dev.residua.kernels.Operators;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;

/** A trace estimator's exact part and independent draws add up to the trace, whichever model it froze. */
public final class TraceContract implements Contract<Estimator<Operator>> {
    private static final int ORDER = 48;
    private static final int BATCH = 64;

    /** Positive definite, with a spectrum that decays but leaves any low-rank model something to miss. */
    private static final Matrix MATRIX = withSpectrum(k -> 1 + 10 / (1 + k));

    private static final double TRACE = Dense.trace(MATRIX);
    private static final double ROUNDING = 1e-10 * TRACE;

    /** Sampling's interval is exact for normal draws only, so it is held to 90% in place of its nominal 95%. */
    private static final double MISS_RATE = 0.1;

    private static Matrix withSpectrum(DoubleUnaryOperator eigenvalue) {
        Matrix q = Dense.orthonormal(Dense.gaussian(ORDER, ORDER, 1));
        Matrix root = Dense.of(ORDER, ORDER, (i, j) -> Math.sqrt(eigenvalue.applyAsDouble(i)) * q.get(j, i));
        return Dense.transposeTimes(root, root);
    }

    @Override
    public Slot<Estimator<Operator>> slot() {
        return Estimator.TRACE;
    }

    @Override
    public List<Check> checks(Recipe<Estimator<Operator>> subject) {
        Map<String, Consumer<Estimator<Operator>>> properties = new LinkedHashMap<>();
        properties.put("draws from the key alone", TraceContract::drawsFromKey);
        properties.put("is unbiased under each frozen model", TraceContract::isUnbiased);
        properties.put("makes independent draws", TraceContract::makesIndependentDraws);
        properties.put("gives intervals that cover", TraceContract::covers);
        properties.put("leaves its input untouched", TraceContract::leavesInput);
        properties.put("takes or refuses each form of matrix", TraceContract::takesEachForm);
        properties.put("survives degenerate input", TraceContract::survivesDegenerateInput);
        properties.put("gives the same bits at any thread count", TraceContract::ignoresThreadCount);
        List<Check> checks = Checks.of(subject, properties);
        checks.add(new Check("is thread-safe", () -> {
            Estimator<Operator> shared = subject.create();
            Reproducibility.requireForConcurrentCallers(caller -> values(prepare(shared, caller), Key.of(caller)));
        }));
        return checks;
    }

    private static Draws prepare(Estimator<Operator> estimator, long seed) {
        return estimator.prepare(Operators.of(MATRIX.copy()), Run.of(seed).child("model"));
    }

    /** A batch of estimates of the trace. */
    private static double[] values(Draws draws, Key key) {
        return Arrays.stream(draws.draw(key, BATCH))
                .map(draw -> draws.exactPart() + draw)
                .toArray();
    }

    private static void drawsFromKey(Estimator<Operator> estimator) {
        Draws draws = prepare(estimator, 1);
        double[] first = values(draws, Key.of(1));
        for (int count : new int[] {1, 7, BATCH + 1}) {
            int made = draws.draw(Key.of(count), count).length;
            require(made == count, "asked for %d draws but got %d", count, made);
        }
        requireSameBits(first, values(draws, Key.of(1)), "the same key again, after other draws");
    }

    private static void requireUnbiased(Draws draws, double trace, int batches, String what) {
        Mean mean = new Mean();
        for (int batch = 0; batch < batches; batch++) {
            Arrays.stream(values(draws, Key.of(1).child(batch))).forEach(mean::add);
        }
        mean.requireNear(trace, 1e-10 * Math.abs(trace), what);
    }

    private static void isUnbiased(Estimator<Operator> estimator) {
        for (long seed = 1; seed <= 3; seed++) {
            requireUnbiased(prepare(estimator, seed), TRACE, 48, "the exact part plus a draw");
        }
    }

    /**
     * The sign of the difference between two batches' draws at one place is a fair coin, whatever their distribution.
     * If draws are independent so are the coins, and Azuma's inequality bounds how often neighbours agree.
     */
    private static void makesIndependentDraws(Estimator<Operator> estimator) {
        int pairs = 64;
        Draws draws = prepare(estimator, 1);
        double[][] coins = new double[pairs][BATCH];
        boolean varies = false;
        for (int pair = 0; pair < pairs; pair++) {
            double[] first = values(draws, Key.of(2).child(2L * pair));
            double[] second = values(draws, Key.of(2).child(2L * pair + 1));
            Arrays.setAll(
                    coins[pair],
                    i -> Math.abs(first[i] - second[i]) > ROUNDING ? Math.signum(first[i] - second[i]) : 0);
            varies |= Arrays.stream(first).anyMatch(value -> !(Math.abs(value - TRACE) <= ROUNDING));
        }
        if (!varies) {
            throw skip("its draws are exact on the test matrix");
        }
        require(
                Arrays.stream(coins).flatMapToDouble(Arrays::stream).anyMatch(coin -> coin != 0),
                "different keys give the same draws");
        for (int lag = 1; lag <= BATCH / 2; lag++) {
            requireUncorrelated(coins, 0, lag, "draws " + lag + " apart in a batch");
        }
        requireUncorrelated(coins, 1, 0, "draws from different keys");
    }

    private static void requireUncorrelated(double[][] coins, int down, int across, String what) {
        double agreement = 0;
        int terms = 0;
        for (int pair = down; pair < coins.length; pair++) {
            for (int i = across; i < BATCH; i++) {
                agreement += coins[pair][i] * coins[pair - down][i - across];
                terms++;
            }
        }
        double limit = Math.sqrt(2.0 * terms * Math.log(2 * BATCH / Binomial.FALSE_ALARM_RATE));
        require(Math.abs(agreement) <= limit, "%s have a sign correlation of %.2f", what, agreement / terms);
    }

    private static void covers(Estimator<Operator> estimator) {
        int trials = 300;
        int misses = 0;
        Operator operator = Operators.of(MATRIX.copy());
        for (int trial = 0; trial < trials; trial++) {
            Estimate estimate =
                    Sampling.withSamples(estimator, operator, 32, Run.of(trial)).bestEffort();
            misses += estimate.low() - ROUNDING <= TRACE && TRACE <= estimate.high() + ROUNDING ? 0 : 1;
        }
        require(
                misses <= Binomial.mostMisses(trials, MISS_RATE),
                "%d of %d intervals at 95%% miss the trace",
                misses,
                trials);
    }

    private static void ignoresThreadCount(Estimator<Operator> estimator) {
        // Large enough for threaded paths.
        Operator large = Operators.of(Dense.of(400, 400, (i, j) -> Math.exp(-Math.abs(i - j) / 20.0)));
        Reproducibility.requireAtAnyThreadCount(() -> values(estimator.prepare(large, Run.of(1)), Key.of(1)));
    }

    private static void leavesInput(Estimator<Operator> estimator) {
        for (Layout layout : Layout.values()) {
            StoredMatrix given = layout.store(MATRIX);
            values(estimator.prepare(Operators.of(given), Run.of(1)), Key.of(1));
            requireClose(MATRIX, given, 0, "A, in " + layout + ", afterwards");
        }
    }

    private static void takesEachForm(Estimator<Operator> estimator) {
        for (Layout layout : List.of(Layout.VIEW, Layout.ROWS, Layout.SPARSE_VIEW)) {
            requireUnbiased(
                    estimator.prepare(Operators.of(layout.store(MATRIX)), Run.of(1)), TRACE, 8, "A in " + layout);
        }
        unlessRefused(() -> estimator.prepare(Dense.opaque(MATRIX), Run.of(1)))
                .ifPresent(draws -> requireUnbiased(draws, TRACE, 8, "a matrix-free A"));
    }

    private static void survivesDegenerateInput(Estimator<Operator> estimator) {
        requireRefusal(
                () -> values(estimator.prepare(Operators.of(Dense.gaussian(5, 3, 1)), Run.of(1)), Key.of(1)),
                "a 5 x 3 matrix");
        requireSurvival(estimator, "a zero matrix", Matrix.zeros(ORDER, ORDER));
        requireSurvival(estimator, "a 1 x 1 matrix", Matrix.ofColumn(3));
        requireSurvival(estimator, "the identity", Matrix.identity(ORDER));
        requireSurvival(estimator, "a matrix of rank 2", withSpectrum(k -> k < 2 ? 1 + k : 0));
    }

    private static void requireSurvival(Estimator<Operator> estimator, String what, Matrix a) {
        unlessRefused(() -> estimator.prepare(Operators.of(a.copy()), Run.of(1)))
                .ifPresent(draws -> requireUnbiased(draws, Dense.trace(a), 16, "the trace of " + what));
    }
}
