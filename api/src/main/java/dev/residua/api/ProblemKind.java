package dev.residua.api;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A kind of problem as the command line sees it: what it reads, which methods solve it and what it writes. A new kind
 * becomes a subcommand with no change to the runner.
 *
 * @param <P> the problem
 * @param <A> its answer
 */
public interface ProblemKind<P, A> {
    /** The subcommand. */
    String name();

    /** One sentence for help. */
    String summary();

    Slot<Method<P, A>> methods();

    /** The positional arguments, required ones first. */
    List<Input> inputs();

    /** The options of the problem, not of a method. Each becomes {@code --name}. */
    List<Option<?>> options();

    /** Options of the method that some of the kind's own stand for. A method that does not declare one is not told. */
    default Map<String, String> methodOptions(Options options) {
        return Map.of();
    }

    /** A method with its own options, and with the {@link #methodOptions} that those do not set. */
    default Recipe<Method<P, A>> resolve(Catalog catalog, String method, Map<String, String> own, Options options) {
        Map<String, String> given = new LinkedHashMap<>(own);
        Map<String, String> implied = methodOptions(options);
        catalog.factories(methods()).stream()
                .filter(factory -> factory.name().equals(method))
                .flatMap(factory -> factory.options().stream())
                .map(Option::name)
                .filter(implied::containsKey)
                .forEach(name -> given.putIfAbsent(name, implied.get(name)));
        return catalog.resolve(methods(), method, given);
    }

    /** What {@link Report#outputs()} may hold: a description by name. */
    Map<String, String> outputs();

    /**
     * Reads and checks all input, so that a bad file is refused before the solve.
     *
     * @throws InputException naming the file or option at fault
     */
    Loaded<P, A> load(Request request);

    /** A positional argument, such as "A". */
    record Input(String name, boolean required, String help) {}

    /** A problem, and the way to present its answer in the terms of the files that it came from. */
    record Loaded<P, A>(P problem, Function<Result<A>, Report> reporter) {}

    /** What the user asked for. */
    interface Request {
        /** The text of a positional argument, usually a file; always present for a required one. */
        Optional<String> argument(Input input);

        /** The values of {@link ProblemKind#options()}. */
        Options options();

        /** The file that an argument or option names, taken from the right folder and protected from the outputs. */
        Path file(String name);

        /** Reads files with the user's reading options. */
        MatrixStore store();

        /** The {@link Operator#SLOT} plugin that an argument of the form {@code operator:NAME,OPTION=VALUE} names. */
        Optional<Operator> operator(String argument);
    }
}
