package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Run;
import dev.residua.formats.MatrixFiles;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Parabolic;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.Surrogate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saved surrogates, and networks as PyTorch lays them out. */
class SurrogateFilesTest {
    private static final Map<String, DoubleUnaryOperator> ACTIVATIONS = Map.of(
            "tanh", Math::tanh,
            "sigmoid", x -> 1 / (1 + Math.exp(-x)),
            "silu", x -> x / (1 + Math.exp(-x)),
            "softplus", x -> Math.log1p(Math.exp(x)),
            "sin", Math::sin,
            "gelu", x -> x * (1 + Erf.value(x / Math.sqrt(2))) / 2);
    private static final int[] WIDTHS = {4, 7, 5, 6, 1};
    private static final Matrix POINTS = Equations.points(9, 3);

    @TempDir
    Path folder;

    private static Matrix weights(int layer) {
        return RandomFills.gaussian(Key.of(layer), WIDTHS[layer + 1], WIDTHS[layer]);
    }

    private static Matrix biases(int layer) {
        return RandomFills.gaussian(Key.of(~layer), WIDTHS[layer + 1], 1);
    }

    private static ToDoubleFunction<double[]> network(DoubleUnaryOperator activation) {
        List<Matrix> weights =
                IntStream.range(0, 4).mapToObj(SurrogateFilesTest::weights).toList();
        List<Matrix> biases =
                IntStream.range(0, 4).mapToObj(SurrogateFilesTest::biases).toList();
        return point -> {
            double[] values = point;
            for (int layer = 0; layer < 4; layer++) {
                double[] sums = Elementwise.plus(
                                biases.get(layer), 1, Products.times(weights.get(layer), Matrix.ofColumn(values)))
                        .toArray();
                values = layer == 3 ? sums : Arrays.stream(sums).map(activation).toArray();
            }
            return values[0];
        };
    }

    /** The layers are numbered 6 to 12, so that their alphabetical order is wrong. */
    private Path state() {
        Map<String, Matrix> arrays = new TreeMap<>();
        for (int layer = 0; layer < 4; layer++) {
            arrays.put("net." + (6 + 2 * layer) + ".weight", weights(layer));
            arrays.put("net." + (6 + 2 * layer) + ".bias", biases(layer));
        }
        Path file = folder.resolve("state.safetensors");
        MatrixFiles.store(Map.of()).writeArchive(file, new MatrixStore.Archive(arrays, Map.of()));
        return file;
    }

    /** An equation whose terminal values the network meets, with t as its last input. */
    private static PdeProblem fitting(ToDoubleFunction<double[]> network) {
        return PdeProblem.of(
                Parabolic.of(3, 0.5, 1, x -> network.applyAsDouble(new double[] {x[0], x[1], x[2], 0.5})), POINTS);
    }

    private static Surrogate.Jet jet(Surrogate surrogate) {
        Surrogate.Jet jet = Surrogate.Jet.of(4, POINTS.rows());
        surrogate
                .evaluator(POINTS.rows())
                .evaluate(POINTS.transposed().toRows(), POINTS.rows(), Surrogate.Need.ALL, jet);
        return jet;
    }

    @Test
    void findsTheActivationAndThePlaceOfTimeAndDifferentiatesExactly() {
        double step = 1e-4;
        ACTIVATIONS.forEach((name, activation) -> {
            ToDoubleFunction<double[]> network = network(activation);
            Surrogate.Jet jet = jet(Residua.surrogateFiles().load(state(), fitting(network)));
            for (int i = 0; i < POINTS.rows(); i++) {
                double[] point = {POINTS.get(i, 1), POINTS.get(i, 2), POINTS.get(i, 3), POINTS.get(i, 0)};
                double value = network.applyAsDouble(point);
                double laplacian = 0;
                for (int j = 0; j < 4; j++) {
                    double[] moved = point.clone();
                    moved[j] = point[j] + step;
                    double above = network.applyAsDouble(moved);
                    moved[j] = point[j] - step;
                    double below = network.applyAsDouble(moved);
                    assertEquals((above - below) / (2 * step), jet.gradient()[(j + 1) % 4][i], 1e-4, name);
                    laplacian += j < 3 ? (above + below - 2 * value) / (step * step) : 0;
                }
                assertEquals(value, jet.value()[i], 1e-12, name);
                assertEquals(laplacian, jet.laplacian()[i], 1e-4 * (1 + Math.abs(laplacian)), name);
            }
        });
    }

    @Test
    void refusesAReluNetworkWhetherOrNotItIsNamed() {
        PdeProblem problem = fitting(network(x -> Math.max(0, x)));
        for (Optional<String> name : List.of(Optional.<String>empty(), Optional.of("ReLU"))) {
            String message = assertThrows(
                            InputException.class,
                            () -> Residua.surrogateFiles().load(state(), problem, name, Optional.empty()))
                    .getMessage();
            assertTrue(message.contains("its gradient jumps"), message);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pinn", "random-features", "gaussian-process"})
    void aSavedSurrogateLoadsToTheSameBits(String name) throws IOException {
        PdeProblem problem = PdeProblem.of(Parabolic.of(3, 0.5, 1, x -> Math.cos(x[0]) + x[1]), POINTS);
        Surrogate trained = Residua.catalog()
                .resolve(Surrogate.SLOT, name, Map.of("steps", "2"))
                .create()
                .approximate(problem, Run.of(1));
        Path file = folder.resolve("own.safetensors");
        Residua.surrogateFiles().save(trained, file);
        Surrogate.Jet loaded = jet(Residua.surrogateFiles().load(file, problem));
        assertArrayEquals(jet(trained).value(), loaded.value());
        assertArrayEquals(jet(trained).laplacian(), loaded.laplacian());

        PdeProblem other = PdeProblem.of(Parabolic.of(2, 0.5, 1, x -> 0), POINTS.columnRange(0, 3));
        assertThrows(InputException.class, () -> Residua.surrogateFiles().load(file, other));
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 9));
        assertThrows(InputException.class, () -> Residua.surrogateFiles().load(file, problem));
    }
}
