package dev.residua.numerics;

import dev.residua.api.Matrix;
import dev.residua.kernels.Products;
import java.util.List;
import java.util.function.UnaryOperator;

/** Layers applied in turn. Any number of threads may use a network while nothing changes its weights. */
public record Network(List<Layer> layers) {
    public Network {
        layers = List.copyOf(layers);
    }

    /** The weights of each layer, not copied. */
    public List<Matrix> weights() {
        return layers.stream().map(Layer::weights).toList();
    }

    /** How many rows on either side can affect an output. */
    public int reach() {
        return layers.stream().mapToInt(layer -> layer.width() / 2).sum();
    }

    public Matrix apply(Matrix input) {
        Matrix x = input;
        for (Layer layer : layers) {
            x = layer.output(layer.patches(x));
        }
        return x;
    }

    /**
     * The gradient of a loss with respect to {@link #weights()}, by backpropagation, at three times the cost of
     * {@link #apply}.
     *
     * @param lossGradient gives, as a new matrix, the gradient of the loss with respect to the output
     */
    public List<Matrix> gradient(Matrix input, UnaryOperator<Matrix> lossGradient) {
        int count = layers.size();
        Matrix[] patches = new Matrix[count];
        Matrix[] values = new Matrix[count + 1];
        values[0] = input;
        for (int k = 0; k < count; k++) {
            patches[k] = layers.get(k).patches(values[k]);
            values[k + 1] = layers.get(k).output(patches[k]);
        }
        Matrix[] gradients = new Matrix[count];
        Matrix back = lossGradient.apply(values[count]);
        for (int k = count - 1; k >= 0; k--) {
            layers.get(k).throughActivation(values[k + 1], back);
            gradients[k] = Products.transposeTimes(patches[k], back);
            if (k > 0) {
                back = layers.get(k).inputGradient(back);
            }
        }
        return List.of(gradients);
    }
}
