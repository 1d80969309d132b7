package dev.residua.trace;

import dev.residua.api.Factory;
import dev.residua.api.Plugin;
import java.util.List;

/** Estimators of traces and diagonals. */
public final class TracePlugin implements Plugin {
    @Override
    public List<Factory<?>> factories() {
        return List.of();
    }
}
