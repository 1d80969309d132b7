package dev.residua.conformance;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.unlessRefused;

import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import dev.residua.api.MatrixStore;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Settings;
import dev.residua.api.Table;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a problem kind must declare to become a subcommand. Its methods answer to the contract of their slot. */
record KindChecks(ProblemKind<?, ?> kind, Catalog catalog) {
    private static final Set<String> COMMANDS = Set.of("run", "plugins", "check", "info", "help");
    private static final Set<String> COMMON_OPTIONS = Set.of(
            "method", "set", "tol", "seed", "threads", "out", "format", "plugins", "json", "repeat", "read", "help");

    List<Check> checks() {
        return List.of(
                new Check("declares a subcommand", this::declaresSubcommand),
                new Check("declares its inputs", this::declaresInputs),
                new Check("declares its options", this::declaresOptions),
                new Check("declares its outputs", this::declaresOutputs),
                new Check("has a default method", this::hasDefaultMethod),
                new Check(
                        "refuses unreadable input clearly",
                        () -> unlessRefused(() -> kind.load(new Unreadable(kind)))));
    }

    private void declaresSubcommand() {
        require(!COMMANDS.contains(kind.name()), "'%s' is a command of the runner", kind.name());
        require(!kind.summary().isBlank(), "the summary is blank");
    }

    private void declaresInputs() {
        Set<String> names = new HashSet<>();
        boolean optionalSeen = false;
        for (ProblemKind.Input input : kind.inputs()) {
            require(
                    !input.name().isBlank() && !input.help().isBlank(),
                    "the input '%s' lacks a name or help",
                    input.name());
            require(names.add(input.name().toLowerCase(Locale.ROOT)), "the input %s is declared twice", input.name());
            require(!(optionalSeen && input.required()), "the required input %s follows an optional one", input.name());
            optionalSeen |= !input.required();
        }
    }

    private void declaresOptions() {
        OptionChecks.requireDocumented(kind.options());
        Set<String> names = new HashSet<>();
        for (Option<?> option : kind.options()) {
            require(names.add(option.name()), "the option %s is declared twice", option.name());
            require(!COMMON_OPTIONS.contains(option.name()), "--%s is an option of every command", option.name());
            require(
                    option.nested().isEmpty(),
                    "the option %s names a plugin, which only a method's may",
                    option.name());
        }
    }

    private void declaresOutputs() {
        kind.outputs().forEach((name, description) -> {
            require(name.matches("\\w[\\w-]*"), "the output '%s' is not a plain file name", name);
            require(!description.isBlank(), "the output %s has no description", name);
        });
    }

    private void hasDefaultMethod() {
        String name = Settings.defaults().method();
        require(
                catalog.factories(kind.methods()).stream()
                        .anyMatch(factory -> factory.name().equals(name)),
                "the slot '%s' has no method named '%s'",
                kind.methods().name(),
                name);
    }

    /** A request with the required arguments alone, each a file that cannot be read. */
    private record Unreadable(ProblemKind<?, ?> kind) implements ProblemKind.Request, MatrixStore {
        @Override
        public Optional<String> argument(ProblemKind.Input input) {
            return input.required() ? Optional.of("no-such-file.csv") : Optional.empty();
        }

        @Override
        public Options options() {
            return Options.parse(kind.options(), Map.of(), "--");
        }

        @Override
        public Path file(String name) {
            return Path.of("no-such-folder", name);
        }

        @Override
        public MatrixStore store() {
            return this;
        }

        @Override
        public Optional<Operator> operator(String argument) {
            return Optional.empty();
        }

        @Override
        public Table read(Path file) {
            throw new InputException(file + " does not exist");
        }

        @Override
        public List<String> outputFormats() {
            return List.of();
        }

        @Override
        public void write(Path folder, Map<String, Table> tables, String format) {
            throw new AssertionError("it wrote to " + folder + " while loading");
        }
    }
}
