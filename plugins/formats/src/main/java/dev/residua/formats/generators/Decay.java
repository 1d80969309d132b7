package dev.residua.formats.generators;

import dev.residua.api.InputException;
import java.util.stream.IntStream;
import java.util.List;
import dev.residua.api.Option;
import java.util.Optional;
import dev.residua.api.Options;
import java.util.stream.Stream;

/**
 * Singular values that fall from 1 to the inverse of a condition number, and are zero past a rank.
 *
 * @param plateau how many of the first values are 1
 * @param exponent of a polynomial decay, in place of the condition number
 */
record Decay(String shape, double condition, int plateau, Optional<Double> exponent, int rank) {
    private static final Option<String> SHAPE = Option.choice(
                    "spectrum", List.of("geometric", "polynomial", "linear", "step"), "How the values fall from 1.")
            .withDefault("geometric");
    private static final Option<Double> CONDITION = Option.real(
                    "condition", 1, 1e300, "The largest value over the smallest that is not zero.")
            .withDefault(1000);
    private static final Option<Integer> PLATEAU = Shapes.size("plateau", 1, "How many of the first values are 1.");
    private static final Option<Double> EXPONENT =
            Option.real("exponent", 0, 30, "The p of a polynomial spectrum k^-p, in place of condition.");
    private static final Option<Integer> RANK =
            Option.integer("rank", 1, Integer.MAX_VALUE, "How many values are not zero; by default all.");

    /** A generator's own options, and then those of its spectrum. */
    static List<Option<?>> after(Option<?>... own) {
        return Stream.concat(Stream.of(own), Stream.<Option<?>>of(SHAPE, CONDITION, PLATEAU, EXPONENT, RANK)).toList();
    }

    /** The spectrum that the options choose for a matrix with this many values. */
    static Decay of(Options options, int count) {
        Decay decay = new Decay(
                options.get(SHAPE), options.get(CONDITION), options.get(PLATEAU), options.find(EXPONENT), options.find(RANK).orElse(count));
        if (decay.rank > count) {
            throw new InputException("rank must be at most " + count + " for a matrix of this shape, not " + decay.rank);
        }
        if (decay.plateau > decay.rank) {
            throw new InputException("plateau must be at most the rank, " + decay.rank + ", not " + decay.plateau);
        }
        if (decay.exponent.isPresent() && !decay.shape.equals("polynomial")) {
            throw new InputException("exponent needs spectrum=polynomial, not " + decay.shape);
        }
        return decay;
    }

    /** The first values, descending. */
    double[] values(int count) {
        return IntStream.range(0, count).mapToDouble(k -> k >= rank ? 0 : k < plateau ? 1 : value(k - plateau + 1)).toArray();
    }

    private double value(int pastPlateau) {
        double last = rank - plateau;
        double share = pastPlateau / last;
        return switch (shape) {
            case "geometric" -> StrictMath.pow(condition, -share);
            case "polynomial" -> StrictMath.pow(pastPlateau + 1.0, -exponent.orElse(StrictMath.log(condition) / StrictMath.log(last + 1)));
            case "linear" -> 1 - share + share / condition;
            default -> 1 / condition;
        };
    }
}
