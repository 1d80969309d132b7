package dev.residua.runner;

import static dev.residua.runner.report.Tree.map;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Slot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The JSON Schema (draft 7) of experiment files, from the same declarations that check them. */
record Schema(Catalog catalog) {

    /** Keys that are dotted paths are left to {@code run --check}. */
    private static final Map<String, Object> DOTTED = Map.of("\\.", true);

    Map<String, Object> document() {
        Map<String, Object> keys = properties(List.of(
                ExperimentReader.VERSION,
                ExperimentReader.TITLE,
                ExperimentReader.DESCRIPTION,
                ExperimentReader.FOLDER,
                ExperimentReader.WARM_UP,
                CommonOptions.TOLERANCE,
                CommonOptions.THREADS));
        keys.put(ExperimentReader.SEEDS.name(), anyOf(of(ExperimentReader.SEEDS), listOf(map("type", "integer"))));
        keys.put("problem", problem());
        keys.put(
                "method",
                map("description", "A method of the problem's kind: its name, or a mapping of its name and options."));
        Map<String, Object> truth = properties(List.of(Truth.OF, Truth.VALUE, Truth.FILE, Truth.TABLE));
        truth.put(Truth.METHOD, map("description", "A method whose answer is taken as true."));
        keys.put("truth", closed(truth));
        Map<String, Object> plot = closed(properties(Plot.OPTIONS));
        keys.put(ExperimentReader.PLOT, anyOf(plot, listOf(plot)));
        keys.put(
                ExperimentReader.SWEEP,
                map(
                        "type",
                        "object",
                        "description",
                        "A list of values for each dotted path, or a list of mappings of paths that move together."));
        keys.put(ExperimentReader.CONFIGURATIONS, listOf(map("type", "object")));
        keys.put(ExperimentReader.RECORDED, map("type", "object"));

        Map<String, Object> document =
                map("$schema", "http://json-schema.org/draft-07/schema#", "title", "Residua experiment");
        document.putAll(closed(keys));
        document.put("allOf", catalog.kinds().stream().map(Schema::methodsOf).toList());
        Map<String, Object> definitions = new TreeMap<>();
        slots().forEach(slot -> definitions.put(slot.name(), slot(slot)));
        definitions.put("generated.table", generated());
        document.put("definitions", definitions);
        return document;
    }

    private Stream<Slot<?>> slots() {
        Stream<Slot<?>> nested = catalog.factories().stream()
                .flatMap(factory -> factory.options().stream())
                .flatMap(option -> option.nested().stream());
        return Stream.concat(catalog.kinds().stream().map(ProblemKind::methods), nested)
                .distinct();
    }

    private static Map<String, Object> methodsOf(ProblemKind<?, ?> kind) {
        Map<String, Object> method = reference(kind.methods().name());
        return when(
                "problem",
                having(Problem.KIND, map("const", kind.name())),
                map("properties", map("method", method, "truth", map("properties", map(Truth.METHOD, method)))));
    }

    private Map<String, Object> problem() {
        List<Object> cases = new ArrayList<>();
        for (ProblemKind<?, ?> kind : catalog.kinds()) {
            Map<String, Object> keys = properties(kind.options());
            kind.options().stream()
                    .filter(option -> option.type() == Option.Type.TEXT)
                    .forEach(option -> keys.put(option.name(), source(option.help())));
            for (ProblemKind.Input input : kind.inputs()) {
                keys.put(Problem.key(kind, input), source(input.help()));
                keys.put(input.name(), source(input.help()));
            }
            keys.putAll(properties(CommandRequest.readingOptions(kind, catalog)));
            keys.put(Problem.KIND, map("description", kind.summary()));
            cases.add(when(Problem.KIND, map("const", kind.name()), closed(keys)));
        }
        List<String> names = catalog.kinds().stream().map(ProblemKind::name).toList();
        return map("type", "object", "properties", map(Problem.KIND, map("enum", names)), "allOf", cases);
    }

    private static Map<String, Object> source(String help) {
        Map<String, Object> source = anyOf(map("type", List.of("string", "number")), reference("generated.table"));
        source.put("description", help);
        return source;
    }

    private Map<String, Object> generated() {
        Map<String, Object> more = properties(List.of(Generated.SEED));
        more.put(
                Generated.TABLE,
                map("type", "string", "description", "Which table of this generator, or of the problem's first."));
        return named(Generator.SLOT, Generated.GENERATOR, more);
    }

    private Map<String, Object> slot(Slot<?> slot) {
        return anyOf(names(slot), named(slot, Setting.NAME, Map.of()));
    }

    /** A mapping in which one key names a plugin and so decides which others there may be. */
    private Map<String, Object> named(Slot<?> slot, String key, Map<String, Object> more) {
        List<Object> cases = new ArrayList<>(List.of(true));
        for (Factory<?> factory : catalog.factories(slot)) {
            Map<String, Object> keys = properties(factory.options());
            keys.putAll(more);
            keys.put(key, map("description", factory.summary()));
            cases.add(when(key, map("const", factory.name()), closed(keys)));
        }
        Map<String, Object> keys = new LinkedHashMap<>(more);
        keys.put(key, names(slot));
        return map("type", "object", "properties", keys, "allOf", cases);
    }

    private Object names(Slot<?> slot) {
        List<String> names = catalog.factories(slot).stream().map(Factory::name).toList();
        return names.isEmpty() ? false : map("enum", names);
    }

    private static Map<String, Object> properties(List<? extends Option<?>> options) {
        Map<String, Object> properties = new LinkedHashMap<>();
        options.forEach(option -> properties.put(option.name(), of(option)));
        return properties;
    }

    private static Map<String, Object> of(Option<?> option) {
        List<String> scalar = List.of("string", "number", "boolean");
        Map<String, Object> schema = switch (option.type()) {
            case INTEGER -> map("type", "integer");
            case REAL -> map("type", "number");
            case FLAG -> map("type", "boolean");
            case CHOICE -> Syntax.choices(option).isEmpty() ? map("type", scalar) : map("enum", Syntax.choices(option));
            case TEXT -> map("type", scalar);
            case LIST -> anyOf(map("type", scalar), listOf(map("type", scalar)));
            case PLUGIN ->
                map("allOf", List.of(reference(option.nested().orElseThrow().name())));
        };
        schema.put("description", Syntax.description(option));
        return schema;
    }

    private static Map<String, Object> closed(Map<String, Object> properties) {
        return map(
                "type", "object", "properties", properties, "patternProperties", DOTTED, "additionalProperties", false);
    }

    private static Map<String, Object> when(String key, Object condition, Object then) {
        return map("if", having(key, condition), "then", then);
    }

    private static Map<String, Object> having(String key, Object value) {
        return map("properties", map(key, value), "required", List.of(key));
    }

    private static Map<String, Object> reference(String definition) {
        return map("$ref", "#/definitions/" + definition);
    }

    private static Map<String, Object> anyOf(Object... schemas) {
        return map("anyOf", List.of(schemas));
    }

    private static Map<String, Object> listOf(Object items) {
        return map("type", "array", "items", items);
    }
}
