package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.problems.Pde;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.Surrogate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code pde} command. */
final class PdeKind implements ProblemKind<PdeProblem, PointValues> {
    private static final Input PROBLEM = new Input("PROBLEM", true, "The equation, as a YAML file.");
    private static final Input POINTS =
            new Input("POINTS", true, "A row for each point: t, x1, ..., xd; for Poisson's equation without t.");

    private static final Option<String> SURROGATE = Option.text(
            "surrogate",
            "a name or a file",
            "pinn, random-features or gaussian-process to train one, or a .safetensors or .npz file.");
    private static final Option<Long> SAMPLES = Option.count(
            "samples",
            PdeProblem.FEWEST_SAMPLES,
            PdeProblem.MOST_SAMPLES,
            "The samples or walks for each point; with --tol, the most.");
    private static final Option<String> SAVE =
            Option.text("save", "a file", "Saves the surrogate as a .safetensors file.");
    private static final Option<String> ACTIVATION = Option.text(
            "activation",
            "tanh, sigmoid, silu, softplus, gelu or sin",
            "Of a network trained elsewhere; by default the one that fits the boundary or terminal values.");
    private static final Option<String> TIME = Option.choice(
            "time", List.of("first", "last"), "The place of t among that network's inputs; by default likewise.");
    private static final Option<String> TRUTH =
            Option.text("truth", "a file", "The true value at each point, which only scores the answer.");

    @Override
    public String name() {
        return "pde";
    }

    @Override
    public String summary() {
        return "Solves a Poisson or parabolic equation at points, correcting a surrogate by simulation.";
    }

    @Override
    public Slot<Method<PdeProblem, PointValues>> methods() {
        return PdeProblem.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(PROBLEM, POINTS);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(SURROGATE, SAMPLES, SAVE, ACTIVATION, TIME, TRUTH);
    }

    @Override
    public Map<String, String> methodOptions(Options options) {
        return options.find(SURROGATE)
                .filter(text -> !isFile(text))
                .map(name -> Map.of(PdePlugin.SURROGATE.name(), name))
                .orElse(Map.of());
    }

    /** No plugin's name has a dot or a slash. */
    private static boolean isFile(String text) {
        return text.contains(".") || text.contains("/");
    }

    @Override
    public Map<String, String> outputs() {
        Map<String, String> outputs = new LinkedHashMap<>();
        outputs.put("u", "The solution at each point.");
        outputs.put("surrogate", "The surrogate's own values; zeros if there is none.");
        outputs.put("standard_error", "The sampling error of each value, which leaves bias out.");
        return outputs;
    }

    @Override
    public Loaded<PdeProblem, PointValues> load(Request request) {
        Options options = request.options();
        PdeFile file = PdeFile.read(request.file(request.argument(PROBLEM).orElseThrow()));
        Path pointsFile = request.file(request.argument(POINTS).orElseThrow());
        Table table = request.store().read(pointsFile);
        PdeProblem bare = problem(file.equation(), table, pointsFile);
        PdeProblem problem = options.find(SAMPLES).map(bare::withSamples).orElse(bare);

        SurrogateFiles files = new SurrogateFiles(request.store());
        Optional<Path> given = options.find(SURROGATE).filter(PdeKind::isFile).map(request::file);
        if (given.isEmpty()
                && (options.find(ACTIVATION).isPresent() || options.find(TIME).isPresent())) {
            throw new InputException("--activation and --time describe a network in a file; name it with --surrogate");
        }
        Optional<Surrogate> surrogate = given.map(path -> files.load(
                path, problem, options.find(ACTIVATION), options.find(TIME).map("first"::equals)));
        Optional<Path> save = options.find(SAVE).map(request::file);
        save.ifPresent(path -> requireWritable(path, given));
        Optional<double[]> truth = options.find(TRUTH)
                .map(name -> truth(request, name, problem.points().rows()))
                .or(() -> file.solution().map(solution -> solution.at(problem.points())));
        return new Loaded<>(surrogate.map(problem::withSurrogate).orElse(problem), result -> {
            List<String> warnings = new ArrayList<>(table.warnings());
            save.ifPresent(path -> result.bestEffort()
                    .surrogate()
                    .filter(Perceptron.class::isInstance)
                    .ifPresentOrElse(
                            network -> files.save(network, path),
                            () -> warnings.add(
                                    "there is no surrogate that can be saved, so " + path + " was not written")));
            return new PdeReport(result.bestEffort(), truth).of(table.rowNames(), warnings);
        });
    }

    private static PdeProblem problem(Pde equation, Table table, Path file) {
        Matrix points = table.values().toDense();
        // A file with one point looks like a vector, which is read as a column.
        if (points.cols() == 1 && equation.coordinates() > 1 && points.rows() == equation.coordinates()) {
            points = points.transposed();
        }
        try {
            return PdeProblem.of(equation, inOrder(points, table.columnNames(), equation));
        } catch (InputException fault) {
            throw new InputException(file + ": " + fault.getMessage(), fault);
        }
    }

    /** Columns that are headed by the coordinates' names may come in any order. */
    private static Matrix inOrder(Matrix points, List<String> headings, Pde equation) {
        List<String> names = new ArrayList<>(
                headings.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList());
        int time = Math.max(names.indexOf("t"), names.indexOf("time"));
        List<Integer> places = IntStream.rangeClosed(1, equation.dimension())
                .mapToObj(j -> names.indexOf("x" + j))
                .collect(Collectors.toCollection(ArrayList::new));
        if (points.cols() != equation.coordinates() || (equation.hasTime() && time < 0)) {
            return points;
        }
        if (places.contains(-1)) {
            places = IntStream.range(0, points.cols())
                    .filter(j -> j != time || !equation.hasTime())
                    .boxed()
                    .collect(Collectors.toCollection(ArrayList::new));
        }
        if (equation.hasTime()) {
            places.add(0, time);
        }
        Matrix ordered = Matrix.zeros(points.rows(), points.cols());
        for (int j = 0; j < places.size(); j++) {
            points.columnRange(places.get(j), places.get(j) + 1).copyTo(ordered.columnRange(j, j + 1));
        }
        return ordered;
    }

    /** Training may take minutes, so a file that cannot be written is refused before it. */
    private static void requireWritable(Path file, Optional<Path> input) {
        SurrogateFiles.requireName(file);
        Path whole = file.toAbsolutePath().normalize();
        if (input.isPresent() && input.get().toAbsolutePath().normalize().equals(whole)) {
            throw new InputException("saving to " + file + " would replace an input; choose another name");
        }
        Path folder = Stream.iterate(whole.getParent(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(whole);
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new InputException("cannot write " + file + ": " + folder + " is not a folder that can be written");
        }
    }

    private static double[] truth(Request request, String name, int points) {
        Matrix values =
                request.store().readCompanion(request.file(name)).values().toDense();
        if (values.storedEntries() != points || Math.min(values.rows(), values.cols()) != 1) {
            throw new InputException(
                    name + " is " + values.shape() + ", but needs one value for each of the " + points + " points");
        }
        return values.toArray();
    }
}
