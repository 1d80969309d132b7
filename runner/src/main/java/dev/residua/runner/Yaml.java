package dev.residua.runner;

import dev.residua.api.Option;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A part of a YAML document with its place. Scalars stay text: the declarations of options say what they mean. */
sealed interface Yaml {
    /** Where the part is introduced: for the value of a key, at that key. */
    Place place();

    record Scalar(Place place, String text) implements Yaml {}

    record Sequence(Place place, List<Yaml> items) implements Yaml {}

    record Mapping(Place place, Map<String, Yaml> fields) implements Yaml {
        Optional<Yaml> find(String key) {
            return Optional.ofNullable(fields.get(key));
        }

        <T> Optional<T> find(Option<T> option) {
            return find(option.name()).map(value -> value.parse(option));
        }

        /** The value of an option that has a default. */
        <T> T get(Option<T> option) {
            return find(option)
                    .orElseGet(() ->
                            option.parse(option.name(), option.defaultValue().orElseThrow()));
        }

        /** Refuses any other key. */
        Mapping only(String what, Collection<String> keys) {
            fields.forEach((key, value) -> {
                if (!keys.contains(key)) {
                    throw value.place().unknown(what, key, keys);
                }
            });
            return this;
        }

        Mapping only(Predicate<String> kept) {
            Map<String, Yaml> some = new LinkedHashMap<>(fields);
            some.keySet().removeIf(kept.negate());
            return new Mapping(place, some);
        }
    }

    default String text(String what) {
        if (this instanceof Scalar scalar) {
            return scalar.text();
        }
        throw place().fault(what + " takes one value, not a " + (this instanceof Mapping ? "mapping" : "list"));
    }

    default Mapping mapping(String what) {
        if (this instanceof Mapping mapping) {
            return mapping;
        }
        throw place().fault(what + " must be a mapping of KEY: VALUE pairs");
    }

    /** The items of a list; anything else is a list of one. */
    default List<Yaml> items() {
        return List.of(this);
    }

    default <T> T parse(Option<T> option) {
        return place().blame(() -> option.parse(option.name(), text(option.name())));
    }
}
