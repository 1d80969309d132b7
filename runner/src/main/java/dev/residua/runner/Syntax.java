package dev.residua.runner;

import dev.residua.api.InputException;
import dev.residua.api.Names;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** What a command accepts, from which come both its parser and its help. */
record Syntax(String name, String summary, List<Input> inputs, List<Group> groups) {
    private static final Map<String, String> TEXT_PLACEHOLDERS = Map.of(
            "a file",
            "FILE",
            "a folder",
            "DIR",
            "a name",
            "NAME",
            "PATH=VALUE",
            "PATH=VALUE",
            "FILE.html",
            "[FILE.html]");

    /** Options that stand under one heading in the help. */
    record Group(String heading, List<Option<?>> options) {}

    /** A command with no more than one group of options. */
    static Syntax of(String name, String summary, List<Input> inputs, Option<?>... options) {
        List<Option<?>> all = new ArrayList<>(List.of(options));
        all.addAll(CommonOptions.GENERAL);
        return new Syntax(name, summary, inputs, List.of(new Group("Options", all)));
    }

    /** Picks out some options and leaves every other word, in order, as positional. */
    static Arguments split(List<String> words, List<Option<?>> options) {
        CommandSpec spec = CommandSpec.create();
        spec.parser()
                .expandAtFiles(false)

                // A formula may begin with a minus sign.
                .unmatchedOptionsArePositionalParams(true);
        spec.interpolateVariables(false);
        options.forEach(option -> spec.addOption(specify(option)));
        spec.addPositional(
                PositionalParamSpec.builder().index("0..*").type(String[].class).build());
        try {
            ParseResult parsed = new CommandLine(spec).parseArgs(words.toArray(String[]::new));
            Map<String, List<String>> named = new HashMap<>();
            for (OptionSpec option : parsed.matchedOptionsSet()) {
                Object value = option.getValue();
                named.put(
                        option.longestName().substring(2),
                        value instanceof String[] texts ? List.of(texts) : List.of(value.toString()));
            }
            return new Arguments(List.of(parsed.matchedPositionalValue(0, new String[0])), named);
        } catch (ParameterException refused) {
            throw new InputException(String.valueOf(refused.getMessage()), refused);
        }
    }

    static OptionSpec specify(Option<?> option) {
        OptionSpec.Builder builder = OptionSpec.builder("--" + option.name());
        if (option.type() == Option.Type.FLAG) {
            return builder.type(boolean.class).initialValue(false).build();
        }
        if (option.equals(CommonOptions.REPORT)) {
            // The file is optional, and only its extension tells it from an input that follows the option.
            return builder.type(String.class)
                    .arity("1")
                    .preprocessor((words, command, own, context) -> {
                        boolean attached = "=".equals(context.get("separator"));
                        if (!attached && (words.isEmpty() || !words.peek().matches("(?i).*\\.html?"))) {
                            words.push("");
                        }
                        return false;
                    })
                    .build();
        }
        boolean repeats = option.type() == Option.Type.LIST
                || option.equals(CommonOptions.SET)
                || option.equals(CommonOptions.PLUGINS);
        return builder.type(repeats ? String[].class : String.class)
                .arity("1")
                .paramLabel(placeholder(option))
                .build();
    }

    /** The words that an option takes, if it takes one of a few. */
    static List<String> choices(Option<?> option) {
        String prefix = "one of ";
        return option.type() == Option.Type.CHOICE && option.accepts().startsWith(prefix)
                ? List.of(option.accepts().substring(prefix.length()).split(", ", -1))
                : List.of();
    }

    List<Option<?>> options() {
        return groups.stream().flatMap(group -> group.options().stream()).toList();
    }

    /** Splits the words after the command's name. Unless they ask for help, they must fit the syntax. */
    Arguments parse(List<String> words) {
        List<Option<?>> options = options();

        List<String> beforeEnd = words.contains("--") ? words.subList(0, words.indexOf("--")) : words;
        // As a declared option, -h would claim every argument that begins with it.
        Arguments arguments = split(beforeEnd.contains("-h") ? List.of("--help") : words, options);
        if (arguments.get(CommonOptions.HELP)) {
            return arguments;
        }
        List<String> known =
                options.stream().map(option -> "--" + option.name()).toList();
        List<String> positional = arguments.positional();
        boolean tooMany = positional.size() > inputs.size();
        for (String word : positional) {
            boolean meantAsOption =
                    word.startsWith("--") || known.contains("-" + word) || (tooMany && word.matches("-[a-zA-Z].*"));
            if (meantAsOption && beforeEnd.contains(word)) {
                throw Names.unknown(name + " option", word.split("=", 2)[0], known);
            }
        }
        if (tooMany) {
            throw new InputException("unexpected argument '" + positional.get(inputs.size()) + "'; usage: " + usage());
        }
        for (Input input : inputs.subList(positional.size(), inputs.size())) {
            if (input.required()) {
                throw new InputException(name + " needs the argument " + input.name() + "; usage: " + usage());
            }
        }
        return arguments;
    }

    String usage() {
        return "residua " + name
                + inputs.stream()
                        .map(input -> input.required() ? " " + input.name() : " [" + input.name() + "]")
                        .collect(Collectors.joining())
                + " [OPTIONS]";
    }

    void describe(Page help) {
        help.paragraph("Usage: " + usage()).paragraph(summary);
        help.table("Arguments", inputs, Input::name, Input::help);
        for (Group group : groups) {
            help.table(group.heading(), group.options(), Syntax::label, Syntax::description);
        }
    }

    private static String label(Option<?> option) {
        return ("--" + option.name() + " " + placeholder(option)).strip();
    }

    private static String placeholder(Option<?> option) {
        return switch (option.type()) {
            case FLAG -> "";
            case INTEGER -> "N";
            case REAL -> "X";
            case CHOICE, PLUGIN -> "NAME";
            case LIST -> "LIST";
            case TEXT -> TEXT_PLACEHOLDERS.getOrDefault(option.accepts(), "VALUE");
        };
    }

    /** An option's help, with what it accepts and its default. */
    static String description(Option<?> option) {
        String help = option.help().endsWith(".") ? option.help() : option.help() + ".";
        boolean evident = option.type() == Option.Type.FLAG
                ? option.defaultValue().equals(Optional.of("false"))
                : option.equals(CommonOptions.SET)
                        || option.name().equals(CommonOptions.OUT.name())
                        || option.equals(CommonOptions.REPORT);
        if (evident) {
            return help;
        }
        return help + " Takes " + option.accepts()
                + option.defaultValue().map(value -> "; default " + value).orElse("") + ".";
    }
}
