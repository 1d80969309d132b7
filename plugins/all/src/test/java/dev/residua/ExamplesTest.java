package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Runs each single-file example as a user would, from its source. */
class ExamplesTest {
    @Test
    void fitLinePrintsItsSlopeAndIntercept() throws IOException, InterruptedException {
        String output = run("FitLine");
        assertTrue(output.contains("[2.0, 1.0]"), output);
    }

    /** What an example prints. It must end normally. */
    static String run(String example) throws IOException, InterruptedException {
        return launch("../../examples/" + example + ".java");
    }

    /** The same for a source file or a class. */
    static String launch(String program) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path")
                                + File.pathSeparator
                                + System.getProperty("jdk.module.path", ""),
                        program)
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
        return output;
    }
}
