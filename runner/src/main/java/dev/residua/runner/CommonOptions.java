package dev.residua.runner;

import dev.residua.api.InputException;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that the runner itself declares. */
final class CommonOptions {
    static final Option<String> METHOD = Option.text("method", "a name", "The method that solves the problem.")
            .withDefault("auto");
    static final Option<String> SET =
            Option.text("set", "PATH=VALUE", "Sets an option of the method. Paths nest with dots. May be repeated.");
    static final Option<Double> TOLERANCE = new Option<>(
            "tol",
            Option.Type.REAL,
            "a positive number",
            Optional.empty(),
            "The error to reach. Each command has its own measure and default.",
            Option.real("tol", Double.MIN_VALUE, Double.POSITIVE_INFINITY, "").parser(),
            Optional.empty());
    static final Option<Long> SEED = new Option<>(
            "seed",
            Option.Type.INTEGER,
            "a 64-bit integer",
            Optional.of("0"),
            "The source of all randomness.",
            Long::valueOf,
            Optional.empty());
    static final Option<Integer> THREADS = Option.integer(
            "threads", 1, Integer.MAX_VALUE, "The most threads to use; one for each processor unless given.");
    static final Option<Integer> REPEAT = Option.integer(
                    "repeat", 1, Integer.MAX_VALUE, "Solves this many times from scratch and times each solve.")
            .withDefault(1);
    static final Option<String> OUT =
            Option.text("out", "a folder", "Where to write the outputs. Without it no file is written.");
    static final Option<String> FORMAT = Option.text(
                    "format", "an extension", "The format of the outputs: npy, csv or mtx.")
            .withDefault("npy");
    static final Option<String> REPORT = Option.text(
            "report",
            "FILE.html",
            "Writes a page with the summary and plots: by default report.html, in the --out folder if there is one.");
    static final Option<String> PLUGINS =
            Option.text("plugins", "a jar or a folder of jars", "Loads outside plugins. May be repeated.");
    static final Option<Boolean> JSON = Option.flag("json", "Prints one JSON object instead of text.");
    static final Option<Boolean> HELP = Option.flag("help", "Prints this help.");

    /** Those of every command that solves a problem. */
    static final List<Option<?>> SOLVING = List.of(METHOD, SET, TOLERANCE, SEED, THREADS, REPEAT, OUT, FORMAT, REPORT);

    /** Those of every command. */
    static final List<Option<?>> GENERAL = List.of(PLUGINS, JSON, HELP);

    private CommonOptions() {}

    static Settings settings(Arguments arguments) {
        Options values = arguments.values(SOLVING);
        Settings settings = Settings.defaults().withMethod(values.get(METHOD)).withSeed(values.get(SEED));
        settings = values.find(TOLERANCE).map(settings::withTolerance).orElse(settings);
        settings = values.find(THREADS).map(settings::withThreads).orElse(settings);
        for (Map.Entry<String, String> option :
                assignments(arguments.all(SET), "--set takes PATH=VALUE").entrySet()) {
            settings = settings.with(option.getKey(), option.getValue());
        }
        return settings;
    }

    /**
     * Splits texts of the form NAME=VALUE. The last value for a name counts.
     *
     * @param rule the start of the message for a text of another form
     */
    static Map<String, String> assignments(List<String> texts, String rule) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String text : texts) {
            int equals = text.indexOf('=');
            if (equals < 1) {
                throw new InputException(rule + ", not '" + text + "'");
            }
            values.put(
                    text.substring(0, equals).strip(),
                    text.substring(equals + 1).strip());
        }
        return values;
    }
}
