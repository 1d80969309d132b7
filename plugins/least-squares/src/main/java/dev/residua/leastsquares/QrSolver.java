package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.kernels.RowQr;
import dev.residua.problems.Design;
import java.util.Optional;

/**
 * Householder QR of all rows in one pass: 2 m n^2 operations, backward stable at any condition number. A design with
 * fewer rows than columns is copied and factored with pivoting instead, in about 6 m^2 n operations.
 */
record QrSolver() implements ApproximateSolver {
    @Override
    public String name() {
        return "qr";
    }

    /** The working memory, in bytes. */
    static double memory(Design design) {
        double cols = (double) design.unknowns() + design.targets();
        double formed = design.storage() == Design.Storage.MATRIX_FREE ? 8.0 * design.storedEntries() : 0;
        return formed + 8 * cols * (copiesRows(design) ? 7.0 * design.problem().rows() : 3.0 * design.unknowns());
    }

    private static boolean copiesRows(Design design) {
        return design.isWide() && design.problem().ridge() == 0;
    }

    @Override
    public Optional<Model> approximate(Design design, Run run) {
        return Optional.of(RankRevealing.from(design, reduced(design, run), 0));
    }

    /** The smaller of [R Q'd] and [C d]. */
    static Matrix reduced(Design design, Run run) {
        Memory.require(memory(design), "QR of " + design.problem().rows() + " x " + design.unknowns());
        return copiesRows(design) ? copyOfRows(design, run) : triangle(design, run);
    }

    /** The data rows of [C d]. */
    static Matrix copyOfRows(Design design, Run run) {
        RowTask<Matrix> copy = RowTask.summing(
                (int) design.problem().rows(),
                design.unknowns() + design.targets(),
                (block, all) ->
                        block.copyTo(all.rowRange((int) block.firstRow(), (int) block.firstRow() + block.rows())));
        return design.dataRows().sum(copy, run);
    }

    /** [R Q'd]. */
    static Matrix triangle(Design design, Run run) {
        int n = design.unknowns();
        Matrix triangle = design.dataRows().sum(RowQr.task(n, n + design.targets()), run);
        RowQr.add(design.ridgeRows(), triangle);
        return triangle;
    }
}
