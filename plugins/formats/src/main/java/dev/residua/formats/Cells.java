package dev.residua.formats;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a piece of text means as a number, in the spellings that people and spreadsheets use. */
final class Cells {
    private static final int LONGEST_NUMBER = 2000;
    private static final int LONGEST_QUOTE = 40;
    private static final String GROUP_MARKS = ".,' \u00a0\u202f\u2019";
    private static final Set<String> MISSING =
            Set.of("", "na", "n/a", "nan", "-nan", "null", "none", "<na>", "#n/a", "#nv", "?", "-", ".");

    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("(?i)#N/A|#NV|#[A-Z/0]{3,}+[!?]");
    private static final Pattern DECORATED_NUMBER = Pattern.compile("[-+($€£<>~ ]*+\\d[\\d.,]*+[-)%€£*? ]*+");

    private static final Pattern DECIMAL_WORD = Pattern.compile("(^|\\s)[-+]?\\p{Nd}++[.,\\uFF0E]\\p{Nd}");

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
        char mark = decimal == Decimal.COMMA ? ',' : '.';
        text = decimal == Decimal.UNKNOWN && text.contains(",") ? text : ungroup(text, mark);
        return isPlain(text, mark)
                ? JavaDoubleParser.parseDouble(
                        text.replace(mark, '.').replace('D', 'e').replace('d', 'e'))
                : Double.NaN;
    }

    /** Without its marks between thousands, if they are all in their places. */
    private static String ungroup(String text, char decimalMark) {
        int first = skipSign(text, 0);
        int end = skipDigits(text, first);
        char mark = at(text, end);
        if (end == first
                || end > first + 3
                || at(text, first) == '0'
                || mark == decimalMark
                || GROUP_MARKS.indexOf(mark) < 0) {
            return text;
        }
        while (at(text, end) == mark && skipDigits(text, end + 1) == end + 4) {
            end += 4;
        }
        return end == text.length() || at(text, end) == decimalMark
                ? text.substring(0, end).replace(String.valueOf(mark), "") + text.substring(end)
                : text;
    }

    /** Digits with at most one decimal mark, and perhaps an exponent, which Fortran starts with D. */
    private static boolean isPlain(String text, char mark) {
        int first = skipSign(text, 0);
        int whole = skipDigits(text, first);
        int end = at(text, whole) == mark ? skipDigits(text, whole + 1) : whole;
        if (whole == first && end <= whole + 1) {
            return false;
        }
        if ("eEdD".indexOf(at(text, end)) < 0) {
            return end == text.length();
        }
        int exponent = skipSign(text, end + 1);
        return exponent < text.length() && skipDigits(text, exponent) == text.length();
    }

    private static char at(String text, int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private static int skipSign(String text, int index) {
        return at(text, index) == '-' || at(text, index) == '+' ? index + 1 : index;
    }

    private static int skipDigits(String text, int start) {
        int index = start;
        while (at(text, index) >= '0' && at(text, index) <= '9') {
            index++;
        }
        return index;
    }

    /** Whether this is a number under either decimal mark. */
    static boolean isNumber(String cell) {
        return !Double.isNaN(number(cell, Decimal.POINT)) || !Double.isNaN(number(cell, Decimal.COMMA));
    }

    static boolean isInteger(String cell) {
        int sign = cell.startsWith("-") ? 1 : 0;
        return cell.length() > sign && cell.length() <= 18 && skipDigits(cell, sign) == cell.length();
    }

    static boolean isMissing(String cell) {
        return MISSING.contains(strip(cell).toLowerCase(Locale.ROOT));
    }

    /** Whether a line that starts with this cell is a remark; a spreadsheet's #N/A or #DIV/0! is not one. */
    static boolean startsComment(String cell) {
        return (cell.startsWith("#") || cell.startsWith("%"))
                && !SPREADSHEET_ERROR.matcher(cell).matches();
    }

    /** Whether this text was surely meant as a number, as 12%, 3.5 kg or #DIV/0! is, and so names no column. */
    static boolean isSpoiltNumber(String cell) {
        return SPREADSHEET_ERROR.matcher(cell).matches()
                || DECORATED_NUMBER.matcher(cell).matches()
                || DECIMAL_WORD.matcher(cell).find();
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
