package dev.residua.runner;

import dev.residua.api.Method;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Recipe;
import dev.residua.api.Settings;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One combination of a sweep, checked and complete but for the seed.
 *
 * @param labels its position on each axis that applies to it
 * @param resolved every setting by path, defaults included
 * @param settings the tolerance and the threads
 */
record Configuration(
        Map<String, String> labels,
        Map<String, String> resolved,
        Problem problem,
        Recipe<?> method,
        Settings settings,
        Optional<Truth> truth) {

    /** Claims all that applies of a draft, which holds the settings of some choices. */
    static Configuration claim(Draft draft, List<Sweep.Choice> choices, Place fallback, UnaryOperator<String> files) {
        Problem problem = Problem.claim(draft, fallback);
        Setting name = draft.claim("method")
                .orElse(new Setting("method", Settings.defaults().method(), problem.place(), false));
        Recipe<?> method = method(problem.kind(), problem, draft, name, files);
        Settings settings = Settings.defaults().withMethod(name.text());
        settings = draft.claim("", CommonOptions.TOLERANCE)
                .map(Double::valueOf)
                .map(settings::withTolerance)
                .orElse(settings);
        settings = draft.claim("", CommonOptions.THREADS)
                .map(String::strip)
                .map(Integer::valueOf)
                .map(settings::withThreads)
                .orElse(settings);
        Optional<Truth> truth = Truth.claim(draft, problem, files);
        Map<String, String> labels = new LinkedHashMap<>();
        for (Sweep.Choice choice : choices) {
            boolean applies = choice.settings().isEmpty()
                    || !Collections.disjoint(draft.claimed(), choice.settings().values());
            if (applies && !choice.axis().isEmpty()) {
                labels.put(choice.axis(), choice.label());
            }
        }
        return new Configuration(labels, draft.resolved(), problem, method, settings, truth);
    }

    private static <P, A> Recipe<Method<P, A>> method(
            ProblemKind<P, A> kind, Problem problem, Draft draft, Setting name, UnaryOperator<String> files) {
        Options options = Options.parse(kind.options(), problem.options(), Problem.PREFIX);
        return draft.claim(own -> kind.resolve(draft.catalog(), name.text(), own, options), name, "method.", files);
    }

    /** The label on an axis, or else the setting at a path. */
    Optional<String> find(String name) {
        return Optional.ofNullable(labels.getOrDefault(name, resolved.get(Setting.canonical(name))));
    }

    /** The labels on some axes, for a legend. A bare number would not say what it counts. */
    String describe(Collection<String> axes) {
        return labels.entrySet().stream()
                .filter(label -> axes.contains(label.getKey()))
                .map(label -> Numbers.parse(label.getValue()).isPresent()
                                || label.getValue().matches("true|false")
                        ? label.getKey().substring(label.getKey().lastIndexOf('.') + 1) + " " + label.getValue()
                        : label.getValue())
                .collect(Collectors.joining(", "));
    }

    /** Its name among the others. */
    String describe() {
        return labels.isEmpty() ? settings.method() : describe(labels.keySet());
    }
}
