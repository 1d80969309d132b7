package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.residua.api.Catalog;
import dev.residua.api.Plugin;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginJarsTest {
    private static final String HALF = """
            public List<Factory<?>> factories() {
                return List.of(new Factory<>(new Slot<Double>("factor"), "%s", "Half.", List.of(), o -> %s));
            }""";

    @TempDir
    Path work;

    private Path plugins;

    @BeforeEach
    void makeFolder() throws IOException {
        plugins = Files.createDirectory(work.resolve("my plugins!"));
    }

    private static Invocation run(Object... words) {
        return Invocation.of(Catalog.of(new ScalePlugin()), false, words);
    }

    /** Compiles one class into a jar, with a service file unless the provider is null. */
    private Path jar(String file, String name, String declaration, String provider) throws IOException {
        Path source = Files.writeString(
                work.resolve(name + ".java"),
                "import dev.residua.api.*; import java.util.List; public class " + name + " " + declaration);
        String classPath = Origins.of(Plugin.class) + File.pathSeparator + work;
        assertEquals(
                0,
                ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-proc:none", "-cp", classPath, source.toString()));
        Path jar = plugins.resolve(file);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry(name + ".class"));
            Files.copy(work.resolve(name + ".class"), out);
            if (provider != null) {
                out.putNextEntry(new JarEntry("META-INF/services/dev.residua.api.Plugin"));
                out.write(provider.getBytes(StandardCharsets.UTF_8));
            }
        }
        return jar;
    }

    private Path plugin(String file, String name, String body) throws IOException {
        return jar(file, name, "implements Plugin {" + body + "}", name);
    }

    @Test
    void anOutsideStageJoinsABundledMethodAndFindsItsLibrary() throws IOException {
        Path library = jar("library.jar", "Library", "{ public static double half() { return 0.5; } }", null);
        Path jar = plugin("half.jar", "Half", HALF.formatted("half", "Library.half()"));
        Path data = Files.writeString(work.resolve("data"), "3");
        run("scale", data, "--set", "factor=half", "--json", "--plugins", plugins)
                .assertPrints("[1.5]");
        run("--plugins", jar, "--plugins=" + library, "scale", data, "--set", "factor=half", "--json")
                .assertPrints("[1.5]");
        run("info", "--plugins", plugins, "--plugins", jar).assertPrints("Half in " + jar.toRealPath());
        run("info", "--plugins", library).assertRefused("no plugin in", "library.jar");
    }

    @Test
    void aPlaceWithoutPluginsIsRefused() {
        run("info", "--plugins", plugins).assertRefused("no plugin in " + plugins);
        run("info", "--plugins", work.resolve("absent")).assertRefused("absent: no such file or folder");
    }

    @Test
    void aCorruptJarIsNamed() throws IOException {
        Files.writeString(plugins.resolve("corrupt.jar"), "not a zip");
        run("plugins", "--plugins", plugins).assertRefused("corrupt.jar cannot be read as a jar");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            implements Plugin {}                                                      |        | declares no plugin
            implements Plugin {}                                                      | Absent | Absent not found
            {}                                                                        | Bad    | not a subtype
            implements Plugin { public Bad() { throw new Error("boom"); } }           | Bad    | boom
            implements Plugin { static int x = Integer.parseInt("boom"); }            | Bad    | boom
            implements Plugin { public List<Factory<?>> factories() { return null; } }| Bad    | is broken
            """)
    void aBrokenJarIsNamedThoughAGoodOneLiesBesideIt(String declaration, String provider, String message)
            throws IOException {
        plugin("good.jar", "Good", "");
        jar("bad.jar", "Bad", declaration, provider);
        Invocation refused = run("plugins", "--plugins", plugins);
        refused.assertRefused("bad.jar", message);
        assertFalse(refused.err().contains("good.jar"), refused.err());
    }

    @Test
    void aTakenNameNamesTheJar() throws IOException {
        plugin("taken.jar", "Taken", HALF.formatted("constant", "0.5"));
        run("plugins", "--plugins", plugins).assertRefused("'constant' is declared twice", "taken.jar");
    }

    @Test
    void twoVersionsOfOnePluginAreBothNamed() throws IOException {
        plugin("half-1.jar", "Half", HALF.formatted("half", "0.5"));
        plugin("half-2.jar", "Half", HALF.formatted("half", "0.6"));
        run("plugins", "--plugins", plugins).assertRefused("declared twice", "half-1.jar", "half-2.jar");
    }
}
