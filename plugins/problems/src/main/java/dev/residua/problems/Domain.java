package dev.residua.problems;

import dev.residua.api.Key;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * A region of space, known by the distance to its boundary. Implementations are thread-safe.
 *
 * <p>A Poisson problem is posed on it. For a parabolic problem it only says where a surrogate is trained.
 */
public interface Domain {
    int dimension();

    /** The distance to the boundary: positive inside, negative outside. Far inside, any lower bound will do. */
    PointFunction distance();

    /** Moves a point that is close to the boundary onto its nearest part. */
    void project(double[] point);

    /** A uniform point inside; empty if none can be drawn, and then training starts from the points asked for. */
    default Optional<double[]> draw(Key key) {
        return Optional.empty();
    }

    /** The cube with every coordinate between two bounds. */
    static Domain box(int dimension, double low, double high) {
        Pde.requireDimension(dimension);
        double[] lows = new double[dimension];
        double[] highs = new double[dimension];
        Arrays.fill(lows, low);
        Arrays.fill(highs, high);
        return box(lows, highs);
    }

    /** The box between two corners. */
    static Domain box(double[] low, double[] high) {
        return new BoxDomain(low.clone(), high.clone());
    }

    /** The ball round the origin. */
    static Domain ball(int dimension, double radius) {
        return new BallDomain(dimension, radius);
    }

    /**
     * Any region, by its {@linkplain #distance() distance function}, which is called from several threads. The nearest
     * boundary point is found from differences of it.
     */
    static Domain of(int dimension, ToDoubleFunction<double[]> distance) {
        return new ImplicitDomain(dimension, distance);
    }
}
