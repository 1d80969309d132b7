package dev.residua.sketches;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * Rows drawn independently by their approximate leverage in [A b] (Drineas, Mahoney and Muthukrishnan, 2006). Drawing
 * takes two passes and a number for each row; the task then reads only the rows drawn.
 *
 * @param shrink the share of the probability that is spread evenly, which bounds the weight of a row with a small score
 *     (Ma, Mahoney and Yu, "A statistical perspective on algorithmic leveraging", 2015)
 */
record LeverageSketch(double shrink) implements Sketch {
    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        Sizes.requirePositive(size);
        long[] picks = Picks.allocate(size);
        double[] probabilities = LeverageScores.probabilities(data, shrink, run.child("scores"));
        Key key = run.key().child("rows");
        double[] levels = new double[size];
        Arrays.setAll(levels, key::uniform);
        Arrays.sort(levels);
        double reached = 0;
        int next = 0;
        int lastPossible = 0;
        for (int row = 0; row < probabilities.length && next < size; row++) {
            reached += probabilities[row];
            lastPossible = probabilities[row] > 0 ? row : lastPossible;
            while (next < size && levels[next] < reached) {
                picks[next++] = row;
            }
        }
        // Rounding can leave the sum of the probabilities just short of the highest level.
        Arrays.fill(picks, next, size, lastPossible);
        return Picks.gather(
                data, picks, row -> probabilities.length == 0 ? 0 : 1 / Math.sqrt(size * probabilities[(int) row]));
    }

    @Override
    public boolean isOblivious() {
        return false;
    }

    /** Allows for one column of b, and for scores that are half of what they should be. */
    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        return Sizes.claim(2 * Sizes.sampling(cols + 1) / (coherent ? 1 - shrink : 1));
    }
}
