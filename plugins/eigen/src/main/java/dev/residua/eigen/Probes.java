package dev.residua.eigen;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.Orthonormal;
import java.util.function.UnaryOperator;

/** Test matrices from any sketch: the transpose of S, made orthonormal. */
final class Probes {
    private Probes() {}

    /**
     * Draws {@code order} x {@code width} probes. S is read off its action on slabs of the identity, in O(order width)
     * operations for a sparse sketch and up to O(order width^2) for others.
     *
     * @param rows gives a matrix of that shape for a sketch that adapts to data; not called for an oblivious one
     */
    static Matrix draw(Sketch sketch, int order, int width, UnaryOperator<Matrix> rows, Run run) {
        Matrix probes = Matrix.zeros(order, width);
        Run drawRun = run.child("probes");
        Matrix data = sketch.isOblivious() ? probes : rows.apply(Engine.randomBasis(order, width, drawRun));
        RowTask<Matrix> task = sketch.draw(RowSource.of(data), width, drawRun);
        SparseMatrix identity = SparseMatrix.of(Matrix.identity(width));
        Parallel.forRanges((order - 1) / width + 1, 16L * width * width, (from, to) -> {
            for (int slab = from; slab < to; slab++) {
                int top = slab * width;
                int height = Math.min(width, order - top);
                Matrix columns = task.start();
                task.add(new RowBlock(top, identity.rowRange(0, height), Matrix.zeros(height, 0)), columns);
                columns.columnRange(0, height).transposeTo(probes.rowRange(top, top + height));
            }
        });
        Orthonormal.make(probes, drawRun.key());
        return probes;
    }
}
