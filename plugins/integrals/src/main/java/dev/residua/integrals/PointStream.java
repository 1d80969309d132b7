package dev.residua.integrals;

import dev.residua.api.Key;
import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.problems.Integral;
import dev.residua.problems.PointFunction;
import dev.residua.problems.Regressor;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Independent uniform points in the open unit cube, with the values of f there. A point depends on the run's key and its
 * index alone, so none need be stored, and work is cut by the count alone, so the threads change no bit.
 */
record PointStream(Integral problem, Run run) {
    static final int BATCH = 256;

    /** Threads meet this often, which shares out the extremes found so far and bounds the wait for a failure. */
    private static final int WAVE = 1 << 21;

    private static final int MOST_PIECES = 32;

    /** f^q was NaN or infinite at a point. */
    static final class NotFinite extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotFinite(String message) {
            super(message);
        }
    }

    /** The first points, stored for a fit. */
    Regressor.Sample first(int count) {
        Memory.require(8.0 * count * (problem.dimension() + 1), "a fit to " + count + " points");
        double[][] points = new double[problem.dimension()][count];
        double[] values = new double[count];
        inPieces(count, (from, to) -> {
            Batch batch = new Batch();
            for (int at = from; at < to; at += BATCH) {
                int size = Math.min(BATCH, to - at);
                batch.draw(at, size);
                batch.f.evaluate(batch.points, size, batch.values);
                System.arraycopy(batch.values, 0, values, at, size);
                for (int j = 0; j < points.length; j++) {
                    System.arraycopy(batch.points[j], 0, points[j], at, size);
                }
                batch.raise(size);
            }
            return batch.values;
        });
        return new Regressor.Sample(points, values, problem.power());
    }

    /**
     * Compares the first {@code count} points with a model.
     *
     * @param known the values of f at the first points, which are not computed again
     * @param whole the size of the sample that these points are part of
     */
    Tally tally(long count, Regressor.Model model, double[] known, long whole) {
        run.countPass();
        Tally total = new Tally(whole);
        for (long start = 0; start < count; start += WAVE) {
            long first = start;
            inPieces(
                            (int) Math.min(WAVE, count - start),
                            (from, to) -> fill(total.fork(), first + from, first + to, model, known))
                    .forEach(total::add);
        }
        return total;
    }

    private Tally fill(Tally tally, long from, long to, Regressor.Model model, double[] known) {
        Batch batch = new Batch();
        boolean modelled = !model.equals(Regressor.Model.NONE);
        PointFunction.Evaluator fitted = model.function().evaluator(BATCH);
        double[] residuals = new double[BATCH];
        for (long at = from; at < to; at += BATCH) {
            int size = (int) Math.min(BATCH, to - at);
            batch.draw(at, size);
            if (at + size <= known.length) {
                System.arraycopy(known, (int) at, batch.values, 0, size);
            } else {
                batch.f.evaluate(batch.points, size, batch.values);
            }
            batch.raise(size);
            tally.addValues(batch.values, size);
            if (modelled) {
                fitted.evaluate(batch.points, size, residuals);
                for (int i = 0; i < size; i++) {
                    residuals[i] = batch.values[i] - residuals[i];
                }
                tally.addResiduals(residuals, size);
            }
        }
        return tally;
    }

    /** Runs ranges of whole batches, and reports the earliest bad point whichever thread met one first. */
    private <T> List<T> inPieces(int count, BiFunction<Integer, Integer, T> work) {
        int batches = (count + BATCH - 1) / BATCH;
        int pieces = Math.max(1, Math.min(MOST_PIECES, (int) Math.sqrt(batches / 2.0)));
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(pieces);
        NotFinite[] failures = new NotFinite[pieces];
        Parallel.forEach(pieces, p -> {
            try {
                results.set(
                        p,
                        work.apply(
                                BATCH * Parallel.boundary(batches, pieces, p),
                                Math.min(count, BATCH * Parallel.boundary(batches, pieces, p + 1))));
            } catch (NotFinite failure) {
                failures[p] = failure;
            }
        });
        for (NotFinite failure : failures) {
            if (failure != null) {
                throw failure;
            }
        }
        return IntStream.range(0, pieces).mapToObj(results::get).toList();
    }

    /** One thread's points and values. */
    private final class Batch {
        private static final int COORDINATES_SHOWN = 8;

        final double[][] points = new double[problem.dimension()][BATCH];
        final double[] values = new double[BATCH];
        final PointFunction.Evaluator f = problem.f().evaluator(BATCH);

        void draw(long first, int count) {
            run.checkCancelled();
            for (int j = 0; j < points.length; j++) {
                Key axis = run.key().child(j);
                double[] x = points[j];
                for (int i = 0; i < count; i++) {
                    // The middles of 2^52 equal steps, so that a singularity on a face is never hit.
                    x[i] = ((double) (axis.bits(first + i) >>> 12) + 0.5) * 0x1p-52;
                }
            }
        }

        void raise(int count) {
            Powers.raise(values, count, problem.power());
            for (int i = 0; i < count; i++) {
                if (!Double.isFinite(values[i])) {
                    throw new NotFinite("the integrand is " + values[i] + " at " + describe(i));
                }
            }
        }

        private String describe(int i) {
            return Arrays.stream(points)
                    .limit(COORDINATES_SHOWN)
                    .map(x -> String.format(Locale.ROOT, "%.6g", x[i]))
                    .collect(Collectors.joining(", ", "x = (", points.length > COORDINATES_SHOWN ? ", ...)" : ")"));
        }
    }
}
