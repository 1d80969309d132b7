package dev.residua.kernels;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The innermost step of float matrix products: a tile held in registers while k runs.
 *
 * <p>It is written out in full because a vector stays in a register only as a local variable: in an array, a field or
 * a call that is not inlined it becomes an object. Eight rows by three vectors need 28 of 32 registers. With 16
 * registers the tile is four by two: the compiler spills a larger one, which halves its speed.
 */
@SuppressWarnings("MultiVariableDeclaration")
final class FloatTiles {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = FLOATS.length();

    private FloatTiles() {}

    static void eightRows(int depth, float[] a, int aAt, int aStep, float[] b, int bAt, int bStep, float[] c, int cAt) {
        FloatVector zero = FloatVector.zero(FLOATS);
        FloatVector c00 = zero, c01 = zero, c02 = zero;
        FloatVector c10 = zero, c11 = zero, c12 = zero;
        FloatVector c20 = zero, c21 = zero, c22 = zero;
        FloatVector c30 = zero, c31 = zero, c32 = zero;
        FloatVector c40 = zero, c41 = zero, c42 = zero;
        FloatVector c50 = zero, c51 = zero, c52 = zero;
        FloatVector c60 = zero, c61 = zero, c62 = zero;
        FloatVector c70 = zero, c71 = zero, c72 = zero;
        for (int k = 0; k < depth; k++, aAt += aStep, bAt += bStep) {
            FloatVector b0 = FloatVector.fromArray(FLOATS, b, bAt);
            FloatVector b1 = FloatVector.fromArray(FLOATS, b, bAt + LANES);
            FloatVector b2 = FloatVector.fromArray(FLOATS, b, bAt + 2 * LANES);
            FloatVector entry = FloatVector.broadcast(FLOATS, a[aAt]);
            c00 = entry.fma(b0, c00);
            c01 = entry.fma(b1, c01);
            c02 = entry.fma(b2, c02);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 1]);
            c10 = entry.fma(b0, c10);
            c11 = entry.fma(b1, c11);
            c12 = entry.fma(b2, c12);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 2]);
            c20 = entry.fma(b0, c20);
            c21 = entry.fma(b1, c21);
            c22 = entry.fma(b2, c22);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 3]);
            c30 = entry.fma(b0, c30);
            c31 = entry.fma(b1, c31);
            c32 = entry.fma(b2, c32);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 4]);
            c40 = entry.fma(b0, c40);
            c41 = entry.fma(b1, c41);
            c42 = entry.fma(b2, c42);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 5]);
            c50 = entry.fma(b0, c50);
            c51 = entry.fma(b1, c51);
            c52 = entry.fma(b2, c52);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 6]);
            c60 = entry.fma(b0, c60);
            c61 = entry.fma(b1, c61);
            c62 = entry.fma(b2, c62);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 7]);
            c70 = entry.fma(b0, c70);
            c71 = entry.fma(b1, c71);
            c72 = entry.fma(b2, c72);
        }
        c00.add(FloatVector.fromArray(FLOATS, c, cAt)).intoArray(c, cAt);
        c01.add(FloatVector.fromArray(FLOATS, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c02.add(FloatVector.fromArray(FLOATS, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        c10.add(FloatVector.fromArray(FLOATS, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
        c11.add(FloatVector.fromArray(FLOATS, c, cAt + 4 * LANES)).intoArray(c, cAt + 4 * LANES);
        c12.add(FloatVector.fromArray(FLOATS, c, cAt + 5 * LANES)).intoArray(c, cAt + 5 * LANES);
        c20.add(FloatVector.fromArray(FLOATS, c, cAt + 6 * LANES)).intoArray(c, cAt + 6 * LANES);
        c21.add(FloatVector.fromArray(FLOATS, c, cAt + 7 * LANES)).intoArray(c, cAt + 7 * LANES);
        c22.add(FloatVector.fromArray(FLOATS, c, cAt + 8 * LANES)).intoArray(c, cAt + 8 * LANES);
        c30.add(FloatVector.fromArray(FLOATS, c, cAt + 9 * LANES)).intoArray(c, cAt + 9 * LANES);
        c31.add(FloatVector.fromArray(FLOATS, c, cAt + 10 * LANES)).intoArray(c, cAt + 10 * LANES);
        c32.add(FloatVector.fromArray(FLOATS, c, cAt + 11 * LANES)).intoArray(c, cAt + 11 * LANES);
        c40.add(FloatVector.fromArray(FLOATS, c, cAt + 12 * LANES)).intoArray(c, cAt + 12 * LANES);
        c41.add(FloatVector.fromArray(FLOATS, c, cAt + 13 * LANES)).intoArray(c, cAt + 13 * LANES);
        c42.add(FloatVector.fromArray(FLOATS, c, cAt + 14 * LANES)).intoArray(c, cAt + 14 * LANES);
        c50.add(FloatVector.fromArray(FLOATS, c, cAt + 15 * LANES)).intoArray(c, cAt + 15 * LANES);
        c51.add(FloatVector.fromArray(FLOATS, c, cAt + 16 * LANES)).intoArray(c, cAt + 16 * LANES);
        c52.add(FloatVector.fromArray(FLOATS, c, cAt + 17 * LANES)).intoArray(c, cAt + 17 * LANES);
        c60.add(FloatVector.fromArray(FLOATS, c, cAt + 18 * LANES)).intoArray(c, cAt + 18 * LANES);
        c61.add(FloatVector.fromArray(FLOATS, c, cAt + 19 * LANES)).intoArray(c, cAt + 19 * LANES);
        c62.add(FloatVector.fromArray(FLOATS, c, cAt + 20 * LANES)).intoArray(c, cAt + 20 * LANES);
        c70.add(FloatVector.fromArray(FLOATS, c, cAt + 21 * LANES)).intoArray(c, cAt + 21 * LANES);
        c71.add(FloatVector.fromArray(FLOATS, c, cAt + 22 * LANES)).intoArray(c, cAt + 22 * LANES);
        c72.add(FloatVector.fromArray(FLOATS, c, cAt + 23 * LANES)).intoArray(c, cAt + 23 * LANES);
    }

    /** Both operands advance by the tile's width. A constant step lets the compiler drop the range checks. */
    static void fourRows(int depth, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt) {
        FloatVector zero = FloatVector.zero(FLOATS);
        FloatVector c00 = zero, c01 = zero;
        FloatVector c10 = zero, c11 = zero;
        FloatVector c20 = zero, c21 = zero;
        FloatVector c30 = zero, c31 = zero;
        for (int k = 0; k < depth; k++, aAt += 2 * LANES, bAt += 2 * LANES) {
            FloatVector b0 = FloatVector.fromArray(FLOATS, b, bAt);
            FloatVector b1 = FloatVector.fromArray(FLOATS, b, bAt + LANES);
            FloatVector entry = FloatVector.broadcast(FLOATS, a[aAt]);
            c00 = entry.fma(b0, c00);
            c01 = entry.fma(b1, c01);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 1]);
            c10 = entry.fma(b0, c10);
            c11 = entry.fma(b1, c11);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 2]);
            c20 = entry.fma(b0, c20);
            c21 = entry.fma(b1, c21);
            entry = FloatVector.broadcast(FLOATS, a[aAt + 3]);
            c30 = entry.fma(b0, c30);
            c31 = entry.fma(b1, c31);
        }
        c00.add(FloatVector.fromArray(FLOATS, c, cAt)).intoArray(c, cAt);
        c01.add(FloatVector.fromArray(FLOATS, c, cAt + LANES)).intoArray(c, cAt + LANES);
        c10.add(FloatVector.fromArray(FLOATS, c, cAt + 2 * LANES)).intoArray(c, cAt + 2 * LANES);
        c11.add(FloatVector.fromArray(FLOATS, c, cAt + 3 * LANES)).intoArray(c, cAt + 3 * LANES);
        c20.add(FloatVector.fromArray(FLOATS, c, cAt + 4 * LANES)).intoArray(c, cAt + 4 * LANES);
        c21.add(FloatVector.fromArray(FLOATS, c, cAt + 5 * LANES)).intoArray(c, cAt + 5 * LANES);
        c30.add(FloatVector.fromArray(FLOATS, c, cAt + 6 * LANES)).intoArray(c, cAt + 6 * LANES);
        c31.add(FloatVector.fromArray(FLOATS, c, cAt + 7 * LANES)).intoArray(c, cAt + 7 * LANES);
    }
}
