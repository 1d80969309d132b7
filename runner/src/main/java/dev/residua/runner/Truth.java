package dev.residua.runner;

import dev.residua.api.Matrix;
import dev.residua.api.Option;
import dev.residua.api.Recipe;
import dev.residua.api.Report;
import dev.residua.api.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What the {@code true_error} of a trial is measured against: one of numbers, a file, a generated table or a method. */
record Truth(Setting of, Source source) {
    static final String PREFIX = "truth.";
    static final Option<String> OF = Option.text("of", "a name", "The value or output of the problem to compare.");
    static final Option<List<Double>> VALUE =
            Option.listOf(Option.real("value", -Double.MAX_VALUE, Double.POSITIVE_INFINITY, "The true value."));
    static final Option<String> FILE = Option.text("file", "a file", "A file of the true values.");
    static final Option<String> TABLE =
            Option.text(Generated.TABLE, "a name", "A table of the problem's first generator.");
    static final String METHOD = "method";

    sealed interface Source {}

    record Literal(List<Double> values) implements Source {}

    record File(Setting name) implements Source {}

    record Drawn(Generated table) implements Source {}

    record Reference(Recipe<?> method) implements Source {}

    static Optional<Truth> claim(Draft draft, Problem problem, UnaryOperator<String> files) {
        Optional<Setting> of = draft.claim(PREFIX + OF.name());
        List<Source> sources = new ArrayList<>();
        draft.claim(PREFIX + VALUE.name()).ifPresent(value -> sources.add(new Literal(value.parse(VALUE))));
        draft.claim(PREFIX + FILE.name()).ifPresent(file -> sources.add(new File(file)));
        draft.claim(PREFIX + TABLE.name()).ifPresent(table -> sources.add(new Drawn(problem.sibling(table))));
        draft.claim(PREFIX + METHOD)
                .ifPresent(name -> sources.add(
                        new Reference(draft.claim(problem.kind().methods(), name, PREFIX + METHOD + ".", files))));
        if (of.isPresent() && sources.size() == 1) {
            return Optional.of(new Truth(of.get(), sources.get(0)));
        }
        draft.claimed().stream()
                .filter(setting -> setting.path().startsWith(PREFIX))
                .min(Comparator.comparingInt(setting -> setting.place().line()))
                .ifPresent(
                        first -> draft.lacks(
                                first.place()
                                        .fault(
                                                "truth needs 'of', the value or output to compare, and exactly one of value, file, table and method")));
        return Optional.empty();
    }

    /** The compared value or output of an answer. */
    Table in(Report report) {
        String name = of.text().replaceFirst("^values\\.", "");
        Table output = report.outputs().get(name);
        Object value = report.values().get(name);
        List<?> items = value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
        if (!items.isEmpty() && items.stream().allMatch(Number.class::isInstance)) {
            return column(items);
        }
        if (output != null) {
            return output;
        }
        if (value != null) {
            throw of.place().fault("the value " + name + " is not a number, so it has no error");
        }
        Set<String> known = new LinkedHashSet<>(report.values().keySet());
        known.addAll(report.outputs().keySet());
        throw of.place().unknown("value or output", name, known);
    }

    static Table column(List<?> numbers) {
        return Table.of(Matrix.ofColumn(numbers.stream()
                .mapToDouble(item -> ((Number) item).doubleValue())
                .toArray()));
    }

    /**
     * The Frobenius norm of the difference over that of the truth, or the plain norm if the truth is zero. A vector is
     * compared with the start of a longer one, as the leading eigenvalues are with a whole spectrum.
     */
    double error(Table computed, Table known) {
        Matrix answer = computed.values().toDense();
        Matrix truth = known.values().toDense();
        boolean vectors = Math.min(answer.rows(), answer.cols()) == 1 && Math.min(truth.rows(), truth.cols()) == 1;
        if (vectors
                ? answer.storedEntries() > truth.storedEntries()
                : !answer.shape().equals(truth.shape())) {
            throw of.place().fault(of.text() + " is " + answer.shape() + ", but its truth is " + truth.shape());
        }
        double[] found = answer.toArray();
        double[] wanted = truth.toArray();
        double[] foundImaginary = imaginary(computed, found.length);
        double[] wantedImaginary = imaginary(known, found.length);
        double difference = 0;
        double size = 0;
        for (int i = 0; i < found.length; i++) {
            difference =
                    Math.hypot(difference, Math.hypot(found[i] - wanted[i], foundImaginary[i] - wantedImaginary[i]));
            size = Math.hypot(size, Math.hypot(wanted[i], wantedImaginary[i]));
        }
        return size == 0 ? difference : difference / size;
    }

    private static double[] imaginary(Table table, int length) {
        return table.imaginary().map(Matrix::toArray).orElseGet(() -> new double[length]);
    }
}
