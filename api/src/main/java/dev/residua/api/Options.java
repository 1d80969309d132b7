package dev.residua.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checked values of some declared options. */
public final class Options {
    private final Map<String, Object> values;

    Options(Map<String, Object> values) {
        this.values = Map.copyOf(values);
    }

    /**
     * Checks text against declarations, none of which may name a plugin, and fills in defaults.
     *
     * @param prefix what stands before an option's name in messages, such as "--"
     * @throws InputException for an unknown name or a value that is not accepted
     */
    public static Options parse(List<Option<?>> declared, Map<String, String> given, String prefix) {
        List<String> names =
                declared.stream().map(option -> prefix + option.name()).toList();
        for (String name : given.keySet()) {
            if (!names.contains(prefix + name)) {
                throw Names.unknown("option", prefix + name, names);
            }
        }
        Map<String, Object> values = new HashMap<>();
        for (Option<?> option : declared) {
            Optional.ofNullable(given.get(option.name()))
                    .or(option::defaultValue)
                    .ifPresent(text -> values.put(option.name(), option.parse(prefix + option.name(), text)));
        }
        return new Options(values);
    }

    /** The value of an option, which is its default unless one was given; empty if it has neither. */
    @SuppressWarnings("unchecked") // The value came from the parser or slot of the option with this name.
    public <T> Optional<T> find(Option<T> option) {
        return Optional.ofNullable((T) values.get(option.name()));
    }

    /**
     * The value of an option that has a default or is required.
     *
     * @throws InputException if it has no value
     */
    public <T> T get(Option<T> option) {
        return find(option)
                .orElseThrow(() -> new InputException("option " + option.name() + " is required: " + option.accepts()));
    }
}
