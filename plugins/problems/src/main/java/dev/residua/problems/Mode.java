package dev.residua.problems;

/**
 * A pattern that each step multiplies by its eigenvalue. It has unit length and its largest entry is real and positive.
 *
 * @param real the real parts of the pattern, which is as long as a snapshot
 * @param rms the root mean square of its coefficient in the snapshots, weighted as they were in the fit
 */
public record Mode(Complex eigenvalue, double[] real, double[] imaginary, double rms) {
    /** The continuous eigenvalue log(eigenvalue) / dt, for snapshots dt apart. */
    public Complex continuous(double dt) {
        return new Complex(growthRate(dt), eigenvalue.argument() / dt);
    }

    /** Per unit of time; negative for a mode that decays. */
    public double growthRate(double dt) {
        return Math.log(eigenvalue.modulus()) / dt;
    }

    /** In cycles per unit of time; negative for the second of a conjugate pair. */
    public double frequency(double dt) {
        return eigenvalue.argument() / (2 * Math.PI * dt);
    }
}
