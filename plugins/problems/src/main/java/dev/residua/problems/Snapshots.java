package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Equally spaced measurements of a system, in time order, in memory or streamed. */
public final class Snapshots {
    private static final String NAME = "the matrix of snapshots";
    private static final int WIDEST_WINDOW = 4096;
    private static final int NARROWEST_WINDOW = 16;
    private static final int WINDOW_ENTRIES = 1 << 20;

    /** Exactly one of the two is set. */
    private final @Nullable StoredMatrix columns;

    private final @Nullable RowSource rows;
    private final long count;
    private final int length;

    private Snapshots(@Nullable StoredMatrix columns, @Nullable RowSource rows, long count, int length) {
        this.columns = columns;
        this.rows = rows;
        this.count = count;
        this.length = length;
    }

    /** Takes consecutive snapshots as columns, which may be overwritten afterwards. */
    @FunctionalInterface
    interface Window {
        void accept(long first, Matrix snapshots);
    }

    /** A snapshot in each column. */
    public static Snapshots ofColumns(StoredMatrix x) {
        return new Snapshots(x, null, x.cols(), x.rows());
    }

    /** A snapshot in each row. */
    public static Snapshots ofRows(StoredMatrix x) {
        return ofRows(RowSource.of(x));
    }

    /** A snapshot in each row of a source that gives its blocks in order, such as a file. */
    public static Snapshots ofRows(RowSource x) {
        return new Snapshots(null, x, x.rows(), x.cols());
    }

    /** How many snapshots there are. */
    public long count() {
        return count;
    }

    /** The entries in each. */
    public int length() {
        return length;
    }

    /** All snapshots as columns, with no copy if they are stored so, and scaled if their squares need it. */
    Matrix toColumns(Run run) {
        Matrix all;
        if (columns != null) {
            run.countPass();
            all = columns.toDense();
        } else {
            if (count > Integer.MAX_VALUE || !Memory.fits(8.0 * count * length)) {
                throw new InputException(count + " snapshots of length " + length
                        + " do not fit in memory; the method online streams them");
            }
            Matrix gathered = Matrix.zeros(length, (int) count);
            forBlocks(
                    run,
                    (first, block) -> block.transposeTo(gathered.columnRange((int) first, (int) first + block.rows())));
            all = gathered;
        }
        double largest = requireFinite(all, 0);
        if (largest == 0 || Math.abs(Math.getExponent(largest)) < 200) {
            return all;
        }
        Matrix scaled = all.copy();
        Elementwise.scale(1 / unit(largest), scaled);
        return scaled;
    }

    /** A power of two near a magnitude, with a finite inverse. */
    static double unit(double magnitude) {
        return magnitude == 0 ? 1 : Math.scalb(1.0, Math.max(Double.MIN_EXPONENT, Math.getExponent(magnitude)));
    }

    /** Gives the first {@code end} snapshots in order, in one array that is reused. */
    void forEach(long end, Run run, Consumer<double[]> action) {
        double[] snapshot = new double[length];
        Window rowByRow = (first, block) -> {
            for (int i = 0; i < block.rows() && first + i < end; i++) {
                System.arraycopy(block.array(i), block.offset(i), snapshot, 0, length);
                action.accept(snapshot);
            }
            run.advance("snapshots", first + block.rows(), count);
        };
        if (columns == null) {
            forBlocks(run, rowByRow);
            return;
        }
        run.countPass();
        Matrix all = columns.toDense();
        requireFinite(all, 0);
        for (int first = 0; first < end; first += width()) {
            rowByRow.accept(
                    first,
                    all.columnRange(first, (int) Math.min(end, (long) first + width()))
                            .transposed());
        }
    }

    /** Covers the snapshots with windows, each of which begins with the last {@code overlap} of the one before. */
    void forWindows(int overlap, Run run, Window window) {
        if (columns != null) {
            run.countPass();
            Matrix all = columns.toDense();
            for (long first = 0; first + overlap < count; first += WIDEST_WINDOW) {
                window.accept(
                        first, all.columnRange((int) first, (int) Math.min(count, first + overlap + WIDEST_WINDOW)));
            }
            return;
        }
        int width = width();
        Matrix buffer = Matrix.zeros(length, (int) Math.min(count, (long) overlap + width));
        long[] start = {0};
        forBlocks(run, (first, block) -> {
            for (int done = 0; done < block.rows(); ) {
                int filled = (int) (first + done - start[0]);
                int more = Math.min(block.rows() - done, buffer.cols() - filled);
                block.rowRange(done, done + more).transposeTo(buffer.columnRange(filled, filled + more));
                done += more;
                if (first + done == count) {
                    window.accept(start[0], buffer.columnRange(0, filled + more));
                } else if (filled + more == buffer.cols()) {
                    window.accept(start[0], buffer);
                    buffer.columnRange(width, buffer.cols()).copy().copyTo(buffer.columnRange(0, overlap));
                    start[0] += width;
                }
            }
        });
    }

    private int width() {
        return Math.max(NARROWEST_WINDOW, Math.min(WIDEST_WINDOW, WINDOW_ENTRIES / length));
    }

    /** Gives the source's rows as dense, finite blocks, which here hold a snapshot in each row. */
    private void forBlocks(Run run, Window action) {
        RowTask.Step<RowBlock, long[]> add = (block, next) -> {
            if (block.firstRow() != next[0]) {
                throw outOfOrder();
            }
            for (int from = 0, to; from < block.rows(); from = to) {
                to = from + Math.min(width(), block.rows() - from);
                Matrix dense = block.a().rowRange(from, to).toDense();
                requireFinite(dense, next[0] + from);
                action.accept(next[0] + from, dense);
            }
            next[0] += block.rows();
        };
        Objects.requireNonNull(rows)
                .sum(
                        RowTask.of(() -> new long[1], add, (other, sum) -> {
                            if (other[0] > 0 && sum[0] > 0) {
                                throw outOfOrder();
                            }
                        }),
                        run);
    }

    private static InputException outOfOrder() {
        return new InputException("snapshots must come in time order, but this source reads its rows in parts");
    }

    /** Returns the largest magnitude. */
    private static double requireFinite(Matrix block, long firstRow) {
        double largest = Elementwise.largestMagnitude(block);
        if (!Double.isFinite(largest)) {
            block.requireFinite(NAME, firstRow);
        }
        return largest;
    }
}
