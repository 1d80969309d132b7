package dev.residua.blockjacobi;

import dev.residua.api.Factory;
import dev.residua.api.Plugin;
import java.util.List;

/** The block-Jacobi preconditioner and the detectors of its blocks. */
public final class BlockJacobiPlugin implements Plugin {
    @Override
    public List<Factory<?>> factories() {
        return List.of();
    }
}
