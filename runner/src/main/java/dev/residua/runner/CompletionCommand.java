package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.Option;
import java.io.File;
import java.util.Collection;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code completion}: prints a script that completes commands, options, methods and files. */
record CompletionCommand(Collection<Command> commands, Catalog catalog) implements Command {
    @Override
    public Syntax syntax() {
        return Syntax.of("completion", "Prints a completion script for bash and zsh.", List.of());
    }

    @Override
    public void explain(Page help) {
        help.paragraph("Load it with: source <(residua completion)");
    }

    @Override
    public int run(Arguments arguments, Terminal terminal) {
        CommandSpec top = CommandSpec.create();
        for (Command command : commands) {
            CommandSpec spec = CommandSpec.create();
            command.syntax().options().forEach(option -> spec.addOption(completing(option, command)));
            spec.addPositional(PositionalParamSpec.builder()
                    .index("0..*")
                    .type(File[].class)
                    .build());
            top.addSubcommand(command.syntax().name(), spec);
        }
        terminal.out().print(AutoComplete.bash("residua", new CommandLine(top)));
        return Exit.DONE;
    }

    private OptionSpec completing(Option<?> option, Command command) {
        List<String> words = option.equals(CommonOptions.METHOD) && command instanceof SolveCommand<?, ?> solve
                ? catalog.factories(solve.kind().methods()).stream()
                        .map(Factory::name)
                        .toList()
                : Syntax.choices(option);
        // The script names each list of words by its label, so the labels must differ.
        OptionSpec.Builder builder = Syntax.specify(option).toBuilder().paramLabel(option.name());
        return (words.isEmpty() ? builder : builder.completionCandidates(words)).build();
    }
}
