package dev.residua.pde;

import dev.residua.api.Figure;
import dev.residua.api.Matrix;
import dev.residua.api.Report;
import dev.residua.api.Table;
import dev.residua.kernels.Vectors;
import dev.residua.problems.PointValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * What the {@code pde} command says of an answer.
 *
 * @param truth the values to score against, if the user has them
 */
record PdeReport(PointValues answer, Optional<double[]> truth) {
    private static final int SHOWN = 10;

    Report of(List<String> rowNames, List<String> warnings) {
        Map<String, Table> outputs = new LinkedHashMap<>();
        List<String> names = rowNames.size() == answer.values().length ? rowNames : List.of();
        BiConsumer<String, double[]> output =
                (name, values) -> outputs.put(name, new Table(Matrix.ofColumn(values), List.of(), names));
        output.accept("u", answer.values());
        output.accept("surrogate", answer.surrogateValues());
        output.accept("standard_error", answer.standardErrors());
        return new Report(outputs, values(), summary(), warnings).withFigures(this::figures);
    }

    private Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("samples", answer.samples());
        values.put("unbiased", answer.unbiased());
        answer.surrogate().ifPresent(used -> values.put("surrogate_weight", answer.weight()));
        for (PointValues.Indicator indicator : answer.indicators()) {
            values.put("bias_" + indicator.name(), indicator.change());
            values.put("bias_" + indicator.name() + "_noise", indicator.noise());
        }
        if (truth.isPresent()) {
            values.put("relative_error", score(answer.values()));
            answer.surrogate().ifPresent(used -> values.put("surrogate_error", score(answer.surrogateValues())));
        }
        return values;
    }

    private double[] misses(double[] values) {
        double[] misses = values.clone();
        Vectors.combine(-1, truth.orElseThrow(), 1, misses);
        return misses;
    }

    private double score(double[] values) {
        double miss = Vectors.norm(misses(values));
        return miss == 0 ? 0 : miss / Vectors.norm(truth.orElseThrow());
    }

    private List<String> summary() {
        List<String> lines = new ArrayList<>();
        int count = answer.values().length;
        lines.add(format("%-7s %15s %15s %15s", "point", "u", "standard error", "surrogate"));
        for (int i = 0; i < Math.min(count, SHOWN); i++) {
            String own = answer.surrogate().isPresent() ? format("%.8g", answer.surrogateValues()[i]) : "none";
            lines.add(format("%-7d %15.8g %15.2e %15s", i + 1, answer.values()[i], answer.standardErrors()[i], own));
        }
        if (count > SHOWN) {
            lines.add("and " + (count - SHOWN) + " more, which --out writes");
        }
        if (answer.samples() > 0) {
            lines.add(answer.samples() + " samples for each point; the estimate is "
                    + (answer.unbiased() ? "unbiased" : "biased, and the standard errors leave that out"));
        }
        for (PointValues.Indicator indicator : answer.indicators()) {
            lines.add(format(
                    "bias indicator: %s %s moves the values by %.1e, of which noise gives %.1e",
                    indicator.name(), indicator.refinement(), indicator.change(), indicator.noise()));
        }
        if (truth.isPresent()) {
            lines.add(format("relative error against the solution: %.2e", score(answer.values()))
                    + answer.surrogate()
                            .map(used -> format(", and %.2e for the surrogate alone", score(answer.surrogateValues())))
                            .orElse(""));
        }
        return lines;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for this one line.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    /** The errors in order of size: true ones where they are known, and otherwise the correction and its noise. */
    private List<Figure> figures() {
        Map<String, double[]> sizes = new LinkedHashMap<>();
        if (truth.isPresent()) {
            answer.surrogate().ifPresent(used -> sizes.put("error of the surrogate", misses(answer.surrogateValues())));
            sizes.put("error of u", misses(answer.values()));
        } else {
            double[] correction = answer.values().clone();
            Vectors.combine(-1, answer.surrogateValues(), 1, correction);
            sizes.put("correction", correction);
        }
        sizes.put("standard error", answer.standardErrors());
        double[] ranks = IntStream.rangeClosed(1, answer.values().length)
                .asDoubleStream()
                .toArray();
        List<Figure.Series> series = new ArrayList<>();
        sizes.forEach((name, values) -> series.add(new Figure.Series(
                name,
                Figure.Mark.POINTS,
                ranks,
                Arrays.stream(values).map(Math::abs).sorted().toArray())));
        return List.of(new Figure(
                "Errors at the points",
                new Figure.Axis("point, in order of size", Figure.Scale.LINEAR),
                new Figure.Axis("size", Figure.Scale.LOGARITHMIC),
                false,
                series));
    }
}
