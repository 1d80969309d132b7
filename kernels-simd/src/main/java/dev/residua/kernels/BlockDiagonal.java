package dev.residua.kernels;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Operator;
import dev.residua.api.Parallel;
import java.util.Arrays;
import java.util.Objects;

/**
 * A matrix that is block diagonal, with small dense blocks, once its rows and columns are put in some order. A product
 * reads each entry once for each vector, and keeps its work space from call to call.
 */
public final class BlockDiagonal implements Operator {
    /** The most rows in a block. */
    public static final int LARGEST = 256;

    private static final boolean VECTORS = Loops.BEST instanceof VectorLoops;
    private static final ThreadLocal<double[]> SCRATCH =
            ThreadLocal.withInitial(() -> new double[2 * LARGEST + Loops.SCRATCH]);

    private final int[] members;
    private final int[] starts;
    private final int[] offsets;
    private final double[] entries;

    /** Writes one block, column after column, over zeros. Several threads call it at once. */
    @FunctionalInterface
    public interface Filler {
        void fill(int block, double[] entries, int at);
    }

    /**
     * Takes over both arrays.
     *
     * @param members the rows of each block, block after block
     * @param starts where each block starts in {@code members}, and where the last ends
     */
    public BlockDiagonal(int[] members, int[] starts, Filler filler) {
        this.members = members;
        this.starts = starts;
        int count = starts.length - 1;
        offsets = new int[count];
        long total = 0;
        for (int block = 0; block < count; block++) {
            int size = Objects.checkIndex(starts[block + 1] - starts[block], LARGEST + 1);
            offsets[block] = (int) total;
            total += (long) size * size;
        }
        if (total > Integer.MAX_VALUE - 2L * Loops.SCRATCH) {
            throw new InputException("the blocks would hold " + total + " entries, past 2^31; choose smaller ones");
        }
        Memory.require(8.0 * total, "a matrix of " + count + " diagonal blocks");
        // The last vector of a column runs into the next column, and that of the last column into this margin.
        entries = new double[(int) total + Loops.SCRATCH];
        Parallel.forRanges(count, 16 * workPerBlock(), (from, to) -> {
            for (int block = from; block < to; block++) {
                filler.fill(block, entries, offsets[block]);
            }
        });
    }

    private long workPerBlock() {
        return (entries.length + 4L * members.length) / Math.max(1, offsets.length);
    }

    @Override
    public int rows() {
        return members.length;
    }

    @Override
    public int cols() {
        return members.length;
    }

    @Override
    public void apply(Matrix x, Matrix y) {
        y.requireShapeOf(x);
        if (x.rows() != rows()) {
            throw new IllegalArgumentException("a matrix of order " + rows() + " cannot multiply " + x.shape());
        }
        Parallel.forRanges(offsets.length, workPerBlock() * x.cols(), (from, to) -> {
            double[] scratch = SCRATCH.get();
            boolean flat = x.cols() == 1 && from < to && x.isContiguous() && y.isContiguous();
            for (int block = from; block < to; block++) {
                if (flat) {
                    applyFlat(block, x.array(0), x.offset(0), y.array(0), y.offset(0), scratch);
                } else {
                    applyToColumns(block, x, y, scratch);
                }
            }
        });
    }

    private void applyFlat(int block, double[] x, int xAt, double[] y, int yAt, double[] scratch) {
        int first = starts[block];
        int size = starts[block + 1] - first;
        for (int k = 0; k < size; k++) {
            scratch[k] = x[xAt + members[first + k]];
        }
        multiply(offsets[block], size, scratch);
        for (int k = 0; k < size; k++) {
            y[yAt + members[first + k]] = scratch[LARGEST + k];
        }
    }

    private void applyToColumns(int block, Matrix x, Matrix y, double[] scratch) {
        int first = starts[block];
        int size = starts[block + 1] - first;
        for (int j = 0; j < x.cols(); j++) {
            for (int k = 0; k < size; k++) {
                scratch[k] = x.get(members[first + k], j);
            }
            multiply(offsets[block], size, scratch);
            for (int k = 0; k < size; k++) {
                y.set(members[first + k], j, scratch[LARGEST + k]);
            }
        }
    }

    /** Multiplies the start of the scratch array by a block, into its entries from {@link #LARGEST} on. */
    private void multiply(int at, int size, double[] scratch) {
        if (VECTORS) {
            VectorBlocks.multiply(entries, at, size, scratch, scratch, LARGEST);
            return;
        }
        Arrays.fill(scratch, LARGEST, LARGEST + size, 0);
        for (int k = 0; k < size; k++) {
            Loops.BEST.axpy(scratch[k], entries, at + k * size, scratch, LARGEST, size);
        }
    }
}
