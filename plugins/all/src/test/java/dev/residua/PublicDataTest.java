package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.residua.api.Matrix;
import dev.residua.api.Settings;
import dev.residua.api.StoredMatrix;
import dev.residua.formats.MatrixFiles;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import dev.residua.problems.SvdProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Certified and published answers. Needs {@code -Dresidua.data=DIR}. */
class PublicDataTest {
    private static Path data(String name) {
        String folder = System.getProperty("residua.data", "");
        assumeTrue(!folder.isEmpty(), "-Dresidua.data is not set");
        return Path.of(folder, name);
    }

    private static double[][] numbers(Stream<String> lines) {
        return lines.filter(line -> !line.isBlank())
                .map(line -> Arrays.stream(line.strip().split("\\s+"))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Filip's data, once rounded to doubles, determine only 7.6 digits. */
    @ParameterizedTest
    @CsvSource({
        "Norris, 13",
        "Pontius, 13",
        "NoInt1, 13",
        "NoInt2, 13",
        "Filip, 7.4",
        "Longley, 13",
        "Wampler1, 13",
        "Wampler2, 13",
        "Wampler3, 13",
        "Wampler4, 13",
        "Wampler5, 13"
    })
    void nistCertifiedCoefficients(String name, double digits) throws IOException {
        List<String> lines = Files.readAllLines(data("nist/" + name + ".dat"));
        double[][] certified = numbers(lines.stream()
                .filter(line -> line.matches("\\s*B\\d+\\s+\\S+\\s+\\S+\\s*"))
                .map(line -> line.strip().substring(1)));
        double[][] observed = numbers(lines.stream().skip(60));
        Matrix a = Matrix.zeros(observed.length, certified.length);
        for (int i = 0; i < a.rows(); i++) {
            for (int j = 0; j < a.cols(); j++) {
                int index = (int) certified[j][0];
                a.set(i, j, observed[i].length > 2 && index > 0 ? observed[i][index] : Math.pow(observed[i][1], index));
            }
        }
        double[] b = Arrays.stream(observed).mapToDouble(row -> row[0]).toArray();
        Fit fit =
                Residua.leastSquares(LeastSquares.of(a, b).withStandardErrors()).answer();
        for (int j = 0; j < a.cols(); j++) {
            double size = Math.abs(certified[j][1]);
            assertEquals(certified[j][1], fit.toArray()[j], size * Math.pow(10, -digits), "B" + j);
            // Standard errors come from the factor unrefined, so they lose the scaled condition number, up to 1e10.
            assertEquals(
                    certified[j][2],
                    fit.standardErrors().orElseThrow().get(j, 0),
                    1e-6 * certified[j][2] + 1e-12 * size);
        }
    }

    @ParameterizedTest
    @CsvSource({"auto", "epsi"})
    void enronSingularValues(String method) {
        StoredMatrix a = MatrixFiles.read(data("graphs/email-Enron.txt.gz"), Map.of("read", "edges"))
                .values();
        double[] values = Residua.svd(SvdProblem.of(a, 10), Settings.defaults().withMethod(method))
                .answer()
                .values();
        assertEquals(118.41771489, values[0], 5e-9);
        assertEquals(43.03811731, values[9], 5e-9);
    }

    @ParameterizedTest
    @CsvSource({"illc1033, 1.89e4, 0.75215787", "well1033, 166, 0.75215787", "well1850, 111, 1.2781393"})
    void surveyingProblems(String name, double condition, double residual) {
        StoredMatrix a = MatrixFiles.read(data("lsq/" + name + ".mtx.gz")).values();
        double[] b = MatrixFiles.read(data("lsq/" + name + "_rhs1.mtx.gz"))
                .values()
                .toDense()
                .toArray();
        Fit fit = Residua.leastSquares(a, b).answer();
        assertEquals(residual, fit.residualNorm(), 5e-8);
        assertEquals(a.cols(), fit.rank().orElseThrow());
        assertEquals(0, Math.log(fit.condition() / condition), Math.log(1.5));
    }
}
