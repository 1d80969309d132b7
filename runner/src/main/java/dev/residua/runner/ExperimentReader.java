package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import dev.residua.api.Option;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** Reads an experiment file, and refuses it at the first thing in any configuration that could not work. */
final class ExperimentReader {
    static final int FORMAT = 1;
    static final int MOST_TRIALS = 100_000;
    static final Option<Integer> VERSION = Option.integer(
                    "version", 1, Integer.MAX_VALUE, "The version of the file's format.")
            .withDefault(FORMAT);
    static final Option<String> TITLE = Option.text("title", "a line of text", "The heading of the report.");
    static final Option<String> DESCRIPTION = Option.text("description", "any text", "The report's first paragraph.")
            .withDefault("");
    static final Option<String> FOLDER = Option.text(
                    "folder", "a folder", "What paths are relative to, from this file's folder.")
            .withDefault(".");
    static final Option<Integer> SEEDS = Option.integer(
                    "seeds", 1, MOST_TRIALS, "How many seeds, from 0 up; or a list of them.")
            .withDefault(1);
    static final Option<Integer> WARM_UP = Option.integer(
                    "warm-up", 0, 1000, "Untimed solves before the first trial of each configuration.")
            .withDefault(1);
    static final String SWEEP = "sweep";
    static final String CONFIGURATIONS = "configurations";
    static final String PLOT = "plot";
    static final String RECORDED = "recorded";

    private final Catalog catalog;
    private final Yaml.Mapping top;
    private final Path folder;

    private ExperimentReader(Path file, Catalog catalog) {
        this.catalog = catalog;
        top = YamlReader.read(file).mapping("an experiment");
        // A later format may have other keys, so its version is the thing to complain of.
        if (top.get(VERSION) > FORMAT) {
            throw top.find(VERSION.name())
                    .orElseThrow()
                    .place()
                    .fault("the file has format version " + top.get(VERSION) + ", and this Residua reads version "
                            + FORMAT + "; use a newer one");
        }
        List<String> keys = new ArrayList<>(Setting.ROOTS);
        keys.addAll(List.of(
                SWEEP,
                SEEDS.name(),
                WARM_UP.name(),
                PLOT,
                TITLE.name(),
                DESCRIPTION.name(),
                VERSION.name(),
                FOLDER.name(),
                CONFIGURATIONS,
                RECORDED));
        top.only(key -> !isSetting(key)).only("key", keys);
        Path given = top.place().blame(() -> Arguments.path(top.get(FOLDER)));
        folder = file.resolveSibling(given.toString().equals(".") ? Path.of("") : given);
    }

    static Experiment read(Path file, Catalog catalog) {
        return new ExperimentReader(file, catalog).read(file);
    }

    private static boolean isSetting(String key) {
        return Setting.ROOTS.contains(key.split("\\.", 2)[0]);
    }

    private Experiment read(Path file) {
        List<Configuration> configurations = configurations();
        List<Long> seeds = seeds();
        if ((long) configurations.size() * seeds.size() > MOST_TRIALS) {
            throw top.find(SEEDS.name())
                    .orElse(top)
                    .place()
                    .fault(configurations.size() + " configurations with " + seeds.size()
                            + " seeds each are more than the limit of " + MOST_TRIALS + " trials");
        }
        List<Plot> plots = top.find(PLOT).map(Yaml::items).orElse(List.of()).stream()
                .map(plot -> Plot.read(plot, configurations))
                .toList();
        String title =
                top.find(TITLE).orElse(file.toString().substring(file.toString().lastIndexOf(File.separatorChar) + 1));
        String description = top.get(DESCRIPTION);
        int warmUp = top.get(WARM_UP);
        Rehearsal.of(configurations, folder, catalog);
        Map<String, String> checksums = Provenance.checksums(configurations, folder);
        List<String> warnings = top.find(RECORDED)
                .map(recorded -> Provenance.verify(recorded.mapping(RECORDED), checksums))
                .orElse(List.of());
        return new Experiment(
                file, title, description, folder, configurations, seeds, warmUp, plots, checksums, warnings);
    }

    private List<Configuration> configurations() {
        Map<String, Setting> base = Setting.flatten("", top.only(ExperimentReader::isSetting), false);
        Set<Setting> offered = new LinkedHashSet<>();
        Set<Setting> claimed = new HashSet<>();
        Map<Setting, Set<String>> alternatives = new HashMap<>();
        List<InputException> lacking = new ArrayList<>();
        Map<Object, Configuration> distinct = new LinkedHashMap<>();
        for (List<Sweep.Choice> choices : combinations()) {
            Map<String, Setting> given = new LinkedHashMap<>(base);
            choices.forEach(choice -> given.putAll(choice.settings()));
            Draft draft = new Draft(given, catalog);
            Configuration configuration = Configuration.claim(
                    draft, choices, top.find("problem").orElse(top).place(), this::locate);
            distinct.putIfAbsent(List.of(configuration.labels(), configuration.resolved()), configuration);
            offered.addAll(given.values());
            claimed.addAll(draft.claimed());
            lacking.addAll(draft.lacking());
            given.values().stream()
                    .filter(setting -> !claimed.contains(setting))
                    .forEach(setting -> alternatives
                            .computeIfAbsent(setting, each -> new LinkedHashSet<>())
                            .addAll(draft.known()));
        }
        // A misspelt key also leaves something missing, and is the better thing to be told.
        offered.stream()
                .filter(setting -> !claimed.contains(setting))
                .min(Comparator.comparingInt(setting -> setting.place().line()))
                .ifPresent(stray -> {
                    throw unknown(stray, alternatives.getOrDefault(stray, Set.of()));
                });
        if (!lacking.isEmpty()) {
            throw lacking.get(0);
        }
        return List.copyOf(distinct.values());
    }

    private List<List<Sweep.Choice>> combinations() {
        Optional<Yaml> listed = top.find(CONFIGURATIONS);
        Optional<Yaml> sweep = top.find(SWEEP);
        if (listed.isPresent() && sweep.isPresent()) {
            throw sweep.get().place().fault("give either " + SWEEP + " or " + CONFIGURATIONS + ", not both");
        }
        return listed.map(Sweep::listed)
                .or(() -> sweep.map(axes -> Sweep.combinations(axes.mapping(SWEEP))))
                .orElse(List.of(List.of()));
    }

    /** Lists the keys beside the stray one, or those of the nearest part of its path that has any. */
    private static InputException unknown(Setting stray, Set<String> known) {
        String path = stray.path();
        for (int dot = path.lastIndexOf('.'); dot > 0; dot = path.lastIndexOf('.', dot - 1)) {
            String prefix = path.substring(0, dot + 1);
            List<String> beside = known.stream()
                    .filter(other -> other.startsWith(prefix))
                    .map(other -> other.substring(prefix.length()))
                    .filter(other -> !other.contains(".") || path.indexOf('.', prefix.length()) > 0)
                    .toList();
            if (!beside.isEmpty() || known.contains(path.substring(0, dot))) {
                return stray.place().unknown("key of " + path.substring(0, dot), path.substring(dot + 1), beside);
            }
        }
        return stray.place().unknown("key", path, known);
    }

    /** A method's option that names a file beside the experiment means that file, wherever the command is run. */
    private String locate(String text) {
        return Provenance.file(folder, text).isPresent() ? folder.resolve(text).toString() : text;
    }

    private List<Long> seeds() {
        if (!(top.find(SEEDS.name()).orElse(top) instanceof Yaml.Sequence list)) {
            return LongStream.range(0, top.get(SEEDS)).boxed().toList();
        }
        Set<Long> seeds = new LinkedHashSet<>();
        for (Yaml item : list.items()) {
            if (!seeds.add(item.parse(CommonOptions.SEED))) {
                throw item.place().fault("the seed " + item.text("a seed") + " is given twice");
            }
        }
        if (seeds.isEmpty()) {
            throw list.place().fault("the list of seeds is empty");
        }
        return List.copyOf(seeds);
    }
}
