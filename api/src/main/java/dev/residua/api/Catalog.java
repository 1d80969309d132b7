package dev.residua.api;

import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Every known plugin and problem kind, by name. Immutable and thread-safe. */
public final class Catalog {
    private static final int DEEPEST_NESTING = 16;

    private final Map<String, Map<String, Entry<Factory<?>>>> slots = new TreeMap<>();
    private final Map<String, Entry<ProblemKind<?, ?>>> kinds = new LinkedHashMap<>();
    private final List<Plugin> plugins;

    private record Entry<T>(T item, Plugin plugin) {}

    private Catalog(List<Plugin> plugins) {
        this.plugins = List.copyOf(plugins);
        for (Plugin plugin : plugins) {
            try {
                register(plugin);
            } catch (InputException duplicate) {
                throw duplicate;
            } catch (RuntimeException | LinkageError broken) {
                throw new InputException("the plugin " + describe(plugin) + " is broken: " + broken, broken);
            }
        }
    }

    /**
     * A catalog of exactly these plugins.
     *
     * @throws InputException if one is broken, or two claim the same name; the message names their jars
     */
    public static Catalog of(Plugin... plugins) {
        return new Catalog(List.of(plugins));
    }

    /** A catalog of the plugins that {@link ServiceLoader} finds through a class loader. */
    public static Catalog discover(ClassLoader loader) {
        return of().withDiscovered(loader);
    }

    /** This catalog and some more plugins. */
    public Catalog with(Plugin... more) {
        return new Catalog(Stream.concat(plugins.stream(), Stream.of(more)).toList());
    }

    /** This catalog and those plugins of a class loader whose classes it does not have yet. */
    public Catalog withDiscovered(ClassLoader loader) {
        List<Plugin> all = new ArrayList<>(plugins);
        try {
            ServiceLoader.load(Plugin.class, loader).stream()
                    .filter(provider -> plugins.stream().noneMatch(known -> known.getClass() == provider.type()))
                    .forEach(provider -> all.add(provider.get()));
        } catch (ServiceConfigurationError | LinkageError broken) {
            String cause = broken.getCause() == null ? "" : ": " + broken.getCause();
            throw new InputException("a plugin cannot be loaded: " + broken.getMessage() + cause, broken);
        }
        return new Catalog(all);
    }

    private void register(Plugin plugin) {
        for (Factory<?> factory : plugin.factories()) {
            String slot = factory.slot().name();
            put(slots.computeIfAbsent(slot, name -> new LinkedHashMap<>()), slot, factory.name(), factory, plugin);
        }
        for (ProblemKind<?, ?> kind : plugin.kinds()) {
            put(kinds, "problem kind", Names.requireValid(kind.name()), kind, plugin);
        }
    }

    private static <T> void put(Map<String, Entry<T>> entries, String what, String name, T item, Plugin plugin) {
        Entry<T> earlier = entries.put(name, new Entry<>(item, plugin));
        if (earlier != null) {
            throw new InputException("the " + what + " '" + name + "' is declared twice, by "
                    + describe(earlier.plugin()) + " and by " + describe(plugin) + "; remove or rename one");
        }
    }

    /** A plugin's class and the jar or folder that it came from. */
    public static String describe(Plugin plugin) {
        CodeSource source = plugin.getClass().getProtectionDomain().getCodeSource();
        boolean located = source != null && source.getLocation() != null;
        return plugin.getClass().getName()
                + (located ? " in " + source.getLocation().getPath() : "");
    }

    public List<Plugin> plugins() {
        return plugins;
    }

    public List<ProblemKind<?, ?>> kinds() {
        return kinds.values().stream().<ProblemKind<?, ?>>map(Entry::item).toList();
    }

    /** Every factory, grouped by slot. */
    public List<Factory<?>> factories() {
        return slots.values().stream()
                .flatMap(entries -> entries.values().stream())
                .<Factory<?>>map(Entry::item)
                .toList();
    }

    /** The factories of one slot. */
    @SuppressWarnings("unchecked") // A slot's name stands for its type.
    public <T> List<Factory<T>> factories(Slot<T> slot) {
        return slots.getOrDefault(slot.name(), Map.of()).values().stream()
                .map(entry -> (Factory<T>) entry.item())
                .toList();
    }

    /** Makes a plugin with its default options. */
    public <T> T create(Slot<T> slot, String name) {
        return resolve(slot, name, Map.of()).create();
    }

    /**
     * Checks a plugin's name and options, to any depth.
     *
     * @param given values by dotted path
     * @throws InputException naming the path of an unknown option or a refused value
     */
    public <T> Recipe<T> resolve(Slot<T> slot, String name, Map<String, String> given) {
        Set<String> known = new LinkedHashSet<>();
        Recipe<T> recipe = resolve(slot, name, "", given, known);
        for (String path : given.keySet()) {
            if (!known.contains(path)) {
                throw Names.unknown(name + " option", path, known);
            }
        }
        return recipe;
    }

    private <T> Recipe<T> resolve(
            Slot<T> slot, String name, String path, Map<String, String> given, Set<String> known) {
        if (path.chars().filter(letter -> letter == '.').count() >= DEEPEST_NESTING) {
            throw new InputException("plugins nest more than " + DEEPEST_NESTING + " deep at " + path);
        }
        List<Factory<T>> candidates = factories(slot);
        Factory<T> factory = candidates.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        path.isEmpty() ? slot.name() + " plugin" : path,
                        name,
                        candidates.stream().map(Factory::name).toList()));
        Map<String, Object> values = new HashMap<>();
        Map<String, Recipe<?>> stages = new LinkedHashMap<>();
        Map<String, String> resolved = new LinkedHashMap<>();
        for (Option<?> option : factory.options()) {
            String optionPath = path.isEmpty() ? option.name() : path + "." + option.name();
            known.add(optionPath);
            String text = given.getOrDefault(optionPath, option.defaultValue().orElse(null));
            if (text == null) {
                continue;
            }
            if (option.nested().isPresent()) {
                Map<String, String> inner = new HashMap<>(given);
                String[] parts = given.containsKey(optionPath) ? new String[] {text} : text.split("[,=]", -1);
                for (int i = 1; i + 1 < parts.length; i += 2) {
                    inner.putIfAbsent(optionPath + "." + parts[i], parts[i + 1]);
                }
                resolved.put(optionPath, parts[0]);
                Recipe<?> stage = resolve(option.nested().get(), parts[0], optionPath, inner, known);
                stages.put(option.name(), stage);
                resolved.putAll(stage.resolved());
            } else {
                resolved.put(optionPath, text);
                values.put(option.name(), option.parse(optionPath, text));
            }
        }
        return new Recipe<>(
                path,
                factory,
                Map.copyOf(values),
                Collections.unmodifiableMap(stages),
                Collections.unmodifiableMap(resolved));
    }
}
