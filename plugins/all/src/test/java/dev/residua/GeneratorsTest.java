package dev.residua;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import java.util.Arrays;
import org.junit.jupiter.params.provider.CsvSource;
import java.util.stream.DoubleStream;
import dev.residua.kernels.Elementwise;
import dev.residua.api.Generator;
import java.util.HashMap;
import dev.residua.api.InputException;
import java.util.stream.IntStream;
import dev.residua.api.Key;
import dev.residua.kernels.Lapack;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import org.junit.jupiter.params.ParameterizedTest;
import dev.residua.kernels.Products;
import dev.residua.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds generated data against LAPACK's decompositions and closed forms. */
class GeneratorsTest {
    /** A few hundred roundings of entries no larger than 1. */
    private static final double ROUNDING = 1e-13;

    /** Generates from text such as "dense rows=5 cols=3". */
    static Map<String, Table> generate(String choice, long seed) {
        return create(choice).generate(Key.of(seed));
    }

    private static Generator create(String choice) {
        String[] words = choice.split("[ =]", -1);
        Map<String, String> options = new HashMap<>();
        for (int i = 1; i < words.length; i += 2) {
            options.put(words[i], words[i + 1]);
        }
        return Residua.catalog().resolve(Generator.SLOT, words[0], options).create();
    }

    private static Matrix dense(Map<String, Table> tables, String name) {
        return tables.get(name).values().toDense();
    }

    private static double[] eigenvalues(Matrix symmetric) {
        assertArrayEquals(symmetric.toArray(), symmetric.transposed().toArray());
        return Lapack.symmetricEigen(symmetric).values().toArray();
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
    }

    @ParameterizedTest
    @CsvSource({
        "rows=30 cols=4, 1 0.1 0.01 0.001",
        "rows=4 cols=30 spectrum=linear condition=4, 1 0.75 0.5 0.25",
        "rows=4 cols=4 spectrum=step plateau=2 condition=10, 1 1 0.1 0.1",
        "rows=9 cols=4 spectrum=polynomial condition=16, 1 0.25 0.1111111111111111 0.0625",
        "rows=9 cols=4 spectrum=polynomial exponent=1 plateau=2, 1 1 0.5 0.3333333333333333",
        "rows=9 cols=4 rank=2 coherence=1, 1 0.001 0 0",
        "rows=1 cols=1, 1"
    })
    void denseHasItsSingularValues(String options, String expected) {
        Map<String, Table> tables = generate("dense " + options, 1);
        assertArrayEquals(numbers(expected), Lapack.svd(dense(tables, "a")).values().toArray(), ROUNDING);
        assertArrayEquals(numbers(expected), dense(tables, "s").toArray(), ROUNDING);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.99, 1})
    void coherenceIsTheLargestLeverage(double coherence) {
        Matrix u = Lapack.svd(dense(generate("dense rows=400 cols=5 condition=10 coherence=" + coherence, 1), "a")).u();
        double[] leverages = Arrays.stream(u.toRows()).mapToDouble(row -> Problems.dot(row, row)).sorted().toArray();
        assertEquals(coherence, leverages[399], ROUNDING);
        assertEquals(coherence, leverages[395], ROUNDING);
        assertTrue(leverages[394] < 0.1);
    }

    @ParameterizedTest
    @CsvSource({"rows=60 cols=7 targets=3, 0.1", "rows=60 cols=7 coherence=1, 50", "rows=8 cols=20 rank=5, 1", "rows=8 cols=20, 0", "rows=8 cols=7, 2"})
    void leastSquaresHasItsAnswerOfLeastNormAndItsResidual(String options, double residual) {
        Map<String, Table> tables = generate("least-squares condition=10 residual=" + residual + " " + options, 2);
        Matrix a = dense(tables, "a");
        Matrix b = dense(tables, "b");
        Lapack.Svd svd = Lapack.svd(a);
        Matrix weights = Products.transposeTimes(svd.u(), b);
        Elementwise.scaleRows(Arrays.stream(svd.values().toArray()).map(s -> s < 1e-10 ? 0 : 1 / s).toArray(), weights);
        Matrix x = Products.transposeTimes(svd.vt(), weights);
        assertArrayEquals(x.toArray(), dense(tables, "x").toArray(), ROUNDING * (10 + 100 * residual));
        for (int j = 0; j < b.cols(); j++) {
            assertEquals(1, Problems.norm(x.column(j)), ROUNDING * (10 + 100 * residual));
            assertEquals(residual, Problems.distance(b.column(j), Products.times(a, x).column(j)), ROUNDING * (1 + residual));
        }
    }

    @Test
    void symmetricHasItsEigenvalues() {
        Map<String, Table> tables = generate("symmetric order=5 rank=4 indefinite=true", 1);
        assertArrayEquals(numbers("-0.1 -0.001 0 0.01 1"), eigenvalues(dense(tables, "a")), ROUNDING);
        assertArrayEquals(numbers("1 0.01 0 -0.001 -0.1"), dense(tables, "values").toArray(), ROUNDING);
        double[] larger = eigenvalues(dense(generate("symmetric order=150 spectrum=polynomial exponent=2", 1), "a"));
        assertArrayEquals(IntStream.range(0, 150).mapToDouble(k -> Math.pow(150 - k, -2)).toArray(), larger, ROUNDING);
    }

    @ParameterizedTest
    @CsvSource({"9, 1", "5, 2", "4, 3", "1, 2"})
    void poissonHasTheEigenvaluesOfTheGrid(int size, int dimension) {
        double[] expected = {0.5};
        for (int axis = 0; axis < dimension; axis++) {
            expected = Arrays.stream(expected)
                    .flatMap(sum -> IntStream.rangeClosed(1, size).mapToDouble(k -> sum + 2 - 2 * Math.cos(k * Math.PI / (size + 1))))
                    .sorted()
                    .toArray();
        }
        assertArrayEquals(expected, eigenvalues(dense(generate("poisson shift=0.5 size=" + size + " dimension=" + dimension, 1), "a")), ROUNDING);
    }

    @Test
    void convectionIsUpwindAlongTheFirstAxis() {
        assertArrayEquals(
                numbers("7 -1 -1 0 -4 7 0 -1 -1 0 7 -1 0 -1 -4 7"),
                dense(generate("poisson size=2 convection=3", 1), "a").toArray());
    }

    @Test
    void sparseHasItsRowsAndScales() {
        Matrix a = dense(generate("sparse rows=6000 cols=6 nonzeros=3 scaling=1e5", 1), "a");
        assertTrue(Arrays.stream(a.toRows()).allMatch(row -> Arrays.stream(row).filter(value -> value != 0).count() == 3));
        for (int j = 0; j < 6; j++) {
            // Each square has mean 1/2 and variance 5/4; six standard errors.
            assertEquals(0.5, Math.pow(Problems.norm(a.column(j)) * Math.pow(10, j), 2) / 6000, 6 * Math.sqrt(1.25 / 6000));
        }
    }

    @Test
    void graphsAreSimpleAndTheLaplacianIsOfTheSameGraph() {
        Matrix adjacency = dense(generate("graph nodes=400 degree=8", 1), "a");
        Matrix laplacian = dense(generate("graph nodes=400 degree=8 matrix=laplacian shift=0.25", 1), "a");
        double[] degrees = degrees(adjacency);
        assertArrayEquals(adjacency.toArray(), adjacency.transposed().toArray());
        for (int i = 0; i < 400; i++) {
            for (int j = 0; j < 400; j++) {
                assertTrue(adjacency.get(i, j) == 0 || (adjacency.get(i, j) == 1 && i != j));
                assertEquals((i == j ? degrees[i] + 0.25 : 0) - adjacency.get(i, j), laplacian.get(i, j));
            }
        }
        // About 20 of the 1600 edges are loops or repeats.
        assertEquals(1580, Arrays.stream(degrees).sum() / 2, 20);
        assertTrue(Arrays.stream(degrees).max().orElseThrow() < 30);
        assertTrue(degrees(dense(generate("graph nodes=400 degree=8 skew=3", 1), "a"))[0] > 100);
    }

    private static double[] degrees(Matrix adjacency) {
        return Arrays.stream(adjacency.toRows()).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachPlantedBlockIsANullVectorOfTheUncoupledLaplacian(boolean shuffle) {
        Map<String, Table> tables = generate("blocks order=90 outside=0 shuffle=" + shuffle, 1);
        double[] labels = dense(tables, "blocks").toArray();
        for (double label : Arrays.stream(labels).distinct().toArray()) {
            double[] members = Arrays.stream(labels).map(each -> each == label ? 1 : 0).toArray();
            assertArrayEquals(Arrays.stream(members).map(each -> 0.01 * each).toArray(), Products.times(dense(tables, "a"), Matrix.ofColumn(members)).toArray(), ROUNDING);
        }
        assertEquals(shuffle, IntStream.range(1, 90).anyMatch(i -> labels[i] < labels[i - 1]));
        assertArrayEquals(eigenvalues(dense(generate("blocks order=90", 1), "a")), eigenvalues(dense(generate("blocks order=90 shuffle=" + shuffle, 1), "a")), ROUNDING);
    }

    /** By Cayley and Hamilton, the polynomial with the stated roots sends the sequence to zero. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4, 5})
    void snapshotsObeyTheRecurrenceOfTheirEigenvalues(int rank) {
        Map<String, Table> tables = generate("snapshots states=12 snapshots=30 damping=0.1 rank=" + rank, 1);
        Matrix x = dense(tables, "x");
        assertEquals(rank, Arrays.stream(Lapack.svd(x).values().toArray()).filter(value -> value > 1e-10).count());
        for (double[] root : dense(tables, "eigenvalues").toRows()) {
            int n = x.cols();
            if (root[1] == 0) {
                x = Elementwise.plus(x.columnRange(1, n), -root[0], x.columnRange(0, n - 1));
            } else if (root[1] > 0) {
                x = Elementwise.plus(Elementwise.plus(x.columnRange(2, n), -2 * root[0], x.columnRange(1, n - 1)), Problems.dot(root, root), x.columnRange(0, n - 2));
            }
        }
        assertEquals(30 - rank, x.cols());
        assertEquals(0, Elementwise.largestMagnitude(x), ROUNDING);
    }

    @Test
    void snapshotsDriftAndCarryTheirNoise() {
        Map<String, Table> tables = generate("snapshots rank=2 damping=0 drift=0.5 noise=0.1", 1);
        Matrix clean = dense(tables, "clean");
        assertEquals(Math.cos(Math.PI / 4), Problems.dot(clean.column(0), clean.column(1)), ROUNDING);
        assertEquals(Math.cos(1.5 * Math.PI / 4), Problems.dot(clean.column(198), clean.column(199)), ROUNDING);
        assertEquals(Math.cos(1.5 * Math.PI / 4), dense(tables, "eigenvalues").get(0, 0), ROUNDING);
        // Six standard errors of the length of 20000 normal numbers.
        assertEquals(0.1, Problems.distance(dense(tables, "x").toArray(), clean.toArray()) / Problems.norm(clean.toArray()), 0.6 / 200);
    }

    @Test
    void pointsAreUniform() {
        Map<String, Table> box = generate("points count=4000 dimension=2 low=-1 high=3 horizon=0.5", 1);
        assertEquals(List.of("t", "x1", "x2"), box.get("points").columnNames());
        assertUniform(Arrays.stream(dense(box, "points").column(0)).map(t -> 2 * t));
        assertUniform(Arrays.stream(dense(box, "points").column(2)).map(x -> (x + 1) / 4));
        double[][] ball = dense(generate("points count=4000 dimension=3 domain=ball radius=2", 1), "points").toRows();
        assertUniform(Arrays.stream(ball).mapToDouble(point -> Math.pow(Problems.norm(point) / 2, 3)));
        // Archimedes: a coordinate of a direction in three dimensions is uniform.
        assertUniform(Arrays.stream(ball).mapToDouble(point -> (point[2] / Problems.norm(point) + 1) / 2));
    }

    /** Dvoretzky, Kiefer and Wolfowitz's bound puts false alarms below 2e-7. */
    private static void assertUniform(DoubleStream sample) {
        double[] sorted = sample.sorted().toArray();
        assertTrue(sorted[0] >= 0 && sorted[sorted.length - 1] <= 1);
        for (int k = 0; k < sorted.length; k++) {
            assertEquals((k + 0.5) / sorted.length, sorted[k], Math.sqrt(8.1 / sorted.length));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"dense", "least-squares", "symmetric", "sparse", "graph", "blocks", "snapshots", "points"})
    void anotherKeyGivesOtherData(String name) {
        String main = create(name).tables().get(0);
        assertFalse(Arrays.equals(dense(generate(name, 1), main).toArray(), dense(generate(name, 2), main).toArray()));
    }

    @ParameterizedTest
    @CsvSource({
        "dense rank=51, rank must be at most 50",
        "dense plateau=51, plateau must be at most",
        "dense exponent=2, needs spectrum=polynomial",
        "dense rows=99 coherence=1, twice as many rows",
        "dense coherence=0.01, at least the mean leverage",
        "least-squares rows=50, set residual to 0",
        "sparse nonzeros=51, at most the 50 columns",
        "sparse rows=2000000000, past the limit",
        "graph nodes=5, degree must be below",
        "poisson size=100000, past the limit",
        "snapshots states=5, rank must be at most",
        "points low=2, low must be at most"
    })
    void refusesImpossibleChoicesBeforeAnyWork(String choice, String message) {
        String said = assertThrows(InputException.class, () -> create(choice)).getMessage();
        assertTrue(said.contains(message), said);
    }

    @ParameterizedTest
    @ValueSource(strings = {"least-squares rows=2000000000 cols=100000", "symmetric order=2000000000", "snapshots states=2000000000 snapshots=100000", "points count=2000000000 dimension=100000"})
    void refusesWhatCannotFit(String choice) {
        assertTrue(assertThrows(InputException.class, () -> generate(choice, 1)).getMessage().contains("of memory"));
    }
}
