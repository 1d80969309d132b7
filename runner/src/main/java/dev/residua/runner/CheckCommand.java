package dev.residua.runner;

import dev.residua.api.ProblemKind.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** {@code check JAR}: hands a jar to the conformance kit, which the runner knows only as a tool. */
record CheckCommand(PluginJars others) implements Command {
    private static final String TOOL = "residua-check";

    @Override
    public Syntax syntax() {
        return Syntax.of(
                "check",
                "Tests the plugins in a jar against the contracts of their slots.",
                List.of(new Input("JAR", true, "The jar to test. Give the jars that it needs with --plugins.")));
    }

    @Override
    public int run(Arguments arguments, Terminal terminal) {
        Path jar = Arguments.path(arguments.positional().get(0));
        List<String> words = new ArrayList<>(List.of(jar.toString()));
        others.jars().stream()
                .filter(other -> !OutputFolder.isSameFile(other, jar))
                .forEach(other -> words.add(other.toString()));
        if (arguments.get(CommonOptions.JSON)) {
            words.add("--json");
        }
        return ToolProvider.findFirst(TOOL)
                .orElseThrow(() -> new IllegalStateException("the conformance kit is not on the class path"))
                .run(terminal.out(), terminal.err(), words.toArray(String[]::new));
    }
}
