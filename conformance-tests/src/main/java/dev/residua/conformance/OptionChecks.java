package dev.residua.conformance;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.skip;
import static dev.residua.conformance.Expect.unlessRefused;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What every factory must do with its options, whatever its slot. */
record OptionChecks(Factory<?> factory, Map<String, String> given, Catalog catalog) {
    static final String CAN_BE_MADE = "can be made";

    private static final String NONSENSE = "?nonsense?";
    private static final List<String> AWKWARD_VALUES =
            List.of("", NONSENSE, "-1", "0", "1", "0.5", "1e-300", "1e300", "NaN", "2147483647", "true", "1,,2");

    List<Check> checks() {
        return List.of(
                new Check(CAN_BE_MADE, this::canBeMade),
                new Check("documents itself", this::documentsItself),
                new Check("refuses bad option values clearly", this::refusesBadValues));
    }

    private Object create(Map<String, String> options) {
        return catalog.resolve(factory.slot(), factory.name(), options).create();
    }

    private void canBeMade() {
        try {
            require(create(given) != null, "the factory returned null");
        } catch (InputException refused) {
            throw new AssertionError(
                    refused.getMessage() + "; give values for required options in " + Conformance.CASES, refused);
        }
    }

    private void documentsItself() {
        require(!factory.summary().isBlank(), "the summary is blank");
        requireDocumented(factory.options());
    }

    static void requireDocumented(List<Option<?>> options) {
        for (Option<?> option : options) {
            require(!option.help().isBlank(), "the option %s has no help", option.name());
            require(!option.accepts().isBlank(), "the option %s does not say what it accepts", option.name());
        }
    }

    private void refusesBadValues() {
        if (factory.options().isEmpty()) {
            throw skip("it has no options");
        }
        for (Option<?> option : factory.options()) {
            for (String value : AWKWARD_VALUES) {
                Map<String, String> options = new HashMap<>(given);
                options.put(option.name(), value);
                boolean accepted;
                try {
                    accepted = unlessRefused(() -> create(options)).isPresent();
                } catch (RuntimeException | OutOfMemoryError unclear) {
                    throw new AssertionError(
                            option.name() + "=" + value + " threw " + unclear
                                    + "; narrow the option's range or throw an InputException",
                            unclear);
                }
                boolean freeText = option.type() == Option.Type.TEXT || option.type() == Option.Type.LIST;
                require(
                        !accepted || freeText || !value.equals(NONSENSE),
                        "%s=%s was accepted, though the option takes %s",
                        option.name(),
                        value,
                        option.accepts());
            }
        }
    }
}
