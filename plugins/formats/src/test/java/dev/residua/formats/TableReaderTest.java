package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore.Dataset;
import dev.residua.api.Parallel;
import dev.residua.api.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest extends FileFixture {
    private static final double[][] VALUES = {{1.5, -2, 1200.25}, {0.25, 4, 6}, {7, 8.5, 9}};

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,c\n1.5,-2,1200.25\n0.25,4,6\n7,8.5,9",
                "\uFEFFa;b;c\r\n1,5;-2;1200,25\r\n0,25;4;6\r\n7;8,5;9\r\n;;\r\n;;",
                "a\tb\tc\r1.5\t-2\t1200.25\r0.25\t4\t6\r7\t8.5\t9\r",
                "  a    b \t c\n 1.5  -2\t1200.25\n .25  +4   6.\n 7  0.85D+01  9e0 \n",
                "a b c\n1,5 -2 1200,25\n0,25 4 6\n7 8,5 9\n",
                "\"a\", \"b\", \"c\"\n1.5, -2, 1200.25\n0.25, 4, 6\n7, 8.5, 9\n",
                "a,b,c\n\"1,5\",-2,\"1.200,25\"\n\"0,25\",4,6\n7,\"8,5\",9\n",
                "a,b,c\n1.5,\u22122,\"1,200.25\"\n0.25,4,6\n7,8.5,9\n",
                "a;b;c\n1,5;-2;1\u00a0200,25\n0,25;4;6\n7;8,5;9\n",
                "Results, spring 2024\nYear,2024\n\na,b,c\n1.5,-2,1200.25\n\n0.25,4,6\n# a remark\n7,8.5,9\n",
                "2024,,\na,b,c\n1.5,-2,1200.25\n0.25,4,6\n7,8.5,9\n",
                "sep=;\na;b;c;\n1.5;-2;1200.25;\n0.25;4;6;\n7;8.5;9;\n",
                ",,,\n,a,b,c\n,1.5,-2,1200.25\n,0.25,4,6\n,7,8.5,9\n",
                "a,b,c\n(m),(s),(kg)\n1.5,-2,1200.25\n0.25,4,6\n7,8.5,9\n",
                "# a b c\n1.5 -2 1200.25\n0.25 4 6\n7 8.5 9\n",
                ",a,b,c\n0,1.5,-2,1200.25\n1,0.25,4,6\n2,7,8.5,9\n",
                "\"a\" \"b\" \"c\"\n\"1\" 1.5 -2 1200.25\n\"2\" 0.25 4 6\n\"3\" 7 8.5 9\n",
                "a\t\tb\tc\n1.5\t\t-2\t1200.25\n0.25\t\t4\t6\n7\t\t8.5\t9\n",
                "a|b|c\n1.5|-2|1200.25\n0.25|4|6\n7|8.5|9\n"
            })
    void readsEverySpellingOfOneTable(String text) throws IOException {
        String unmarked = text.replace("\uFEFF", "");
        for (byte[] bytes : List.of(
                text.getBytes(StandardCharsets.UTF_8),
                gzip(text.getBytes(StandardCharsets.UTF_8)),
                unmarked.getBytes(StandardCharsets.UTF_16),
                ("\uFEFF" + unmarked).getBytes(StandardCharsets.UTF_16LE))) {
            Table table = read(file("t.csv", bytes));
            assertValues(VALUES, table);
            assertEquals(List.of("a", "b", "c"), table.columnNames());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "My results\n", "My results,,\n\n", "# made in 2024\n"})
    void keepsTheFirstRowOfATableWithoutHeader(String title) {
        Table table = read(file("t.txt", title + "1.5,-2,1200.25\n0.25,4,6\n7,8.5,9\n"));
        assertValues(VALUES, table);
        assertEquals(List.of(), table.columnNames());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '/',
            quoteCharacter = '`',
            value = {
                "a,b~1,2~3,~5,6 / line 3: column 2 ('b') is missing / --drop-missing",
                "a,b~1,x~3,y / line 2: column 2 ('b') has 'x' / --one-hot b",
                "a,b~1,2~3,1e999 / line 3 / finite",
                "a,b~1,2~3,4f~5,6 / line 3 / not a number",
                "a,b~1,2~3,1+2j~5,6 / line 3 / complex",
                "a,b,c~1,2,3~4,5~6,7,8 / line 3 / only 2 of 3",
                "a,b~1,2~3,4,5~6,7 / line 3 / outside",
                "a,b~1,5,2,5~3,5,4,5 / line 1 / decimal commas",
                "a;b~1,234;5~2,500;6 / line 2 / --decimal",
                "a;b~1.234;5~2.500;6 / line 2 / --decimal",
                "a;b~1,5;2,5~3,5;4.5 / line 3 / decimal mark",
                "0,1,2~0.5,1.5,2.5~3.5,4.5,5.5 / line 1 / --header",
                "1.O,2,3~4,5,6~7,8,9 / line 1 / '1.O'",
                "3 2~1 2 3~4 5 6~7 8 9 / line 1 / only 2 of 3",
                "a,b,c~err,err,3~4,5,6~7,8,9 / line 2 / 'err'",
                "12%~3~4~5 / line 1 / '12%'",
                "1~2,5~3~4 / line 2 / --decimal comma",
                "a,b~1,2~#REF!,4~5,6 / line 3 / #REF!",
                "a,b~1,2~3,4~\"5,6~7,8 / line 4 / never closed",
                ",a~p,1~q,2~Total,3 / line 4 / total",
                "name,2019,2020~p,1.5,2~q,3,4 / line 1 / --header",
                "a\tb\tc~1\t\t3~4\t5~7\t\t9 / line 2 / --delimiter space",
                "a,b~5~6~7,8 / line 4 / one number or two",
                "a\tb~1\t2.000~3\t4 / line 2 / --decimal",
                "y~about 1.5~2~3 / line 2 / 'about 1.5'",
                "a,b / line 1 / no row of numbers"
            })
    void namesTheLineAndRemedy(String text, String place, String remedy) {
        assertRefused(() -> read(file("t.csv", text.replace('~', '\n'))), "t.csv", place, remedy);
    }

    @Test
    void optionsSettleWhatIsAmbiguous() {
        Path marks = file("t.csv", "a;b\n1,234;5\n");
        assertValues(new double[][] {{1.234, 5}}, read(marks, "decimal=comma"));
        assertValues(new double[][] {{1234, 5}}, read(marks, "decimal=point"));
        Path numbered = file("n.csv", "0,1,2\n0.5,1.5,2.5\n");
        assertEquals(List.of("0", "1", "2"), read(numbered, "header=yes").columnNames());
        assertEquals(2, read(numbered, "header=no").values().rows());
        assertValues(new double[][] {{1, 2, 3}}, read(file("s.txt", "1 3\n1 2 3\n"), "skip-lines=1"));
    }

    @Test
    void tellsOneColumnOfDecimalCommasFromTwoOfIntegers() {
        assertValues(new double[][] {{1.5}, {2.25}, {3}}, read(file("b.csv", "y\n1,5\n2,25\n3\n")));
        assertValues(new double[][] {{1.5}, {2.05}}, read(file("b.csv", "1,5\n2,05\n")));
        assertValues(new double[][] {{1, 5}, {2, 25}}, read(file("b.csv", "x,y\n1,5\n2,25\n")));
        assertValues(new double[][] {{1500.5}, {2500.25}}, read(file("b.csv", "House price\n1,500.5\n2,500.25\n")));
        assertValues(new double[][] {{1234}, {2345}}, read(file("b.csv", "y\n1 234\n2 345\n")));
        Path bare = file("b.csv", "1,5\n2,25\n");
        assertTrue(read(bare).warnings().get(0).contains("--decimal comma"));
        assertValues(new double[][] {{1.5}, {2.25}}, read(bare, "decimal=comma"));
    }

    @Test
    void choosesDropsAndEncodesColumns() {
        Path file = file("t.csv", "id,Size,town,y\n#1,2,\"b, c\",5\nx,NA,a,6\n,4,a,7\nz,5,,8\n");
        Table table = read(file, "exclude=ID", "one-hot=3", "drop-missing=true");
        assertValues(new double[][] {{2, 0, 1, 5}, {4, 1, 0, 7}}, table);
        assertEquals(List.of("Size", "town=a", "town=b, c", "y"), table.columnNames());
        assertEquals(List.of(1, 3), table.droppedRows());
        assertTrue(table.warnings().get(0).contains("dropped 2 of 4"));
        assertValues(new double[][] {{5, 2}, {7, 4}, {8, 5}}, read(file, "columns=y,size", "drop-missing=true"));
        assertRefused(() -> read(file, "columns=weight"), "no column 'weight'", "'Size'");
        assertRefused(() -> read(file, "columns=2-5"), "1 to 4");
        assertRefused(() -> read(file("d.csv", "a,a\n1,2\n"), "columns=a"), "both named");
    }

    @Test
    void saysWhenAnotherEncodingSpoilsAName() {
        Path file = file("t.csv", "größe,y\n1,2\n".getBytes(StandardCharsets.ISO_8859_1));
        assertValues(new double[][] {{1, 2}}, read(file));
        assertRefused(() -> read(file, "columns=größe"), "not UTF-8");
        assertRefused(() -> read(file("u.csv", "1,2\n".getBytes(StandardCharsets.UTF_16LE))), "UTF-16");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void keepsRowsAndLineNumbersAcrossChunksThatEndInsideQuotes(String end) {
        int rows = 40_000;
        StringBuilder text = new StringBuilder("x,note,y" + end);
        for (int i = 0; i < rows; i++) {
            text.append(i + ",\"one" + end + "9,9,9" + end + "\"\"three\"\"\"," + (i % 1000 == 7 ? "" : -i) + end);
        }
        Path good = file("t.csv", text.toString());
        Path bad = file("bad.csv", text + "oops,n,1" + end + text);
        for (int threads : new int[] {1, 4}) {
            Table table = Parallel.withThreads(threads, () -> read(good, "exclude=note", "drop-missing=true"));
            assertValues(
                    IntStream.range(0, rows)
                            .filter(i -> i % 1000 != 7)
                            .mapToObj(i -> new double[] {i, -i})
                            .toArray(double[][]::new),
                    table);
            assertEquals(
                    IntStream.range(0, rows).filter(i -> i % 1000 == 7).boxed().toList(), table.droppedRows());
            assertRefused(
                    () -> Parallel.withThreads(threads, () -> read(bad, "exclude=note", "drop-missing=true")),
                    "line " + (3 * rows + 2) + ":");
        }
    }

    @Test
    void readsRowsLongerThanAChunkAndLongComments() {
        Matrix wide = anyDoubles(3, 20_000, 1);
        MatrixFiles.write(folder.resolve("w.csv"), wide);
        assertValues(wide.toRows(), read(folder.resolve("w.csv")));
        assertValues(new double[][] {{1, 2}}, read(file("c.csv", "# remark\n".repeat(2000) + "a,b\n1,2\n")));
    }

    @Test
    void readsNewRowsAsTheFittedOnes() {
        Dataset data = MatrixFiles.store(options("one-hot=town", "exclude=id"))
                .readDataset(file("t.csv", "id,y,x,town\n1,5,2,b\n2,6,3,a\n"), List.of(List.of("Y")));
        assertValues(new double[][] {{5}, {6}}, data.groups().get(0));
        double[][] expected = {{9, 0, 1}};
        assertValues(expected, data.newRows().apply(file("n.csv", "TOWN,note,y,x\nb,hello,,9\n")));
        assertValues(expected, data.newRows().apply(file("n.npy", vector(9, 0, 1))));
        assertValues(expected, data.newRows().apply(file("n.csv", "9,b\n")));
        assertRefused(() -> data.newRows().apply(file("n.csv", "x,town\n9,c\n")), "line 2", "'c'", "'a', 'b'");
        assertRefused(() -> data.newRows().apply(file("n.csv", "z,town\n9,b\n")), "no column 'x'");
    }
}
