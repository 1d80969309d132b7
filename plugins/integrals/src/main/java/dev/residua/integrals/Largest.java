package dev.residua.integrals;

import java.util.Arrays;

/** The largest few of a stream of numbers, whatever their order, in fixed memory. */
final class Largest {
    private final int wanted;
    private final double[] kept;
    private int size;
    private double floor = Double.NEGATIVE_INFINITY;

    Largest(int wanted) {
        this.wanted = wanted;
        this.kept = new double[2 * wanted];
    }

    /** An empty collection for another thread, which skips the numbers that this one already rules out. */
    Largest fork() {
        Largest fork = new Largest(wanted);
        fork.floor = floor;
        return fork;
    }

    /** Takes {@code sign} times each of the first {@code count} values. */
    void add(double sign, double[] values, int count) {
        for (int i = 0; i < count; i++) {
            if (sign * values[i] > floor) {
                kept[size++] = sign * values[i];
                if (size == kept.length) {
                    System.arraycopy(ascending(), 0, kept, 0, wanted);
                    size = wanted;
                    floor = kept[0];
                }
            }
        }
    }

    void add(Largest other) {
        add(1, other.kept, other.size);
    }

    double[] ascending() {
        Arrays.sort(kept, 0, size);
        return Arrays.copyOfRange(kept, Math.max(0, size - wanted), size);
    }
}
