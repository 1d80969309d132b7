package dev.residua.runner;

import dev.residua.api.Catalog;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;

/** Which jar a plugin or a declaration came from. */
final class Origins {
    private Origins() {}

    /** The jar or folder that holds a class. */
    static String of(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (source == null || source.getLocation() == null) {
            return "an unknown place";
        }
        try {
            return Path.of(source.getLocation().toURI()).toString();
        } catch (URISyntaxException unescaped) {
            return source.getLocation().getPath();
        }
    }

    static String ofKind(Catalog catalog, String name) {
        return catalog.plugins().stream()
                .filter(plugin ->
                        plugin.kinds().stream().anyMatch(kind -> kind.name().equals(name)))
                .map(plugin -> of(plugin.getClass()))
                .findFirst()
                .orElseThrow();
    }
}
