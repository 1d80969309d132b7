package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Names;
import dev.residua.api.Option;
import dev.residua.numerics.Formula;
import dev.residua.numerics.Variables;
import dev.residua.problems.Domain;
import dev.residua.problems.Nonlinearity;
import dev.residua.problems.Parabolic;
import dev.residua.problems.Pde;
import dev.residua.problems.PointFunction;
import dev.residua.problems.Poisson;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * An equation as a YAML file states it; see docs/pde.md.
 *
 * @param solution a function of the points, if the file gives one. It is kept out of the equation, so that no method
 *     can see it.
 */
public record PdeFile(Pde equation, Optional<PointFunction> solution) {
    /**
     * Reads a file.
     *
     * @throws InputException naming the line and the fault
     */
    public static PdeFile read(Path file) {
        return Mapping.read(file, "equation: parabolic", keys -> {
            keys.allow(
                    "equation",
                    "dimension",
                    "horizon",
                    "drift",
                    "sigma",
                    "nonlinearity",
                    "terminal",
                    "source",
                    "boundary",
                    "domain",
                    "solution");
            boolean timed = keys.get("equation", PdeFile::isParabolic);
            Reader reader = new Reader(keys, keys.get("dimension", PdeFile::dimension));
            return timed ? reader.parabolic() : reader.poisson();
        });
    }

    private static boolean isParabolic(Node node) {
        List<String> known = List.of("parabolic", "poisson");
        String name = Mapping.text(node).toLowerCase(Locale.ROOT);
        if (!known.contains(name)) {
            throw Names.unknown("equation", name, known);
        }
        return name.equals("parabolic");
    }

    private static int dimension(Node node) {
        return Option.integer("dimension", 1, Pde.LARGEST_DIMENSION, "").parse("it", Mapping.text(node));
    }

    private record Reader(Mapping keys, int dimension) {
        PdeFile poisson() {
            keys.allow("equation", "dimension", "source", "boundary", "domain", "solution");
            Function<Node, PointFunction> ofPlace = node -> bind(formula(node, List.of("x")));
            Poisson equation = new Poisson(
                    keys.get("domain", this::domain),
                    keys.find("source", ofPlace).orElse(Nonlinearity.NONE.function()),
                    keys.get("boundary", ofPlace));
            return new PdeFile(equation, keys.find("solution", ofPlace));
        }

        PdeFile parabolic() {
            keys.allow(
                    "equation",
                    "dimension",
                    "horizon",
                    "drift",
                    "sigma",
                    "nonlinearity",
                    "terminal",
                    "domain",
                    "solution");
            double horizon = keys.get("horizon", this::number);
            Parabolic equation = new Parabolic(
                    horizon,
                    keys.find("drift", this::coordinates).orElse(new double[dimension]),
                    keys.get("sigma", this::number),
                    keys.find("nonlinearity", this::nonlinearity).orElse(Nonlinearity.NONE),
                    keys.get("terminal", node -> bind(formula(node, List.of("x"), "t"), horizon)),
                    keys.find("domain", this::domain));
            return new PdeFile(
                    equation, keys.find("solution", node -> timeFirst(bind(formula(node, List.of("x"), "t")))));
        }

        private Nonlinearity nonlinearity(Node node) {
            Formula formula = formula(node, List.of("x", "z"), "t", "u");
            int u = 2 * dimension + 1;
            return new Nonlinearity(bind(formula), formula.reads(u, u + 1), formula.reads(dimension, 2 * dimension));
        }

        /** Every formula may also use d, which is its last input. */
        private Formula formula(Node node, List<String> vectors, String... scalars) {
            List<String> all = Stream.concat(Stream.of(scalars), Stream.of("d")).toList();
            return Formula.parse(Mapping.text(node), new Variables(dimension, vectors, all));
        }

        /** Supplies a formula's last inputs: these, and then d. */
        private PointFunction bind(Formula formula, double... constants) {
            return capacity -> {
                Formula.Evaluator evaluator = formula.evaluator(capacity);
                double[][] rows = new double[constants.length + 1][capacity];
                for (int k = 0; k < rows.length; k++) {
                    Arrays.fill(rows[k], k < constants.length ? constants[k] : dimension);
                }
                return (points, count, values) -> {
                    double[][] inputs = Arrays.copyOf(points, points.length + rows.length);
                    System.arraycopy(rows, 0, inputs, points.length, rows.length);
                    evaluator.evaluate(inputs, count, values);
                };
            };
        }

        private static PointFunction timeFirst(PointFunction timeLast) {
            return capacity -> {
                PointFunction.Evaluator evaluator = timeLast.evaluator(capacity);
                return (points, count, values) -> {
                    double[][] turned = points.clone();
                    Collections.rotate(Arrays.asList(turned), -1);
                    evaluator.evaluate(turned, count, values);
                };
            };
        }

        private double number(Node node) {
            double[] value = new double[1];
            bind(formula(node, List.of())).evaluator(1).evaluate(new double[0][], 1, value);
            if (!Double.isFinite(value[0])) {
                throw new InputException("'" + Mapping.text(node) + "' is not a finite number");
            }
            return value[0];
        }

        /** One number for all coordinates, or a list with one for each. */
        private double[] coordinates(Node node) {
            List<Node> given = node instanceof SequenceNode list ? list.getValue() : List.of(node);
            if (given.size() != 1 && given.size() != dimension) {
                throw new InputException("it needs 1 or " + dimension + " numbers, not " + given.size());
            }
            double[] numbers = given.stream().mapToDouble(this::number).toArray();
            return IntStream.range(0, dimension)
                    .mapToDouble(j -> numbers[j % numbers.length])
                    .toArray();
        }

        private Domain domain(Node node) {
            Mapping shape = keys.nested(node, "{box: [0, 1]}");
            shape.allow("box", "ball");
            Optional<Domain> box = shape.find("box", this::box);
            Optional<Domain> ball = shape.find("ball", radius -> Domain.ball(dimension, number(radius)));
            if (box.isPresent() == ball.isPresent()) {
                throw new InputException("it needs either a box or a ball");
            }
            return box.orElseGet(ball::orElseThrow);
        }

        /** Bounds that every coordinate shares, or a pair for each. */
        private Domain box(Node node) {
            List<Node> items = node instanceof SequenceNode list ? list.getValue() : List.of();
            boolean shared = items.stream().noneMatch(SequenceNode.class::isInstance);
            List<Node> pairs = shared ? Collections.nCopies(dimension, node) : items;
            double[][] corners = new double[2][dimension];
            for (int j = 0; j < dimension; j++) {
                if (pairs.size() != dimension
                        || !(pairs.get(j) instanceof SequenceNode pair)
                        || pair.getValue().size() != 2) {
                    throw new InputException(
                            "it needs [low, high], or a list of " + dimension + " such pairs, one for each coordinate");
                }
                corners[0][j] = number(pair.getValue().get(0));
                corners[1][j] = number(pair.getValue().get(1));
            }
            return Domain.box(corners[0], corners[1]);
        }
    }
}
