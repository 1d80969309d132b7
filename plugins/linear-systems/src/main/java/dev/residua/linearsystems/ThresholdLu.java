package dev.residua.linearsystems;

import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;

/**
 * ILUT with column pivoting (Saad, 1994), in O(n fill^2) operations. Sizes are judged after equilibration, so the units
 * of equations and unknowns matter little. A pivot that vanishes is replaced by a small one.
 *
 * @param drop entries of the equilibrated factors at or below this size are dropped
 * @param fill the most entries that a row of each factor keeps
 */
record ThresholdLu(double drop, int fill) implements Preconditioner {
    static final double DROP = 1e-4;
    static final int FILL = 60;

    /** The diagonal stays the pivot while it is this share of the row's largest entry, which keeps the band. */
    private static final double PIVOT_SHARE = 0.1;

    private static final double VANISHED = 1e-20;
    private static final double STAND_IN = 1e-8;

    @Override
    public Operator approximate(Operator operator, Run run) {
        SparseMatrix a = Structure.sparse(operator, "ilut");
        run.countPass();
        Elimination elimination = new Elimination(a);
        for (int i = 0; i < a.rows(); i++) {
            run.checkCancelled();
            elimination.factorRow(i);
        }
        return elimination.factors;
    }

    /** The state of one factorisation. A column's place is the row whose pivot it holds, or would hold if none moved. */
    private final class Elimination {
        private final SparseMatrix a;
        private final Equilibration scales;
        private final LuFactors factors;
        private final int[] columnAt;
        private final int[] placeOf;
        private final double[] work;
        private final long[] occupied;
        private final int[] kept;
        private int lastWord;
        private double rowScale;

        Elimination(SparseMatrix a) {
            int order = a.rows();
            this.a = a;
            scales = Equilibration.of(a);
            factors = LuFactors.unpivoted(
                    new Triangle(order, a.storedEntries()), new double[order], new Triangle(order, a.storedEntries()));
            columnAt = factors.pivotColumns();
            placeOf = columnAt.clone();
            work = new double[order];
            occupied = new long[order / Long.SIZE + 1];
            kept = new int[order];
        }

        void factorRow(int i) {
            rowScale = scales.rows()[i];
            int word = i / Long.SIZE;
            lastWord = 0;
            for (int k = a.start(i); k < a.start(i + 1); k++) {
                add(a.columns()[k], a.values()[k]);
                word = Math.min(word, placeOf[a.columns()[k]] / Long.SIZE);
            }
            int left = 0;
            int count = 0;
            for (; word <= lastWord; word++) {
                while (occupied[word] != 0) {
                    int place = word * Long.SIZE + Long.numberOfTrailingZeros(occupied[word]);
                    occupied[word] &= occupied[word] - 1;
                    int column = columnAt[place];
                    if (place >= i) {
                        kept[count++] = column;
                    } else if (size(column) > drop) {
                        eliminate(place, work[column]);
                        kept[count++] = column;
                        left = count;
                    } else {
                        work[column] = 0;
                    }
                }
            }
            double pivot = takePivot(i, left, count);
            factors.inversePivots()[i] = 1 / pivot;
            store(0, left, drop, 1, factors.lower());
            store(
                    left,
                    count,
                    drop * Math.min(1, Math.abs(pivot) * rowScale * scales.columns()[columnAt[i]]),
                    1 / pivot,
                    factors.upper());
        }

        private void add(int column, double value) {
            int place = placeOf[column];
            work[column] += value;
            occupied[place >> 6] |= 1L << place;
            lastWord = Math.max(lastWord, place >> 6);
        }

        private void eliminate(int row, double factor) {
            Triangle upper = factors.upper();
            for (int k = upper.starts[row], end = upper.starts[row + 1]; k < end; k++) {
                add(upper.columns[k], -factor * upper.values[k]);
            }
        }

        private double size(int column) {
            return Math.abs(work[column]) * rowScale * scales.columns()[column];
        }

        private double takePivot(int i, int from, int to) {
            int diagonal = columnAt[i];
            int best = diagonal;
            for (int k = from; k < to; k++) {
                best = size(kept[k]) > size(best) ? kept[k] : best;
            }
            if (size(diagonal) >= PIVOT_SHARE * size(best)) {
                best = diagonal;
            }
            columnAt[placeOf[best]] = diagonal;
            placeOf[diagonal] = placeOf[best];
            columnAt[i] = best;
            placeOf[best] = i;
            double pivot =
                    size(best) > VANISHED ? work[best] : Math.max(drop, STAND_IN) / rowScale / scales.columns()[best];
            work[best] = 0;
            return pivot;
        }

        /** Moves the largest of some entries from the work row to a factor. */
        private void store(int from, int to, double floor, double factor, Triangle triangle) {
            double least = 0;
            if (to - from > fill) {
                double[] sizes = new double[to - from];
                Arrays.setAll(sizes, k -> size(kept[from + k]));
                Arrays.sort(sizes);
                least = sizes[sizes.length - fill];
            }
            int room = fill;
            for (int k = from; k < to; k++) {
                double size = size(kept[k]);
                if (size > floor && size >= least && room-- > 0) {
                    triangle.add(kept[k], factor * work[kept[k]]);
                }
                work[kept[k]] = 0;
            }
            triangle.endRow();
        }
    }
}
