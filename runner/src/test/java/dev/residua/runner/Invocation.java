package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** What one command line did. */
record Invocation(int status, String out, String err) {
    static Invocation of(Catalog catalog, boolean interactive, Object... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), interactive);
        int status = new Application(() -> catalog, terminal)
                .run(Stream.of(words).map(Object::toString).toList());
        return new Invocation(status, out.toString(), err.toString());
    }

    /** The same command line in a JVM of its own, whose messages are dropped. */
    static ProcessBuilder process(List<String> flags, Object... words) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector"));
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        Stream.of(words).forEach(word -> command.add(word.toString()));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    /** Asserts status 2 with nothing but one line on standard error, which has all these parts. */
    void assertRefused(Object... parts) {
        assertEquals(2, status, err);
        assertEquals("", out);
        assertEquals(1, err.lines().count(), err);
        for (Object part : parts) {
            assertTrue(err.contains(part.toString()), err + " lacks " + part);
        }
    }

    /** Asserts success with all these parts on standard output, however its lines are wrapped. */
    void assertPrints(String... parts) {
        assertEquals(0, status, err);
        for (String part : parts) {
            assertTrue(out.replaceAll("\\s+", " ").contains(part), out + " lacks " + part);
        }
    }

    /** The scalars of standard output, which must be one strict JSON object, by their JSON pointers. */
    Map<String, String> json() {
        Map<String, String> scalars = new LinkedHashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), out)) {
            assertEquals(JsonToken.START_OBJECT, parser.nextToken(), err);
            while (!parser.streamReadContext().inRoot()) {
                if (parser.nextToken().isScalarValue()) {
                    scalars.put(parser.streamReadContext().pathAsPointer().toString(), parser.getString());
                }
            }
            assertNull(parser.nextToken());
        }
        return scalars;
    }
}
