package dev.residua;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.Mode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Snapshots with known modes, and measures of how well they were found. */
final class Waves {
    private Waves() {}

    /** The sum over k of Re(pattern_k (modulus e^(i angle_k))^t), with Gaussian complex patterns. */
    static Matrix of(int length, int count, long seed, double modulus, double... angles) {
        Matrix clocks = Matrix.zeros(2 * angles.length, count);
        for (int k = 0; k < angles.length; k++) {
            for (int t = 0; t < count; t++) {
                clocks.set(2 * k, t, Math.pow(modulus, t) * Math.cos(angles[k] * t));
                clocks.set(2 * k + 1, t, Math.pow(modulus, t) * Math.sin(angles[k] * t));
            }
        }
        return Products.times(RandomFills.gaussian(Key.of(seed), length, clocks.rows()), clocks);
    }

    static Matrix withNoise(Matrix clean, double size, long seed) {
        return Elementwise.plus(
                clean, size, RandomFills.gaussian(Key.of(seed).child("noise"), clean.rows(), clean.cols()));
    }

    static Result<Decomposition> solve(DmdProblem problem, String method) {
        return Solver.of(
                        Residua.catalog(),
                        DmdProblem.METHODS,
                        Settings.defaults().withMethod(method))
                .solve(problem);
    }

    /** How far the worst found of the true eigenvalues, conjugates included, is from its nearest match. */
    static double eigenvalueError(List<Mode> modes, double modulus, double... angles) {
        return Arrays.stream(angles)
                .flatMap(angle -> DoubleStream.of(angle, -angle))
                .map(angle -> distance(modes, modulus * Math.cos(angle), modulus * Math.sin(angle)))
                .max()
                .orElseThrow();
    }

    static double distance(List<Mode> modes, double real, double imaginary) {
        return modes.stream()
                .map(Mode::eigenvalue)
                .mapToDouble(value -> Math.hypot(value.real() - real, value.imaginary() - imaginary))
                .min()
                .orElseThrow();
    }

    static double relativeError(Matrix truth, Matrix found) {
        return Elementwise.norm(Elementwise.plus(truth, -1, found)) / Elementwise.norm(truth);
    }

    /** The largest distance from an eigenvalue of U'Y V / S, by LAPACK's SVD of all of X, to the nearest mode's. */
    static double distanceFromTextbook(Matrix snapshots, List<Mode> modes) {
        int rank = modes.size();
        Lapack.Svd svd = Lapack.svd(snapshots.columnRange(0, snapshots.cols() - 1));
        Matrix image = Products.timesTranspose(
                snapshots.columnRange(1, snapshots.cols()), svd.vt().rowRange(0, rank));
        Elementwise.scaleColumns(
                IntStream.range(0, rank)
                        .mapToDouble(j -> 1 / svd.values().get(j, 0))
                        .toArray(),
                image);
        Lapack.GeneralEigen eigen = Lapack.eigen(Products.transposeTimes(svd.u().columnRange(0, rank), image));
        return IntStream.range(0, rank)
                .mapToDouble(j -> distance(modes, eigen.real()[j], eigen.imaginary()[j]))
                .max()
                .orElseThrow();
    }
}
