package dev.residua.pde;

import dev.residua.kernels.Batches;
import dev.residua.problems.Pde;
import java.util.Arrays;

/**
 * The units in which a network sees a point. Space has one unit for all coordinates, which keeps the Laplacian's form.
 *
 * @param centre an entry for each coordinate
 * @param duration the unit of time
 * @param length the unit of space
 */
record Frame(boolean timed, double[] centre, double duration, double length) {
    /** The frame that changes nothing. */
    static Frame plain(Pde equation) {
        return new Frame(equation.hasTime(), new double[equation.coordinates()], 1, 1);
    }

    int coordinates() {
        return centre.length;
    }

    /** The first coordinate of space. */
    int space() {
        return timed ? 1 : 0;
    }

    int dimension() {
        return centre.length - space();
    }

    double unit(int coordinate) {
        return coordinate < space() ? duration : length;
    }

    /** After the coordinates, the features hold the mean of the squares of those of space. */
    int spaceSquare() {
        return centre.length;
    }

    /** Then the square of the time, or 0. */
    int timeSquare() {
        return centre.length + 1;
    }

    /** And then 1, for the bias. */
    int one() {
        return centre.length + 2;
    }

    int features() {
        return centre.length + 3;
    }

    /** Writes the features of a batch. */
    void lift(double[][] points, int count, double[][] features) {
        for (int j = 0; j < centre.length; j++) {
            Batches.affine(1 / unit(j), points[j], -centre[j] / unit(j), features[j], count);
        }
        double[] squares = features[spaceSquare()];
        Batches.sumSquares(features, space(), centre.length, count, squares);
        Batches.affine(1.0 / dimension(), squares, 0, squares, count);
        Batches.sumSquares(features, 0, space(), count, features[timeSquare()]);
        Arrays.fill(features[one()], 0, count, 1);
    }
}
