package dev.residua.conformance;

import static dev.residua.conformance.Expect.require;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.api.Recipe;
import dev.residua.api.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/**
 * The conformance kit: lists the checks that a plugin must pass.
 *
 * <p>Each factory is checked with its default options, and again for each line of the form
 * {@code SLOT NAME PATH=VALUE ...} in a resource named {@value #CASES}. A factory that has a required option needs
 * such a line.
 */
public final class Conformance {
    /** The resource that lists further options to check plugins with. */
    public static final String CASES = "META-INF/residua/conformance-cases";

    private final Catalog catalog;
    private final List<Contract<?>> contracts = new ArrayList<>();
    private final List<Case> cases;

    private Conformance(Catalog catalog, ClassLoader loader) {
        this.catalog = catalog;
        this.cases = Case.read(loader);
        try {
            ServiceLoader.load(Contract.class, loader).forEach(contracts::add);
        } catch (ServiceConfigurationError | LinkageError broken) {
            throw new InputException("a contract cannot be loaded: " + broken, broken);
        }
    }

    /**
     * A kit with the contracts and cases of a class loader.
     *
     * @param catalog the plugins to check and all that they may nest
     */
    public static Conformance of(Catalog catalog, ClassLoader loader) {
        return new Conformance(catalog, loader);
    }

    /** A kit for all the plugins of a class loader, where a case that names none of them must be a slip. */
    static Conformance discover(ClassLoader loader) {
        Conformance kit = of(Catalog.discover(loader), loader);
        for (Case each : kit.cases) {
            if (kit.catalog.factories().stream().noneMatch(each::isFor)) {
                throw new InputException(CASES + " names the unknown plugin '" + each.slot() + " " + each.name() + "'");
            }
        }
        return kit;
    }

    /** The suites of the catalog's plugins that a filter picks. */
    List<Suite> suitesWhere(Predicate<Plugin> picked) {
        return catalog.plugins().stream()
                .filter(picked)
                .flatMap(plugin -> suites(plugin).stream())
                .toList();
    }

    /** The suites of all that a plugin of the catalog declares. */
    public List<Suite> suites(Plugin plugin) {
        List<Suite> suites = new ArrayList<>();
        for (Factory<?> factory : plugin.factories()) {
            optionSets(factory).forEach(options -> suites.add(suite(factory, options)));
        }
        for (ProblemKind<?, ?> kind : plugin.kinds()) {
            suites.add(new Suite("kind " + kind.name(), new KindChecks(kind, catalog).checks()));
        }
        if (suites.isEmpty()) {
            suites.add(new Suite(
                    plugin.getClass().getName(),
                    List.of(failing("declares something", "it has no factory and no problem kind"))));
        }
        return suites;
    }

    /** The suite of one factory of the catalog, with options by dotted path. */
    public <T> Suite suite(Factory<T> factory, Map<String, String> options) {
        String slot = factory.slot().name();
        StringBuilder subject = new StringBuilder(slot + " " + factory.name());
        options.forEach(
                (path, value) -> subject.append(' ').append(path).append('=').append(value));
        Recipe<T> recipe;
        try {
            recipe = catalog.resolve(factory.slot(), factory.name(), options);
        } catch (InputException refused) {
            return new Suite(subject.toString(), List.of(failing(OptionChecks.CAN_BE_MADE, "" + refused.getMessage())));
        }
        List<Check> checks = new ArrayList<>(new OptionChecks(factory, options, catalog).checks());
        List<Contract<T>> applicable = contracts(factory.slot());
        if (applicable.isEmpty()) {
            checks.add(failing(
                    "has a contract",
                    "no contract covers the slot '" + slot + "'; implement " + Contract.class.getName()
                            + " and list the class in META-INF/services"));
        }
        applicable.forEach(contract -> checks.addAll(contract.checks(recipe)));
        return new Suite(subject.toString(), List.copyOf(checks));
    }

    private List<Map<String, String>> optionSets(Factory<?> factory) {
        List<Map<String, String>> sets = new ArrayList<>();
        cases.stream().filter(each -> each.isFor(factory)).distinct().forEach(each -> sets.add(each.options()));
        boolean mayNeedOptions = factory.options().stream()
                .anyMatch(option -> option.defaultValue().isEmpty());
        if (sets.isEmpty() || !(mayNeedOptions && refusesDefaults(factory))) {
            sets.add(0, Map.of());
        }
        return sets;
    }

    private boolean refusesDefaults(Factory<?> factory) {
        return new Check(OptionChecks.CAN_BE_MADE, () -> catalog.create(factory.slot(), factory.name()))
                .run(Check.TIME_LIMIT)
                .cause()
                .filter(InputException.class::isInstance)
                .isPresent();
    }

    @SuppressWarnings("unchecked") // A slot's name stands for its type.
    private <T> List<Contract<T>> contracts(Slot<T> slot) {
        return contracts.stream()
                .filter(contract -> contract.slot().equals(slot))
                .map(contract -> (Contract<T>) contract)
                .toList();
    }

    private static Check failing(String name, String message) {
        return new Check(name, () -> require(false, "%s", message));
    }
}
