package dev.residua.linearsystems;

import dev.residua.api.Factory;
import dev.residua.api.Plugin;
import java.util.List;

/** Krylov solvers and preconditioners for square systems. */
public final class LinearSystemsPlugin implements Plugin {
    @Override
    public List<Factory<?>> factories() {
        return List.of();
    }
}
