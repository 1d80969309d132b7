package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Method;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * Dynamic mode decomposition: finding a linear map of low rank that takes each state to the next. A state is
 * {@code delays} consecutive snapshots, the oldest on top.
 *
 * <p>A method fits a {@link LinearModel} to {@link #states} or {@link #forEachFitted}, neither of which shows the
 * held-out snapshots, and hands it to {@link #assess}.
 *
 * @param rank the most modes; empty to choose from the data
 * @param holdOut how many of the last snapshots are kept from the fit, and forecast instead
 */
public record DmdProblem(Snapshots snapshots, OptionalInt rank, int delays, int holdOut) {
    /** The methods of {@code dmd}. */
    public static final Slot<Method<DmdProblem, Decomposition>> METHODS = new Slot<>("dmd");

    public DmdProblem {
        if (rank.orElse(1) < 1 || delays < 1 || holdOut < 0) {
            throw new InputException("the rank and the delays must be at least 1 and the hold-out at least 0, not "
                    + rank.orElse(1) + ", " + delays + " and " + holdOut);
        }
        if (snapshots.length() == 0) {
            throw new InputException("the snapshots have no entries");
        }
        if (snapshots.count() - holdOut <= delays) {
            throw new InputException("at least " + (1L + delays + holdOut) + " snapshots are needed"
                    + (delays > 1 || holdOut > 0 ? " for " + delays + " delays and " + holdOut + " held out" : "")
                    + ", but there are " + snapshots.count());
        }
        Memory.require(8.0 * delays * snapshots.length(), "a state of " + delays + " snapshots");
        if ((long) delays * snapshots.length() > Integer.MAX_VALUE) {
            throw new InputException(delays + " delays make a state of more than 2^31 entries");
        }
    }

    /** The problem for a snapshot in each column, with the rank chosen from the data. */
    public static DmdProblem of(StoredMatrix columns) {
        return of(Snapshots.ofColumns(columns));
    }

    /** The same for snapshots in any layout. */
    public static DmdProblem of(Snapshots snapshots) {
        return new DmdProblem(snapshots, OptionalInt.empty(), 1, 0);
    }

    public DmdProblem withRank(int most) {
        return new DmdProblem(snapshots, OptionalInt.of(most), delays, holdOut);
    }

    public DmdProblem withDelays(int count) {
        return new DmdProblem(snapshots, rank, count, holdOut);
    }

    public DmdProblem withHoldOut(int count) {
        return new DmdProblem(snapshots, rank, delays, count);
    }

    /** How many snapshots the fit may use. */
    public long fitted() {
        return snapshots.count() - holdOut;
    }

    /**
     * The states to fit, a column each, in units whose squares neither overflow nor underflow. They may be the caller's
     * own entries, so they must not be written to.
     *
     * @throws InputException if an entry is not finite, or they do not fit in memory
     */
    public Matrix states(Run run) {
        Matrix all = snapshots.toColumns(run);
        int count = (int) fitted() - delays + 1;
        if (delays == 1) {
            return all.columnRange(0, count);
        }
        int n = all.rows();
        Matrix states = Matrix.zeros(n * delays, count);
        Parallel.forEach(delays, k -> all.columnRange(k, k + count).copyTo(states.rowRange(k * n, (k + 1) * n)));
        return states;
    }

    /** Gives each snapshot to fit, in order and in bounded memory. The array is reused. */
    public void forEachFitted(Run run, Consumer<double[]> action) {
        snapshots.forEach(fitted(), run, action);
    }

    /**
     * Measures a model against the snapshots in one pass, and finds its modes.
     *
     * @param forgetting the weight of each pair of states relative to the next pair; 1 for equal weights
     */
    public Decomposition assess(LinearModel model, double forgetting, Run run) {
        if (model.delays() != delays || model.length() != snapshots.length()) {
            throw new InputException("the model is for " + model.delays() + " delays of " + model.length()
                    + " entries, not " + delays + " of " + snapshots.length());
        }
        ModelAudit audit = new ModelAudit(this, model, forgetting);
        snapshots.forWindows(delays, run, audit);
        return audit.finish();
    }
}
