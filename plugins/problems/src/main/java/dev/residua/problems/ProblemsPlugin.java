package dev.residua.problems;

import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import java.util.List;

/** Registers the bundled problem kinds, each of which becomes a subcommand. */
public final class ProblemsPlugin implements Plugin {
    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new LeastSquaresKind(), new LogisticKind());
    }
}
