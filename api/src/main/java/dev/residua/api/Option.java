package dev.residua.api;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A typed option of a plugin or a problem kind. Validation, help and the docs' tables all come from these declarations.
 *
 * @param name lower case, with hyphens between words
 * @param accepts the allowed values in words, such as "an integer from 1 to 64"
 * @param defaultValue as a user would type it; empty if the option has no value unless one is given
 * @param parser from text to value; throws {@link IllegalArgumentException} for text that is not accepted
 * @param nested for an option that names another plugin, that plugin's slot
 */
public record Option<T>(
        String name,
        Type type,
        String accepts,
        Optional<String> defaultValue,
        String help,
        Function<String, T> parser,
        Optional<Slot<T>> nested) {

    /** How a value is written. */
    public enum Type {
        INTEGER,
        REAL,
        FLAG,
        CHOICE,
        TEXT,
        /** Several values separated by commas. */
        LIST,
        /** The name of a plugin, whose own options go under this one's path. */
        PLUGIN
    }

    public Option {
        Names.requireValid(name);
    }

    private static <T> Option<T> of(String name, Type type, String accepts, String help, Function<String, T> parser) {
        return new Option<>(name, type, accepts, Optional.empty(), help, parser, Optional.empty());
    }

    private static <T> T accept(T value, boolean acceptable) {
        if (!acceptable) {
            throw new IllegalArgumentException("not accepted: " + value);
        }
        return value;
    }

    /** A whole number from {@code least} to {@code most}. */
    public static Option<Integer> integer(String name, int least, int most, String help) {
        String accepts = "an integer from " + least + (most == Integer.MAX_VALUE ? " up" : " to " + most);
        return of(name, Type.INTEGER, accepts, help, text -> {
            int value = Integer.parseInt(text);
            return accept(value, value >= least && value <= most);
        });
    }

    /** A whole number that may be above 2^31 and may be written as 1e6. Both limits are below 2^53. */
    public static Option<Long> count(String name, long least, long most, String help) {
        return of(name, Type.INTEGER, "an integer from " + least + " to " + plain((double) most), help, text -> {
            double value = new BigDecimal(text).doubleValue();
            return accept((long) value, value == Math.rint(value) && value >= (double) least && value <= (double) most);
        });
    }

    /** A finite number from {@code least} to {@code most}, which may be infinity for no upper limit. */
    public static Option<Double> real(String name, double least, double most, String help) {
        String accepts = "a number from " + plain(least) + (Double.isInfinite(most) ? " up" : " to " + plain(most));
        return of(name, Type.REAL, accepts, help, text -> {
            double value = new BigDecimal(text).doubleValue();
            return accept(value, value >= least && value <= most && Double.isFinite(value));
        });
    }

    private static String plain(double value) {
        return Double.toString(value).replace(".0E", "e").replaceFirst("\\.0$", "");
    }

    /** True or false, and false by default. */
    public static Option<Boolean> flag(String name, String help) {
        return of(
                        name,
                        Type.FLAG,
                        "true or false",
                        help,
                        text -> accept(text.equals("true"), text.equals("true") || text.equals("false")))
                .withDefault(false);
    }

    /** One of some words. */
    public static Option<String> choice(String name, List<String> choices, String help) {
        String accepts = "one of " + String.join(", ", choices);
        return of(name, Type.CHOICE, accepts, help, text -> accept(text, choices.contains(text)));
    }

    /**
     * Any text.
     *
     * @param accepts what the text stands for, such as "a file"
     */
    public static Option<String> text(String name, String accepts, String help) {
        return of(name, Type.TEXT, accepts, help, text -> text);
    }

    /** Values separated by commas, each one that {@code element} accepts, under its name and help. */
    public static <T> Option<List<T>> listOf(Option<T> element) {
        return of(
                element.name,
                Type.LIST,
                element.accepts + ", or several separated by commas",
                element.help,
                text -> Arrays.stream(text.split(",", -1))
                        .map(String::strip)
                        .map(element.parser)
                        .toList());
    }

    /**
     * Another plugin, chosen by name and configured under this option's path.
     *
     * @param defaultName may be followed by options for that plugin, as in {@code sparse-sign,nonzeros=4}
     */
    public static <T> Option<T> plugin(String name, Slot<T> slot, String defaultName, String help) {
        Function<String, T> parser = text -> {
            throw new IllegalStateException("the catalog, not the option, makes the " + slot.name() + " " + text);
        };
        return new Option<>(
                name,
                Type.PLUGIN,
                "a " + slot.name() + " plugin",
                Optional.of(defaultName),
                help,
                parser,
                Optional.of(slot));
    }

    /** Another plugin, if the user names one. */
    public static <T> Option<T> plugin(String name, Slot<T> slot, String help) {
        Option<T> named = plugin(name, slot, "", help);
        return new Option<>(name, Type.PLUGIN, named.accepts, Optional.empty(), help, named.parser, named.nested);
    }

    /** This option with a default, which must be a value that it accepts. */
    public Option<T> withDefault(Object value) {
        if (nested.isEmpty()) {
            parse(name, value.toString());
        }
        return new Option<>(name, type, accepts, Optional.of(value.toString()), help, parser, nested);
    }

    /**
     * Reads a value.
     *
     * @param path how the user addressed this option
     * @throws InputException naming the path, the text and what is accepted
     */
    public T parse(String path, String text) {
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException refused) {
            throw new InputException(path + " must be " + accepts + ", not '" + text + "'", refused);
        }
    }
}
