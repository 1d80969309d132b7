package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Operator;
import dev.residua.api.Parallel;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;

/** The inverse of the diagonal, which must hold no zero. */
record Jacobi() implements Preconditioner {
    @Override
    public Operator approximate(Operator a, Run run) {
        double[] inverses = Structure.diagonal(Structure.entries(a, "jacobi"));
        for (int i = 0; i < inverses.length; i++) {
            inverses[i] = 1 / inverses[i];
            if (!Double.isFinite(inverses[i])) {
                throw new InputException("jacobi met a zero on the diagonal in row " + (i + 1) + "; use ilut");
            }
        }
        return VectorMap.of(
                inverses.length,
                (x, y) -> Parallel.forRanges(x.length, 2, (from, to) -> {
                    for (int i = from; i < to; i++) {
                        y[i] = inverses[i] * x[i];
                    }
                }));
    }

    @Override
    public boolean preservesSymmetry() {
        return true;
    }
}
