package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import dev.residua.api.Generator;
import dev.residua.api.Key;
import dev.residua.api.MatrixStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that stay on disk give the answers of files in memory. */
class StreamedFilesTest {
    private static final Catalog CATALOG = Catalog.discover(StreamedFilesTest.class.getClassLoader());
    private static final MatrixStore STORE = CATALOG.create(MatrixStore.SLOT, MatrixStore.FILES);

    @TempDir
    Path folder;

    private void generate(int rows, int cols, double condition, String format) {
        Map<String, String> options =
                Map.of("rows", "" + rows, "cols", "" + cols, "condition", "" + condition, "residual", "1e-6");
        STORE.write(
                folder,
                CATALOG.resolve(Generator.SLOT, "least-squares", options)
                        .create()
                        .generate(Key.of(1)),
                format);
    }

    private double[] output(String name, String inMemory, Object... words) {
        Object[] all = Stream.concat(
                        Stream.of(words), Stream.of("--in-memory", inMemory, "--out", folder.resolve("out")))
                .toArray();
        Invocation.of(CATALOG, false, all).assertPrints(name + ".npy");
        return STORE.read(folder.resolve("out/" + name + ".npy"))
                .values()
                .toDense()
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"npy", "csv", "mtx"})
    void eachCommandAgrees(String format) {
        generate(3000, 9, 100, format);
        Path a = folder.resolve("a." + format);
        Map<String, Object[]> commands = Map.of(
                "x", new Object[] {"lstsq", a, folder.resolve("b." + format), "--intercept", "--ridge", 1e-6},
                "u", new Object[] {"svd", a, "--rank", 3, "--center"},
                "scores", new Object[] {"leverage", a});
        commands.forEach(
                (name, words) -> assertArrayEquals(output(name, "yes", words), output(name, "no", words), 1e-9, name));
    }

    @Test
    @Tag("slow")
    void aFileOfSeveralHeapsIsSolvedToRoundingLevel() throws IOException, InterruptedException {
        generate(400_000, 100, 1e9, "npy");
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        Process process = Invocation.process(
                        List.of("-Xmx100m", "-Djava.io.tmpdir=" + scratch),
                        "lstsq",
                        folder.resolve("a.npy"),
                        folder.resolve("b.npy"),
                        "--json")
                .start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Map<String, String> json = new Invocation(process.waitFor(), out, "").json();
        assertTrue(Double.parseDouble(json.get("/error")) < 1e-15);
        assertEquals(1e-6, Double.parseDouble(json.get("/values/residual_norm")), 1e-12);
        assertEquals(0, scratch.toFile().list().length);
    }
}
