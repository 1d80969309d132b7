package dev.residua.numerics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
    private static final Key KEY = Key.of(1);

    private static double loss(Network network, Matrix x, Matrix target) {
        return Math.pow(Elementwise.norm(Elementwise.plus(network.apply(x), -1, target)), 2) / 2;
    }

    private static List<Matrix> gradient(Network network, Matrix x, Matrix target) {
        return network.gradient(x, output -> Elementwise.plus(output, -1, target));
    }

    @Test
    void convolvesWithZeroPadding() {
        Network network = new Network(List.of(new Layer(3, Activation.IDENTITY, Matrix.ofColumn(1, 10, 100, 0.5))));
        assertArrayEquals(
                new double[] {210.5, 321.5, 32.5},
                network.apply(Matrix.ofColumn(1, 2, 3)).toArray());
    }

    /** With a step of 1e-6 and a loss below 100, rounding leaves a central difference good to about 1e-8. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 13})
    void backpropagationAgreesWithCentralDifferences(int rows) {
        Network network = new Network(List.of(
                Layer.convolution(3, 6, 3, Activation.RECTIFIER, KEY.child(0)),
                Layer.convolution(6, 5, 7, Activation.TANH, KEY.child(1)),
                Layer.dense(5, 4, Activation.TANH, KEY.child(2)),
                Layer.convolution(4, 2, 3, Activation.IDENTITY, KEY.child(3))));
        Matrix x = RandomFills.gaussian(KEY.child("x"), rows, 3);
        Matrix target = RandomFills.gaussian(KEY.child("target"), rows, 2);
        List<Matrix> gradients = gradient(network, x, target);
        double step = 1e-6;
        for (int k = 0; k < gradients.size(); k++) {
            Matrix weights = network.weights().get(k);
            for (int i = 0; i < weights.rows(); i++) {
                for (int j = 0; j < weights.cols(); j++) {
                    double kept = weights.get(i, j);
                    weights.set(i, j, kept + step);
                    double above = loss(network, x, target);
                    weights.set(i, j, kept - step);
                    double below = loss(network, x, target);
                    weights.set(i, j, kept);
                    assertEquals((above - below) / (2 * step), gradients.get(k).get(i, j), 1e-7);
                }
            }
        }
    }

    @Test
    void aSteadyGradientMovesEachWeightByTheRate() {
        Matrix weights = Matrix.ofColumn(0, 0, 0);
        Adam adam = new Adam(List.of(weights));
        for (int step = 1; step <= 3; step++) {
            adam.step(List.of(Matrix.ofColumn(1000, -1, 0)), 0.1);
            assertArrayEquals(new double[] {-0.1 * step, 0.1 * step, 0}, weights.toArray(), 1e-8);
        }
    }

    @Test
    void adamRecoversALinearMap() {
        Matrix x = RandomFills.gaussian(KEY, 50, 2);
        Matrix target = Products.times(x, Matrix.ofColumn(2, -1));
        Network network = new Network(List.of(Layer.dense(2, 1, Activation.IDENTITY, KEY.child(0))));
        Adam adam = new Adam(network.weights());
        for (int step = 0; step < 1000; step++) {
            adam.step(gradient(network, x, target), 0.05 * (1 - step / 1000.0));
        }
        assertArrayEquals(new double[] {2, -1, 0}, network.weights().get(0).toArray(), 1e-6);
    }
}
