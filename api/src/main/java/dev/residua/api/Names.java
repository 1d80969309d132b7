package dev.residua.api;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The spelling of plugin and option names, and help for those that are misspelt. */
public final class Names {
    private Names() {}

    static String requireValid(String name) {
        boolean valid = !name.isEmpty();
        for (int i = 0; i < name.length(); i++) {
            char letter = name.charAt(i);
            valid &= (letter >= 'a' && letter <= 'z') || (i > 0 && "0123456789+-".indexOf(letter) >= 0);
        }
        if (!valid) {
            throw new IllegalArgumentException(
                    "'" + name + "' is not a valid name: use a lower-case letter, then letters, digits, + and -");
        }
        return name;
    }

    /** An error for a name that is not known, with the nearest known one if it is close, and the list of all. */
    public static InputException unknown(String what, String name, Collection<String> known) {
        String hint = known.stream()
                .min(Comparator.comparingInt(candidate -> distance(name, candidate)))
                .filter(nearest -> distance(name, nearest) <= Math.max(1, name.length() / 3))
                .map(nearest -> "did you mean '" + nearest + "'? ")
                .orElse("");
        String choices = known.isEmpty() ? "there are none" : hint + "known: " + String.join(", ", known);
        return new InputException("unknown " + what + " '" + name + "'; " + choices);
    }

    /** Levenshtein's distance, ignoring case. */
    private static int distance(String left, String right) {
        int[] costs = IntStream.rangeClosed(0, right.length()).toArray();
        for (int i = 0; i < left.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j < costs.length; j++) {
                int substituted = diagonal + (left.regionMatches(true, i, right, j - 1, 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(substituted, 1 + Math.min(costs[j], costs[j - 1]));
            }
        }
        return costs[right.length()];
    }
}
