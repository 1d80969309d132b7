package dev.residua.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The innermost step of double matrix products: a tile three vectors wide, held in registers while k runs.
 *
 * <p>It is written out in full because a vector stays in a register only as a local variable: in an array, a field or
 * a call that is not inlined it becomes an object. Eight rows need 28 of 32 registers, four rows all of 16.
 */
@SuppressWarnings("MultiVariableDeclaration")
final class DoubleTiles {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = DOUBLES.length();

    private DoubleTiles() {}

    static void eightRows(
            int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bStep, double[] c, int cAt, int cStep) {
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector c00 = zero, c01 = zero, c02 = zero;
        DoubleVector c10 = zero, c11 = zero, c12 = zero;
        DoubleVector c20 = zero, c21 = zero, c22 = zero;
        DoubleVector c30 = zero, c31 = zero, c32 = zero;
        DoubleVector c40 = zero, c41 = zero, c42 = zero;
        DoubleVector c50 = zero, c51 = zero, c52 = zero;
        DoubleVector c60 = zero, c61 = zero, c62 = zero;
        DoubleVector c70 = zero, c71 = zero, c72 = zero;
        for (int k = 0; k < depth; k++, aAt += aStep, bAt += bStep) {
            DoubleVector b0 = DoubleVector.fromArray(DOUBLES, b, bAt);
            DoubleVector b1 = DoubleVector.fromArray(DOUBLES, b, bAt + LANES);
            DoubleVector b2 = DoubleVector.fromArray(DOUBLES, b, bAt + 2 * LANES);
            DoubleVector entry = DoubleVector.broadcast(DOUBLES, a[aAt]);
            c00 = entry.fma(b0, c00);
            c01 = entry.fma(b1, c01);
            c02 = entry.fma(b2, c02);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 1]);
            c10 = entry.fma(b0, c10);
            c11 = entry.fma(b1, c11);
            c12 = entry.fma(b2, c12);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 2]);
            c20 = entry.fma(b0, c20);
            c21 = entry.fma(b1, c21);
            c22 = entry.fma(b2, c22);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 3]);
            c30 = entry.fma(b0, c30);
            c31 = entry.fma(b1, c31);
            c32 = entry.fma(b2, c32);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 4]);
            c40 = entry.fma(b0, c40);
            c41 = entry.fma(b1, c41);
            c42 = entry.fma(b2, c42);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 5]);
            c50 = entry.fma(b0, c50);
            c51 = entry.fma(b1, c51);
            c52 = entry.fma(b2, c52);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 6]);
            c60 = entry.fma(b0, c60);
            c61 = entry.fma(b1, c61);
            c62 = entry.fma(b2, c62);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 7]);
            c70 = entry.fma(b0, c70);
            c71 = entry.fma(b1, c71);
            c72 = entry.fma(b2, c72);
        }
        c00.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c01.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c02.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c10.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c11.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c12.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c20.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c21.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c22.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c30.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c31.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c32.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c40.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c41.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c42.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c50.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c51.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c52.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c60.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c61.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c62.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c70.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c71.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c72.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
    }

    static void fourRows(
            int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bStep, double[] c, int cAt, int cStep) {
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector c00 = zero, c01 = zero, c02 = zero;
        DoubleVector c10 = zero, c11 = zero, c12 = zero;
        DoubleVector c20 = zero, c21 = zero, c22 = zero;
        DoubleVector c30 = zero, c31 = zero, c32 = zero;
        for (int k = 0; k < depth; k++, aAt += aStep, bAt += bStep) {
            DoubleVector b0 = DoubleVector.fromArray(DOUBLES, b, bAt);
            DoubleVector b1 = DoubleVector.fromArray(DOUBLES, b, bAt + LANES);
            DoubleVector b2 = DoubleVector.fromArray(DOUBLES, b, bAt + 2 * LANES);
            DoubleVector entry = DoubleVector.broadcast(DOUBLES, a[aAt]);
            c00 = entry.fma(b0, c00);
            c01 = entry.fma(b1, c01);
            c02 = entry.fma(b2, c02);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 1]);
            c10 = entry.fma(b0, c10);
            c11 = entry.fma(b1, c11);
            c12 = entry.fma(b2, c12);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 2]);
            c20 = entry.fma(b0, c20);
            c21 = entry.fma(b1, c21);
            c22 = entry.fma(b2, c22);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 3]);
            c30 = entry.fma(b0, c30);
            c31 = entry.fma(b1, c31);
            c32 = entry.fma(b2, c32);
        }
        c00.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c01.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c02.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c10.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c11.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c12.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c20.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c21.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c22.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        cAt += cStep;
        c30.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c31.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c32.add(DoubleVector.fromArray(DOUBLES, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
    }
}
