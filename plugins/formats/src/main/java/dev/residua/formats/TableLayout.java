package dev.residua.formats;

import dev.residua.api.Options;
import dev.residua.formats.Sample.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds a table's header and first row of data among titles, comments and margins, from a sample of its rows. */
final class TableLayout {
    private static final int LEAST_LINES = 8;
    private static final int FIRST_YEAR = 1800;
    private static final int LAST_YEAR = 2200;

    private final Source source;
    private final Role role;
    private final Sample sample;
    private final long firstLine;
    private final List<Row> rows;

    /** The columns in which most cells are numbers. */
    private final BitSet numeric = new BitSet();

    final Dialect dialect;
    final Header header;
    final Cells.Decimal decimal;
    final List<String> warnings = new ArrayList<>();

    /** The column of row names, or -1. */
    final int nameColumn;

    private TableLayout(Source source, Role role, Sample sample) throws IOException {
        this.source = source;
        this.role = role;
        this.sample = sample;
        this.dialect = sample.dialect;
        this.firstLine = source.text().line();
        this.rows = sample.rows.stream()
                .filter(row -> !row.isComment() || isDataDespiteMark(row, sample))
                .toList();
        if (sample.brokenLine >= 0) {
            throw source.fault(firstLine + sample.brokenLine, Dialect.BAD_QUOTES);
        }
        if (rows.isEmpty()) {
            throw source.fault(
                    sample.rows.isEmpty()
                            ? "it holds no data"
                            : "there are only comments in its first 256 KiB; if data follows, add --skip-lines");
        }
        IntStream.range(0, sample.width).filter(this::isMostlyNumbers).forEach(numeric::set);
        int heading = findHeading();
        int start = heading < 0 ? firstData() : heading + (hasUnits(heading) ? 2 : 1);
        if (start >= rows.size()) {
            throw source.fault(firstLine + rows.get(heading).line(), "no row of numbers follows " + shown(heading));
        }
        List<Row> data = rows.subList(start, rows.size());
        List<String> names = heading < 0 ? namesInComment(data.get(0)) : names(rows.get(heading));
        BitSet unused = margins(names, data);
        boolean unnamed = names.size() > 1 && names.get(0).isEmpty() && !unused.get(0);
        boolean measured =
                numeric.get(0) && data.stream().anyMatch(row -> row.numbers().get(0) && !Cells.isInteger(row.cell(0)));
        this.nameColumn = unnamed && !measured ? 0 : -1;
        if (nameColumn == 0) {
            unused.set(0);
        }
        if (unnamed && numeric.get(0)) {
            warn("column 1 has no heading; " + (measured ? "it was read as data" : "it was read as the rows' names"));
        }
        this.header = new Header(source.path(), sample.width, names, unused);
        this.decimal = DecimalMarks.of(source, sample, data, firstLine, role.options());
        for (int i = 0; i < start; i++) {
            if (i != heading) {
                warn("skipped line " + (firstLine + rows.get(i).line()) + ", " + shown(i) + ", as a title");
                break;
            }
        }
        source.text().skipLines(data.get(0).line());
    }

    /** Leaves the text at the first row of data. */
    static TableLayout read(Source source, Role role) throws IOException {
        TextInput text = source.text();
        Options options = role.options();
        text.skipLines(role instanceof Role.Main ? options.get(ReadOptions.SKIP_LINES) : 0);
        while (!text.isExhausted() && text.peekLine().matches("\\s*|\"?sep=.\"?")) {
            text.skipLines(1);
        }
        String start = text.sample(LEAST_LINES);
        Sample sample = Sample.of(start, options);
        if (DecimalMarks.isOneColumn(sample, options)) {
            return new TableLayout(source, role, Sample.singleColumn(start));
        }
        boolean headed = DecimalMarks.isOneHeadedColumn(sample, start, options);
        TableLayout layout = new TableLayout(source, role, headed ? Sample.singleColumn(start) : sample);
        if (headed) {
            layout.warn("read as one column under one heading; if that line is a title, name the --delimiter");
        } else if (DecimalMarks.mayBeOneColumn(sample, options)) {
            layout.warn("read as two columns of integers; if it is one column of decimals, add --decimal comma");
        }
        return layout;
    }

    /** Whether a row that starts with # or % is data, as it can be when the first column holds text. */
    boolean allowsMarkedRows() {
        return sample.width > 1 && !numeric.get(0);
    }

    private static boolean isDataDespiteMark(Row row, Sample sample) {
        return row.width() == sample.width
                && !row.numbers().isEmpty()
                && sample.body.stream().noneMatch(other -> other.numbers().get(0));
    }

    private void warn(String warning) {
        warnings.add(source.path() + ": " + warning);
    }

    private String shown(int row) {
        return Cells.quote(
                String.join(String.valueOf(dialect.delimiter()), rows.get(row).cells()));
    }

    private boolean isMostlyNumbers(int column) {
        long numbers =
                sample.body.stream().filter(row -> row.numbers().get(column)).count();
        return numbers > 0
                && numbers
                        >= sample.body.stream()
                                .filter(row -> row.isText(column))
                                .count();
    }

    private int texts(Row row) {
        return (int) numeric.stream().filter(row::isText).count();
    }

    private int numbers(Row row) {
        return (int) numeric.stream().filter(row.numbers()::get).count();
    }

    /** A row of the right width that has numbers, or says that it misses them, wherever they belong. */
    private boolean isClean(Row row) {
        return row.width() >= numeric.length()
                && texts(row) == 0
                && numeric.stream().anyMatch(column -> !row.cell(column).isEmpty());
    }

    private int firstClean() {
        return IntStream.range(0, rows.size())
                .filter(i -> isClean(rows.get(i)))
                .findFirst()
                .orElse(rows.size());
    }

    /** The index of the row of names, or -1. */
    private int findHeading() {
        String asked = role.options().get(ReadOptions.HEADER);
        boolean binding = role instanceof Role.Main;
        if (binding && asked.equals("no")) {
            return -1;
        }
        int clean = firstClean();
        if (clean == rows.size() && rows.size() > 1) {
            return isHeadingWidth(rows.get(0)) && rows.get(0).numbers().isEmpty() ? 0 : -1;
        }
        // A padded title such as "2024,,," passes for data, so look one row further when it is that sparse.
        boolean sparse = clean + 1 < rows.size() && rows.get(clean).filled() == 1 && numeric.cardinality() > 1;
        int heading = -1;
        for (int i = 0; i < (sparse ? clean + 2 : clean); i++) {
            Row row = rows.get(i);
            // Of several candidates the last is the header, unless it has numbers and so may be a damaged row of data.
            boolean eligible = row.numbers().isEmpty() || (heading < 0 && i < clean);
            heading = eligible && isHeadingWidth(row) && isHeadingText(row) ? i : heading;
        }
        if (heading >= 0) {
            return heading > 0 && hasUnits(heading - 1) ? heading - 1 : heading;
        }
        int first = firstData();
        return (binding && asked.equals("yes")) || isNumberedHeading(first, asked) ? first : -1;
    }

    private boolean isHeadingWidth(Row row) {
        boolean blankBeyond = row.cells().stream().skip(sample.width).allMatch(String::isEmpty);
        return (row.width() >= numeric.length() && blankBeyond) || omitsRowNames(row);
    }

    private boolean isHeadingText(Row row) {
        long filled =
                numeric.stream().filter(column -> !row.cell(column).isEmpty()).count();
        int words = (int) IntStream.range(0, row.width())
                .filter(column -> row.isText(column) && !Cells.isSpoiltNumber(row.cell(column)))
                .count();
        return words > 0
                && (texts(row) > numbers(row) || numeric.isEmpty())
                && (words > 1
                        || numeric.cardinality() <= 1
                        || (filled == 1 && row.cell(0).isEmpty()))
                && (row.filled() > 1
                        || sample.width == 1
                        || row.cell(0).isEmpty()
                        || sample.body.get(0).filled() == 1);
    }

    /** R's write.table quotes its names, and has no heading for the column of row names. */
    private boolean omitsRowNames(Row row) {
        return row.width() == sample.width - 1
                && row.quoted().cardinality() == row.width()
                && sample.body.stream().allMatch(other -> other.quoted().get(0));
    }

    /** Whether the row under this one gives units, rather than this one being a title over a header. */
    private boolean hasUnits(int index) {
        if (index + 1 >= rows.size()) {
            return false;
        }
        Row above = rows.get(index);
        Row below = rows.get(index + 1);
        List<String> units =
                below.cells().stream().filter(cell -> !cell.isEmpty()).toList();
        return sample.width > 1
                && below.line() == above.line() + 1
                && above.width() == sample.width
                && above.numbers().isEmpty()
                && below.numbers().isEmpty()
                && texts(below) > 0
                && texts(above) == numeric.cardinality()
                && (below.filled() < above.filled()
                        || Set.copyOf(units).size() < units.size()
                        || units.stream().allMatch(unit -> unit.matches("[(\\[].*[)\\]]|-")));
    }

    /** Without a header, only lines that could not be a damaged row of data are passed over. */
    private int firstData() {
        int first = 0;
        while (first < firstClean() && first + 1 < rows.size() && isTitle(rows.get(first))) {
            first++;
        }
        if (first > 0 && !dialect.isBlanks()) {
            Row above = rows.get(first - 1);
            if (above.filled() > 1
                    && above.numbers().isEmpty()
                    && above.line() + 1 == rows.get(first).line()) {
                throw source.fault(
                        firstLine + above.line(),
                        "the header has " + above.width() + " names, but the rows have " + sample.width
                                + " cells; if this is a title, add --skip-lines " + (firstLine + above.line())
                                + (dialect.delimiter() == ',' ? "; decimal commas need quotes or semicolons" : ""));
            }
        }
        return first;
    }

    private boolean isTitle(Row row) {
        int first = IntStream.range(0, row.width())
                .filter(k -> !row.cell(k).isEmpty())
                .findFirst()
                .orElse(0);
        return row.isText(first)
                && !Cells.isSpoiltNumber(row.cell(first))
                && (row.width() == sample.width
                        ? row.numbers().isEmpty() && sample.width > 1
                        : 2 * row.numbers().cardinality() <= row.filled());
    }

    /** Names that are numbers: quoted above unquoted data, repeated from the fitted file, years, or pandas' 0, 1, 2. */
    private boolean isNumberedHeading(int index, String asked) {
        Row row = rows.get(index);
        if (index + 1 >= rows.size() || row.width() != sample.width) {
            return false;
        }
        Row next = rows.get(index + 1);
        if (role instanceof Role.NewRows like
                && Set.copyOf(row.cells()).size() == row.width()
                && row.width() > 1
                && Set.copyOf(like.training().header().names()).containsAll(row.cells())) {
            return true;
        }
        if (row.quoted().cardinality() == row.width()
                && !next.numbers().isEmpty()
                && !next.quoted().intersects(numeric)
                && row.cells().stream().noneMatch(cell -> cell.contains(","))) {
            return true;
        }
        boolean corner = row.cell(0).isEmpty() && !next.cell(0).isEmpty();
        int[] columns = numeric.stream().filter(column -> column > 0 || !corner).toArray();
        if (columns.length < (corner ? 1 : 2) || !Cells.isInteger(row.cell(columns[0]))) {
            return false;
        }
        long first = Long.parseLong(row.cell(columns[0]));
        boolean counts = IntStream.range(0, columns.length)
                .allMatch(k -> row.cell(columns[k]).equals(Long.toString(first + k)));
        boolean fractions = Arrays.stream(columns).noneMatch(column -> Cells.isInteger(next.cell(column)));
        boolean years = first >= FIRST_YEAR && first <= LAST_YEAR && columns.length > 1;
        if (!counts || !(years || (first == 0 && (corner || fractions)))) {
            return false;
        }
        if (!corner && asked.equals("auto")) {
            throw source.fault(
                    firstLine + row.line(),
                    shown(index) + " could be data or column names; say which with --header no or --header yes");
        }
        return corner || asked.equals("yes");
    }

    private List<String> names(Row row) {
        int shift = omitsRowNames(row) ? 1 : 0;
        return IntStream.range(-shift, sample.width - shift)
                .mapToObj(column -> column < 0 ? "" : Cells.unprotect(row.cell(column)))
                .toList();
    }

    /** NumPy's savetxt writes the header as a comment. */
    private List<String> namesInComment(Row firstData) {
        int index = sample.rows.indexOf(firstData);
        if (index == 0
                || !sample.rows.get(index - 1).isComment()
                || role.options().get(ReadOptions.HEADER).equals("no")) {
            return List.of();
        }
        Row comment = sample.rows.get(index - 1);
        List<String> names = new ArrayList<>(comment.cells());
        String first = Cells.strip(names.get(0).substring(1));
        if (first.isEmpty() && dialect.isBlanks()) {
            names.remove(0);
        } else if (names.get(0).startsWith("# ") || dialect.isBlanks()) {
            names.set(0, first);
        }
        return names.size() == sample.width && comment.numbers().isEmpty() ? names : List.of();
    }

    /** Columns with no heading and no cells: at either side, or anywhere under a header. */
    private BitSet margins(List<String> names, List<Row> data) {
        IntPredicate empty = column -> (names.isEmpty() || names.get(column).isEmpty())
                && data.stream().allMatch(row -> row.cell(column).isEmpty());
        BitSet margins = new BitSet();
        IntStream.range(0, names.size()).filter(empty).forEach(margins::set);
        IntStream.range(0, sample.width).takeWhile(empty).forEach(margins::set);
        IntStream.range(0, sample.width)
                .map(k -> sample.width - 1 - k)
                .takeWhile(empty)
                .forEach(margins::set);
        return margins;
    }
}
