package dev.residua.dmd;

import dev.residua.api.Figure;
import dev.residua.api.Matrix;
import dev.residua.api.Report;
import dev.residua.api.Table;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.Complex;
import dev.residua.problems.Decomposition;
import dev.residua.problems.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Presents a decomposition in the terms of its file, for snapshots {@code dt} apart. */
record DmdReport(Decomposition found, SnapshotFile file, double dt) {
    private static final int MODES_SHOWN = 20;
    private static final int SUSPECT_GROWTH = 100;
    private static final int CIRCLE_POINTS = 181;
    private static final int MOST_POINTS = 2000;

    Report withForecast(int steps) {
        Map<String, Table> outputs = new LinkedHashMap<>();
        outputs.put("eigenvalues", column(found.eigenvalues()));
        outputs.put(
                "continuous_eigenvalues",
                column(found.modes().stream().map(mode -> mode.continuous(dt)).toList()));
        outputs.put(
                "modes", new Table(shapes(Mode::real), List.of(), file.names()).withImaginary(shapes(Mode::imaginary)));
        outputs.put("amplitudes", column(found.amplitudes()));
        List<String> warnings = new ArrayList<>(file.warnings());
        if (steps > 0) {
            Matrix forecast = found.forecast(steps);
            outputs.put("forecast", file.layOut(forecast));
            double size = found.modes().get(0).rms() + Elementwise.largestMagnitude(Matrix.ofColumn(found.lastState()));
            if (!(Elementwise.largestMagnitude(forecast) <= SUSPECT_GROWTH * size)) {
                warnings.add("the forecast grows to over " + SUSPECT_GROWTH + " times the size of the data; if the"
                        + " system does not, compare other ranks and delays with --hold-out");
            }
        }
        return new Report(outputs, values(), summary(), warnings).withFigures(this::figures);
    }

    private static Table column(List<Complex> numbers) {
        return Table.of(Matrix.ofColumn(
                        numbers.stream().mapToDouble(Complex::real).toArray()))
                .withImaginary(Matrix.ofColumn(
                        numbers.stream().mapToDouble(Complex::imaginary).toArray()));
    }

    private Matrix shapes(Function<Mode, double[]> part) {
        return Matrix.ofRows(found.modes().stream().map(part).toArray(double[][]::new))
                .transposed();
    }

    private List<Double> each(Function<Mode, Double> property) {
        return found.modes().stream().map(property).toList();
    }

    private Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("rank", found.modes().size());
        values.put("snapshots", file.snapshots().count());
        found.holdOut().ifPresent(held -> values.put("forecast_error", held.error()));
        values.put("moduli", each(mode -> mode.eigenvalue().modulus()));
        values.put("frequencies", each(mode -> mode.frequency(dt)));
        values.put("growth_rates", each(mode -> mode.growthRate(dt)));
        values.put(
                "amplitudes", found.amplitudes().stream().map(Complex::modulus).toList());
        values.put("rms_amplitudes", each(Mode::rms));
        values.put("residuals", Arrays.stream(found.residuals()).boxed().toList());
        return values;
    }

    private List<String> summary() {
        int rank = found.modes().size();
        List<String> lines = new ArrayList<>();
        lines.add(file.snapshots().count() + " snapshots (" + (file.inRows() ? "rows" : "columns") + ") of length "
                + file.snapshots().length() + ", rank " + rank);
        lines.add("                  eigenvalue     frequency   growth rate  amplitude        rms  residual");
        for (int i = 0; i < Math.min(rank, MODES_SHOWN); i++) {
            Mode mode = found.modes().get(i);
            lines.add(String.format(
                    Locale.ROOT,
                    "%4d %11.8f%+11.8fi %13.6g %13.6g %10.4g %10.4g  %8.1e",
                    i + 1,
                    mode.eigenvalue().real(),
                    mode.eigenvalue().imaginary(),
                    mode.frequency(dt),
                    mode.growthRate(dt),
                    found.amplitudes().get(i).modulus(),
                    mode.rms(),
                    found.residuals()[i]));
        }
        if (rank > MODES_SHOWN) {
            lines.add("  and " + (rank - MODES_SHOWN) + " more");
        }
        found.holdOut()
                .ifPresent(held -> lines.add(String.format(
                        Locale.ROOT, "forecast error %.2e over %d held out", held.error(), held.errors().length)));
        return lines;
    }

    private List<Figure> figures() {
        List<Figure> figures = new ArrayList<>();
        figures.add(new Figure(
                "Eigenvalues",
                new Figure.Axis("real part", Figure.Scale.LINEAR),
                new Figure.Axis("imaginary part", Figure.Scale.LINEAR),
                true,
                List.of(unitCircle(), points())));
        found.holdOut().map(held -> growth(held.errors())).ifPresent(figures::add);
        return figures;
    }

    private static Figure.Series unitCircle() {
        double[] angles = IntStream.range(0, CIRCLE_POINTS)
                .mapToDouble(k -> 2 * Math.PI * k / (CIRCLE_POINTS - 1))
                .toArray();
        return new Figure.Series(
                "unit circle",
                Figure.Mark.LINE,
                Arrays.stream(angles).map(Math::cos).toArray(),
                Arrays.stream(angles).map(Math::sin).toArray());
    }

    private Figure.Series points() {
        return new Figure.Series(
                "eigenvalues",
                Figure.Mark.POINTS,
                found.eigenvalues().stream().mapToDouble(Complex::real).toArray(),
                found.eigenvalues().stream().mapToDouble(Complex::imaginary).toArray());
    }

    private static Figure growth(double[] errors) {
        int stride = (errors.length - 1) / MOST_POINTS + 1;
        int[] shown = IntStream.rangeClosed(0, (errors.length - 1) / stride)
                .map(k -> k * stride)
                .toArray();
        return new Figure(
                "Forecast of the held-out snapshots",
                new Figure.Axis("steps ahead", Figure.Scale.LINEAR),
                new Figure.Axis("relative error", Figure.Scale.LOGARITHMIC),
                false,
                List.of(new Figure.Series(
                        "forecast",
                        Figure.Mark.LINE_AND_POINTS,
                        Arrays.stream(shown).mapToDouble(j -> j + 1).toArray(),
                        Arrays.stream(shown).mapToDouble(j -> errors[j]).toArray())));
    }
}
