package dev.residua.spark;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.PagedMatrix;
import dev.residua.api.RowBlock;
import dev.residua.api.SparseMatrix;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.ml.linalg.SparseVector;

/** Gathers a partition's rows into blocks that the kernels can take. The cuts depend on the rows alone. */
final class Packing {
    /** A block with at least this share of its entries stored is quicker dense, and little larger. */
    private static final double DENSE_SHARE = 0.4;

    /** What a row costs beside its entries while it waits, in entries. */
    private static final int OVERHEAD = 8;

    private Packing() {}

    /** Takes the lines of the next block. */
    static List<Line> take(Iterator<Line> lines) {
        List<Line> taken = new ArrayList<>();
        for (long entries = 0; entries < PagedMatrix.PAGE_ENTRIES && lines.hasNext(); ) {
            Line line = lines.next();
            taken.add(line);
            entries += line.features().numActives() + line.beside().length + OVERHEAD;
        }
        return taken;
    }

    /** The blocks of some lines, made as they are asked for, with rows counted from 0. */
    static Iterator<RowBlock> blocks(Iterator<Line> lines) {
        return new Iterator<>() {
            private long row;

            @Override
            public boolean hasNext() {
                return lines.hasNext();
            }

            @Override
            public RowBlock next() {
                RowBlock block = pack(take(lines), row);
                row += block.rows();
                return block;
            }
        };
    }

    private static RowBlock pack(List<Line> lines, long firstRow) {
        int cols = lines.get(0).features().size();
        long stored = 0;
        Matrix b = Matrix.zeros(lines.size(), lines.get(0).beside().length);
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            requireWidth(cols, line.features().size());
            stored += line.features().numActives();
            System.arraycopy(line.beside(), 0, b.array(i), b.offset(i), b.cols());
        }
        boolean dense = (double) stored >= DENSE_SHARE * lines.size() * cols;
        return new RowBlock(firstRow, dense ? dense(lines, cols) : sparse(lines, cols, (int) stored), b);
    }

    static void requireWidth(long expected, long found) {
        if (found != expected) {
            throw new InputException("the vectors of features differ in length: " + expected + " and " + found);
        }
    }

    private static Matrix dense(List<Line> lines, int cols) {
        Matrix a = Matrix.zeros(lines.size(), cols);
        for (int i = 0; i < lines.size(); i++) {
            System.arraycopy(lines.get(i).features().toArray(), 0, a.array(i), a.offset(i), cols);
        }
        return a;
    }

    private static SparseMatrix sparse(List<Line> lines, int cols, int stored) {
        int[] starts = new int[lines.size() + 1];
        int[] columns = new int[stored];
        double[] values = new double[stored];
        for (int i = 0; i < lines.size(); i++) {
            SparseVector row = lines.get(i).features().toSparse();
            int count = row.values().length;
            System.arraycopy(row.indices(), 0, columns, starts[i], count);
            System.arraycopy(row.values(), 0, values, starts[i], count);
            starts[i + 1] = starts[i] + count;
        }
        return SparseMatrix.wrap(lines.size(), cols, starts, columns, values);
    }
}
