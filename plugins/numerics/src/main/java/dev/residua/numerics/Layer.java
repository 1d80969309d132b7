package dev.residua.numerics;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;

/**
 * A zero-padded convolution along the rows of its input, whose columns are channels, and then an activation. With a
 * width of 1 the rows are independent samples and the layer is dense. Each direction is one matrix product.
 *
 * @param width the rows that an output sees, an odd number
 * @param weights a row for each input channel of each of those rows, then the biases; a column for each output
 */
public record Layer(int width, Activation activation, Matrix weights) {
    public Layer {
        if (width < 1 || width % 2 == 0 || weights.rows() < 2 || (weights.rows() - 1) % width != 0) {
            throw new InputException("a layer of width " + width + " cannot have " + weights.shape() + " weights");
        }
    }

    /** A convolution with no bias and normal weights whose variance is one over the inputs of a sum. */
    public static Layer convolution(int inputs, int outputs, int width, Activation activation, Key key) {
        int terms = inputs * width;
        Matrix weights = Matrix.zeros(terms + 1, outputs);
        RandomFills.gaussian(key, 0, weights.rowRange(0, terms));
        Elementwise.scale(1 / Math.sqrt(terms), weights);
        return new Layer(width, activation, weights);
    }

    /** A dense layer, started in the same way. */
    public static Layer dense(int inputs, int outputs, Activation activation, Key key) {
        return convolution(inputs, outputs, 1, activation, key);
    }

    public int inputs() {
        return (weights.rows() - 1) / width;
    }

    /** Row i holds the rows of x round i side by side, and then a 1 for the bias. */
    Matrix patches(Matrix x) {
        int inputs = inputs();
        if (x.cols() != inputs) {
            throw new InputException("a layer with " + inputs + " inputs cannot take " + x.cols());
        }
        Matrix patches = Matrix.zeros(x.rows(), weights.rows());
        for (int i = 0; i < x.rows(); i++) {
            int top = i - width / 2;
            for (int k = Math.max(0, top); k < Math.min(x.rows(), top + width); k++) {
                System.arraycopy(
                        x.array(k), x.offset(k), patches.array(i), patches.offset(i) + (k - top) * inputs, inputs);
            }
            patches.set(i, width * inputs, 1);
        }
        return patches;
    }

    Matrix output(Matrix patches) {
        Matrix output = Products.times(patches, weights);
        for (int i = 0; i < output.rows(); i++) {
            double[] row = output.array(i);
            for (int at = output.offset(i), end = at + output.cols(); at < end; at++) {
                row[at] = activation.apply(row[at]);
            }
        }
        return output;
    }

    /** Turns, in place, a gradient with respect to the output into one with respect to the sums. */
    void throughActivation(Matrix output, Matrix gradient) {
        for (int i = 0; i < output.rows(); i++) {
            for (int j = 0; j < output.cols(); j++) {
                gradient.set(i, j, gradient.get(i, j) * activation.slope(output.get(i, j)));
            }
        }
    }

    /** The gradient with respect to the input, from that with respect to the sums. */
    Matrix inputGradient(Matrix sums) {
        int inputs = inputs();
        Matrix spread = Products.timesTranspose(sums, weights.rowRange(0, width * inputs));
        Matrix gradient = Matrix.zeros(sums.rows(), inputs);
        for (int tap = 0; tap < width; tap++) {
            int shift = tap - width / 2;
            int height = sums.rows() - Math.abs(shift);
            if (height > 0) {
                Elementwise.add(
                        1,
                        spread.block(Math.max(0, -shift), tap * inputs, height, inputs),
                        gradient.block(Math.max(0, shift), 0, height, inputs));
            }
        }
        return gradient;
    }
}
