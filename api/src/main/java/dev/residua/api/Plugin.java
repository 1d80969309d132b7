package dev.residua.api;

import java.util.List;

/**
 * What a jar adds to Residua. {@link java.util.ServiceLoader} finds it through
 * {@code META-INF/services/dev.residua.api.Plugin}, so it needs a public constructor without arguments.
 */
public interface Plugin {
    default List<Factory<?>> factories() {
        return List.of();
    }

    /** Each kind becomes a subcommand. */
    default List<ProblemKind<?, ?>> kinds() {
        return List.of();
    }
}
