package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Catalog;
import dev.residua.api.MatrixStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code pde} as a user types it. */
class PdeCommandTest {
    private static final Catalog CATALOG = Catalog.discover(PdeCommandTest.class.getClassLoader());
    private static final String POISSON = """
            equation: poisson
            dimension: 3
            source: "-6"
            boundary: sumsq_x
            domain: {box: [0, 1]}
            """;

    @TempDir
    Path folder;

    private Invocation run(String problem, String points, Object... options) throws IOException {
        List<Object> words = new ArrayList<>(List.of(
                "pde",
                Files.writeString(folder.resolve("problem.yaml"), problem),
                Files.writeString(folder.resolve("points.csv"), points)));
        words.addAll(List.of(options));
        return Invocation.of(CATALOG, false, words.toArray());
    }

    private double[] output(String name) {
        return CATALOG.create(MatrixStore.SLOT, MatrixStore.FILES)
                .read(folder.resolve("out/" + name + ".npy"))
                .values()
                .toDense()
                .toArray();
    }

    @Test
    void trainsSavesAndReusesASurrogate() throws IOException {
        Path saved = folder.resolve("fit.safetensors");
        String points = "0.5,0.5,0.5\n0.1,0.2,1\n";
        Invocation trained = run(
                POISSON,
                points,
                "--surrogate",
                "random-features",
                "--save",
                saved,
                "--json",
                "--out",
                folder.resolve("out"));
        assertEquals("converged", trained.json().get("/status"));
        double[] values = output("u");
        assertArrayEquals(new double[] {0.75, 1.05}, values, 4e-3);
        assertEquals(2, output("standard_error").length);

        assertEquals(
                0,
                run(POISSON, points, "--surrogate", saved, "--out", folder.resolve("out"))
                        .status());
        assertArrayEquals(values, output("u"));
        run(POISSON, points, "--surrogate", saved, "--save", saved).assertRefused("replace an input");
    }

    @Test
    void takesHeadedColumnsInAnyOrder() throws IOException {
        String heat = "equation: parabolic\ndimension: 2\nhorizon: 1\nsigma: 1\nterminal: x1 + 10 * x2\n";
        assertEquals(
                0,
                run(heat, "x2,x1,t\n3,2,1\n", "--method", "simulation", "--out", folder.resolve("out"))
                        .status());
        assertArrayEquals(new double[] {32}, output("u"));
    }

    @Test
    void namesWhatIsWrong() throws IOException {
        String point = "0.5,0.5,0.5\n";
        run(POISSON.replace("boundary", "boundry"), point).assertRefused("problem.yaml", "line 4", "'boundary'");
        run(POISSON.replace("sumsq_x", "x4"), point).assertRefused("line 4", "x4");
        run(POISSON.replace("[0, 1]", "[1, 0]"), point).assertRefused("line 5");
        run(POISSON, "0.5,0.5\n0.1,0.1\n").assertRefused("points.csv", "3 columns");
        run(POISSON, point, "--surrogate", "pin").assertRefused("'pinn'");
    }
}
