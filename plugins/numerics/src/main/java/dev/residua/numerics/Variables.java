package dev.residua.numerics;

import dev.residua.api.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * The names that a {@link Formula} may use. Its inputs are the coordinates of each vector in turn, then the scalars.
 *
 * @param vectors a vector "x" brings {@code x1} to {@code xd}, {@code sum_x} and {@code sumsq_x}
 */
public record Variables(int dimension, List<String> vectors, List<String> scalars) {
    public Variables {
        if (dimension < 1) {
            throw new InputException("the dimension must be at least 1, not " + dimension);
        }
        vectors = List.copyOf(vectors);
        scalars = List.copyOf(scalars);
    }

    /** The coordinates of one point x. */
    public static Variables ofPoint(int dimension) {
        return new Variables(dimension, List.of("x"), List.of());
    }

    /** How many arrays an evaluation takes. */
    public int inputs() {
        return dimension * vectors.size() + scalars.size();
    }

    /** The place among the inputs of a coordinate or a scalar. */
    OptionalInt input(String name) {
        if (scalars.contains(name)) {
            return OptionalInt.of(dimension * vectors.size() + scalars.indexOf(name));
        }
        for (int v = 0; v < vectors.size(); v++) {
            String index = name.startsWith(vectors.get(v))
                    ? name.substring(vectors.get(v).length())
                    : "";
            if (index.matches("[1-9][0-9]{0,8}") && Integer.parseInt(index) <= dimension) {
                return OptionalInt.of(v * dimension + Integer.parseInt(index) - 1);
            }
        }
        return OptionalInt.empty();
    }

    /** The names, for a message. */
    String describe() {
        List<String> names = new ArrayList<>();
        for (String vector : vectors) {
            names.add(vector + 1 + (dimension == 1 ? "" : " to " + vector + dimension));
            names.add("sum_" + vector);
            names.add("sumsq_" + vector);
        }
        names.addAll(scalars);
        return String.join(", ", names) + ", pi";
    }
}
