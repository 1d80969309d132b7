package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.MatrixStore;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Parallel;
import dev.residua.api.ProblemKind;
import dev.residua.api.ProblemKind.Loaded;
import dev.residua.api.Recipe;
import dev.residua.api.Report;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The subcommand of a problem kind, made from its declarations alone. */
record SolveCommand<P, A>(ProblemKind<P, A> kind, Catalog catalog) implements Command {
    @Override
    public Syntax syntax() {
        List<Option<?>> common = new ArrayList<>(CommonOptions.SOLVING);
        common.addAll(CommonOptions.GENERAL);
        Set<String> taken = common.stream().map(Option::name).collect(Collectors.toCollection(LinkedHashSet::new));
        for (Option<?> option : kind.options()) {
            if (!taken.add(option.name())) {
                throw new InputException("the problem kind '" + kind.name() + "' of "
                        + Origins.ofKind(catalog, kind.name()) + " declares --" + option.name()
                        + ", which is taken; rename it");
            }
        }
        return new Syntax(
                kind.name(),
                kind.summary(),
                kind.inputs(),
                List.of(
                        new Syntax.Group("Options", kind.options()),
                        new Syntax.Group("Common options", common),
                        new Syntax.Group("Reading options", CommandRequest.readingOptions(kind, catalog))));
    }

    @Override
    public void explain(Page help) {
        help.table("Methods (--method)", catalog.factories(kind.methods()), Factory::name, Factory::summary);
        help.table("Outputs (--out)", kind.outputs().entrySet(), Map.Entry::getKey, Map.Entry::getValue);
        help.paragraph("'residua plugins NAME' lists the options of a method, which --set changes.");
    }

    @Override
    public int run(Arguments arguments, Terminal terminal) {
        Outcome outcome;
        try (Progress progress = new Progress(terminal)) {
            Settings settings = CommonOptions.settings(arguments).withListener(progress);
            outcome = Parallel.withThreads(settings.threads(), () -> solve(arguments, settings, progress));
        }
        if (arguments.get(CommonOptions.JSON)) {
            terminal.out().println(Json.of(outcome.json()));
        } else {
            outcome.summary().forEach(terminal.out()::println);
        }
        if (outcome.result().stop().isSuccess()) {
            return Exit.DONE;
        }
        terminal.out().flush();
        terminal.complain("not converged (" + outcome.status() + "); the answer is the best that was found");
        return Exit.NOT_CONVERGED;
    }

    private Outcome solve(Arguments arguments, Settings settings, Progress progress) {
        Recipe<Method<P, A>> recipe = resolve(settings, arguments.values(kind.options()));
        MatrixStore store = store(arguments);
        Map<ProblemKind.Input, String> inputs = new HashMap<>();
        for (int i = 0; i < arguments.positional().size(); i++) {
            inputs.put(kind.inputs().get(i), arguments.positional().get(i));
        }
        CommandRequest request =
                new CommandRequest(inputs, arguments.values(kind.options()), Arguments::path, store, catalog);
        Optional<SolveReport> page = SolveReport.of(kind.name(), arguments);
        Optional<OutputFolder> out = OutputFolder.of(arguments, store);

        progress.begin("reading");
        Solver<P, A> solver;
        Timed<Loaded<P, A>> read;
        // The read hides the injector's start-up. It is the one in the background, so that a method which refuses its
        // options says so without waiting for a large file.
        try (Background<Timed<Loaded<P, A>>> reading = new Background<>(() -> Timed.of(() -> kind.load(request)))) {
            solver = MethodModule.compose(recipe, settings);
            read = reading.await();
        }
        out.ifPresent(folder -> folder.requireFree(kind.outputs().keySet(), request.files()));

        page.ifPresent(wanted -> OutputFolder.requireFree("--report", wanted.file(), request.files()));

        List<Double> seconds = new ArrayList<>();
        int repeats = arguments.get(CommonOptions.REPEAT);
        Supplier<Result<A>> solve = () -> solver.solve(read.value().problem());
        // Only the last answer is kept, so that repeats need no more memory than one solve.
        for (int repeat = 1; repeat < repeats; repeat++) {
            progress.begin("solving, " + repeat + " of " + repeats);
            seconds.add(Timed.of(solve).seconds());
        }
        progress.begin(repeats == 1 ? "solving" : "solving, " + repeats + " of " + repeats);
        Timed<Result<A>> last = Timed.of(solve);
        seconds.add(last.seconds());

        progress.begin("writing");
        Report report = read.value().reporter().apply(last.value());
        List<Path> files = new ArrayList<>();
        out.ifPresent(folder -> files.addAll(folder.write(report.outputs(), request.files())));
        page.ifPresent(wanted -> files.add(wanted.file()));
        Outcome outcome = new Outcome(last.value(), report, read.seconds(), seconds, files);
        page.ifPresent(wanted -> wanted.write(outcome));
        return outcome;
    }

    /** Checks the method, and sends a --set that was meant for the command or its reading to the right place. */
    private Recipe<Method<P, A>> resolve(Settings settings, Options options) {
        try {
            return kind.resolve(catalog, settings.method(), settings.options(), options);
        } catch (InputException refused) {
            Recipe<?> plain = catalog.resolve(kind.methods(), settings.method(), Map.of());
            for (Option<?> option : syntax().options()) {
                String name = option.name();
                if (settings.options().containsKey(name)
                        && plain.factory().options().stream()
                                .noneMatch(own -> own.name().equals(name))) {
                    throw new InputException(
                            "'" + name + "' is no option of the method " + settings.method() + "; give it as --" + name
                                    + ", without --set",
                            refused);
                }
            }
            throw refused;
        }
    }

    private MatrixStore store(Arguments arguments) {
        // The catalog would refuse a bad value too, but not under the name that the user typed.
        List<Option<?>> reading = CommandRequest.readingOptions(kind, catalog);
        arguments.values(reading);
        return catalog.resolve(MatrixStore.SLOT, MatrixStore.FILES, arguments.given(reading))
                .create();
    }
}
