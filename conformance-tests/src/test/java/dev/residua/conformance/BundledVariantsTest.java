package dev.residua.conformance;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.MatrixStore;
import dev.residua.api.Option;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Each bundled plugin again, with every other value of each choice and flag, and every other plugin that it can nest. */
@Tag("slow")
class BundledVariantsTest {
    private final ClassLoader loader = getClass().getClassLoader();
    private final Catalog catalog = Catalog.discover(loader);

    @TestFactory
    Stream<DynamicNode> variants() {
        Conformance kit = Conformance.of(catalog, loader);
        return catalog.factories().stream()
                // A store's options say how to read foreign files, and so rightly change a round trip.
                .filter(factory -> !factory.slot().equals(MatrixStore.SLOT))
                .flatMap(factory -> factory.options().stream()
                        .flatMap(option -> values(option)
                                .filter(value -> !option.defaultValue().equals(Optional.of(value)))
                                .map(value -> Map.of(option.name(), value))
                                .filter(given -> accepts(factory, given))
                                .map(given -> kit.suite(factory, given))))
                .map(PluginConformance::tests);
    }

    /** A factory may refuse a combination outright, as cg does a preconditioner that is not symmetric. */
    private boolean accepts(Factory<?> factory, Map<String, String> given) {
        return Expect.unlessRefused(() ->
                        catalog.resolve(factory.slot(), factory.name(), given).create())
                .isPresent();
    }

    private Stream<String> values(Option<?> option) {
        return switch (option.type()) {
            case FLAG -> Stream.of("true", "false");
            case CHOICE ->
                Stream.of(option.accepts().replaceFirst("^one of ", "").split(", "));
            case PLUGIN ->
                catalog.factories(option.nested().orElseThrow()).stream().map(Factory::name);
            default -> Stream.empty();
        };
    }
}
