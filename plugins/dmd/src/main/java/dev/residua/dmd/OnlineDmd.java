package dev.residua.dmd;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.kernels.Vectors;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.LinearModel;
import dev.residua.problems.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic mode decomposition of a stream, by first-order feedback: each snapshot is predicted, and the error corrects
 * the eigenvalues and turns the basis. The update is this project's own reconstruction of that idea.
 *
 * <pre>{@code
 * OnlineDmd dmd = OnlineDmd.ofRank(8);
 * snapshots.forEach(dmd::update);
 * Matrix next = dmd.forecast(10);
 * }</pre>
 *
 * <p>For states of n entries and rank r, an update takes O(n r + r^3) time, and the memory is O(n r). The first
 * max(10, 2 r) pairs are fitted by exact DMD; an automatic rank is decided once, from the first 64. Forgetting is
 * essential, because it is how the errors of an early, wrong basis fade. A rank that is too high adds weak spurious
 * modes, or splits drifting ones in two. An instance is for one thread at a time.
 */
public final class OnlineDmd {
    /** The default weight of a pair of states relative to the next: a memory of about 20 snapshots. */
    public static final double FORGETTING = 0.95;

    /** Feedback squares the data, so it could never repair what the first fit says of directions weaker than this. */
    private static final double CORRECTABLE = 1e-8;

    private static final int FEWEST_PAIRS = 10;
    private static final int PAIRS_FOR_RANK = 64;

    private final OptionalInt rank;
    private final int delays;
    private final double forgetting;
    private final List<double[]> early = new ArrayList<>();
    private double[] state = {};
    private long count;
    private @Nullable Feedback feedback;

    /**
     * A decomposition that has seen nothing.
     *
     * @param rank the most modes; empty to choose from the first snapshots
     * @param delays the snapshots in a state
     * @param forgetting above 0 and at most 1; the memory is about 1 / (1 - forgetting) snapshots
     */
    public OnlineDmd(OptionalInt rank, int delays, double forgetting) {
        if (rank.orElse(1) < 1 || delays < 1) {
            throw new InputException(
                    "the rank and the delays must be at least 1, not " + rank.orElse(1) + " and " + delays);
        }
        if (!(forgetting > 0 && forgetting <= 1)) {
            throw new InputException("forgetting must be above 0 and at most 1, not " + forgetting);
        }
        this.rank = rank;
        this.delays = delays;
        this.forgetting = forgetting;
    }

    /** One with no delays and the default forgetting. */
    public static OnlineDmd ofRank(int rank) {
        return new OnlineDmd(OptionalInt.of(rank), 1, FORGETTING);
    }

    /**
     * Takes the next snapshot, which is copied.
     *
     * @return the relative error with which it was predicted; NaN during the first pairs
     * @throws InputException if it is not finite or has another length than the first; nothing has then changed
     */
    public double update(double[] snapshot) {
        push(snapshot);
        if (feedback != null) {
            return feedback.update(state);
        }
        // A stream that starts at rest says nothing until it moves.
        if (count >= delays && (!early.isEmpty() || Vectors.norm(state) > 0)) {
            early.add(state.clone());
        }
        if (early.size() > (rank.isPresent() ? Math.max(FEWEST_PAIRS, 2L * mostModes()) : PAIRS_FOR_RANK)) {
            feedback = start();
            early.clear();
        }
        return Double.NaN;
    }

    private int mostModes() {
        return Math.min(state.length, rank.orElse(0));
    }

    private void push(double[] snapshot) {
        int length = snapshot.length;
        if (length == 0 || (count > 0 && length != state.length / delays)) {
            throw new InputException("snapshot " + (count + 1) + " has " + length + " entries"
                    + (count == 0 ? "" : ", but the first had " + state.length / delays));
        }
        if (!Double.isFinite(Vectors.dot(snapshot, snapshot))) {
            Matrix.wrap(1, length, snapshot).requireFinite("the stream of snapshots", count);
        }
        if (count == 0) {
            state = Matrix.zeros(delays, length).toArray();
        }
        count++;
        System.arraycopy(state, length, state, 0, state.length - length);
        System.arraycopy(snapshot, 0, state, state.length - length, length);
    }

    private Feedback start() {
        if (early.size() < 2) {
            throw count > delays
                    ? Assessment.allZero()
                    : new InputException("at least " + (delays + 1L) + " snapshots are needed, but there are " + count);
        }
        Run run = Run.of(0);
        Matrix states = Matrix.ofRows(early.toArray(double[][]::new)).transposed();
        Matrix scaled = DmdProblem.of(states).states(run);
        Truncation truncation = new DirectTruncator().truncate(scaled, rank, delays, run);
        if (truncation.values().length == 0) {
            throw Assessment.allZero();
        }
        LinearModel model = truncation.above(CORRECTABLE).model(scaled, delays, run);
        int modes = Math.max(model.rank(), Math.min(mostModes(), early.size() - 1));
        return new Feedback(model, states, modes, forgetting, run.child("basis").key());
    }

    private Feedback.Tracked read() {
        return (feedback == null ? start() : feedback).read(delays);
    }

    /**
     * The model as it stands, as a copy. {@link DmdProblem#assess} gives its residuals on any snapshots.
     *
     * @throws InputException if no pair of states has been seen yet
     */
    public LinearModel model() {
        return read().model();
    }

    /** The modes, strongest in the recent snapshots first. */
    public List<Mode> modes() {
        Feedback.Tracked tracked = read();
        return tracked.model().modes(tracked.spread());
    }

    /** The snapshots after the last one, a column each. */
    public Matrix forecast(int steps) {
        return model().forecast(state, steps);
    }
}
