package dev.residua.integrals;

import dev.residua.api.Factory;
import dev.residua.api.Plugin;
import java.util.List;

/** Integrals and means, corrected by a model. */
public final class IntegralsPlugin implements Plugin {
    @Override
    public List<Factory<?>> factories() {
        return List.of();
    }
}
