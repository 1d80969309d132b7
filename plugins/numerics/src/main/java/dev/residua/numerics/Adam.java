package dev.residua.numerics;

import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import java.util.List;

/** The state of one run of Adam (Kingma and Ba, 2015), with that paper's decay rates. It is for one thread. */
public final class Adam {
    private static final double MEAN_DECAY = 0.9;
    private static final double SQUARE_DECAY = 0.999;
    private static final double FLOOR = 1e-8;

    private final List<Matrix> weights;
    private final List<Matrix> means;
    private final List<Matrix> squares;
    private double meanBias = 1;
    private double squareBias = 1;

    /** Each step changes these matrices in place. */
    public Adam(List<Matrix> weights) {
        this.weights = List.copyOf(weights);
        means = zerosLike(weights);
        squares = zerosLike(weights);
    }

    private static List<Matrix> zerosLike(List<Matrix> weights) {
        return weights.stream().map(w -> Matrix.zeros(w.rows(), w.cols())).toList();
    }

    /** Moves each weight against its gradient, by about {@code rate} at most. */
    public void step(List<Matrix> gradients, double rate) {
        meanBias *= MEAN_DECAY;
        squareBias *= SQUARE_DECAY;
        for (int k = 0; k < weights.size(); k++) {
            Matrix gradient = gradients.get(k);
            Matrix mean = means.get(k);
            Matrix square = squares.get(k);
            Matrix weight = weights.get(k);
            Elementwise.combine(1 - MEAN_DECAY, gradient, MEAN_DECAY, mean);
            for (int i = 0; i < mean.rows(); i++) {
                for (int j = 0; j < mean.cols(); j++) {
                    double g = gradient.get(i, j);
                    double v = SQUARE_DECAY * square.get(i, j) + (1 - SQUARE_DECAY) * g * g;
                    square.set(i, j, v);
                    weight.add(
                            i, j, -rate * mean.get(i, j) / (1 - meanBias) / (Math.sqrt(v / (1 - squareBias)) + FLOOR));
                }
            }
        }
    }
}
