package dev.residua.conformance;

import dev.residua.api.InputException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * The tool behind {@code residua check}. Its arguments are a jar, any further class-path entries, and optionally
 * {@code --json}. It returns 0 if every check passes, 1 if one fails and 2 if the jar cannot be loaded.
 *
 * <p>While it runs, {@link System#out} leads to standard error, so that a plugin's prints cannot spoil the report.
 */
public final class CheckCommand implements ToolProvider {
    private static final String JSON = "--json";
    private static final int PASSED = 0;
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;

    @Override
    public String name() {
        return "residua-check";
    }

    @Override
    public int run(PrintWriter out, PrintWriter err, String... arguments) {
        List<String> entries =
                Stream.of(arguments).filter(argument -> !argument.equals(JSON)).toList();
        if (entries.isEmpty() || entries.stream().anyMatch(entry -> entry.startsWith("--"))) {
            err.println("usage: residua check JAR [LIBRARY...] [--json]");
            err.flush();
            return BAD_INPUT;
        }
        String name = entries.get(0);
        // A plugin that calls System.exit(0), as LAPACK's error handler does, must not look like one that passed.
        Thread earlyExit = new Thread(() -> {
            err.println(name + ": the JVM was ended before the checks were complete");
            err.flush();
            Runtime.getRuntime().halt(FAILED);
        });
        PrintStream standardOutput = System.out;
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        Runtime.getRuntime().addShutdownHook(earlyExit);
        System.setOut(System.err);
        try (PluginJar jar = new PluginJar(entries.stream().map(Path::of).toList())) {
            Thread.currentThread().setContextClassLoader(jar);
            return check(load(jar), new Findings(name), List.of(arguments).contains(JSON), out);
        } catch (InputException | IOException | InvalidPathException unusable) {
            err.println("cannot check " + name + ": " + unusable.getMessage());
            return BAD_INPUT;
        } finally {
            Thread.currentThread().setContextClassLoader(context);
            System.setOut(standardOutput);
            Runtime.getRuntime().removeShutdownHook(earlyExit);
            out.flush();
            err.flush();
        }
    }

    /** Loading runs the plugin's code, so it is guarded as a check is. */
    private static List<Suite> load(PluginJar jar) {
        List<Suite> suites = new ArrayList<>();
        Verdict verdict = new Check("loads", () -> suites.addAll(jar.suites())).run(Check.TIME_LIMIT);
        if (verdict.status() != Verdict.Status.PASSED) {
            throw verdict.cause()
                    .filter(InputException.class::isInstance)
                    .map(InputException.class::cast)
                    .orElseGet(() -> new InputException("loading it " + verdict.message()));
        }
        return suites;
    }

    private static int check(List<Suite> suites, Findings findings, boolean json, PrintWriter out) {
        Consumer<String> progress = line -> {
            if (!json) {
                out.println(line);
                out.flush();
            }
        };
        for (Suite suite : suites) {
            progress.accept(suite.subject());
            for (Check check : suite.checks()) {
                Verdict verdict = check.run(Check.TIME_LIMIT);
                progress.accept(findings.add(suite, check, verdict));
                if (verdict.hung()) {
                    // The other checks would most likely hang too, each leaving a busy thread behind.
                    break;
                }
            }
        }
        out.println(json ? findings.json() : findings.summary());
        return findings.passed() ? PASSED : FAILED;
    }
}
