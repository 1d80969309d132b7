package dev.residua.formats;

import dev.residua.api.Option;
import java.util.List;

/** The options of the store, each of which is also a flag of every command. */
final class ReadOptions {
    static final Option<String> READ = Option.choice(
                    "read",
                    List.of("auto", "table", "mtx", "libsvm", "edges", "directed-edges", "laplacian"),
                    "What a text file holds, when its name and first lines do not tell.")
            .withDefault("auto");
    static final Option<String> VARIABLE = Option.text(
            "variable", "a name", "The array to take from a .mat or .npz file. FILE#NAME does the same for any input.");
    static final Option<List<String>> COLUMNS = columns("columns", "Use only these columns, in this order.");
    static final Option<List<String>> EXCLUDE = columns("exclude", "Leave these columns out.");
    static final Option<List<String>> ONE_HOT =
            columns("one-hot", "Replace each of these columns of a table by a 0/1 column for each of its values.");
    static final Option<Boolean> DROP_MISSING =
            Option.flag("drop-missing", "Leave out a table's rows that miss a cell in a column that is used.");
    static final Option<String> DELIMITER = Option.choice(
                    "delimiter",
                    List.of("auto", "comma", "semicolon", "tab", "space", "pipe"),
                    "What separates a table's cells.")
            .withDefault("auto");
    static final Option<String> DECIMAL = Option.choice(
                    "decimal", List.of("auto", "point", "comma"), "A table's decimal mark.")
            .withDefault("auto");
    static final Option<String> HEADER = Option.choice(
                    "header", List.of("auto", "yes", "no"), "Whether a table's first row names its columns.")
            .withDefault("auto");
    static final Option<Integer> SKIP_LINES = Option.integer(
                    "skip-lines", 0, TextInput.LONGEST_PREAMBLE, "Lines to ignore at the top of a table.")
            .withDefault(0);

    static final Option<String> IN_MEMORY = Option.choice(
                    "in-memory",
                    List.of("auto", "yes", "no"),
                    "Whether a command that can stream its input from disk loads it; auto does if the heap has room.")
            .withDefault("auto");

    static final List<Option<?>> ALL = List.of(
            READ, VARIABLE, COLUMNS, EXCLUDE, ONE_HOT, DROP_MISSING, DELIMITER, DECIMAL, HEADER, SKIP_LINES, IN_MEMORY);

    private ReadOptions() {}

    private static Option<List<String>> columns(String name, String help) {
        return Option.listOf(Option.text(name, "a column's name, its number or a range such as 2-5", help));
    }
}
