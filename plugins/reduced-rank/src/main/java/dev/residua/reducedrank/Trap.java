package dev.residua.reducedrank;

import dev.residua.api.Generator;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Table;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A problem on which the two norms disagree. With orthonormal q_j in the range of A and p_j outside it, B is a random
 * rotation of columns a_j q_j + b_j p_j. The first k have a = b = 1 and the next k have a = 1.05, b = 0; the rest are no
 * longer than 1. The Frobenius solution fits the second group, which A explains best, and leaves the square root of 2.
 * Fitting the first group leaves 1.05, which is the optimum.
 */
record Trap(int rows, int features, int targets, int rank, double condition) implements Generator {
    private static final double OPTIMUM = 1.05;

    Trap {
        if (Math.min(features, targets) < 2L * rank) {
            throw new InputException("a trap of rank " + rank + " needs at least " + 2L * rank
                    + " features and as many targets, not " + features + " and " + targets);
        }
        if (rows < (long) features + targets) {
            throw new InputException(
                    "a trap needs at least features + targets = " + ((long) features + targets) + " rows, not " + rows);
        }
    }

    @Override
    public List<String> tables() {
        return List.of("a", "b");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        Memory.require(32.0 * rows * (features + targets), "a trap of " + rows + " rows");
        Matrix directions = orthonormal(key.child("directions"), rows, features + targets);
        Matrix mixture = orthonormal(key.child("features"), features, features);
        double[] strengths = new double[features];
        Arrays.setAll(strengths, j -> Math.pow(condition, -j / (features - 1.0)));
        Elementwise.scaleRows(strengths, mixture);

        double[] inside = new double[targets];
        double[] outside = new double[targets];
        Key lengths = key.child("lengths");
        for (int j = 0; j < targets; j++) {
            if (j < 2 * rank) {
                inside[j] = j < rank ? 1 : OPTIMUM;
                outside[j] = j < rank ? 1 : 0;
            } else {
                inside[j] = j < features ? 0.3 + 0.7 * lengths.uniform(2L * j) : 0;
                outside[j] = Math.sqrt(1 - inside[j] * inside[j]) * (1 + lengths.uniform(2L * j + 1)) / 2;
            }
        }
        Matrix columns = directions.columnRange(features, features + targets);
        Elementwise.combineColumns(inside, directions.columnRange(0, targets).copy(), outside, columns);

        Map<String, Table> tables = new LinkedHashMap<>();
        tables.put("a", Table.of(Products.times(directions.columnRange(0, features), mixture)));
        tables.put("b", Table.of(Products.times(columns, orthonormal(key.child("targets"), targets, targets))));
        return tables;
    }

    private static Matrix orthonormal(Key key, int length, int count) {
        Matrix vectors = RandomFills.gaussian(key, length, count);
        Orthonormal.make(vectors, key.child("spare"));
        return vectors;
    }
}
