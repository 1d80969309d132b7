package dev.residua.blockjacobi;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.blockjacobi.Fixtures.Score;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.RandomFills;
import dev.residua.numerics.Network;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DetectorsTest {
    @ParameterizedTest
    @ValueSource(strings = {"segmentation", "cnn"})
    void takesAnyOrderAndAnyUnitsOfRowsAndColumns(String name) {
        List<PlantedBlocks> cases = Fixtures.heldOut(5, 1000);
        Score score = Score.of(cases, each -> {
            Matrix a = each.system(1).toDense();
            Partition plain = Fixtures.detect(name, a, 32);
            Elementwise.scaleRows(units(1, a.rows()), a);
            Elementwise.scaleColumns(units(2, a.rows()), a);
            assertArrayEquals(plain.labels(), Fixtures.detect(name, a, 32).labels());
            return plain;
        });
        assertTrue(score.f1() >= 0.95, score.toString());
    }

    private static double[] units(long seed, int count) {
        return new Random(seed)
                .doubles(count, -40, 40)
                .map(power -> Math.pow(10, power))
                .toArray();
    }

    @Test
    void slabsGiveWhatOnePassOfTheNetworkGives() {
        Band band = new Band(Fixtures.heldOut(1, 700).get(0).system(1));
        Network network = WeightsFile.bundled();
        assertArrayEquals(
                network.apply(band.image(0, 700)).toArray(), LearnedDetector.logOdds(network, band, 700), 1e-11);
    }

    @Test
    void cutsAreTheBestOfAllThatFit() {
        int n = 10;
        for (int largest = 1; largest <= n; largest++) {
            double[][] scores = RandomFills.gaussian(Key.of(largest), n + 1, n).toRows();
            ToDoubleFunction<Partition> total = pieces -> IntStream.range(0, pieces.count())
                    .mapToDouble(k -> scores[pieces.member(k, 0) + pieces.size(k)][pieces.member(k, 0)])
                    .sum();
            int limit = largest;
            double best = IntStream.range(0, 1 << n)
                    .mapToObj(bits -> Partition.ofStarts(n, row -> (bits >> row & 1) == 1))
                    .filter(pieces -> pieces.largest() <= limit)
                    .mapToDouble(total)
                    .max()
                    .orElseThrow();
            assertEquals(best, total.applyAsDouble(Cuts.best(n, largest, (first, end) -> scores[end])), 1e-13);
        }
    }

    private static Matrix coupling(int... groups) {
        Matrix a = Matrix.identity(groups.length);
        for (int i = 0; i < groups.length; i++) {
            for (int j = 0; j < groups.length; j++) {
                a.add(i, j, groups[i] == groups[j] ? 1 : 0);
            }
        }
        return a;
    }

    @Test
    void supervariablesAreMergedWholeAndSplitOnlyIfTooLarge() {
        Matrix a = coupling(0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 3);
        assertArrayEquals(
                new int[] {0, 3, 7, 11, 12},
                Fixtures.detect("supervariable", a, 4).starts());
    }

    @Test
    void clusteringFindsScatteredBlocks() {
        int[] groups = IntStream.range(0, 60).map(row -> row % 10).toArray();
        assertArrayEquals(
                groups, Fixtures.detect("clustering", coupling(groups), 8).labels());
    }

    @Test
    void trainingDependsOnTheSeedAlone() {
        BiFunction<Integer, Integer, byte[]> train = (seed, threads) ->
                Parallel.withThreads(threads, () -> WeightsFile.encode(Training.train(Key.of(seed), 8, 2)));
        assertArrayEquals(train.apply(1, 1), train.apply(1, 2));
        assertFalse(Arrays.equals(train.apply(1, 1), train.apply(2, 1)));
    }

    private static BlockDetector withWeights(Path file) {
        return Fixtures.CATALOG
                .resolve(BlockDetector.SLOT, "cnn", Map.of("weights", file.toString()))
                .create();
    }

    @Test
    void refusesWeightsThatAreMissingCutShortOrOfAnotherVersion(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("own.weights");
        Supplier<Partition> detect = () -> withWeights(file).detect(Matrix.identity(3), 2, Run.of(0));
        assertTrue(assertThrows(InputException.class, detect::get).getMessage().contains("own.weights"));
        byte[] bytes = WeightsFile.encode(WeightsFile.bundled());
        Files.write(file, bytes);
        assertEquals(3, detect.get().order());
        Files.write(file, Arrays.copyOf(bytes, 100));
        assertThrows(InputException.class, detect::get);
        bytes[7]++;
        Files.write(file, bytes);
        assertTrue(assertThrows(InputException.class, detect::get).getMessage().contains("version 1"));
    }

    @Test
    @Tag("slow")
    void anotherSeedTrainsAsGoodANetwork(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("own.weights");
        Training.main(new String[] {file.toString(), "1"});
        BlockDetector detector = withWeights(file);
        List<PlantedBlocks> cases = Fixtures.heldOut(600, 128);
        Score patterns = Score.of(cases, each -> detector.detect(each.pattern(), 32, Run.of(0)));
        Score magnitudes = Score.of(cases, each -> detector.detect(each.system(1), 32, Run.of(0)));
        assertTrue(patterns.f1() >= 0.80 && magnitudes.f1() >= 0.95, patterns + " | " + magnitudes);
    }
}
