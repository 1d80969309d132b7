package dev.residua.problems;

/** A complex number. */
public record Complex(double real, double imaginary) {
    public double modulus() {
        return Math.hypot(real, imaginary);
    }

    /** The angle from the positive real axis, from -pi to pi. */
    public double argument() {
        return Math.atan2(imaginary, real);
    }

    public Complex conjugate() {
        return new Complex(real, -imaginary);
    }

    public Complex times(Complex other) {
        return new Complex(
                real * other.real - imaginary * other.imaginary, real * other.imaginary + imaginary * other.real);
    }
}
