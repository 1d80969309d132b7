package dev.residua.runner;

import dev.residua.api.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes the runner's own files. */
final class TextFiles {
    private TextFiles() {}

    /** Replaces a file in one step, so that a reader or a kill never meets half of it. Creates its folder. */
    static void replace(Path file, String text) {
        Path temporary = file.toAbsolutePath()
                .resolveSibling(".residua-" + ProcessHandle.current().pid() + ".tmp");
        try {
            Path folder = temporary.resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(
                    temporary,
                    text.getBytes(StandardCharsets.UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.DSYNC);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            temporary.toFile().delete();
            throw unwritable(file, failure);
        }
    }

    static InputException unwritable(Path file, IOException failure) {
        String cause = failure instanceof AccessDeniedException ? "no permission" : failure.getMessage();
        return new InputException("cannot write " + file + ": " + cause, failure);
    }
}
