package dev.residua.runner;

import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Parallel;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Stop;
import dev.residua.api.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;

/** A small problem kind, "scale", whose answer is a column of numbers times a factor, and a store of plain lines. */
final class ScalePlugin implements Plugin, ProblemKind<double[], double[]> {
    private static final Slot<Double> FACTORS = new Slot<>("factor");
    private static final Input DATA = new Input("A", true, "The numbers.");
    private static final Input LABEL = new Input("LABEL", false, "Any text, 100% of which is repeated.");
    private static final Option<Boolean> NEGATE = Option.flag("negate", "Changes the sign of |A|.");
    private static final Option<Double> SHIFT =
            Option.real("shift", -10, 10, "Added first.").withDefault(0);
    private static final Option<Double> FACTOR = Option.plugin("factor", FACTORS, "constant", "The multiplier.");
    private static final Option<Double> BASE = Option.plugin("base", FACTORS, "constant", "What is squared.");
    private static final Option<Double> VALUE =
            Option.real("value", -9, 9, "The constant.").withDefault(2);
    private static final Option<String> FAULT = Option.text("fault", "a word", "What goes wrong.");
    private static final Option<List<Integer>> SKIP = Option.listOf(Option.integer("skip", 1, 9, "Lines to skip."));
    private static final Option<List<Double>> DIAGONAL = Option.listOf(Option.real("entries", 0, 9, "The entries."));

    final List<String> events = new CopyOnWriteArrayList<>();

    @Override
    public List<Factory<?>> factories() {
        return List.of(
                new Factory<>(methods(), "auto", "Multiplies.", List.of(FACTOR), this::multiplier),
                new Factory<>(methods(), "faulty", "Fails on request.", List.of(FAULT), ScalePlugin::faulty),
                new Factory<>(FACTORS, "constant", "A number.", List.of(VALUE), options -> options.get(VALUE)),
                new Factory<>(FACTORS, "square", "A square.", List.of(BASE), options -> Math.pow(options.get(BASE), 2)),
                new Factory<>(
                        Operator.SLOT, "diagonal", "A diagonal.", List.of(DIAGONAL, VALUE), ScalePlugin::diagonal),
                new Factory<>(MatrixStore.SLOT, MatrixStore.FILES, "Lines.", List.of(SKIP), Lines::new));
    }

    private Method<double[], double[]> multiplier(Options options) {
        double factor = options.get(FACTOR);
        return (numbers, run) -> {
            events.add("solve on " + Parallel.threads());
            run.countPass();
            run.countIteration(0.25);
            run.detail("tolerance", run.tolerance().orElse(-1));
            run.warn("a \"quoted\" warning");
            return run.result(Arrays.stream(numbers).map(x -> factor * x).toArray(), Stop.CONVERGED, 0.5, 0.25);
        };
    }

    private static Method<double[], double[]> faulty(Options options) {
        String fault = options.get(FAULT);
        return (numbers, run) -> switch (fault) {
            case "memory" -> throw new OutOfMemoryError();
            case "bug" -> throw new IllegalStateException("two\nlines");
            case "approximate" -> run.result(numbers, Stop.APPROXIMATE, 1, 1);
            default -> run.result(numbers, Stop.NOT_FINITE, Double.POSITIVE_INFINITY, Double.NaN);
        };
    }

    private static Operator diagonal(Options options) {
        List<Double> entries = options.get(DIAGONAL);
        return new Operator() {
            @Override
            public int rows() {
                return entries.size();
            }

            @Override
            public int cols() {
                return 1;
            }

            @Override
            public void apply(Matrix x, Matrix y) {
                for (int i = 0; i < rows(); i++) {
                    y.set(i, 0, options.get(VALUE) * entries.get(i) * x.get(0, 0));
                }
            }
        };
    }

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(this);
    }

    @Override
    public String name() {
        return "scale";
    }

    @Override
    public String summary() {
        return "Scales some numbers.";
    }

    @Override
    public Slot<Method<double[], double[]>> methods() {
        return new Slot<>("scale");
    }

    @Override
    public List<Input> inputs() {
        return List.of(DATA, LABEL);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(NEGATE, SHIFT);
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of("y", "The scaled numbers.");
    }

    @Override
    public Loaded<double[], double[]> load(Request request) {
        events.add("read on " + Parallel.threads());
        String name = request.argument(DATA).orElseThrow();
        Matrix numbers = request.operator(name)
                .map(operator -> operator.times(Matrix.ofColumn(1)))
                .orElseGet(
                        () -> request.store().read(request.file(name)).values().toDense());
        double sign = request.options().get(NEGATE) ? -1 : 1;
        double shift = request.options().get(SHIFT);
        return new Loaded<>(
                Arrays.stream(numbers.toArray()).map(x -> sign * (x + shift)).toArray(),
                result -> new Report(
                        Map.of("y", Table.of(Matrix.ofColumn(result.bestEffort()))),
                        Map.of("y", Arrays.stream(result.bestEffort()).boxed().toList()),
                        List.of("label " + request.argument(LABEL).orElse("none")),
                        List.of("about the input")));
    }

    /** One number to a line. The file "endless" takes until the reader is interrupted. */
    private record Lines(Options options) implements MatrixStore {
        @Override
        public Table read(Path file) {
            try {
                if (file.endsWith("endless")) {
                    new CountDownLatch(1).await();
                }
                List<String> lines = Files.readAllLines(file);
                return Table.of(Matrix.ofColumn(IntStream.range(0, lines.size())
                        .filter(i -> !options.find(SKIP).orElse(List.of()).contains(i + 1))
                        .mapToDouble(i -> Double.parseDouble(lines.get(i)))
                        .toArray()));
            } catch (IOException | InterruptedException unreadable) {
                throw new InputException("cannot read " + file, unreadable);
            }
        }

        @Override
        public List<String> outputFormats() {
            return List.of("npy", "csv");
        }

        @Override
        public void write(Path folder, Map<String, Table> tables, String format) {
            try {
                Files.createDirectories(folder);
                for (Map.Entry<String, Table> table : tables.entrySet()) {
                    Files.writeString(
                            folder.resolve(table.getKey() + "." + format),
                            Arrays.toString(table.getValue().values().toDense().toArray()));
                }
            } catch (IOException unwritable) {
                throw new UncheckedIOException(unwritable);
            }
        }
    }
}
