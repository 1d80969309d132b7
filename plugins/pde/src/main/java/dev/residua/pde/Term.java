package dev.residua.pde;

import dev.residua.api.Key;
import dev.residua.kernels.Batches;
import java.util.function.IntFunction;

/**
 * A random quantity at each point. An estimate is the sum of the means of a few terms, each drawn independently.
 *
 * @param name tells terms apart, and keys their random numbers
 * @param cost of a draw, in samples
 * @param samplers makes work space for one thread, for batches of up to the given size
 */
record Term(String name, double cost, IntFunction<Sampler> samplers) {
    /** Prepares for a batch of points, which stay as they are while it is drawn at. */
    @FunctionalInterface
    interface Sampler {
        Draw at(double[][] points, int count);
    }

    /** Writes one draw at each point. */
    @FunctionalInterface
    interface Draw {
        void draw(Key key, double[] out);
    }

    /** This term less another, both on the same random numbers. */
    Term minus(Term other) {
        return join(-1, " less ", other);
    }

    Term plus(Term other) {
        return join(1, " and ", other);
    }

    private Term join(double sign, String word, Term other) {
        return new Term(name + word + other.name, cost + other.cost, capacity -> {
            Sampler left = samplers.apply(capacity);
            Sampler right = other.samplers.apply(capacity);
            double[] taken = new double[capacity];
            return (points, count) -> {
                Draw first = left.at(points, count);
                Draw second = right.at(points, count);
                return (key, out) -> {
                    first.draw(key, out);
                    second.draw(key, taken);
                    Batches.add(sign, taken, out, count);
                };
            };
        });
    }
}
