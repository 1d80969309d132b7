package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.problems.Surrogate;
import java.util.List;

/**
 * A smooth multilayer perceptron. Every surrogate that is trained or read here is one.
 *
 * <p>The first layer also sees the squared distance from the frame's centre and the squared time. The first is what
 * diffusion changes and no few linear forms can tell in many dimensions, and the two together make a Gaussian kernel.
 * Only a network of one hidden layer may use them.
 *
 * @param layers a row for each unit, with a column for each feature or unit below, the bias last. The last layer has one
 *     row and no activation.
 */
record Perceptron(Frame frame, Activation activation, List<Matrix> layers) implements Surrogate {
    Perceptron {
        int inputs = frame.features();
        for (int l = 0; l < layers.size(); l++) {
            if (layers.get(l).cols() != inputs || layers.get(l).rows() == 0) {
                throw new InputException("the layers do not fit together: layer " + (l + 1) + " takes "
                        + (layers.get(l).cols() - 1) + " inputs, and is given " + (inputs - 1));
            }
            inputs = layers.get(l).rows() + 1;
        }
        if (layers.size() < 2 || inputs != 2) {
            throw new InputException("a surrogate needs at least one hidden layer, and a single output");
        }
    }

    @Override
    public int coordinates() {
        return frame.coordinates();
    }

    @Override
    public PerceptronEvaluator evaluator(int capacity) {
        return new PerceptronEvaluator(this, capacity);
    }

    Matrix first() {
        return layers.get(0);
    }

    Matrix last() {
        return layers.get(layers.size() - 1);
    }

    /** The hidden layers. */
    int depth() {
        return layers.size() - 1;
    }
}
