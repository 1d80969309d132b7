package dev.residua.runner;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An experiment file, checked as a whole.
 *
 * @param folder what its paths are relative to
 * @param checksums of each file that it names, by that name
 * @param warnings about the difference between this program and the one that resolved the file
 */
record Experiment(
        Path file,
        String title,
        String description,
        Path folder,
        List<Configuration> configurations,
        List<Long> seeds,
        int warmUp,
        List<Plot> plots,
        Map<String, String> checksums,
        List<String> warnings) {

    /** A configuration under one seed. Trials are numbered from 1 in the order of the sweep. */
    record Trial(int number, Configuration configuration, long seed) {}

    /** The names of the axes of the sweep. */
    List<String> axes() {
        return configurations.stream()
                .flatMap(each -> each.labels().keySet().stream())
                .distinct()
                .toList();
    }

    /** The settings that all configurations have in common. */
    Map<String, String> shared() {
        Map<String, String> shared = new LinkedHashMap<>(configurations.get(0).resolved());
        configurations.forEach(
                each -> shared.entrySet().retainAll(each.resolved().entrySet()));
        return shared;
    }

    /** The trials in the order in which they run: those with the same data, and within them the same problem, together. */
    List<Trial> trials() {
        Map<Object, Map<Object, List<Trial>>> grouped = new LinkedHashMap<>();
        int number = 0;
        for (Configuration configuration : configurations) {
            for (long seed : seeds) {
                grouped.computeIfAbsent(configuration.problem().data(seed), data -> new LinkedHashMap<>())
                        .computeIfAbsent(configuration.problem().identity(seed), problem -> new ArrayList<>())
                        .add(new Trial(++number, configuration, seed));
            }
        }
        return grouped.values().stream()
                .flatMap(problems -> problems.values().stream())
                .flatMap(List::stream)
                .toList();
    }
}
