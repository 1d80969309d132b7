package dev.residua.conformance;

import dev.residua.api.InputException;
import dev.residua.api.Plugin;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.jar.JarFile;

/** A jar to check, loaded with its libraries beside the bundled plugins. */
final class PluginJar extends URLClassLoader {
    private static final String SERVICES = "META-INF/services/" + Plugin.class.getName();

    private final Path jar;

    /** The first entry is the jar; the others are jars or folders that it needs. */
    PluginJar(List<Path> entries) throws IOException {
        super(urls(entries), PluginJar.class.getClassLoader());
        jar = entries.get(0);
    }

    private static URL[] urls(List<Path> entries) throws IOException {
        URL[] urls = new URL[entries.size()];
        for (int i = 0; i < urls.length; i++) {
            if (!Files.exists(entries.get(i))) {
                throw new InputException(i == 0 ? "there is no such file" : entries.get(i) + " does not exist");
            }
            urls[i] = entries.get(i).toUri().toURL();
        }
        if (Files.isRegularFile(entries.get(0))) {
            try {
                new JarFile(entries.get(0).toFile()).close();
            } catch (IOException unreadable) {
                throw new InputException("it is not a jar (" + unreadable.getMessage() + ")", unreadable);
            }
        }
        return urls;
    }

    /** The suites of the plugins that the jar itself registers. */
    List<Suite> suites() throws IOException, URISyntaxException {
        Conformance kit = Conformance.discover(this);
        List<Class<?>> own = registeredTypes();
        if (own.isEmpty()) {
            throw new InputException("it registers no plugin; list the plugin's class in " + SERVICES);
        }
        for (Class<?> type : own) {
            requireFromJar(type);
        }
        return kit.suitesWhere(plugin -> own.contains(plugin.getClass()));
    }

    private List<Class<?>> registeredTypes() throws IOException {
        try (URLClassLoader ownResources = new URLClassLoader(new URL[] {getURLs()[0]}, this) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                return findResources(name);
            }
        }) {
            return ServiceLoader.load(Plugin.class, ownResources).stream()
                    .<Class<?>>map(ServiceLoader.Provider::type)
                    .toList();
        }
    }

    /** A class of the same name elsewhere hides the jar's, and a pass would then vouch for code that never ran. */
    private void requireFromJar(Class<?> type) throws IOException, URISyntaxException {
        Path source =
                Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
        boolean same = Files.isSameFile(source, jar)
                || (Files.isRegularFile(source) && Files.isRegularFile(jar) && Files.mismatch(source, jar) < 0);
        if (!same) {
            throw new InputException("its plugin " + type.getName() + " is loaded from " + source
                    + " instead; rename the class or remove one of the two");
        }
    }
}
