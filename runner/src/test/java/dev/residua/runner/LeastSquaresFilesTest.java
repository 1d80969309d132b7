package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Plugin;
import dev.residua.api.Table;
import dev.residua.api.Transposable;
import dev.residua.formats.MatrixFiles;
import dev.residua.kernels.Operators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code lstsq} from files to files. The data lie exactly on y = 2 u - 3 v + 5 unless a test says otherwise. */
class LeastSquaresFilesTest {
    /** Condition numbers here are below 1e3, so this is far above the forward error of a stable solve. */
    private static final double TOLERANCE = 1e-10;

    private static final String TABLE = "u,v,y\n1,0,7\n0,1,2\n2,2,3\n3,1,8\n";
    private static final Catalog CATALOG = Catalog.discover(LeastSquaresFilesTest.class.getClassLoader())
            .with(new Plugin() {
                @Override
                public List<Factory<?>> factories() {
                    Transposable doubling =
                            Operators.of(Matrix.ofRows(new double[] {2, 0}, new double[] {0, 4}, new double[] {0, 0}));
                    return List.of(new Factory<>(
                            Operator.SLOT, "doubling", "A test's operator.", List.of(), options -> doubling));
                }
            });

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Invocation lstsq(Object... words) {
        return Invocation.of(
                CATALOG,
                false,
                Stream.concat(Stream.of("lstsq", "--out", folder.resolve("out")), Stream.of(words))
                        .toArray());
    }

    private Table output(String name) {
        return MatrixFiles.read(folder.resolve("out").resolve(name));
    }

    private void assertOutput(String name, double... expected) {
        assertArrayEquals(expected, output(name).values().toDense().toArray(), TOLERANCE);
    }

    @Test
    void fitsATableAndPredictsByName() throws IOException {
        Path fresh = file("new.csv", "V;note;y;U\n1;a;;10\n0,5;b;;0\n");
        lstsq(file("t.csv", TABLE), "--target", "Y", "--intercept", "--predict", fresh, "--format", "csv")
                .assertPrints("u 2.0000", "v -3.0000", "(intercept) 5.0000", "rank 3", "row 1 22.0000", "row 2 3.5000");
        assertOutput("x.csv", 2, -3, 5);
        assertEquals(List.of("u", "v", "(intercept)"), output("x.csv").rowNames());
        assertOutput("predictions.csv", 22, 3.5);
    }

    @Test
    void fitsSeveralTargetsByNumberAndWritesBareCsv() throws IOException {
        lstsq(file("t.txt", "2 1 3\n4 2 6\n"), "--target", "3,1", "--format", "csv")
                .assertPrints();
        assertOutput("x.csv", 3, 2);
        assertEquals(1, Files.readAllLines(folder.resolve("out/x.csv")).size());
    }

    @Test
    void takesASingleRowForTheVector() throws IOException {
        lstsq(file("a.csv", "1,0\n0,1\n2,2\n3,1\n"), file("b.csv", "7,2,3,8\n"), "--intercept")
                .assertPrints();
        assertOutput("x.npy", 2, -3, 5);
    }

    @Test
    void dropsARowFromEveryFileOrFromNone() throws IOException {
        Path a = file("a.csv", "u,v\n1,0\n9,\n0,1\n8,8\n2,2\n7,7\n3,1\n");
        Path b = file("b.csv", "y\n7\n100\n2\nNA\n3\n200\n8\n");
        Path weights = file("w.csv", "w\n1\n1\n2\n1\n3\nNaN\n4\n");
        lstsq(a, b, "--weights", weights).assertRefused("a.csv, line 3", "--drop-missing");
        Map<String, String> json = lstsq(a, b, "--weights", weights, "--intercept", "--drop-missing", "--json")
                .json();
        assertOutput("x.npy", 2, -3, 5);
        assertTrue(json.values().stream().anyMatch(text -> text.contains("3 in total")), json.toString());
    }

    @Test
    void advisesOnAHeaderThatIsMostlyNumbers() throws IOException {
        Path table = file("t.csv", TABLE.replace("u,v", "2019,2020"));
        lstsq(table, "--target", "y").assertRefused("--header yes");
        lstsq(table, "--target", "y", "--intercept", "--header", "yes").assertPrints("2020 -3.0000");
    }

    @Test
    void keepsPredictionsInPlaceWhenRowsAreDropped() throws IOException {
        Path fresh = file("new.csv", "u,v\n1,\n10,1\n");
        lstsq(
                        file("t.csv", TABLE),
                        "--target",
                        "y",
                        "--intercept",
                        "--drop-missing",
                        "--predict",
                        fresh,
                        "--format",
                        "csv")
                .assertPrints();
        List<String> lines = Files.readAllLines(folder.resolve("out/predictions.csv"));
        assertEquals("NaN", lines.get(1));
        assertEquals(22, Double.parseDouble(lines.get(2)), TOLERANCE);
    }

    @Test
    void weighsByAColumnAndAddsARidge() throws IOException {
        // x = (1 * 2 + 3 * 6) / (1 + 3 + 1)
        Map<String, String> json = lstsq(
                        file("t.csv", "w,one,y\n1,1,2\n3,1,6\n"),
                        "--target",
                        "y",
                        "--weights",
                        "w",
                        "--ridge",
                        "1",
                        "--json")
                .json();
        assertOutput("x.npy", 4);
        assertEquals(4, Double.parseDouble(json.get("/values/residual_norm")), TOLERANCE);
        assertEquals("1", json.get("/values/rank"));
    }

    @Test
    void givesStandardErrors() throws IOException {
        // The standard error of a mean: sqrt(4 / 3).
        lstsq(file("t.csv", "one,y\n1,1\n1,3\n1,5\n"), "--target", "y", "--standard-errors")
                .assertPrints("standard error");
        assertOutput("standard_errors.npy", Math.sqrt(4.0 / 3));
    }

    @Test
    void encodesNewRowsAsTheFittedOnes() throws IOException {
        Path table = file("t.csv", "town,y\nb,1\na,10\nb,3\nc,7\n");
        lstsq(table, "--target", "y", "--one-hot", "town", "--predict", file("new.csv", "town\nc\nb\n"))
                .assertPrints("town=a 10.000");
        assertOutput("predictions.npy", 7, 2);
    }

    @Test
    void fitsALibsvmFileToItsLabels() throws IOException {
        Path train = file("train", "7 1:1\n2 2:1\n3 1:2 2:2\n8 1:3 2:1\n");
        lstsq(train, "--intercept", "--predict", file("test", "0 1:10\n")).assertPrints();
        assertOutput("predictions.npy", 25);
    }

    @Test
    void mapsAGraphsAnswerBackToItsIds() throws IOException {
        lstsq(file("g.txt", "40 7\n"), file("b.txt", "1\n2\n"), "--read", "edges")
                .assertPrints();
        assertOutput("x.npy", 2, 1);
        assertOutput("x_ids.npy", 7, 40);
    }

    @Test
    void fitsAnOperator() throws IOException {
        lstsq("operator:doubling", file("b.txt", "2\n2\n9\n")).assertPrints();
        assertOutput("x.npy", 1, 0.5);
        lstsq("operator:doubling", file("b.txt", "2\n2\n")).assertRefused("b.txt", "3 rows");
    }

    @Test
    void namesTheFileAtFault() throws IOException {
        Path table = file("t.csv", TABLE);
        lstsq(table).assertRefused("--target y");
        lstsq(table, "--target", "z").assertRefused("t.csv", "'z'", "'u', 'v', 'y'");
        lstsq(table, table, "--target", "y").assertRefused("not both");
        lstsq(table, file("b.csv", "1\n2\n")).assertRefused("b.csv is 2 x 1", "t.csv has 4 rows");
        lstsq(table, file("b.csv", "1\n2\ninf\n4\n")).assertRefused("b.csv, line 3", "finite");
        lstsq(table, "--target", "y", "--weights", file("w.csv", "1\n-2\n1\n1\n"))
                .assertRefused("w.csv", "weight 2");
        lstsq(table, "--target", "y", "--weights", "absent.npy").assertRefused("absent.npy: no such file");
        lstsq(table, "--target", "y", "--predict", file("new.csv", "1,2,3,4\n")).assertRefused("new.csv", "4 columns");
        lstsq(file("a.csv", ",u\np,1\nq,2\n"), file("b.csv", ",y\nq,4\np,2\n")).assertRefused("another order");
        assertFalse(Files.exists(folder.resolve("out")));
    }
}
