package dev.residua.formats.generators;

import dev.residua.kernels.Elementwise;
import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.api.InputException;
import java.util.stream.IntStream;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.Option;
import java.util.Optional;
import dev.residua.kernels.RandomFills;
import dev.residua.api.Table;

/**
 * Independent uniform points in a cube or in a ball round the origin.
 *
 * @param horizon if present, a first column holds times, uniform from 0 up to it
 */
record PointGenerator(int count, int dimension, boolean ball, double low, double high, double radius, Optional<Double> horizon) implements Generator {
    private static final Option<Integer> COUNT = Shapes.size("count", 100, "The number of points.");
    private static final Option<Integer> DIMENSION = Option.integer("dimension", 1, 1_000_000, "The coordinates of a point, without its time.").withDefault(2);
    private static final Option<String> DOMAIN = Option.choice("domain", List.of("box", "ball"), "Where the points lie.").withDefault("box");
    private static final Option<Double> LOW = Option.real("low", -1e100, 1e100, "The least coordinate in the box.").withDefault(0);
    private static final Option<Double> HIGH = Option.real("high", -1e100, 1e100, "The largest coordinate in the box.").withDefault(1);
    private static final Option<Double> RADIUS = Option.real("radius", 0, 1e100, "The radius of the ball.").withDefault(1);
    private static final Option<Double> HORIZON = Option.real("horizon", 0, 1e100, "Adds a first column of times, uniform from 0 to this.");
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "points",
            "Uniform points in a box or a ball, a row each, with or without times.",
            List.of(COUNT, DIMENSION, DOMAIN, LOW, HIGH, RADIUS, HORIZON),
            options -> new PointGenerator(options.get(COUNT), options.get(DIMENSION), options.get(DOMAIN).equals("ball"), options.get(LOW), options.get(HIGH), options.get(RADIUS), options.find(HORIZON)));

    PointGenerator {
        if (low > high) {
            throw new InputException("low must be at most high, " + high + ", not " + low);
        }
    }

    @Override
    public List<String> tables() {
        return List.of("points");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        int first = horizon.isPresent() ? 1 : 0;
        Matrix points = Matrix.zeros(count, first + dimension);
        Matrix places = points.columnRange(first, first + dimension);
        if (ball) {
            fillBall(key.child("places"), places);
        } else {
            fillBox(key.child("places"), low, high, places);
        }
        horizon.ifPresent(end -> fillBox(key.child("times"), 0, end, points.columnRange(0, 1)));
        List<String> names = IntStream.rangeClosed(1 - first, dimension).mapToObj(j -> j == 0 ? "t" : "x" + j).toList();
        return Map.of("points", new Table(points, names, List.of()));
    }

    private static void fillBox(Key key, double low, double high, Matrix places) {
        for (int i = 0; i < places.rows(); i++) {
            Key row = key.child(i);
            for (int j = 0; j < places.cols(); j++) {
                places.set(i, j, low + (high - low) * row.uniform(j));
            }
        }
    }

    private void fillBall(Key key, Matrix places) {
        RandomFills.gaussian(key.child("directions"), 0, places);
        Key distances = key.child("distances");
        for (int i = 0; i < count; i++) {
            Matrix point = places.rowRange(i, i + 1);
            double distance = radius * StrictMath.pow(distances.uniform(i), 1.0 / dimension);
            Elementwise.scale(distance / Elementwise.norm(point), point);
        }
    }
}
