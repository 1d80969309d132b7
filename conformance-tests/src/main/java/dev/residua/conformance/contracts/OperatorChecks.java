package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.requireSameBits;
import static dev.residua.conformance.Expect.skip;

import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.conformance.Check;
import dev.residua.conformance.Reproducibility;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What any linear operator must do.
 *
 * @param tolerance for two ways to the same product, relative to its largest entry
 */
record OperatorChecks(Supplier<Operator> subject, double tolerance) {
    static final String LINEAR = "is linear";

    /** Kernels often take a different path for one vector, for a few, and for more than a register holds. */
    private static final int WIDTH = 11;

    /** A or A'. */
    private record Product(String name, int rows, int cols, BiConsumer<Matrix, Matrix> apply) {
        Matrix of(Matrix x) {
            Matrix y = Matrix.zeros(rows, x.cols());
            apply.accept(x.copy(), y);
            return y;
        }

        Matrix input(long seed) {
            return Dense.gaussian(cols, WIDTH, seed);
        }
    }

    List<Check> checks() {
        return List.of(
                each(LINEAR, this::isLinear),
                each("treats each vector alone", this::treatsVectorsAlone),
                each("overwrites its output", this::overwritesOutput),
                each("leaves its input untouched", OperatorChecks::leavesInput),
                each("takes any storage", this::takesAnyStorage),
                new Check("satisfies the adjoint identity", this::satisfiesAdjointIdentity),
                new Check("matches its entries", this::matchesEntries),
                each(
                        "gives the same bits at any thread count",
                        product -> Reproducibility.requireAtAnyThreadCount(
                                () -> product.of(product.input(1)).toArray())),
                new Check("is thread-safe", this::isThreadSafe));
    }

    private List<Product> products() {
        Operator operator = subject.get();
        Product forward = new Product("A", operator.rows(), operator.cols(), operator::apply);
        return operator instanceof Transposable both
                ? List.of(
                        forward,
                        new Product("A'", /* rows= */ both.cols(), /* cols= */ both.rows(), both::applyTransposed))
                : List.of(forward);
    }

    private Check each(String name, Consumer<Product> check) {
        return new Check(name, () -> products().forEach(check));
    }

    private void isLinear(Product product) {
        Matrix x = product.input(1);
        Matrix y = product.input(2);
        requireClose(
                Dense.plus(product.of(x), -2.5, product.of(y)),
                product.of(Dense.plus(x, -2.5, y)),
                tolerance,
                product.name + " (x - 2.5 y)");
        requireClose(Matrix.zeros(product.rows, 2), product.of(Matrix.zeros(product.cols, 2)), 0, product.name + " 0");
    }

    private void treatsVectorsAlone(Product product) {
        Matrix x = product.input(1);
        Matrix together = product.of(x);
        Matrix apart = Matrix.zeros(product.rows, WIDTH);
        for (int from = 0, width = 1; from < WIDTH; from += width++) {
            int to = Math.min(WIDTH, from + width);
            product.of(x.columnRange(from, to)).copyTo(apart.columnRange(from, to));
        }
        requireClose(together, apart, tolerance, product.name + " x, a few columns at a time");
    }

    private void overwritesOutput(Product product) {
        Matrix y = Dense.of(product.rows, WIDTH, (i, j) -> Double.NaN);
        product.apply.accept(product.input(1), y);
        requireClose(product.of(product.input(1)), y, tolerance, product.name + " x written over NaN");
    }

    private static void leavesInput(Product product) {
        Matrix x = product.input(1);
        product.apply.accept(x, Matrix.zeros(product.rows, WIDTH));
        requireSameBits(product.input(1).toArray(), x.toArray(), "x after " + product.name + " x");
    }

    private void takesAnyStorage(Product product) {
        for (Matrix x : List.of(product.input(1), product.input(1).columnRange(0, 1))) {
            Matrix expected = product.of(x);
            Matrix zeros = Matrix.zeros(product.rows, x.cols());
            for (Layout layout : Layout.DENSE) {
                Matrix y = layout.dense(zeros);
                product.apply.accept(layout.dense(x), y);
                requireClose(expected, y, tolerance, product.name + " x in " + layout);
            }
            Layout.Framed framed = new Layout.Framed(zeros);
            product.apply.accept(x.copy(), framed.view);
            require(framed.wipeAndCheckFrame(), "%s x wrote outside the view that it was given", product.name);
        }
    }

    private void satisfiesAdjointIdentity() {
        List<Product> products = products();
        if (products.size() < 2) {
            throw skip("it is not Transposable");
        }
        Matrix x = products.get(0).input(1);
        Matrix y = products.get(1).input(2);
        requireClose(
                Dense.transposeTimes(y, products.get(0).of(x)),
                Dense.transposeTimes(products.get(1).of(y), x),
                tolerance,
                "(A' y)' x against y' (A x)");
    }

    private void matchesEntries() {
        StoredMatrix entries = subject.get().entries().orElseThrow(() -> skip("it stores no entries"));
        Product product = products().get(0);
        require(
                entries.rows() == product.rows && entries.cols() == product.cols,
                "the entries are %s, but the operator is %d x %d",
                entries.shape(),
                product.rows,
                product.cols);
        Matrix x = product.input(1);
        requireClose(Dense.times(entries.toDense(), x), product.of(x), tolerance, "A x against entries() times x");
    }

    private void isThreadSafe() throws InterruptedException, ExecutionException {
        for (Product product : products()) {
            // One small product ends too soon to overlap another.
            Reproducibility.requireForConcurrentCallers(caller -> {
                Matrix x = product.input(caller);
                int repeats = Math.max(1, 20_000 / Math.max(1, product.rows + product.cols));
                return IntStream.range(0, repeats)
                        .mapToDouble(k -> Arrays.hashCode(product.of(x).toArray()))
                        .toArray();
            });
        }
    }
}
