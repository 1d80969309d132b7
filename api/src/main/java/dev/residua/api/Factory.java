package dev.residua.api;

import java.util.List;
import java.util.function.Function;

/**
 * Declares one plugin: where it fits, what it is called, what it accepts and how to make it.
 *
 * @param summary one sentence for help and the docs
 * @param creator makes the plugin from checked options, cheaply and without side effects
 */
public record Factory<T>(
        Slot<T> slot, String name, String summary, List<Option<?>> options, Function<Options, ? extends T> creator) {
    public Factory {
        Names.requireValid(name);
        options = List.copyOf(options);
        if (options.stream().map(Option::name).distinct().count() < options.size()) {
            throw new IllegalArgumentException(slot.name() + " '" + name + "' declares an option twice");
        }
    }
}
