package dev.residua.runner;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What results depend on besides their settings: the contents of the input files, and the program. */
final class Provenance {
    static final String RESIDUA = "residua";
    static final String INPUTS = "inputs";

    private Provenance() {}

    /** The file that a setting's text names, if it names one. FILE#NAME stands for a variable in FILE. */
    static Optional<Path> file(Path folder, String text) {
        try {
            return Stream.of(text, text.replaceFirst("#[^#]*$", ""))
                    .map(folder::resolve)
                    .filter(Files::isRegularFile)
                    .findFirst();
        } catch (InvalidPathException noFile) {
            return Optional.empty();
        }
    }

    /** The SHA-256 of every file that a setting names, by the setting's text. */
    static Map<String, String> checksums(List<Configuration> configurations, Path folder) {
        Map<Path, String> byFile = new HashMap<>();
        Map<String, String> checksums = new TreeMap<>();
        configurations.stream()
                .flatMap(configuration -> configuration.resolved().values().stream())
                .distinct()
                .forEach(text -> file(folder, text)
                        .ifPresent(file -> checksums.put(text, byFile.computeIfAbsent(file, Provenance::checksum))));
        return checksums;
    }

    private static String checksum(Path file) {
        try {
            return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
        } catch (IOException unreadable) {
            throw new InputException(file + " cannot be read: " + unreadable.getMessage(), unreadable);
        }
    }

    /** The SHA-256 of each jar of plugins, by its name. */
    static SortedMap<String, String> jars(Catalog catalog) {
        SortedMap<String, String> jars = new TreeMap<>();
        catalog.plugins().stream()
                .map(plugin -> Path.of(Origins.of(plugin.getClass())))
                .distinct()
                .filter(Files::isRegularFile)
                .forEach(jar -> jars.put(String.valueOf(jar.getFileName()), checksum(jar)));
        return jars;
    }

    /** The {@code recorded} part of resolved.yaml. */
    static Map<String, Object> record(Experiment experiment, Map<String, String> jars) {
        Map<String, Object> recorded = new LinkedHashMap<>();
        recorded.put(RESIDUA, InfoCommand.version());
        recorded.put("java", Runtime.version().toString());
        recorded.put("system", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        recorded.put("processors", Runtime.getRuntime().availableProcessors());
        recorded.put("plugins", jars);
        recorded.put(INPUTS, experiment.checksums());
        return recorded;
    }

    /** Refuses to replay on inputs that have changed, and returns warnings about the program. */
    static List<String> verify(Yaml.Mapping recorded, Map<String, String> checksums) {
        recorded.find(INPUTS)
                .ifPresent(inputs -> inputs.mapping(INPUTS).fields().forEach((name, sum) -> {
                    if (checksums.containsKey(name) && !sum.text("a checksum").equals(checksums.get(name))) {
                        throw sum.place()
                                .fault(
                                        name
                                                + " has changed since it was recorded; restore it, or remove its checksum to run on the new contents");
                    }
                }));
        return recorded.find(RESIDUA).map(version -> version.text(RESIDUA)).stream()
                .filter(version -> !version.equals(InfoCommand.version()))
                .map(version -> "recorded with Residua " + version + " and replayed with " + InfoCommand.version()
                        + ", so numbers may differ")
                .toList();
    }
}
