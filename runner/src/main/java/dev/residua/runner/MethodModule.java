package dev.residua.runner;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Key;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import com.google.inject.TypeLiteral;
import com.google.inject.name.Names;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Binds each stage of a method under its option path, and the solver that is made of them. */
final class MethodModule<P, A> extends AbstractModule {
    private static final Key<Solver<?, ?>> SOLVER = Key.get(new TypeLiteral<Solver<?, ?>>() {});

    private final Recipe<Method<P, A>> recipe;
    private final Settings settings;

    private MethodModule(Recipe<Method<P, A>> recipe, Settings settings) {
        this.recipe = recipe;
        this.settings = settings;
    }

    @SuppressWarnings("unchecked") // The module binds a solver of the recipe's own types.
    static <P, A> Solver<P, A> compose(Recipe<Method<P, A>> recipe, Settings settings) {
        return (Solver<P, A>)
                Guice.createInjector(new MethodModule<>(recipe, settings)).getInstance(SOLVER);
    }

    @Override
    @SuppressWarnings("unchecked") // The outermost stage is what the recipe makes.
    protected void configure() {
        bind(Settings.class).toInstance(settings);
        Provider<Settings> boundSettings = getProvider(Settings.class);
        Provider<Object> method = bindStage(recipe);
        bind(SOLVER).toProvider(() -> new Solver<>((Method<P, A>) method.get(), recipe, boundSettings.get()));
    }

    private Provider<Object> bindStage(Recipe<?> stage) {
        Map<String, Provider<Object>> nested = new HashMap<>();
        stage.stages().values().forEach(inner -> nested.put(inner.path(), bindStage(inner)));
        Key<Object> key = Key.get(Object.class, Names.named(stage.path()));
        bind(key)
                .toProvider(() -> stage.create(inner ->
                        Objects.requireNonNull(nested.get(inner.path())).get()))
                .in(Scopes.SINGLETON);
        return getProvider(key);
    }
}
