package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import dev.residua.api.Plugin;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jars that {@code --plugins} names. They share one class loader, so a plugin's libraries may lie beside it. */
final class PluginJars {
    private static final String SERVICE_FILE = "META-INF/services/" + Plugin.class.getName();
    private static final ClassLoader BUNDLED = PluginJars.class.getClassLoader();

    private final Map<Path, List<Path>> jarsByEntry = new LinkedHashMap<>();

    /** Lists the jars of some entries, each a jar or a folder of jars. */
    PluginJars(List<String> entries) {
        for (String entry : entries) {
            Path path = Arguments.path(entry);
            if (!Files.exists(path)) {
                throw new InputException("--plugins " + entry + ": no such file or folder");
            }
            try {
                List<Path> jars = new ArrayList<>();
                for (Path jar : Files.isDirectory(path) ? jarsIn(path) : List.of(path)) {
                    jars.add(jar.toRealPath());
                }
                jarsByEntry.put(path, jars);
            } catch (IOException unreadable) {
                throw new InputException("--plugins " + entry + " cannot be read: " + unreadable, unreadable);
            }
        }
    }

    private static List<Path> jarsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            // macOS leaves a "._" file of attributes beside each file that it copies to a foreign disk.
            return files.filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.jar"))
                    .sorted()
                    .toList();
        }
    }

    List<Path> jars() {
        return jarsByEntry.values().stream().flatMap(List::stream).distinct().toList();
    }

    /**
     * A catalog with these jars' plugins added.
     *
     * @throws InputException naming a jar that is broken or claims a name that is taken
     */
    Catalog addTo(Catalog catalog) {
        if (jarsByEntry.isEmpty()) {
            return catalog;
        }
        // The loader stays open: plugins load classes for as long as the program runs.
        ClassLoader shared =
                new URLClassLoader(jars().stream().map(PluginJars::url).toArray(URL[]::new), BUNDLED);
        Map<Path, List<Plugin>> plugins = new LinkedHashMap<>();
        jars().forEach(jar -> plugins.put(jar, load(jar, shared)));
        // A jar of libraries may be named on its own, but not with no plugin at all.
        if (plugins.values().stream().allMatch(List::isEmpty)) {
            List<Path> searched = plugins.isEmpty() ? List.copyOf(jarsByEntry.keySet()) : jars();
            throw new InputException("no plugin in "
                    + searched.stream().map(Path::toString).collect(Collectors.joining(", "))
                    + "; a plugin is a jar that names its class in " + SERVICE_FILE);
        }
        return catalog.with(plugins.values().stream().flatMap(List::stream).toArray(Plugin[]::new));
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static List<Plugin> load(Path jar, ClassLoader shared) {
        try (JarFile file = new JarFile(jar.toFile())) {
            List<Plugin> plugins = new ArrayList<>();
            if (file.getEntry(SERVICE_FILE) != null) {
                ServiceLoader.load(Plugin.class, servicesOf(jar, shared)).forEach(plugins::add);
            }
            for (Plugin plugin : plugins) {
                String origin = Origins.of(plugin.getClass());
                if (!origin.equals(jar.toString())) {
                    throw new InputException("the plugin " + plugin.getClass().getName() + " is declared twice, by "
                            + origin + " and by " + jar + "; remove one");
                }
            }
            if (plugins.isEmpty()) {
                requireLibrary(jar, file);
            }
            return plugins;
        } catch (IOException corrupt) {
            throw new InputException(jar + " cannot be read as a jar: " + corrupt.getMessage(), corrupt);
        } catch (ServiceConfigurationError | LinkageError broken) {
            String what = broken instanceof LinkageError ? broken.toString() : broken.getMessage();
            String why = broken.getCause() == null ? "" : ": " + Exit.rootCause(broken);
            throw new InputException("the plugin in " + jar + " cannot be loaded: " + what + why, broken);
        }
    }

    /** A loader with every jar's classes but one jar's service file, so that a failure has a jar to blame. */
    private static ClassLoader servicesOf(Path jar, ClassLoader shared) throws IOException {
        URL services = URI.create("jar:" + jar.toUri().toString().replace("!", "%21") + "!/" + SERVICE_FILE)
                .toURL();
        return new ClassLoader(shared) {
            @Override
            public Enumeration<URL> getResources(String name) {
                return Collections.enumeration(List.of(services));
            }
        };
    }

    /** Tells a library from a plugin whose service file was forgotten: only the latter's classes name the interface. */
    private static void requireLibrary(Path jar, JarFile file) throws IOException {
        String mark = Plugin.class.getName().replace('.', '/');
        for (JarEntry entry : Collections.list(file.entries())) {
            if (entry.getName().endsWith(".class")) {
                try (InputStream bytes = file.getInputStream(entry)) {
                    if (new String(bytes.readAllBytes(), StandardCharsets.ISO_8859_1).contains(mark)
                            && BUNDLED.getResource(entry.getName()) == null) {
                        throw new InputException(
                                jar + " declares no plugin; name the plugin's class in its " + SERVICE_FILE);
                    }
                }
            }
        }
    }
}
