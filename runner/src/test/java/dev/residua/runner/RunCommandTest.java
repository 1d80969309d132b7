package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
    private static final String FILES = """
            problem: {kind: lstsq, a: a.csv, b: b.csv}
            method: {name: sketch-and-solve}
            sweep:
              method.sketch: [gaussian, sparse-sign, less]
            seeds: 2
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.write(
                folder.resolve("a.csv"),
                IntStream.range(0, 300).mapToObj(i -> "1.0," + i % 17).toList());
        Files.write(
                folder.resolve("b.csv"),
                IntStream.range(0, 300).mapToObj(i -> "" + i % 5).toList());
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("experiment.yaml"), text);
    }

    private ExperimentRun run(String text, Object... options) throws IOException {
        return ExperimentRun.of(write(text), folder.resolve("out"), options);
    }

    private void assertRefused(String text, Object... parts) throws IOException {
        run(text).invocation().assertRefused(parts);
        assertFalse(Files.exists(folder.resolve("out/results.csv")));
    }

    @Test
    void eachTrialIsARowWithTheNumbersOfTheSingleCommand() throws IOException {
        List<Map<String, String>> rows = run(FILES).rows();
        assertEquals(6, rows.size());
        Map<String, String> single = Invocation.of(
                        ExperimentRun.CATALOG,
                        false,
                        "lstsq",
                        folder.resolve("a.csv"),
                        folder.resolve("b.csv"),
                        "--method",
                        "sketch-and-solve",
                        "--set",
                        "sketch=less",
                        "--seed",
                        1,
                        "--json")
                .json();
        assertEquals(
                Double.parseDouble(single.get("/error")),
                Double.parseDouble(rows.get(5).get("error")));
    }

    @Test
    void theResolvedFileReplaysUntilAnInputChanges() throws IOException {
        List<Map<String, String>> rows = run(FILES).rows();
        Path resolved = folder.resolve("out/resolved.yaml");
        assertEquals(rows, ExperimentRun.of(resolved, folder.resolve("again")).rows());

        Files.writeString(folder.resolve("b.csv"), "1\n".repeat(300));
        ExperimentRun.of(resolved, folder.resolve("third")).invocation().assertRefused("b.csv has changed");
        run(FILES).invocation().assertRefused("--fresh");
        assertNotEquals(rows, run(FILES, "--fresh").rows());
    }

    @Test
    void aFailedTrialIsARowWithItsReason() throws IOException {
        List<Map<String, String>> rows = run("problem: {kind: svd, a: a.csv}\nsweep: {problem.rank: [1, 9, 2]}\n")
                .rows();
        assertEquals(
                List.of("converged", "failed", "converged"),
                rows.stream().map(row -> row.get("status")).toList());
        assertTrue(rows.get(1).get("reason").contains("rank"));
    }

    @Test
    void nestsStagesAndSolvers() throws IOException {
        ExperimentRun stages = run("""
                problem: {kind: lstsq, a: {generator: least-squares, rows: 400, cols: 10, condition: 100}, b: {table: b}}
                truth: {of: x, table: x}
                method: {name: refine, solver: {name: sketch, sketch: {name: sparse-sign, nonzeros: 4}}}
                sweep: {method.corrector: [cg, lsqr]}
                """);
        assertTrue(stages.mean("true_error") < 1e-10);
    }

    @Test
    void anOptionOfTheProblemReachesItsMethod() throws IOException {
        Files.writeString(
                folder.resolve("pde.yaml"), "equation: poisson\ndimension: 2\nboundary: x1\ndomain: {ball: 100}\n");
        run("problem: {kind: pde, problem: pde.yaml, points: a.csv, surrogate: random-features, samples: 32}\nwarm-up: 0\n")
                .rows();
        assertTrue(Files.readString(folder.resolve("out/resolved.yaml")).contains("method.surrogate: random-features"));
    }

    @Test
    void namesTheLineAndTheNearestName() throws IOException {
        assertRefused(FILES.replace("seeds", "seedz"), "experiment.yaml", "line 5", "'seeds'");
        assertRefused(FILES.replace("less]", "les]"), "line 4", "'less'");
        assertRefused(FILES.replace("method.sketch", "method.skech"), "line 4", "'sketch'");
        assertRefused(FILES.replace("b.csv", "c.csv"), "line 1", "c.csv");
        assertRefused(FILES + "tol: -1\n", "line 6", "tol");
        assertRefused(FILES + "version: 2\n", "format version 2");
    }

    @Test
    void refusesObjectsAndWhatIsPastALimit() throws IOException {
        assertRefused(FILES + "title: !!java.io.File x\n", "line 6");
        assertRefused(FILES.replace("seeds: 2", "seeds: 50000"), "limit of 100000 trials");
        assertRefused(FILES + "plot: " + "[".repeat(5000) + "]".repeat(5000), "line 6");
        StringBuilder aliases = new StringBuilder("k0: &k0 [x, x]\n");
        for (int k = 1; k < 28; k++) {
            aliases.append("k%d: &k%d [*k%d, *k%d]\n".formatted(k, k, k - 1, k - 1));
        }
        assertRefused(aliases.toString(), "500000");
    }

    @Test
    void markupAndFormulasStayText() throws IOException {
        ExperimentRun run = run("""
                title: <script>alert(1)</script>
                problem: {kind: lstsq, a: a.csv, b: b.csv}
                sweep:
                  method: [{name: qr, label: "=1+1"}, {name: spir, label: "<b>bold</b>"}]
                """);
        assertEquals("'=1+1", run.rows().get(0).get("method"));
        assertTrue(
                run.report().contains("&lt;b&gt;bold&lt;/b&gt;") && run.report().contains("<svg"));
        assertFalse(run.report().contains("<script") || run.report().contains("<b>"));
    }

    @Test
    void aSingleCommandDrawsItsOwnFigures() throws IOException {
        Path table = Files.writeString(folder.resolve("table.csv"), "<i>a,b\n1,2\n3,5\n4,4\n");
        Path page = folder.resolve("page.html");
        for (String words : List.of("svd --rank 2", "dmd --snapshots rows", "rrr --rank 1 " + table)) {
            Object[] all = Stream.concat(Stream.of(words.split(" ")), Stream.of(table, "--report=" + page))
                    .toArray();
            assertEquals(0, Invocation.of(ExperimentRun.CATALOG, false, all).status());
            assertTrue(Files.readString(page).contains("<svg"), words);
            assertFalse(Files.readString(page).contains("<i>"));
            Files.delete(page);
        }
        Invocation.of(ExperimentRun.CATALOG, false, "svd", "--report", table, "--rank", 1, "--out", folder)
                .assertPrints("report.html");
        assertTrue(Files.exists(folder.resolve("report.html")));
    }

    @Test
    void aKilledRunResumesToTheSameResults() throws IOException, InterruptedException {
        Path file = write(FILES.replace("seeds: 2", "seeds: 400"));
        Path out = folder.resolve("killed");
        Process process =
                Invocation.process(List.of(), "run", file, "--out", out).start();
        Path table = out.resolve("results.csv");
        while (process.isAlive() && !(Files.exists(table) && Files.size(table) > 2000)) {
            Thread.sleep(1);
        }
        process.destroyForcibly().waitFor();

        ExperimentRun resumed = ExperimentRun.of(file, out, "--json");
        int kept = Integer.parseInt(resumed.invocation().json().get("/resumed"));
        assertTrue(kept > 0 && kept < 1200, kept + " trials were kept");
        assertEquals(1200, Files.readAllLines(out.resolve("trials.jsonl")).size());
        assertEquals(ExperimentRun.of(file, folder.resolve("whole")).rows(), resumed.rows());
    }
}
