package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Products;
import dev.residua.kernels.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The eigenvectors W of a model's step, in real arithmetic: a conjugate pair takes two columns, the real and imaginary
 * parts of its first vector. Coordinates u, v on those are the complex coefficient (u - iv) / 2 and its conjugate.
 */
final class ModalForm {
    private final LinearModel model;
    private final Lapack.GeneralEigen eigen;
    private final Matrix inverse;

    /**
     * A mode with its place in W.
     *
     * @param column the first of its columns
     * @param factor takes a coefficient on the eigenvector to one on the normalised mode
     */
    record Component(Mode mode, int column, Complex factor) {
        private double side() {
            return Math.signum(mode.eigenvalue().imaginary());
        }

        /** The mode's coefficient, from the real ones of a state. */
        Complex coefficient(double[] real) {
            return factor.times(
                    side() == 0
                            ? new Complex(real[column], 0)
                            : new Complex(real[column] / 2, -side() * real[column + 1] / 2));
        }

        /** The norm of a series of its coefficients, from those of the real ones. */
        double norm(double[] norms) {
            return coefficient(norms).modulus();
        }
    }

    ModalForm(LinearModel model) {
        this.model = model;
        eigen = Lapack.eigen(model.step());
        // A defective step has dependent eigenvectors, so the inverse is a pseudo-inverse.
        Lapack.Svd svd = Lapack.svd(eigen.vectors());
        double[] values = svd.values().toArray();
        double floor = Math.ulp(values[0]);
        Elementwise.scaleColumns(
                Arrays.stream(values)
                        .map(value -> value > floor ? 1 / value : 0)
                        .toArray(),
                svd.u());
        inverse = Products.times(svd.u(), svd.vt()).transposed();
    }

    /** The real coefficients of states with these coordinates. */
    Matrix coefficients(Matrix coordinates) {
        return Products.times(inverse, coordinates);
    }

    static double[] rowNorms(Matrix a) {
        return IntStream.range(0, a.rows())
                .mapToDouble(i -> Vectors.norm(a.rowRange(i, i + 1).toArray()))
                .toArray();
    }

    /** All modes, by falling root mean square, given that of each real coefficient. */
    List<Component> components(double[] rms) {
        Matrix shapes = Products.times(model.part(0), eigen.vectors()).transposed();
        List<Component> components = new ArrayList<>();
        for (int j = 0; j < model.rank(); j = components.size()) {
            Complex value = new Complex(eigen.real()[j], eigen.imaginary()[j] + 0.0);
            boolean paired = value.imaginary() != 0;
            double[] real = shapes.rowRange(j, j + 1).toArray();
            double[] imaginary = paired ? shapes.rowRange(j + 1, j + 2).toArray() : new double[real.length];
            Complex factor = normalise(real, imaginary);
            double size = factor.modulus() * (paired ? Math.hypot(rms[j], rms[j + 1]) / 2 : rms[j]);
            components.add(new Component(new Mode(value, real, imaginary, size), j, factor));
            if (paired) {
                double[] opposite = imaginary.clone();
                Elementwise.scale(-1, Matrix.ofColumn(opposite));
                components.add(new Component(
                        new Mode(value.conjugate(), real.clone(), opposite, size), j, factor.conjugate()));
            }
        }
        // The sort is stable, so pairs stay together.
        components.sort(
                Comparator.comparingDouble(component -> -component.mode().rms()));
        return components;
    }

    /** Divides a vector by the number that gives it unit length and a positive largest entry, and returns that. */
    private static Complex normalise(double[] real, double[] imaginary) {
        double length = Math.hypot(Vectors.norm(real), Vectors.norm(imaginary));
        int at = 0;
        double most = 0;
        for (int i = 0; i < real.length; i++) {
            double square = real[i] * real[i] + imaginary[i] * imaginary[i];
            if (square > most) {
                most = square;
                at = i;
            }
        }
        if (most == 0) {
            return new Complex(1, 0);
        }
        double cos = real[at] / Math.sqrt(most);
        double sin = imaginary[at] / Math.sqrt(most);
        for (int i = 0; i < real.length; i++) {
            double turned = (cos * real[i] + sin * imaginary[i]) / length;
            imaginary[i] = (cos * imaginary[i] - sin * real[i]) / length;
            real[i] = turned;
        }
        imaginary[at] = 0;
        return new Complex(length * cos, length * sin);
    }
}
