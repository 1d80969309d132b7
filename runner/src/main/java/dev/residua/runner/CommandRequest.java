package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.MatrixStore;
import dev.residua.api.Operator;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.ProblemKind.Input;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A command line as a problem kind sees it. It remembers the files that the kind asks for. */
final class CommandRequest implements ProblemKind.Request {
    private static final String OPERATOR = "operator:";

    private final Map<Input, String> positional = new HashMap<>();
    private final Options options;
    private final MatrixStore store;
    private final Catalog catalog;
    private final List<Path> files = new CopyOnWriteArrayList<>();

    CommandRequest(ProblemKind<?, ?> kind, Arguments arguments, MatrixStore store, Catalog catalog) {
        for (int i = 0; i < arguments.positional().size(); i++) {
            positional.put(kind.inputs().get(i), arguments.positional().get(i));
        }
        this.options = arguments.values(kind.options());
        this.store = store;
        this.catalog = catalog;
    }

    @Override
    public Optional<String> argument(Input input) {
        return Optional.ofNullable(positional.get(input));
    }

    @Override
    public Options options() {
        return options;
    }

    @Override
    public Path file(String name) {
        Path file = Arguments.path(name);
        files.add(file);
        return file;
    }

    List<Path> files() {
        return List.copyOf(files);
    }

    @Override
    public MatrixStore store() {
        return store;
    }

    @Override
    public Optional<Operator> operator(String argument) {
        if (!argument.startsWith(OPERATOR)) {
            return Optional.empty();
        }
        String[] nameAndOptions = argument.substring(OPERATOR.length()).split(",", 2);
        // Only a comma before another OPTION= separates, so that a value may be a list.
        List<String> texts =
                nameAndOptions.length == 1 ? List.of() : List.of(nameAndOptions[1].split(",(?=[^,]*=)", -1));
        Map<String, String> given = CommonOptions.assignments(texts, "an operator's options are OPTION=VALUE");
        return Optional.of(
                catalog.resolve(Operator.SLOT, nameAndOptions[0].strip(), given).create());
    }
}
