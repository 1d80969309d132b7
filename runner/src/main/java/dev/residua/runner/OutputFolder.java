package dev.residua.runner;

import dev.residua.api.InputException;
import dev.residua.api.MatrixStore;
import dev.residua.api.Names;
import dev.residua.api.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where {@code --out} puts the outputs, and the checks that keep a long solve from ending with nowhere to write. */
record OutputFolder(Path folder, String format, MatrixStore store) {
    /** The folder that the arguments name, if any, checked to be writable but not yet created. */
    static Optional<OutputFolder> of(Arguments arguments, MatrixStore store) {
        String format = arguments.get(CommonOptions.FORMAT);
        if (!store.outputFormats().contains(format)) {
            throw Names.unknown("--format", format, store.outputFormats());
        }
        Optional<Path> folder =
                arguments.all(CommonOptions.OUT).stream().map(Arguments::path).findFirst();
        folder.ifPresent(path -> requireWritable("--out", path));
        return folder.map(path -> new OutputFolder(path, format, store));
    }

    /** Refuses a folder that is not, or could not be made, a place for new files. */
    static void requireWritable(String option, Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing)) {
            throw new InputException(option + " " + folder + " must be a folder, but " + existing + " is not one");
        }
        // Permission bits miss read-only disks and mean nothing to a privileged user, so try.
        try {
            Files.delete(Files.createTempFile(existing, ".residua", null));
        } catch (IOException refused) {
            throw new InputException(
                    option + " " + folder + ": no file can be created in " + existing + "; choose another folder",
                    refused);
        }
    }

    /** Refuses outputs that would replace a folder or one of the inputs, under whatever name or link. */
    void requireFree(Collection<String> outputs, List<Path> inputs) {
        outputs.forEach(output -> requireFree("--out", file(output), inputs));
    }

    /** The same for one file, which an option has chosen. */
    static void requireFree(String option, Path file, Collection<Path> inputs) {
        if (Files.isDirectory(file)) {
            throw new InputException("the output " + file + " is a folder; choose another " + option);
        }
        for (Path input : inputs) {
            // "new/.." does not resolve until the folder "new" is made.
            if (isSameFile(file, input) || isSameFile(file.normalize(), input)) {
                throw new InputException(
                        "the output " + file + " would replace the input " + input + "; choose another " + option);
            }
        }
    }

    static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException absent) {
            return false;
        }
    }

    /** Writes the tables and returns their files. */
    List<Path> write(Map<String, Table> tables, List<Path> inputs) {
        requireFree(tables.keySet(), inputs);
        store.write(folder, tables, format);
        return tables.keySet().stream().map(this::file).toList();
    }

    private Path file(String output) {
        return folder.resolve(output + "." + format);
    }
}
