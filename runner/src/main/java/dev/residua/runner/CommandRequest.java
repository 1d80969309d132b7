package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.MatrixStore;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.ProblemKind.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A command line, or an experiment's problem, as a problem kind sees it. It remembers the files that the kind asks for. */
final class CommandRequest implements ProblemKind.Request {
    private static final String OPERATOR = "operator:";

    private final Map<Input, String> positional;
    private final Function<String, Path> locator;
    private final Options options;
    private final MatrixStore store;
    private final Catalog catalog;
    private final List<Path> files = new CopyOnWriteArrayList<>();

    /** Makes a request whose names {@code locator} turns into files. */
    CommandRequest(
            Map<Input, String> positional,
            Options options,
            Function<String, Path> locator,
            MatrixStore store,
            Catalog catalog) {
        this.positional = positional;
        this.options = options;
        this.locator = locator;
        this.store = store;
        this.catalog = catalog;
    }

    /** The store's options. A kind keeps the names that it declares, so a new reading option cannot break it. */
    static List<Option<?>> readingOptions(ProblemKind<?, ?> kind, Catalog catalog) {
        return catalog.factories(MatrixStore.SLOT).stream()
                .filter(factory -> factory.name().equals(MatrixStore.FILES))
                .flatMap(factory -> factory.options().stream())
                .filter(option ->
                        kind.options().stream().noneMatch(own -> own.name().equals(option.name())))
                .toList();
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
        Path file = locator.apply(name);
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
