package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.residua.api.Estimate;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.StoredMatrix;
import dev.residua.formats.MatrixFiles;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Published triangle counts, and log-determinants of structural matrices. Needs {@code -Dresidua.data=DIR}. */
class TraceDataTest {
    private static StoredMatrix read(String name, String kind) {
        String folder = System.getProperty("residua.data", "");
        assumeFalse(folder.isEmpty(), "-Dresidua.data is not set");
        return MatrixFiles.read(Path.of(folder, name), Map.of("read", kind)).values();
    }

    private static void print(String name, Result<Estimate> result, double truth) {
        System.out.printf(
                Locale.ROOT,
                "%s: error %.1e, half-width %.1e, %s %s%n",
                name,
                Math.abs(result.bestEffort().value() / truth - 1),
                result.error(),
                result.stop().label(),
                result.details());
    }

    @ParameterizedTest
    @CsvSource({"ca-GrQc, 48260", "email-Enron, 727044", "wiki-Vote, 608389", "facebook_combined, 1612010"})
    void countsTriangles(String name, long triangles) {
        Trace problem = Trace.of(read("graphs/" + name + ".txt.gz", "edges"), MatrixFunction.power(3))
                .withProducts(600);
        assertEquals(
                6.0 * triangles,
                Planted.solve(problem, "auto", Settings.defaults()).answer().value(),
                0);
        for (String method : List.of("sampling", "hutch++")) {
            Result<Estimate> result = Planted.solve(problem, method, Settings.defaults());
            print(name, result, 6.0 * triangles);
            assertTrue(Math.abs(result.answer().value() / (6.0 * triangles) - 1) < 0.01
                    || Planted.covers(result.answer(), 6.0 * triangles));
        }
    }

    /** The true values are from the pivots of SuperLU's symmetric factorisation, which are the squares of Cholesky's. */
    @ParameterizedTest
    @CsvSource({
        "1138_bus.mtx, 4240.821184502355",
        "nos3.mtx, 4791.7037433423675",
        "nos5.mtx, 5370.411833903007",
        "ani4.mtx.gz, -1433.7658242946022",
        "bcsstk13.mtx.gz, 38330.044616502266",
        "bcsstk14.mtx.gz, 30355.020618312592",
        "bcsstk16.mtx.gz, 96826.29284513638",
        "bcsstk27.mtx.gz, 13319.16695553638",
        "s1rmq4m1.mtx.gz, 44383.34107953437",
        "FEM_3D_thermal1.mtx.gz, -27478.153255904268"
    })
    void logDeterminantsAgreeWithCholesky(String name, double truth) {
        Trace problem = Trace.of(read("sparse/" + name, "auto"), MatrixFunction.LOG);
        Result<Estimate> auto = Planted.solve(problem, "auto", Settings.defaults());
        Result<Estimate> sampled = Planted.solve(problem.withProducts(2000), "sampling", Settings.defaults());
        for (Result<Estimate> result : List.of(auto, sampled)) {
            print(name, result, truth);
            // Twice the half-width, because one of 20 intervals at 95% may well miss.
            assertEquals(
                    truth,
                    result.answer().value(),
                    result.answer().high() - result.answer().low());
        }
    }
}
