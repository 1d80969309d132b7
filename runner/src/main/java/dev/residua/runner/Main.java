package dev.residua.runner;

import dev.residua.api.Catalog;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** The entry point that {@code ./residua} starts. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        // Guice's generated classes need sun.misc.Unsafe, about which recent JDKs warn.
        System.setProperty("guice_bytecode_gen_option", "DISABLED");
        // Whatever a plugin prints must not end up in the JSON.
        System.setOut(System.err);
        Terminal terminal = new Terminal(
                writer(FileDescriptor.out), writer(FileDescriptor.err), Boolean.getBoolean("residua.terminal"));
        Application application = new Application(() -> Catalog.discover(Main.class.getClassLoader()), terminal);
        System.exit(application.run(List.of(arguments)));
    }

    private static PrintWriter writer(FileDescriptor descriptor) {
        return new PrintWriter(new FileOutputStream(descriptor), false, StandardCharsets.UTF_8);
    }
}
