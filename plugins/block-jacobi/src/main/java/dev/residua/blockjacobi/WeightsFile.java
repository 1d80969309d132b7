package dev.residua.blockjacobi;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.numerics.Activation;
import dev.residua.numerics.Layer;
import dev.residua.numerics.Network;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The detector's network, and its file: "RBLK", a version, then each layer's weights by rows as big-endian floats. */
final class WeightsFile {
    private static final int MAGIC = 0x52424C4B;

    /** Stands for the layers below and for the meaning of {@link Band#image}: raise it when either changes. */
    private static final int VERSION = 1;

    private static final int HIDDEN = 32;

    private WeightsFile() {}

    private static final class Bundled {
        static final Network NETWORK = load();

        private static Network load() {
            String name = "detector.weights";
            try (InputStream in = Objects.requireNonNull(WeightsFile.class.getResourceAsStream(name), name)) {
                return read(in, name);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static Network bundled() {
        return Bundled.NETWORK;
    }

    static Network untrained(Key key) {
        return new Network(List.of(
                Layer.convolution(Band.CHANNELS, HIDDEN, 11, Activation.RECTIFIER, key.child(0)),
                Layer.convolution(HIDDEN, HIDDEN, 5, Activation.RECTIFIER, key.child(1)),
                Layer.convolution(HIDDEN, 1, 5, Activation.IDENTITY, key.child(2))));
    }

    static byte[] encode(Network network) {
        ByteBuffer bytes = ByteBuffer.allocate(length(network)).putInt(MAGIC).putInt(VERSION);
        for (Matrix weights : network.weights()) {
            for (double weight : weights.toArray()) {
                bytes.putFloat((float) weight);
            }
        }
        return bytes.array();
    }

    static Network read(String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            return read(in, file);
        } catch (IOException | java.nio.file.InvalidPathException e) {
            throw new InputException("cannot read the weights file " + file, e);
        }
    }

    private static Network read(InputStream in, String name) throws IOException {
        Network network = untrained(Key.of(0));
        ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(length(network) + 1));
        if (bytes.remaining() != length(network) || bytes.getInt() != MAGIC || bytes.getInt() != VERSION) {
            throw new InputException(name + " is not a whole weights file of version " + VERSION);
        }
        for (Matrix weights : network.weights()) {
            for (int i = 0; i < weights.rows(); i++) {
                for (int j = 0; j < weights.cols(); j++) {
                    weights.set(i, j, bytes.getFloat());
                }
            }
            weights.requireFinite(name, 0);
        }
        return network;
    }

    private static int length(Network network) {
        long count = network.weights().stream().mapToLong(Matrix::storedEntries).sum();
        return Math.toIntExact(2 * Integer.BYTES + Float.BYTES * count);
    }
}
