package dev.residua.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The product of a small square block with a vector, summed in registers. */
final class VectorBlocks {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = DOUBLES.length();

    private VectorBlocks() {}

    /** y = A x for A stored by columns. To need no masks, it reads past A and writes past y by less than a vector. */
    static void multiply(double[] a, int aAt, int size, double[] x, double[] y, int yAt) {
        int i = 0;
        for (; i + 3 * LANES < size; i += 4 * LANES) {
            fourVectors(a, aAt + i, size, x, y, yAt + i);
        }
        for (; i < size; i += LANES) {
            DoubleVector sum = DoubleVector.zero(DOUBLES);
            for (int k = 0, at = aAt + i; k < size; k++, at += size) {
                sum = DoubleVector.fromArray(DOUBLES, a, at).fma(DoubleVector.broadcast(DOUBLES, x[k]), sum);
            }
            sum.intoArray(y, yAt + i);
        }
    }

    /** Four independent sums hide the latency of the multiply-add. */
    private static void fourVectors(double[] a, int aAt, int size, double[] x, double[] y, int yAt) {
        DoubleVector s0 = DoubleVector.zero(DOUBLES);
        DoubleVector s1 = s0;
        DoubleVector s2 = s0;
        DoubleVector s3 = s0;
        for (int k = 0, at = aAt; k < size; k++, at += size) {
            DoubleVector factor = DoubleVector.broadcast(DOUBLES, x[k]);
            s0 = DoubleVector.fromArray(DOUBLES, a, at).fma(factor, s0);
            s1 = DoubleVector.fromArray(DOUBLES, a, at + LANES).fma(factor, s1);
            s2 = DoubleVector.fromArray(DOUBLES, a, at + 2 * LANES).fma(factor, s2);
            s3 = DoubleVector.fromArray(DOUBLES, a, at + 3 * LANES).fma(factor, s3);
        }
        s0.intoArray(y, yAt);
        s1.intoArray(y, yAt + LANES);
        s2.intoArray(y, yAt + 2 * LANES);
        s3.intoArray(y, yAt + 3 * LANES);
    }
}
