package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import dev.residua.api.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds the command that the arguments name, runs it, and turns any failure into a message and an exit status. */
final class Application {
    private static final List<String> HELP_WORDS = List.of("help", "--help", "-h");

    private final Supplier<Catalog> bundled;
    private final Terminal terminal;

    Application(Supplier<Catalog> bundled, Terminal terminal) {
        this.bundled = bundled;
        this.terminal = terminal;
    }

    int run(List<String> words) {
        try {
            int status = dispatch(words);
            if (terminal.out().checkError()) {
                throw new InputException("standard output cannot be written");
            }
            return status;
        } catch (RuntimeException | Error failure) {
            return Exit.explain(failure, terminal);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    private int dispatch(List<String> words) {
        // Outside plugins may add commands, so they come first, wherever the option stands.
        Arguments early = Syntax.split(words, List.of(CommonOptions.PLUGINS));
        PluginJars outside = new PluginJars(early.all(CommonOptions.PLUGINS));
        List<String> rest = early.positional();
        if (rest.equals(List.of("--version"))) {
            terminal.out().println("residua " + InfoCommand.version());
            return Exit.DONE;
        }
        // A jar under test may be broken, or lie among the other plugins, so the kit does its own loading.
        CheckCommand check = new CheckCommand(outside);
        if (!rest.isEmpty() && rest.get(0).equals(check.syntax().name())) {
            return run(check, words);
        }
        Map<String, Command> commands = commands(outside.addTo(bundled.get()), check);
        Optional<String> name =
                rest.stream().filter(word -> !HELP_WORDS.contains(word)).findFirst();
        if (name.isEmpty()) {
            overview(commands.values()).print(rest.isEmpty() ? terminal.err() : terminal.out());
            return rest.isEmpty() ? Exit.BAD_INPUT : Exit.DONE;
        }
        Command command = commands.get(name.get());
        if (command == null) {
            throw name.get().startsWith("-")
                    ? new InputException("the command comes before '" + name.get() + "'; see residua --help")
                    : Names.unknown("command", name.get(), commands.keySet());
        }
        return HELP_WORDS.contains(rest.get(0)) ? help(command) : run(command, words);
    }

    private int run(Command command, List<String> words) {
        List<String> own = new ArrayList<>(words);
        int position = 0;
        while (own.get(position).startsWith("--")) {
            position += own.get(position).equals("--" + CommonOptions.PLUGINS.name()) ? 2 : 1;
        }
        own.remove(position);
        Arguments arguments = command.syntax().parse(own);
        return arguments.get(CommonOptions.HELP) ? help(command) : command.run(arguments, terminal);
    }

    private int help(Command command) {
        Page help = new Page();
        command.syntax().describe(help);
        command.explain(help);
        help.print(terminal.out());
        return Exit.DONE;
    }

    private static Map<String, Command> commands(Catalog catalog, Command check) {
        Map<String, Command> commands = new LinkedHashMap<>();
        catalog.kinds().forEach(kind -> commands.put(kind.name(), new SolveCommand<>(kind, catalog)));
        for (Command own : List.of(
                new RunCommand(catalog),
                new SchemaCommand(catalog),
                new CompletionCommand(commands.values(), catalog),
                new PluginsCommand(catalog),
                check,
                new InfoCommand(catalog))) {
            String name = own.syntax().name();
            if (commands.put(name, own) != null) {
                throw new InputException("the problem kind '" + name + "' of " + Origins.ofKind(catalog, name)
                        + " has the name of a built-in command; rename it");
            }
        }
        return commands;
    }

    private static Page overview(Collection<Command> commands) {
        Page page = new Page()
                .paragraph("Usage: residua COMMAND [ARGUMENTS] [OPTIONS]")
                .paragraph("Randomized numerical linear algebra: approximate solve, residual, correct.");
        page.table("Commands", commands.stream().map(Command::syntax).toList(), Syntax::name, Syntax::summary);
        return page.paragraph("'residua COMMAND --help' describes one command, and --version prints the version.")
                .paragraph("Exit status: 0 done; 1 a failed check or an internal fault; 2 bad usage or input;"
                        + " 3 not converged.");
    }
}
