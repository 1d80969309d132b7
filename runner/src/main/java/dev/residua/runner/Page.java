package dev.residua.runner;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Help.TextTable;

/** Paragraphs and two-column tables, wrapped for a terminal, with blank lines between them. */
final class Page {
    private static final int WIDTH = 100;
    private static final int WIDEST_LABEL = 30;
    private static final int INDENT = 2;

    private final List<String> blocks = new ArrayList<>();

    Page paragraph(String text) {
        TextTable table = layout(new Column(WIDTH, 0, Column.Overflow.WRAP));
        table.addRowValues(text);
        blocks.add(table.toString().stripTrailing());
        return this;
    }

    /** Adds a row for each item under a heading, or nothing if there are no items. */
    <T> void table(String heading, Collection<T> items, Function<T, String> label, Function<T, String> text) {
        if (items.isEmpty()) {
            return;
        }
        int widest = items.stream().map(label).mapToInt(String::length).max().orElseThrow();
        int left = INDENT + Math.min(widest, WIDEST_LABEL) + 1;
        TextTable table = layout(
                new Column(left, INDENT, Column.Overflow.SPAN), new Column(WIDTH - left, 1, Column.Overflow.WRAP));
        items.forEach(item -> table.addRowValues(label.apply(item), text.apply(item)));
        blocks.add(heading + ":\n" + table.toString().stripTrailing());
    }

    private static TextTable layout(Column... columns) {
        TextTable table = TextTable.forColumns(Help.defaultColorScheme(Help.Ansi.OFF), columns);
        table.indentWrappedLines = 0;
        return table;
    }

    void print(PrintWriter out) {
        String.join("\n\n", blocks).lines().map(String::stripTrailing).forEach(out::println);
    }
}
