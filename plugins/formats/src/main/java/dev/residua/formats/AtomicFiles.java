package dev.residua.formats;

import dev.residua.api.InputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** Replaces a set of files only once all are complete on disk, and leaves nothing behind on failure or Ctrl-C. */
final class AtomicFiles {
    /** The temporary file of each target. */
    private final Map<Path, Path> pending = new LinkedHashMap<>();

    private boolean abandoned;

    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFiles() {}

    static void write(Map<Path, Content> files) {
        AtomicFiles batch = new AtomicFiles();
        Thread cleaner = new Thread(batch::abandon);
        Runtime.getRuntime().addShutdownHook(cleaner);
        try {
            files.forEach(batch::stage);
            batch.commit();
        } finally {
            batch.abandon();
            try {
                Runtime.getRuntime().removeShutdownHook(cleaner);
            } catch (IllegalStateException shuttingDown) {
                // The hook is running, and finds nothing left to do.
            }
        }
    }

    private void stage(Path target, Content content) {
        try (FileChannel channel = create(target)) {
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
            content.writeTo(out);
            out.flush();
            channel.force(false);
        } catch (IOException failure) {
            throw unwritable(target, failure);
        }
    }

    private synchronized FileChannel create(Path target) throws IOException {
        if (abandoned || Files.isDirectory(target)) {
            throw new IOException(abandoned ? "interrupted" : "a folder has that name");
        }
        Path folder = target.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        // Files.createTempFile would hide the result from everyone but its owner.
        Path temporary = folder.resolve(".residua-" + Long.toHexString(new Random().nextLong()) + ".tmp");
        FileChannel channel = FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        pending.put(target, temporary);
        return channel;
    }

    /** Holding the lock makes Ctrl-C wait, so it cannot leave a mix of old and new files. */
    private synchronized void commit() {
        pending.forEach((target, temporary) -> {
            try {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException failure) {
                throw unwritable(target, failure);
            }
        });
        pending.clear();
    }

    private synchronized void abandon() {
        abandoned = true;
        pending.values().forEach(temporary -> temporary.toFile().delete());
    }

    private static InputException unwritable(Path target, IOException failure) {
        String cause = failure instanceof AccessDeniedException
                ? "no permission"
                : failure instanceof FileAlreadyExistsException
                        ? failure.getMessage() + " is a file, not a folder"
                        : failure.getMessage();
        return new InputException("cannot write " + target + ": " + cause, failure);
    }
}
