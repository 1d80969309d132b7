package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore.Archive;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/** Reads the files that hold several named arrays. */
final class Archives {
    private Archives() {}

    static Archive read(Path file) {
        try (Source source = Source.open(file, Double.POSITIVE_INFINITY)) {
            String start = source.firstBytes(9);
            if (!source.isPlain()) {
                throw source.fault("an archive is read from a plain file; unpack it first");
            }
            if (start.endsWith("{")) {
                return Safetensors.read(source);
            }
            Map<String, Matrix> arrays = start.startsWith("PK\003\004") ? NpzReader.readAll(source) : Map.of();
            if (arrays.isEmpty()) {
                throw source.fault(
                        "this is neither .npz nor .safetensors, and PyTorch's own files are pickles, which are"
                                + " never read; save with safetensors.torch.save_file(model.state_dict(), path)");
            }
            return new Archive(arrays, Map.of());
        } catch (IOException failure) {
            throw Source.unreadable(file, failure);
        } catch (UncheckedIOException failure) {
            throw Source.unreadable(file, failure.getCause());
        }
    }
}
