package dev.residua.problems;

import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Products;
import java.io.Serializable;
import java.util.Arrays;

/**
 * Column means and the sum of squares about them, by the pairwise updates of Chan, Golub and LeVeque (1983), in which
 * large means cancel nothing.
 */
final class Moments implements Serializable {
    private final double[] means;
    private double count;
    private double squares;

    private Moments(double[] means, double count, double squares) {
        this.means = means;
        this.count = count;
        this.squares = squares;
    }

    /** Of A's columns, in one pass. Unless they are to be centred, the means count as 0. */
    static Moments of(RowSource rows, boolean centred, Run run) {
        int cols = rows.cols();
        return rows.sum(
                RowTask.of(
                        () -> new Moments(new double[cols], 0, 0),
                        (block, sum) -> sum.add(of(block.a(), centred)),
                        (other, sum) -> sum.add(other)),
                run);
    }

    private static Moments of(StoredMatrix block, boolean centred) {
        if (!centred || block.rows() == 0) {
            return new Moments(new double[block.cols()], block.rows(), new Centring(null).squares(block));
        }
        double[] means =
                Products.transposeTimes(block, Centring.ones(block.rows())).toArray();
        Arrays.setAll(means, j -> means[j] / block.rows());
        return new Moments(means, block.rows(), new Centring(means).squares(block));
    }

    private void add(Moments other) {
        double share = other.count == 0 ? 0 : other.count / (count + other.count);
        squares += other.squares;
        for (int j = 0; j < means.length; j++) {
            double gap = other.means[j] - means[j];
            squares += gap * (gap * count * share);
            means[j] += gap * share;
        }
        count += other.count;
    }

    double[] means() {
        return means.clone();
    }

    double squares() {
        return squares;
    }
}
