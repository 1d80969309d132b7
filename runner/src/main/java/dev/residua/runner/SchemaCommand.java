package dev.residua.runner;

import dev.residua.api.Catalog;
import java.util.List;

/** {@code schema}: what an editor needs to complete and check experiment files. */
record SchemaCommand(Catalog catalog) implements Command {
    @Override
    public Syntax syntax() {
        return Syntax.of("schema", "Prints the JSON Schema of experiment files, for editors.", List.of());
    }

    @Override
    public int run(Arguments arguments, Terminal terminal) {
        terminal.out().println(Json.of(new Schema(catalog).document()));
        return Exit.DONE;
    }
}
