package dev.residua.linearsystems;

import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;

/** No preconditioning. */
record Identity() implements Preconditioner {
    @Override
    public Operator approximate(Operator a, Run run) {
        return VectorMap.of(Structure.order(a), (x, y) -> System.arraycopy(x, 0, y, 0, x.length));
    }

    @Override
    public boolean preservesSymmetry() {
        return true;
    }
}
