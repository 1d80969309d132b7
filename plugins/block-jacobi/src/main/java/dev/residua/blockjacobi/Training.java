package dev.residua.blockjacobi;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.kernels.Elementwise;
import dev.residua.numerics.Adam;
import dev.residua.numerics.Network;
import dev.residua.problems.Partition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Generates labelled matrices and trains the {@code cnn} detector on them: {@code Training FILE [SEED]}. Seed 0, the
 * default, makes the bundled weights. For one JDK and vector width, a seed gives the same file at any thread count.
 */
public final class Training {
    static final int ORDER = 128;

    private static final int MATRICES = 2400;
    private static final int EPOCHS = 8;
    private static final int BATCH = 8;
    private static final double RATE = 3e-3;

    /** About the log-odds that a row starts a block. */
    private static final double PRIOR = -2;

    private Training() {}

    private record Example(Band band, Partition blocks) {
        /** The gradient of the mean cross-entropy of the rows. */
        List<Matrix> gradient(Network network) {
            return network.gradient(band.image(0, ORDER), odds -> {
                Matrix slopes = Matrix.zeros(ORDER, 1);
                for (int i = 0; i < ORDER; i++) {
                    slopes.set(i, 0, 1 / (1 + StrictMath.exp(-odds.get(i, 0))) / ORDER);
                }
                for (int block = 0; block < blocks.count(); block++) {
                    slopes.add(blocks.member(block, 0), 0, -1.0 / ORDER);
                }
                return slopes;
            });
        }
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 1
                || arguments.length > 2
                || (arguments.length == 2 && !arguments[1].matches("-?\\d{1,18}"))) {
            System.err.println("usage: Training FILE [SEED]");
            System.exit(2);
        }
        long seed = arguments.length == 2 ? Long.parseLong(arguments[1]) : 0;
        Path file = Path.of(arguments[0]).toAbsolutePath();
        if (Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling("."))) {
            System.err.println("cannot write " + file + ": name a file in a folder that exists");
            System.exit(2);
        }
        Files.write(file, WeightsFile.encode(train(Key.of(seed), MATRICES, EPOCHS)));
    }

    static Network train(Key key, int matrices, int epochs) {
        List<Example> examples = examples(key.child("training"), matrices);
        Network network = WeightsFile.untrained(key.child("weights"));
        Matrix last = network.weights().get(network.layers().size() - 1);
        last.set(last.rows() - 1, 0, PRIOR);
        Adam adam = new Adam(network.weights());
        int batches = examples.size() / BATCH;
        for (int epoch = 0; epoch < epochs; epoch++) {
            Collections.shuffle(examples, new Random(key.child("order").bits(epoch)));
            for (int batch = 0; batch < batches; batch++) {
                double done = (epoch + (double) batch / batches) / epochs;
                adam.step(gradient(network, examples.subList(batch * BATCH, (batch + 1) * BATCH)), RATE * (1 - done));
            }
        }
        return network;
    }

    /** Each matrix is shown as a pattern and with its magnitudes; a quarter have weaker couplings between blocks. */
    private static List<Example> examples(Key key, int matrices) {
        List<Example> examples = new ArrayList<>();
        for (int k = 0; k < matrices; k++) {
            PlantedBlocks planted = PlantedBlocks.draw(ORDER, key.child(k));
            double outside =
                    k % 4 == 0 ? StrictMath.pow(0.01, key.child("outside").uniform(k)) : 1;
            examples.add(new Example(new Band(planted.pattern()), planted.blocks()));
            examples.add(new Example(new Band(planted.system(outside)), planted.blocks()));
        }
        return examples;
    }

    /** The sum over a batch. Adam's steps do not depend on its scale. */
    private static List<Matrix> gradient(Network network, List<Example> batch) {
        Matrix[][] parts = new Matrix[batch.size()][];
        Parallel.forEach(
                parts.length, k -> parts[k] = batch.get(k).gradient(network).toArray(Matrix[]::new));
        for (int k = 1; k < parts.length; k++) {
            for (int layer = 0; layer < parts[0].length; layer++) {
                Elementwise.add(1, parts[k][layer], parts[0][layer]);
            }
        }
        return List.of(parts[0]);
    }
}
