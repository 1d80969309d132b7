package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Operators;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Logistic regression: the problem of minimising sum_i w_i log(1 + exp(-y_i (a_i x + c))) + ridge |x|^2.
 *
 * <p>The labels take any two values; y is 1 for the greater and -1 for the lesser. The intercept c is optional, never
 * penalised, and the last coefficient of the answer. A problem is immutable and holds A without copying it.
 */
public final class Logistic {
    /** The methods of {@code logistic}. */
    public static final Slot<Method<Logistic, LogisticFit>> METHODS = new Slot<>("logistic");

    /** Holds and checks all that the two problems have in common. */
    private final LeastSquares regression;

    private final Transposable a;
    private final double[] labels;
    private final double positiveLabel;

    /** From a regression on the labels whose rows are in memory. */
    Logistic(LeastSquares regression) {
        LeastSquares.Local local = (LeastSquares.Local) regression.data();
        if (local.b().cols() != 1) {
            throw new InputException("logistic regression takes one column of labels, not "
                    + local.b().cols());
        }
        local.b().requireFinite("the column of labels", 0);
        this.regression = regression;
        a = local.a();
        labels = local.b().toArray();
        double[] weights = weights();
        // Adding zero makes -0 and 0 one label.
        double[] distinct = IntStream.range(0, labels.length)
                .filter(i -> weights[i] > 0)
                .mapToDouble(i -> labels[i] + 0.0)
                .distinct()
                .limit(3)
                .toArray();
        if (distinct.length != 2) {
            throw new InputException("logistic regression needs exactly two different labels, but "
                    + (distinct.length == 1
                            ? "every row that counts has " + distinct[0]
                            : "they include " + Arrays.toString(distinct)));
        }
        positiveLabel = Math.max(distinct[0], distinct[1]);
    }

    /** A dense or sparse A, with a label for each row. */
    public static Logistic of(StoredMatrix a, double[] labels) {
        return of(Operators.of(a), labels);
    }

    /** An A that may be known only by its products. */
    public static Logistic of(Transposable a, double[] labels) {
        return new Logistic(LeastSquares.of(a, Matrix.ofColumn(labels.clone())));
    }

    /** Multiplies each row's loss by a weight. Weights are finite and not negative, and leave both labels some. */
    public Logistic withWeights(double... values) {
        return new Logistic(regression.withWeights(values));
    }

    /** Adds {@code penalty |x|^2}. */
    public Logistic withRidge(double penalty) {
        return new Logistic(regression.withRidge(penalty));
    }

    /** Also fits a constant. */
    public Logistic withIntercept() {
        return new Logistic(regression.withIntercept());
    }

    public Transposable a() {
        return a;
    }

    /** The greater label, whose probability the model gives. */
    public double positiveLabel() {
        return positiveLabel;
    }

    /** The y of each row. */
    public double[] signs() {
        return Arrays.stream(labels)
                .map(label -> label == positiveLabel ? 1 : -1)
                .toArray();
    }

    /** A copy of the weights, which are 1 unless others were given. */
    public double[] weights() {
        return regression
                .weights()
                .orElseGet(() -> Arrays.stream(labels).map(label -> 1).toArray());
    }

    public double ridge() {
        return regression.ridge();
    }

    public boolean hasIntercept() {
        return regression.hasIntercept();
    }

    /** The coefficients, with the intercept. */
    public int unknowns() {
        return regression.unknowns();
    }

    /** The least-squares problem on the same A and intercept with b = 0, whose Gram matrix can stand for a Hessian. */
    public LeastSquares quadratic(double[] rowWeights, double penalty) {
        LeastSquares problem = LeastSquares.of(a, Matrix.zeros(a.rows(), 1))
                .withWeights(rowWeights)
                .withRidge(penalty);
        return hasIntercept() ? problem.withIntercept() : problem;
    }
}
