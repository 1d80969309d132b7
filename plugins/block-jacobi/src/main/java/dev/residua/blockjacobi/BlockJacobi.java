package dev.residua.blockjacobi;

import dev.residua.api.InputException;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.BlockDiagonal;
import dev.residua.kernels.SmallInverse;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The inverse of the diagonal blocks that a detector finds. Each is inverted with pivoting beforehand, so that an
 * application is one product. For blocks of b rows that takes 2 n b^2 operations and 8 n b bytes.
 *
 * <p>It needs the entries of A. A block that is singular to working precision is refused with its rows, even where A
 * itself is not singular.
 */
record BlockJacobi(BlockDetector detector, int largest) implements Preconditioner {
    private static final int ROWS_NAMED = 8;

    @Override
    public boolean preservesSymmetry() {
        return true;
    }

    @Override
    public Operator approximate(Operator problem, Run run) {
        StoredMatrix a = problem.entries()
                .orElseThrow(() -> new InputException("block-jacobi needs the entries of A, not only its products"));
        if (a.rows() != a.cols()) {
            throw new InputException("block-jacobi needs a square matrix, but A is " + a.shape());
        }
        a.requireFinite("A", 0);
        Partition blocks = detector.detect(a, largest, run.child("blocks"));
        if (blocks.order() != a.rows() || blocks.largest() > largest) {
            throw new InputException("the block detector put " + blocks.order() + " rows in blocks of up to "
                    + blocks.largest() + ", but was asked for " + a.rows() + " in blocks of up to " + largest);
        }
        run.detail("blocks", blocks.count());
        run.detail("largest_block", blocks.largest());
        run.figure("blocks", () -> BlocksFigure.of(a, blocks));
        run.countPass();
        return inverse(a, blocks);
    }

    private static Operator inverse(StoredMatrix a, Partition blocks) {
        int[] members = blocks.members();
        int[] starts = blocks.starts();
        int[] places = new int[members.length];
        for (int k = 0; k < members.length; k++) {
            places[members[k]] = k;
        }
        boolean[] singular = new boolean[blocks.count()];
        Operator inverse = new BlockDiagonal(members, starts, (block, entries, at) -> {
            int first = starts[block];
            int size = blocks.size(block);
            for (int k = 0; k < size; k++) {
                int rowAt = at + k;
                Entries.ofRow(a, members[first + k], members[first], members[first + size - 1] + 1, (j, value) -> {
                    int place = places[j] - first;
                    if (place >= 0 && place < size) {
                        entries[rowAt + place * size] = value;
                    }
                });
            }
            singular[block] = !SmallInverse.invert(entries, at, size);
        });
        // Looked for afterwards, so that the block named does not depend on the threads.
        for (int block = 0; block < singular.length; block++) {
            if (singular[block]) {
                throw new InputException("block-jacobi: diagonal block " + (block + 1) + " (" + rows(blocks, block)
                        + ") is singular; try another size, other blocks or another preconditioner");
            }
        }
        return inverse;
    }

    /** Counted from 1. */
    private static String rows(Partition blocks, int block) {
        int size = blocks.size(block);
        int first = blocks.member(block, 0) + 1;
        int last = blocks.member(block, size - 1) + 1;
        if (last - first == size - 1) {
            return size == 1 ? "row " + first : "rows " + first + " to " + last;
        }
        return IntStream.range(0, Math.min(size, ROWS_NAMED))
                .mapToObj(k -> Integer.toString(blocks.member(block, k) + 1))
                .collect(Collectors.joining(
                        ", ", "rows ", size > ROWS_NAMED ? " and " + (size - ROWS_NAMED) + " more" : ""));
    }
}
