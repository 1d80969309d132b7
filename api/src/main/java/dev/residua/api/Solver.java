package dev.residua.api;

/**
 * A composed method with its settings, ready for any number of problems and threads.
 *
 * @param recipe what the method was made from, which each result records
 */
public record Solver<P, A>(Method<P, A> method, Recipe<Method<P, A>> recipe, Settings settings) {
    /** Looks up and composes the method that the settings name. */
    public static <P, A> Solver<P, A> of(Catalog catalog, Slot<Method<P, A>> slot, Settings settings) {
        Recipe<Method<P, A>> recipe = catalog.resolve(slot, settings.method(), settings.options());
        return new Solver<>(recipe.create(), recipe, settings);
    }

    public Result<A> solve(P problem) {
        Run run = Run.of(settings, recipe.factory().name(), recipe.resolved());
        return Parallel.withThreads(settings.threads(), () -> method.solve(problem, run));
    }
}
