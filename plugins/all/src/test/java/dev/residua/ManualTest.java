package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs each block of Java in the manual, with small data under the names that the blocks use. */
class ManualTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern BLOCK = Pattern.compile("(?s)```java\n(.*?)```");

    private static final String PROGRAM = """
            import dev.residua.*; import dev.residua.api.*; import dev.residua.dmd.*; import dev.residua.formats.*;
            import dev.residua.integrals.*; import dev.residua.kernels.*; import dev.residua.linearsystems.*;
            import dev.residua.problems.*; import dev.residua.sketches.*; import java.nio.file.*; import java.util.*;

            public class Block implements Runnable {
                long seed = 1;
                Matrix tall = RandomFills.gaussian(Key.of(1), 2500, 60);
                Matrix a = Products.transposeTimes(tall, tall), laplacian = a, newRows = a, snapshots = a, targets = a;
                Operator operator = Operators.of(a);
                double[][] rows = a.toRows();
                double[] b = a.column(0), snapshot = b, start = new double[60], w = Arrays.stream(b).map(Math::abs).toArray();

                double[] apply(double[] u) { return Arrays.stream(u).map(x -> x + Math.sin(x) / 2).toArray(); }
                double[] roughSolve(double[] defect) { return defect.clone(); }

                public void run() {
            %s
                }
            }
            """;

    @TempDir
    Path folder;

    /** Those about Spark and the conformance kit need other modules, whose own tests run them. */
    static Stream<Named<String>> blocks() throws IOException {
        List<Named<String>> blocks = new ArrayList<>();
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .toList()) {
                BLOCK.matcher(Files.readString(page))
                        .results()
                        .map(block -> block.group(1))
                        .filter(code -> !code.contains("SparkRows") && !code.contains("PluginConformance"))
                        .forEach(code -> blocks.add(Named.of(page.getFileName().toString(), code)));
            }
        }
        return blocks.stream();
    }

    @ParameterizedTest
    @MethodSource("blocks")
    void runs(String code) throws IOException, ReflectiveOperationException {
        Files.writeString(folder.resolve("houses.csv"), "id,town,price\n1,a,3\n2,b,4\n");
        String placed =
                code.replace("Path.of(\"", "Path.of(\"" + folder.toString().replace('\\', '/') + "/");
        Path source = Files.writeString(folder.resolve("Block.java"), PROGRAM.formatted(placed));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, "-proc:none", source.toString());
        assertEquals(0, status, messages.toString(StandardCharsets.UTF_8));
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("Block")
                    .asSubclass(Runnable.class)
                    .getConstructor()
                    .newInstance()
                    .run();
        }
    }
}
