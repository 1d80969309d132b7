package dev.residua.formats;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a piece of text means as a number, in the spellings that people and spreadsheets use. */
final class Cells {
    private static final int LONGEST_NUMBER = 2000;
    private static final int LONGEST_QUOTE = 40;
    private static final Pattern PLAIN = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final Pattern GROUPED =
            Pattern.compile("[-+]?[1-9]\\d{0,2}([.,' \u00a0\u202f\u2019])\\d{3}(?:\\1\\d{3})*+(?=$|[.,])");
    private static final Set<String> MISSING =
            Set.of("", "na", "n/a", "nan", "-nan", "null", "none", "<na>", "#n/a", "#nv", "?", "-", ".");

    private Cells() {}

    /** The decimal mark. Until it is known, numbers are read with a point, and 1,234 is not one. */
    enum Decimal {
        POINT,
        COMMA,
        UNKNOWN
    }

    /** The value, which is infinite for "inf" or an overflow, and NaN for text that is not a number. */
    static double number(String cell, Decimal decimal) {
        String text = strip(cell).replace('\u2212', '-');
        if (text.isEmpty() || text.length() > LONGEST_NUMBER) {
            return Double.NaN;
        }
        if (Character.isLetter(text.charAt(text.length() - 1))) {
            String word = text.substring(text.startsWith("-") || text.startsWith("+") ? 1 : 0);
            return word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity")
                    ? Double.POSITIVE_INFINITY
                    : Double.NaN;
        }
        Matcher groups = GROUPED.matcher(text);
        if (decimal != Decimal.UNKNOWN
                && groups.lookingAt()
                && !groups.group(1).equals(decimal == Decimal.COMMA ? "," : ".")) {
            text = groups.group().replace(groups.group(1), "") + text.substring(groups.end());
        }
        if (decimal == Decimal.COMMA) {
            text = text.replace('.', '?').replace(',', '.');
        }
        text = text.replace('D', 'e').replace('d', 'e');
        return PLAIN.matcher(text).matches() ? JavaDoubleParser.parseDouble(text) : Double.NaN;
    }

    /** Whether this is a number under either decimal mark. */
    static boolean isNumber(String cell) {
        return !Double.isNaN(number(cell, Decimal.POINT)) || !Double.isNaN(number(cell, Decimal.COMMA));
    }

    static boolean isInteger(String cell) {
        int sign = cell.startsWith("-") ? 1 : 0;
        return cell.length() > sign
                && cell.length() <= 18
                && cell.chars().skip(sign).allMatch(letter -> letter >= '0' && letter <= '9');
    }

    static boolean isMissing(String cell) {
        return MISSING.contains(strip(cell).toLowerCase(Locale.ROOT));
    }

    /** Whether a line that starts with this cell is a remark; a spreadsheet's #N/A or #DIV/0! is not one. */
    static boolean startsComment(String cell) {
        return (cell.startsWith("#") || cell.startsWith("%")) && !cell.matches("(?i)#N/A|#NV|#[A-Z/0]{3,}[!?]");
    }

    /** Without the blanks around it, no-break spaces included. */
    static String strip(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && isBlank(cell.charAt(from))) {
            from++;
        }
        while (from < to && isBlank(cell.charAt(to - 1))) {
            to--;
        }
        return cell.substring(from, to);
    }

    private static boolean isBlank(char letter) {
        return Character.isWhitespace(letter) || Character.isSpaceChar(letter);
    }

    /** For a message: short, on one line and in quotes. */
    static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cc}", "?") + "'";
    }

    /** Keeps a spreadsheet from running a name as a formula. */
    static String protect(String name) {
        return looksLikeFormula(name) && !isInteger(name) ? "'" + name : name;
    }

    /** Undoes {@link #protect}. */
    static String unprotect(String name) {
        return name.startsWith("'") && looksLikeFormula(name) ? name.substring(1) : name;
    }

    private static boolean looksLikeFormula(String name) {
        int i = 0;
        while (i < name.length() && (name.charAt(i) == '\'' || name.charAt(i) == ' ')) {
            i++;
        }
        return i < name.length() && "=+-@\t\r\n".indexOf(name.charAt(i)) >= 0;
    }
}
