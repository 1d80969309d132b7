package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Gathers a model's errors and its modes' coefficients, a window of snapshots at a time. */
final class ModelAudit implements Snapshots.Window {
    /** The entries of a window whose residuals are formed at once, in cache. */
    private static final int SLAB_ENTRIES = 1 << 15;

    private final DmdProblem problem;
    private final LinearModel model;
    private final ModalForm form;
    private final double forgetting;

    // These are weighted norms, joined by hypot so that no square of the data's own units is formed.
    private final double[] coefficients;
    private final double[] deviations;
    private final Ratio error = new Ratio();
    private final Ratio errorInBasis = new Ratio();
    private final Ratio forecastError = new Ratio();
    private double weight;

    private final double[] forecastErrors;
    private final double[] lastState;
    private double[] firstCoefficients = {};
    private Matrix forecast;

    /** The norm of some residuals over that of what they are residuals of. */
    private static final class Ratio {
        private double missed;
        private double whole;

        void add(double miss, double size) {
            missed = Math.hypot(missed, miss);
            whole = Math.hypot(whole, size);
        }

        double value() {
            return of(missed, whole);
        }

        static double of(double miss, double size) {
            return miss == 0 ? 0 : Double.isNaN(miss) ? Double.POSITIVE_INFINITY : miss / size;
        }
    }

    ModelAudit(DmdProblem problem, LinearModel model, double forgetting) {
        this.problem = problem;
        this.model = model;
        this.forgetting = forgetting;
        form = new ModalForm(model);
        coefficients = new double[model.rank()];
        deviations = new double[model.rank()];
        forecastErrors = Matrix.zeros(problem.holdOut(), 1).array(0);
        lastState = new double[model.basis().rows()];
        forecast = Matrix.zeros(model.rank(), 1);
    }

    @Override
    public void accept(long first, Matrix window) {
        int delays = model.delays();
        int pairs = window.cols() - delays;
        long left = problem.fitted() - delays - first;
        int fitted = (int) Math.max(0, Math.min(pairs, left));
        Matrix predicted = Matrix.zeros(model.rank(), pairs);
        double[] weights = new double[fitted];
        Arrays.setAll(weights, j -> Math.pow(forgetting, (left - 1 - j) / 2.0));
        if (fitted > 0) {
            Matrix coordinates = Matrix.zeros(fitted + 1, model.rank());
            for (int k = 0; k < delays; k++) {
                Products.addTransposed(1, window.columnRange(k, k + fitted + 1), model.part(k), coordinates);
            }
            follow(first, coordinates.transposed(), weights, predicted.columnRange(0, fitted));
        }
        double size = Elementwise.largestMagnitude(predicted.columnRange(0, fitted));
        if (fitted < pairs) {
            model.advance(forecast, pairs - fitted).copyTo(predicted.columnRange(fitted, pairs));
            forecast = predicted.columnRange(pairs - 1, pairs).copy();
        }
        Matrix targets = window.columnRange(delays, window.cols());
        double unit = Snapshots.unit(size > 0 ? size : Elementwise.largestMagnitude(targets));
        Matrix squares = squares(targets, predicted, unit);
        for (int j = 0; j < pairs; j++) {
            double whole = unit * Math.sqrt(squares.get(0, j));
            double miss = unit * Math.sqrt(squares.get(1, j));
            if (j < fitted) {
                error.add(weights[j] * miss, weights[j] * whole);
            } else {
                forecastError.add(miss, whole);
                forecastErrors[(int) (j - left)] = Ratio.of(miss, whole);
            }
        }
        if (first + window.cols() == problem.snapshots().count()) {
            window.columnRange(pairs, window.cols()).transposeTo(Matrix.wrap(delays, window.rows(), lastState));
        }
    }

    /** Predicts each of the states from the one before, and follows the modes through them. */
    private void follow(long first, Matrix coordinates, double[] weights, Matrix predicted) {
        int pairs = weights.length;
        if (first == 0) {
            firstCoefficients = form.coefficients(coordinates.columnRange(0, 1)).toArray();
        }
        forecast = coordinates.columnRange(pairs, pairs + 1).copy();
        Matrix before = coordinates.columnRange(0, pairs).copy();
        Matrix after = coordinates.columnRange(1, pairs + 1).copy();
        Products.add(1, model.step(), before, predicted);
        Matrix missed = Elementwise.plus(after, -1, predicted);
        List.of(before, after, missed).forEach(series -> Elementwise.scaleColumns(weights, series));
        weight = Math.hypot(weight, Vectors.norm(weights));
        errorInBasis.add(Vectors.norm(missed.toArray()), Vectors.norm(after.toArray()));
        join(form.coefficients(before), coefficients);
        join(form.coefficients(missed), deviations);
    }

    private static void join(Matrix series, double[] norms) {
        double[] more = ModalForm.rowNorms(series);
        Arrays.setAll(norms, i -> Math.hypot(norms[i], more[i]));
    }

    /** The squared lengths, in the unit, of the targets and, in a second row, of what the predictions miss. */
    private Matrix squares(Matrix targets, Matrix predicted, double unit) {
        Matrix newest = model.part(model.delays() - 1);
        Elementwise.scale(1 / unit, predicted);
        int height = Math.max(64, SLAB_ENTRIES / targets.cols());
        int pieces =
                Parallel.pieces((double) targets.storedEntries() * model.rank(), Math.min(32, targets.rows() / height));
        Matrix[] sums = new Matrix[pieces];
        Parallel.forEach(pieces, p -> {
            sums[p] = Matrix.zeros(2, targets.cols());
            Matrix buffer = Matrix.zeros(Math.min(height, targets.rows()), targets.cols());
            int end = Parallel.boundary(targets.rows(), pieces, p + 1);
            for (int top = Parallel.boundary(targets.rows(), pieces, p), rows; top < end; top += rows) {
                rows = Math.min(height, end - top);
                Matrix slab = buffer.rowRange(0, rows);
                targets.rowRange(top, top + rows).copyTo(slab);
                Elementwise.scale(1 / unit, slab);
                addSquares(slab, sums[p].rowRange(0, 1));
                Products.add(-1, newest.rowRange(top, top + rows), predicted, slab);
                addSquares(slab, sums[p].rowRange(1, 2));
            }
        });
        for (int p = 1; p < pieces; p++) {
            Elementwise.add(1, sums[p], sums[0]);
        }
        return sums[0];
    }

    private static void addSquares(Matrix slab, Matrix sum) {
        Elementwise.add(1, Matrix.wrap(1, slab.cols(), Elementwise.columnSquares(slab)), sum);
    }

    Decomposition finish() {
        List<ModalForm.Component> components = form.components(
                Arrays.stream(coefficients).map(norm -> norm / weight).toArray());
        return new Decomposition(
                model,
                components.stream().map(ModalForm.Component::mode).toList(),
                components.stream()
                        .map(part -> part.coefficient(firstCoefficients))
                        .toList(),
                components.stream()
                        .mapToDouble(part -> Ratio.of(part.norm(deviations), part.norm(coefficients)))
                        .toArray(),
                error.value(),
                errorInBasis.value(),
                lastState,
                problem.holdOut() == 0
                        ? Optional.empty()
                        : Optional.of(new Decomposition.HoldOut(forecastError.value(), forecastErrors)));
    }
}
