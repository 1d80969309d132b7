package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each example with few seeds, and looks for the effect that it is about. */
@Tag("slow")
class ExampleExperimentsTest {
    private static final Path EXAMPLES = Path.of("../examples/experiments").toAbsolutePath();

    @TempDir
    Path folder;

    private ExperimentRun run(String name, int seeds) throws IOException {
        String text = Files.readString(EXAMPLES.resolve(name + ".yaml")).replaceAll("(?m)^(seeds|warm-up): .*\n", "");
        Path file = Files.writeString(
                folder.resolve("small.yaml"), text + "seeds: " + seeds + "\nwarm-up: 0\nfolder: '" + EXAMPLES + "'\n");
        return ExperimentRun.of(file, folder.resolve("out"));
    }

    @Test
    void sketchAndPrecondition() throws IOException {
        ExperimentRun run = run("sketch-and-precondition", 1);
        assertTrue(run.mean("true_error", "spir") < 1e-10 * run.mean("true_error", "sketch-and-solve"));
    }

    @Test
    void inversionBias() throws IOException {
        ExperimentRun run = run("inversion-bias", 1);
        double less = run.mean("true_error", "less", "512");
        assertTrue(5 * less < run.mean("true_error", "gaussian, uncorrected", "512"));
        assertTrue(5 * less < run.mean("true_error", "count-sketch", "512"));
    }

    @Test
    void epsi() throws IOException {
        ExperimentRun run = run("epsi-sketch-size", 1);
        assertTrue(5 * run.mean("passes", "160") < run.mean("passes", "20"));
    }

    @Test
    void hutchinson() throws IOException {
        ExperimentRun run = run("hutchinson", 2);
        assertTrue(10 * run.mean("error", "hutch++", "384") < run.mean("error", "hutchinson", "384"));
    }

    @Test
    void controlVariates() throws IOException {
        ExperimentRun run = run("control-variates", 3);
        assertTrue(100 * run.mean("true_error", "smooth", "control-variate")
                < run.mean("true_error", "smooth", "monte-carlo"));
        assertTrue(run.mean("true_error", "spike", "control-variate") > 0.01);
    }

    @Test
    void scasml() throws IOException {
        ExperimentRun run = run("scasml", 1);
        String error = "values.relative_error";
        assertTrue(run.mean(error, "scasml", "5000") < run.mean(error, "scasml", "200") / 2);
        assertTrue(run.mean(error, "scasml") < Math.min(run.mean(error, "simulation"), run.mean(error, "surrogate")));
    }

    @Test
    void onlineDmd() throws IOException {
        ExperimentRun run = run("online-dmd", 1);
        String error = "values.forecast_error";
        assertTrue(5 * run.mean(error, "online, forgetting=0.9", "0.1") < run.mean(error, "exact", "0.1"));
    }

    @Test
    void operatorNorm() throws IOException {
        ExperimentRun run = run("operator-norm", 1);
        assertEquals(1.05, run.mean("values.operator_error", "operator", "7"), 0.0105);
        assertEquals(Math.sqrt(2), run.mean("values.operator_error", "frobenius", "7"), 1e-3);
    }

    @Test
    void blockDetectors() throws IOException {
        ExperimentRun run = run("block-detectors", 1);
        assertTrue(2 * run.mean("passes", "in order", "cnn") < run.mean("passes", "in order", "uniform"));
        assertTrue(2 * run.mean("passes", "shuffled", "clustering") < run.mean("passes", "shuffled", "cnn"));
    }

    @Test
    void theSchemaAcceptsEveryExampleAndNoMisspeltOption() throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Invocation.of(ExperimentRun.CATALOG, false, "schema").out());
        try (Stream<Path> files = Files.list(EXAMPLES)) {
            for (Path file : files.toList()) {
                assertEquals(List.of(), schema.validate(Files.readString(file), InputFormat.YAML), file.toString());
            }
        }
        assertFalse(schema.validate("{problem: {kind: lstsq}, method: {name: spir, skech: less}}", InputFormat.YAML)
                .isEmpty());
    }
}
