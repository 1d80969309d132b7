package dev.residua.pde;

import dev.residua.kernels.Batches;
import dev.residua.kernels.Products;
import dev.residua.problems.Parabolic;
import dev.residua.problems.Pde;
import dev.residua.problems.Surrogate;
import java.util.Arrays;

/**
 * The residuals of a network of one hidden layer at a batch, and their derivatives by its weights.
 *
 * <p>Near the network each residual is a linear operator on a change v of it: alpha v + beta . grad v + kappa lap v. The
 * derivatives of F that enter alpha and beta are differences, which is enough, since they only steer the steps.
 */
final class Linearisation {
    private static final int COUNT = Tally.BATCH;
    private static final double DIFFERENCE = 1e-6;

    private final Pde equation;
    private final Perceptron network;
    private final Frame frame;
    private final PerceptronEvaluator layers;
    private final Defect.Evaluator defect;
    private final double unit;

    private final double[] alpha = new double[COUNT];

    /** The coefficients of the derivatives by each feature, so that a unit's weights times these is its sum's image. */
    private final double[][] beta;

    private double kappa;

    /** Residuals and output weights are measured in this unit. */
    Linearisation(Pde equation, Perceptron network, double unit) {
        this.equation = equation;
        this.network = network;
        this.unit = unit;
        frame = network.frame();
        layers = network.evaluator(COUNT);
        defect = Defect.of(equation, network).evaluator(COUNT);
        beta = new double[frame.features()][COUNT];
    }

    /** The output layer's, and then if asked the first layer's, unit by unit. */
    static int unknowns(Perceptron network, boolean inner) {
        return (int) (network.last().cols() + (inner ? network.first().storedEntries() : 0));
    }

    /** Fills a row for each of {@link #unknowns} and a last one of residuals, with a column for each point. */
    void boundary(double[][] points, double[][] rows) {
        double[] residuals = rows[rows.length - 1];
        defect.boundary(points, COUNT, residuals);
        Batches.affine(-1 / unit, residuals, 0, residuals, COUNT);
        Arrays.fill(alpha, 1);
        Arrays.stream(beta).forEach(row -> Arrays.fill(row, 0));
        kappa = 0;
        differentiate(points, rows);
    }

    /** The same inside, where residuals have a weight. */
    void inside(double[][] points, double weight, double[][] rows) {
        double[] residuals = rows[rows.length - 1];
        Surrogate.Jet jet = defect.residual(points, COUNT, residuals);
        Batches.affine(weight / unit, residuals, 0, residuals, COUNT);
        Arrays.fill(alpha, 0);
        Arrays.stream(beta).forEach(row -> Arrays.fill(row, 0));
        kappa = weight / (frame.length() * frame.length());
        if (equation instanceof Parabolic parabolic) {
            kappa *= parabolic.sigma() * parabolic.sigma() / 2;
            firstOrder(parabolic, points, jet.value(), weight);
        }
        differentiate(points, rows);
    }

    private void firstOrder(Parabolic parabolic, double[][] points, double[] u, double weight) {
        double[] before = new double[COUNT];
        defect.nonlinearity(points, COUNT, u, defect.z, before);
        if (parabolic.nonlinearity().usesValue()) {
            difference(points, u, u, DIFFERENCE * unit, before, alpha);
            Batches.affine(weight, alpha, 0, alpha, COUNT);
        }
        Arrays.fill(beta[0], weight / frame.duration());
        double factor = weight / frame.length();
        for (int j = 0; j < parabolic.dimension(); j++) {
            if (parabolic.nonlinearity().usesGradient()) {
                double step = DIFFERENCE * unit * parabolic.sigma() / frame.length();
                difference(points, u, defect.z[j], step, before, beta[j + 1]);
            }
            Batches.affine(
                    factor * parabolic.sigma(), beta[j + 1], factor * parabolic.drift()[j], beta[j + 1], COUNT);
        }
    }

    private void difference(
            double[][] points, double[] u, double[] varied, double step, double[] before, double[] out) {
        double[] kept = varied.clone();
        Batches.affine(1, kept, step, varied, COUNT);
        defect.nonlinearity(points, COUNT, u, defect.z, out);
        System.arraycopy(kept, 0, varied, 0, COUNT);
        Batches.add(-1, before, out, COUNT);
        Batches.affine(1 / step, out, 0, out, COUNT);
    }

    private void differentiate(double[][] points, double[][] rows) {
        layers.forward(points, COUNT);
        double[][] features = layers.features;
        double[] bySquare = beta[frame.spaceSquare()];
        for (int j = 0; j < frame.coordinates(); j++) {
            Batches.addProducts(beta[j], features[j], j < frame.space() ? beta[frame.timeSquare()] : bySquare, COUNT);
        }
        Batches.affine(2.0 / frame.dimension(), bySquare, 2 * kappa, bySquare, COUNT);
        Batches.affine(2, beta[frame.timeSquare()], 0, beta[frame.timeSquare()], COUNT);
        double[][] images =
                Products.times(network.first(), Batches.matrix(beta, COUNT)).toRows();

        PerceptronEvaluator.Units units = layers.hidden.get(0);
        double[] steepness = new double[COUNT];
        System.arraycopy(alpha, 0, rows[units.size()], 0, COUNT);
        for (int k = 0; k < units.size(); k++) {
            layers.steepness(k, COUNT, steepness);
            double[] value = units.values()[k];
            double[] slope = units.slopes()[k];
            double[] curvature = units.curvatures()[k];
            double[] image = images[k];
            double[] row = rows[k];
            for (int i = 0; i < COUNT; i++) {
                row[i] = alpha[i] * value[i] + slope[i] * image[i] + kappa * curvature[i] * steepness[i];
            }
            if (rows.length > units.size() + 2) {
                byInnerWeights(k, image, steepness, rows, units.size() + 1 + k * frame.features());
            }
        }
    }

    /** For a tanh unit, whose third derivative is its slope times 6 tanh^2 - 2. */
    private void byInnerWeights(int k, double[] image, double[] steepness, double[][] rows, int first) {
        PerceptronEvaluator.Units units = layers.hidden.get(0);
        double output = network.last().get(0, k) / unit;
        double[] bySum = new double[COUNT];
        double[] byImage = new double[COUNT];
        double[] bySteepness = new double[COUNT];
        for (int i = 0; i < COUNT; i++) {
            double value = units.values()[k][i];
            double slope = output * units.slopes()[k][i];
            double curvature = output * units.curvatures()[k][i];
            bySum[i] = slope * (alpha[i] + kappa * (6 * value * value - 2) * steepness[i]) + curvature * image[i];
            byImage[i] = slope;
            bySteepness[i] = kappa * curvature;
        }
        double square = network.first().get(k, frame.spaceSquare());
        double share = 4.0 / frame.dimension();
        double[] throughPosition = new double[COUNT];
        Batches.affine(share * square, bySteepness, 0, throughPosition, COUNT);
        Batches.add(1, bySum, throughPosition, COUNT);
        for (int j = 0; j < frame.features(); j++) {
            boolean ofSpace = j >= frame.space() && j < frame.coordinates();
            double[] row = rows[first + j];
            Batches.affine(ofSpace ? 2 * network.first().get(k, j) : 0, bySteepness, 0, row, COUNT);
            Batches.addProducts(ofSpace ? throughPosition : bySum, layers.features[j], row, COUNT);
            Batches.addProducts(byImage, beta[j], row, COUNT);
        }
        double[] bySquare = new double[COUNT];
        layers.linearPart(k, COUNT, bySquare);
        Batches.add(2 * square, layers.features[frame.spaceSquare()], bySquare, COUNT);
        Batches.affine(share, bySquare, 0, bySquare, COUNT);
        Batches.addProducts(bySteepness, bySquare, rows[first + frame.spaceSquare()], COUNT);
    }
}
