package dev.residua.formats;

import dev.residua.api.InputException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A file's columns as the user addresses them: by name in any letter case, by number from 1, or by range.
 *
 * @param names one for each column, or none
 * @param unused columns that hold no data: row names, and empty margins
 */
record Header(Path file, int count, List<String> names, BitSet unused) {
    private static final int MOST_LISTED = 30;

    /** The columns that hold data. */
    int[] dataColumns() {
        return IntStream.range(0, count).filter(column -> !unused.get(column)).toArray();
    }

    /** The columns that an option lists, in its order. */
    int[] find(List<String> asked) {
        return asked.stream().flatMapToInt(this::find).toArray();
    }

    private IntStream find(String asked) {
        OptionalInt named = named(asked);
        if (named.isPresent()) {
            return named.stream();
        }
        Matcher range = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?").matcher(asked);
        if (!range.matches()) {
            throw unknown(asked);
        }
        int first = Integer.parseInt(range.group(1));
        int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
        if (first < 1 || last < first || last > count) {
            throw fault("there is no column " + asked + "; the columns are numbered 1 to " + count);
        }
        return IntStream.range(first - 1, last);
    }

    /** The columns with these names. Exact ones are looked up in an index, since there may be as many as columns. */
    int[] allNamed(List<String> wanted) {
        Map<String, Integer> exact = new HashMap<>();
        IntStream.range(0, names.size()).forEach(column -> exact.merge(names.get(column), column, (one, other) -> -1));
        return wanted.stream()
                .mapToInt(name -> {
                    int column = exact.getOrDefault(name, -1);
                    return column >= 0 ? column : named(name).orElseThrow(() -> unknown(name));
                })
                .toArray();
    }

    /** The column with exactly this name, or else with this name in another letter case. */
    OptionalInt named(String name) {
        int[] found = matching(name::equals);
        if (found.length == 0) {
            String folded = fold(name);
            found = matching(other -> fold(other).equals(folded));
        }
        if (found.length > 1) {
            throw fault("columns " + (found[0] + 1) + " and " + (found[1] + 1) + " are both named " + Cells.quote(name)
                    + "; rename one, or give its number");
        }
        return Arrays.stream(found).findFirst();
    }

    private int[] matching(Predicate<String> test) {
        return IntStream.range(0, names.size())
                .filter(column -> test.test(names.get(column)))
                .toArray();
    }

    private static String fold(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
    }

    InputException unknown(String name) {
        String cause = "there is no column " + Cells.quote(name);
        if (names.isEmpty()) {
            return fault(cause + ": no header names the columns; give a number from 1 to " + count
                    + ", or add --header yes if the first row of a table holds names");
        }
        boolean spoilt = names.stream().anyMatch(known -> known.indexOf('\uFFFD') >= 0);
        return fault(cause + "; the columns are " + list(names)
                + (spoilt
                        ? ". The file's encoding is not UTF-8, which spoils some names; save it as UTF-8, or give the"
                                + " column's number"
                        : ""));
    }

    InputException fault(String cause) {
        return new InputException(file + ": " + cause);
    }

    /** For results. */
    String name(int column) {
        return names.isEmpty() || names.get(column).isEmpty() ? "column " + (column + 1) : names.get(column);
    }

    /** The names of some columns, or none if the file has none. */
    List<String> names(int[] columns) {
        return names.isEmpty()
                ? List.of()
                : Arrays.stream(columns).mapToObj(this::name).toList();
    }

    /** For messages: "column 3 ('age')". */
    String describe(int column) {
        boolean named = !names.isEmpty() && !names.get(column).isEmpty();
        return "column " + (column + 1) + (named ? " (" + Cells.quote(names.get(column)) + ")" : "");
    }

    /** What to type for a column: its name if that is safe in a shell and unique, or else its number. */
    String argument(int column) {
        String name = name(column);
        boolean simple = name.matches("[A-Za-z_][\\w.]{0,40}") && Collections.frequency(names, name) == 1;
        return simple ? name : Integer.toString(column + 1);
    }

    static String list(List<String> names) {
        return names.stream().limit(MOST_LISTED).map(Cells::quote).collect(Collectors.joining(", "))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }
}
