package dev.residua.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The innermost step of double matrix products: a tile held in registers while k runs.
 *
 * <p>It is written out in full because a vector stays in a register only as a local variable: in an array, a field or
 * a call that is not inlined it becomes an object. Eight rows by three vectors need 28 of 32 registers. With 16
 * registers the tile is four by two: the compiler spills a larger one, which halves its speed.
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
        DoubleVector c00 = zero, c01 = zero;
        DoubleVector c10 = zero, c11 = zero;
        DoubleVector c20 = zero, c21 = zero;
        DoubleVector c30 = zero, c31 = zero;
        for (int k = 0; k < depth; k++, aAt += aStep, bAt += bStep) {
            DoubleVector b0 = DoubleVector.fromArray(DOUBLES, b, bAt);
            DoubleVector b1 = DoubleVector.fromArray(DOUBLES, b, bAt + LANES);
            DoubleVector entry = DoubleVector.broadcast(DOUBLES, a[aAt]);
            c00 = entry.fma(b0, c00);
            c01 = entry.fma(b1, c01);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 1]);
            c10 = entry.fma(b0, c10);
            c11 = entry.fma(b1, c11);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 2]);
            c20 = entry.fma(b0, c20);
            c21 = entry.fma(b1, c21);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 3]);
            c30 = entry.fma(b0, c30);
            c31 = entry.fma(b1, c31);
        }
        c00.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c01.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c10.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c11.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c20.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c21.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c30.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c31.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    }

    /**
     * The same for operands that both advance by the tile's width. It is written out again because only a constant step lets
     * the compiler drop the range checks, which so small a tile cannot hide.
     */
    static void fourPackedRows(int depth, double[] a, int aAt, double[] b, int bAt, double[] c, int cAt, int cStep) {
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector c00 = zero, c01 = zero;
        DoubleVector c10 = zero, c11 = zero;
        DoubleVector c20 = zero, c21 = zero;
        DoubleVector c30 = zero, c31 = zero;
        for (int k = 0; k < depth; k++, aAt += 2 * LANES, bAt += 2 * LANES) {
            DoubleVector b0 = DoubleVector.fromArray(DOUBLES, b, bAt);
            DoubleVector b1 = DoubleVector.fromArray(DOUBLES, b, bAt + LANES);
            DoubleVector entry = DoubleVector.broadcast(DOUBLES, a[aAt]);
            c00 = entry.fma(b0, c00);
            c01 = entry.fma(b1, c01);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 1]);
            c10 = entry.fma(b0, c10);
            c11 = entry.fma(b1, c11);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 2]);
            c20 = entry.fma(b0, c20);
            c21 = entry.fma(b1, c21);
            entry = DoubleVector.broadcast(DOUBLES, a[aAt + 3]);
            c30 = entry.fma(b0, c30);
            c31 = entry.fma(b1, c31);
        }
        c00.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c01.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c10.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c11.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c20.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c21.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c30.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        c31.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    }

    /** Eight rows of a row-major A times one vector's width of B. Nine loads feed eight sums, which nearly keeps up. */
    static void narrow(int depth, double[] a, int aAt, int aStep, double[] b, int bAt, double[] c, int cAt, int cStep) {
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector c0 = zero, c1 = zero, c2 = zero, c3 = zero, c4 = zero, c5 = zero, c6 = zero, c7 = zero;
        int a1 = aAt + aStep, a2 = a1 + aStep, a3 = a2 + aStep, a4 = a3 + aStep;
        int a5 = a4 + aStep, a6 = a5 + aStep, a7 = a6 + aStep;
        for (int k = 0; k < depth; k++) {
            DoubleVector entries = DoubleVector.fromArray(DOUBLES, b, bAt + k * LANES);
            c0 = DoubleVector.broadcast(DOUBLES, a[aAt + k]).fma(entries, c0);
            c1 = DoubleVector.broadcast(DOUBLES, a[a1 + k]).fma(entries, c1);
            c2 = DoubleVector.broadcast(DOUBLES, a[a2 + k]).fma(entries, c2);
            c3 = DoubleVector.broadcast(DOUBLES, a[a3 + k]).fma(entries, c3);
            c4 = DoubleVector.broadcast(DOUBLES, a[a4 + k]).fma(entries, c4);
            c5 = DoubleVector.broadcast(DOUBLES, a[a5 + k]).fma(entries, c5);
            c6 = DoubleVector.broadcast(DOUBLES, a[a6 + k]).fma(entries, c6);
            c7 = DoubleVector.broadcast(DOUBLES, a[a7 + k]).fma(entries, c7);
        }
        c0.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        cAt += cStep;
        c1.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        cAt += cStep;
        c2.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        cAt += cStep;
        c3.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        cAt += cStep;
        c4.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        cAt += cStep;
        c5.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        cAt += cStep;
        c6.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        cAt += cStep;
        c7.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
    }

    /** The same for two vectors' width, whose second lies {@code bNext} after the first. It needs 19 registers. */
    static void narrowPair(
            int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bNext, double[] c, int cAt, int cStep) {
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector c0 = zero, c1 = zero, c2 = zero, c3 = zero, c4 = zero, c5 = zero, c6 = zero, c7 = zero;
        DoubleVector d0 = zero, d1 = zero, d2 = zero, d3 = zero, d4 = zero, d5 = zero, d6 = zero, d7 = zero;
        int a1 = aAt + aStep, a2 = a1 + aStep, a3 = a2 + aStep, a4 = a3 + aStep;
        int a5 = a4 + aStep, a6 = a5 + aStep, a7 = a6 + aStep;
        for (int k = 0; k < depth; k++) {
            DoubleVector left = DoubleVector.fromArray(DOUBLES, b, bAt + k * LANES);
            DoubleVector right = DoubleVector.fromArray(DOUBLES, b, bAt + bNext + k * LANES);
            DoubleVector entry = DoubleVector.broadcast(DOUBLES, a[aAt + k]);
            c0 = entry.fma(left, c0);
            d0 = entry.fma(right, d0);
            entry = DoubleVector.broadcast(DOUBLES, a[a1 + k]);
            c1 = entry.fma(left, c1);
            d1 = entry.fma(right, d1);
            entry = DoubleVector.broadcast(DOUBLES, a[a2 + k]);
            c2 = entry.fma(left, c2);
            d2 = entry.fma(right, d2);
            entry = DoubleVector.broadcast(DOUBLES, a[a3 + k]);
            c3 = entry.fma(left, c3);
            d3 = entry.fma(right, d3);
            entry = DoubleVector.broadcast(DOUBLES, a[a4 + k]);
            c4 = entry.fma(left, c4);
            d4 = entry.fma(right, d4);
            entry = DoubleVector.broadcast(DOUBLES, a[a5 + k]);
            c5 = entry.fma(left, c5);
            d5 = entry.fma(right, d5);
            entry = DoubleVector.broadcast(DOUBLES, a[a6 + k]);
            c6 = entry.fma(left, c6);
            d6 = entry.fma(right, d6);
            entry = DoubleVector.broadcast(DOUBLES, a[a7 + k]);
            c7 = entry.fma(left, c7);
            d7 = entry.fma(right, d7);
        }
        c0.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        d0.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c1.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        d1.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c2.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        d2.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c3.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        d3.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c4.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        d4.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c5.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        d5.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c6.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        d6.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        cAt += cStep;
        c7.add(DoubleVector.fromArray(DOUBLES, c, cAt)).intoArray(c, cAt);
        d7.add(DoubleVector.fromArray(DOUBLES, c, cAt + LANES)).intoArray(c, cAt + LANES);
    }
}
