package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.Names;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.ProblemKind.Input;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** {@code plugins [NAME]}: the catalog's declarations. */
record PluginsCommand(Catalog catalog) implements Command {
    private static final Option<Boolean> MARKDOWN = Option.flag("markdown", "Prints Markdown tables instead of text.");

    @Override
    public Syntax syntax() {
        return Syntax.of(
                "plugins",
                "Lists the problem kinds and plugins with their options.",
                List.of(new Input("NAME", false, "A plugin, a slot or a problem kind to describe in full.")),
                MARKDOWN);
    }

    @Override
    public int run(Arguments arguments, Terminal terminal) {
        boolean named = !arguments.positional().isEmpty();
        Listing listing =
                named ? select(arguments.positional().get(0)) : new Listing(catalog.kinds(), catalog.factories());
        if (arguments.get(CommonOptions.JSON) && arguments.get(MARKDOWN)) {
            throw new InputException("give either --json or --markdown, not both");
        } else if (arguments.get(CommonOptions.JSON)) {
            terminal.out().println(Json.of(listing.json()));
        } else if (arguments.get(MARKDOWN)) {
            listing.markdown().forEach(terminal.out()::println);
        } else {
            (named ? listing.longForm() : listing.shortForm()).print(terminal.out());
        }
        return Exit.DONE;
    }

    /** All that goes by a name, with the methods of a problem kind that does. */
    private Listing select(String name) {
        List<ProblemKind<?, ?>> kinds = catalog.kinds().stream()
                .filter(kind -> kind.name().equals(name))
                .toList();
        List<Factory<?>> factories = catalog.factories().stream()
                .filter(factory -> factory.name().equals(name)
                        || factory.slot().name().equals(name)
                        || kinds.stream().anyMatch(kind -> kind.methods().equals(factory.slot())))
                .toList();
        if (kinds.isEmpty() && factories.isEmpty()) {
            Set<String> known = new LinkedHashSet<>();
            catalog.kinds().forEach(kind -> known.add(kind.name()));
            catalog.factories()
                    .forEach(factory -> known.addAll(List.of(factory.slot().name(), factory.name())));
            throw Names.unknown("plugin", name, known);
        }
        return new Listing(kinds, factories);
    }
}
