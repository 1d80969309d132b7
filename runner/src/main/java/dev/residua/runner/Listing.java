package dev.residua.runner;

import dev.residua.api.Factory;
import dev.residua.api.MatrixStore;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Slot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Some declarations, in each of the forms that {@code plugins} prints. */
record Listing(List<ProblemKind<?, ?>> kinds, List<Factory<?>> factories) {
    /** What kinds and factories have in common. The prefix stands before an option's name. */
    private record Entry(String name, String summary, String prefix, List<Option<?>> options) {}

    private Map<String, List<Entry>> sections() {
        Map<String, List<Entry>> sections = new LinkedHashMap<>();
        for (ProblemKind<?, ?> kind : kinds) {
            sections.computeIfAbsent("Problem kinds", heading -> new ArrayList<>())
                    .add(new Entry(kind.name(), kind.summary(), "--", kind.options()));
        }
        for (Factory<?> factory : factories) {
            boolean flags =
                    factory.slot().equals(MatrixStore.SLOT) && factory.name().equals(MatrixStore.FILES);
            sections.computeIfAbsent("Slot " + factory.slot().name(), heading -> new ArrayList<>())
                    .add(new Entry(factory.name(), factory.summary(), flags ? "--" : "", factory.options()));
        }
        return sections;
    }

    Page shortForm() {
        Page page = new Page();
        sections().forEach((heading, entries) -> page.table(heading, entries, Entry::name, Listing::brief));
        return page.paragraph("'residua plugins NAME' explains the options.");
    }

    private static String brief(Entry entry) {
        String options = entry.options().stream()
                .map(option -> entry.prefix()
                        + option.name()
                        + option.defaultValue().map(value -> "=" + value).orElse(""))
                .collect(Collectors.joining(", "));
        return entry.summary() + (options.isEmpty() ? "" : " Options: " + options);
    }

    Page longForm() {
        Page page = new Page();
        sections().forEach((heading, entries) -> {
            for (Entry entry : entries) {
                page.paragraph(entry.name() + " (" + heading.toLowerCase(Locale.ROOT) + "): " + entry.summary());
                page.table("Options", entry.options(), option -> entry.prefix() + option.name(), Syntax::description);
            }
        });
        return page;
    }

    List<String> markdown() {
        List<String> lines = new ArrayList<>();
        sections().forEach((heading, entries) -> {
            lines.addAll(List.of("", "## " + heading));
            for (Entry entry : entries) {
                lines.addAll(List.of("", "### `" + entry.name() + "`", "", escape(entry.summary())));
                if (!entry.options().isEmpty()) {
                    lines.addAll(List.of("", "| Option | Takes | Default | Meaning |", "|---|---|---|---|"));
                }
                for (Option<?> option : entry.options()) {
                    lines.add("| `" + entry.prefix() + option.name() + "` | " + escape(option.accepts()) + " | "
                            + escape(option.defaultValue().orElse("")) + " | " + escape(option.help()) + " |");
                }
            }
        });
        return lines.stream().skip(1).toList();
    }

    /** Declarations are plain text, and their formulas are full of Markdown's signs. */
    private static String escape(String text) {
        return text.replaceAll("[\\\\|*_<`\\[]", "\\\\$0").replaceAll("\\R", " ");
    }

    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kinds", kinds.stream().map(Listing::json).toList());
        json.put("plugins", factories.stream().map(Listing::json).toList());
        return json;
    }

    private static Map<String, Object> json(ProblemKind<?, ?> kind) {
        Map<String, Object> json = json(kind.name(), kind.methods(), kind.summary(), kind.options());
        json.put(
                "inputs",
                kind.inputs().stream()
                        .map(input -> new TreeMap<>(
                                Map.of("name", input.name(), "required", input.required(), "help", input.help())))
                        .toList());
        json.put("outputs", kind.outputs());
        return json;
    }

    private static Map<String, Object> json(Factory<?> factory) {
        return json(factory.name(), factory.slot(), factory.summary(), factory.options());
    }

    private static Map<String, Object> json(String name, Slot<?> slot, String summary, List<Option<?>> options) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", name);
        json.put("slot", slot.name());
        json.put("summary", summary);
        json.put("options", options.stream().map(Listing::json).toList());
        return json;
    }

    private static Map<String, Object> json(Option<?> option) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", option.name());
        json.put("type", option.type().name().toLowerCase(Locale.ROOT));
        json.put("accepts", option.accepts());
        option.defaultValue().ifPresent(value -> json.put("default", value));
        option.nested().ifPresent(slot -> json.put("slot", slot.name()));
        json.put("help", option.help());
        return json;
    }
}
