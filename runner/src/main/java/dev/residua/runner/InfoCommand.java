package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code info}: what a report of a fault or of a timing needs to say about the installation. */
record InfoCommand(Catalog catalog) implements Command {
    static String version() {
        return Objects.requireNonNullElse(InfoCommand.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    @Override
    public Syntax syntax() {
        return Syntax.of("info", "Shows the version, the JVM, its heap and threads, and the plugins' jars.", List.of());
    }

    @Override
    public int run(Arguments arguments, Terminal terminal) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("version", version());
        facts.put("java", Runtime.version().toString());
        facts.put("jvm", System.getProperty("java.vm.name"));
        facts.put("java_home", System.getProperty("java.home"));
        facts.put("system", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        facts.put("threads", Parallel.threads());
        facts.put(
                "vector_module",
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent());
        long heap = Runtime.getRuntime().maxMemory();
        Map<String, String> plugins = new LinkedHashMap<>();
        catalog.plugins().forEach(plugin -> plugins.put(plugin.getClass().getName(), Origins.of(plugin.getClass())));
        if (arguments.get(CommonOptions.JSON)) {
            facts.put("heap_bytes", heap);
            facts.put("plugins", plugins);
            terminal.out().println(Json.of(facts));
        } else {
            facts.put("heap", Memory.describe((double) heap));
            // Not a wrapped page: paths must stay whole to be copied.
            facts.forEach((name, value) -> terminal.out().printf("%-14s %s%n", name.replace('_', ' '), value));
            plugins.forEach((name, jar) -> terminal.out().printf("%-14s %s in %s%n", "plugin", name, jar));
        }
        return Exit.DONE;
    }
}
