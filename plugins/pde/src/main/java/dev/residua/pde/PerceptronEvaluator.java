package dev.residua.pde;

import dev.residua.api.Matrix;
import dev.residua.kernels.Batches;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RowQr;
import dev.residua.problems.Surrogate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's evaluation of a {@link Perceptron}, as matrix products over a batch.
 *
 * <p>The gradient takes one pass backwards. The Laplacian is the sum over all hidden units of the output's derivative by
 * the unit, times the activation's curvature, times the squared gradient of the unit's sum. That gradient is known for
 * the first layer, so one hidden layer costs two products whatever the dimension. Deeper layers take a pass forwards for
 * each dimension, or for each unit of the first layer if those are fewer.
 */
final class PerceptronEvaluator implements Surrogate.Evaluator {
    final double[][] features;
    final List<Units> hidden = new ArrayList<>();

    private final Perceptron network;
    private final Frame frame;
    private final int capacity;
    private final double[] squaredWeights;
    private final double[][] bySquares;
    private final double[] scratch;
    private @Nullable Matrix directions;

    /**
     * A hidden layer at a batch.
     *
     * @param values has a last row of ones
     * @param back the output's derivative by each value, and later by each sum
     */
    record Units(double[][] sums, double[][] values, double[][] slopes, double[][] curvatures, double[][] back) {
        int size() {
            return sums.length;
        }
    }

    PerceptronEvaluator(Perceptron network, int capacity) {
        this.network = network;
        this.capacity = capacity;
        frame = network.frame();
        features = new double[frame.features()][capacity];
        for (Matrix layer : network.layers().subList(0, network.depth())) {
            int size = layer.rows();
            double[][] values = new double[size + 1][capacity];
            Arrays.fill(values[size], 1);
            hidden.add(new Units(rows(size), values, rows(size), rows(size), rows(size)));
        }
        squaredWeights = Elementwise.columnSquares(spaceWeights().transposed());
        bySquares = rows(2);
        scratch = new double[capacity];
    }

    private double[][] rows(int count) {
        return new double[count][capacity];
    }

    private Matrix spaceWeights() {
        return network.first().columnRange(frame.space(), frame.coordinates());
    }

    @Override
    public void evaluate(double[][] points, int count, Surrogate.Need need, Surrogate.Jet jet) {
        forward(points, count);
        multiply(network.last(), hidden.get(network.depth() - 1).values(), new double[][] {jet.value()}, count);
        if (need == Surrogate.Need.VALUE) {
            return;
        }
        backward(count);
        if (need.laplacian()) {
            laplacian(count, jet.laplacian());
        }
        if (need.gradient()) {
            gradient(count, jet.gradient());
        }
    }

    /** Fills the features, and each layer's sums, values, slopes and curvatures. */
    void forward(double[][] points, int count) {
        frame.lift(points, count, features);
        double[][] below = features;
        for (int l = 0; l < hidden.size(); l++) {
            Units units = hidden.get(l);
            multiply(network.layers().get(l), below, units.sums(), count);
            for (int k = 0; k < units.size(); k++) {
                network.activation()
                        .apply(units.sums()[k], count, units.values()[k], units.slopes()[k], units.curvatures()[k]);
            }
            below = units.values();
        }
    }

    /** Leaves the output's derivative by each sum in {@code back}, and weights each curvature by that by its value. */
    private void backward(int count) {
        for (int l = hidden.size() - 1; l >= 0; l--) {
            Units units = hidden.get(l);
            Matrix above = network.layers().get(l + 1).columnRange(0, units.size());
            boolean top = l == hidden.size() - 1;
            if (!top) {
                multiplyTransposed(above, hidden.get(l + 1).back(), units.back(), count);
            }
            for (int k = 0; k < units.size(); k++) {
                if (top) {
                    Batches.affine(above.get(0, k), units.curvatures()[k], 0, units.curvatures()[k], count);
                    Batches.affine(above.get(0, k), units.slopes()[k], 0, units.back()[k], count);
                } else {
                    Batches.multiply(units.back()[k], units.curvatures()[k], count);
                    Batches.multiply(units.slopes()[k], units.back()[k], count);
                }
            }
        }
    }

    private void gradient(int count, double[][] gradient) {
        int coordinates = frame.coordinates();
        double[][] targets = Arrays.copyOf(gradient, coordinates + 2);
        System.arraycopy(bySquares, 0, targets, coordinates, 2);
        multiplyTransposed(
                network.first().columnRange(0, coordinates + 2), hidden.get(0).back(), targets, count);
        Batches.affine(2.0 / frame.dimension(), bySquares[0], 0, bySquares[0], count);
        Batches.affine(2, bySquares[1], 0, bySquares[1], count);
        for (int j = 0; j < coordinates; j++) {
            Batches.addProducts(bySquares[j < frame.space() ? 1 : 0], features[j], gradient[j], count);
            Batches.affine(1 / frame.unit(j), gradient[j], 0, gradient[j], count);
        }
    }

    private void laplacian(int count, double[] laplacian) {
        Arrays.fill(laplacian, 0, count, 0);
        Units first = hidden.get(0);
        for (int k = 0; k < first.size(); k++) {
            steepness(k, count, scratch);
            Batches.addProducts(first.curvatures()[k], scratch, laplacian, count);
            Batches.add(2 * network.first().get(k, frame.spaceSquare()), first.back()[k], laplacian, count);
        }
        if (hidden.size() > 1) {
            addDeeperLayers(count, laplacian);
        }
        Batches.affine(1 / (frame.length() * frame.length()), laplacian, 0, laplacian, count);
    }

    /** The squared gradient in space of the sum of a unit of the first layer, in the frame's units. */
    void steepness(int unit, int count, double[] out) {
        double square = network.first().get(unit, frame.spaceSquare());
        double factor = 4 * square / frame.dimension();
        linearPart(unit, count, out);
        Batches.add(square, features[frame.spaceSquare()], out, count);
        Batches.affine(factor, out, squaredWeights[unit], out, count);
    }

    /** The part of a unit's sum that is linear in space. */
    void linearPart(int unit, int count, double[] out) {
        Matrix weights = network.first();
        Batches.affine(1, hidden.get(0).sums()[unit], -weights.get(unit, frame.one()), out, count);
        Batches.add(-weights.get(unit, frame.spaceSquare()), features[frame.spaceSquare()], out, count);
        if (frame.timed()) {
            Batches.add(-weights.get(unit, 0), features[0], out, count);
            Batches.add(-weights.get(unit, frame.timeSquare()), features[frame.timeSquare()], out, count);
        }
    }

    /** The sums and values of the layers are spent by now, and hold the derivatives of the same along a direction. */
    private void addDeeperLayers(int count, double[] laplacian) {
        Matrix along = directions();
        Units first = hidden.get(0);
        for (int direction = 0; direction < along.rows(); direction++) {
            for (int k = 0; k < first.size(); k++) {
                Batches.affine(along.get(direction, k), first.slopes()[k], 0, first.sums()[k], count);
            }
            for (int l = 1; l < hidden.size(); l++) {
                Units units = hidden.get(l);
                double[][] below = hidden.get(l - 1).sums();
                multiply(network.layers().get(l).columnRange(0, below.length), below, units.sums(), count);
                for (int k = 0; k < units.size(); k++) {
                    passOn(units.sums()[k], units.slopes()[k], units.curvatures()[k], laplacian, count);
                }
            }
        }
    }

    private static void passOn(double[] tangent, double[] slope, double[] curvature, double[] laplacian, int count) {
        for (int i = 0; i < count; i++) {
            double t = tangent[i];
            laplacian[i] += curvature[i] * t * t;
            tangent[i] = slope[i] * t;
        }
    }

    /** Rows D with D'D = W W' for the first layer's weights W on space. */
    private Matrix directions() {
        if (directions == null) {
            Matrix all = spaceWeights().transposed();
            directions = all.rows() > all.cols() ? RowQr.of(all, all.cols()) : all;
        }
        return directions;
    }

    private static void multiply(Matrix weights, double[][] in, double[][] out, int count) {
        Matrix product = Batches.matrix(out, count);
        product.fill(0);
        Products.add(1, weights, Batches.matrix(in, count), product);
    }

    private static void multiplyTransposed(Matrix weights, double[][] in, double[][] out, int count) {
        Matrix product = Batches.matrix(out, count);
        product.fill(0);
        Products.addTransposed(1, weights, Batches.matrix(in, count), product);
    }
}
