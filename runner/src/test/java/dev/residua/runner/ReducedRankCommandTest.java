package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Catalog;
import dev.residua.api.MatrixStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReducedRankCommandTest {
    private static final Catalog CATALOG = Catalog.discover(ReducedRankCommandTest.class.getClassLoader());

    @TempDir
    Path folder;

    private Invocation run(Object... options) throws IOException {
        Path a = Files.writeString(folder.resolve("a.csv"), "p,q\n0,0\n1,0\n0,1\n");
        Path b = Files.writeString(folder.resolve("b.csv"), "y,z\n1,0\n1,0\n0,1.05\n");
        return Invocation.of(
                CATALOG,
                false,
                Stream.concat(Stream.of("rrr", a, b), Stream.of(options)).toArray());
    }

    @Test
    void theTwoNormsDisagreeOnTheTinyTrap() throws IOException {
        Map<String, String> operator =
                run("--rank", 1, "--json", "--out", folder.resolve("out")).json();
        assertEquals(1.05, Double.parseDouble(operator.get("/values/operator_error")), 1e-9);
        assertEquals(1.05, Double.parseDouble(operator.get("/values/lower_bound")), 1e-9);
        MatrixStore store = CATALOG.create(MatrixStore.SLOT, MatrixStore.FILES);
        assertEquals(
                1,
                store.read(folder.resolve("out/left.npy")).values().get(0, 0)
                        * store.read(folder.resolve("out/right.npy")).values().get(0, 0),
                1e-9);

        Map<String, String> frobenius =
                run("--rank", 1, "--norm", "frobenius", "--json").json();
        assertEquals(Math.sqrt(2), Double.parseDouble(frobenius.get("/values/operator_error")), 1e-9);
    }

    @Test
    void namesWhatIsWrong() throws IOException {
        run().assertRefused("rank");
        run("--rank", 1, "--ridge", 2).assertRefused("--norm frobenius");
    }
}
