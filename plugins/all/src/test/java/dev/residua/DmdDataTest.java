package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.formats.MatrixFiles;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.Mode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulated heat, wind, a shock and a flame front. Needs {@code -Dresidua.data=DIR}. */
class DmdDataTest {
    private static Matrix read(String name) {
        String folder = System.getProperty("residua.data", "");
        assumeFalse(folder.isEmpty(), "-Dresidua.data is not set");
        return MatrixFiles.read(Path.of(folder, "dmd", name)).values().toDense();
    }

    @ParameterizedTest
    @ValueSource(strings = {"heat_90.npy", "velocity_Ux.npy", "burgers_shock.mat#usol", "KS.mat#uu"})
    void agreesWithADirectSvdAndForecastsBetterThanStandingStill(String name) {
        Matrix x = read(name);
        // The tenth singular value is above 1e-7 of the first, which leaves these digits.
        List<Mode> modes =
                Waves.solve(DmdProblem.of(x).withRank(10), "exact").answer().modes();
        assertEquals(0, Waves.distanceFromTextbook(x, modes), 1e-8);

        int held = x.cols() / 10;
        int fitted = x.cols() - held;
        Matrix still = Matrix.zeros(x.rows(), held);
        for (int t = 0; t < held; t++) {
            x.columnRange(fitted - 1, fitted).copyTo(still.columnRange(t, t + 1));
        }
        double standing = Waves.relativeError(x.columnRange(fitted, x.cols()), still);
        DmdProblem problem = DmdProblem.of(x).withHoldOut(held);
        for (DmdProblem ranked : List.of(problem, problem.withRank(10))) {
            for (String method : List.of("exact", "randomized", "online")) {
                Decomposition found = Waves.solve(ranked, method).answer();
                double error = found.holdOut().orElseThrow().error();
                System.out.printf(
                        Locale.ROOT,
                        "%s, %s, rank %d: %.1e against %.1e%n",
                        name,
                        method,
                        found.modes().size(),
                        error,
                        standing);
                assertTrue(error < standing, method);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"input_sample.npy", "NLS.mat#uu"})
    void refusesComplexSnapshotsByName(String name) {
        read("heat_90.npy");
        assertTrue(assertThrows(InputException.class, () -> read(name))
                .getMessage()
                .contains("complex"));
    }
}
