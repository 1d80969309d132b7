package dev.residua.kernels;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import org.netlib.lapack.Dgeev;
import org.netlib.lapack.Dgesdd;
import org.netlib.lapack.Dgesvd;
import org.netlib.lapack.Dlamch;
import org.netlib.lapack.Dsyev;
import org.netlib.util.intW;

/**
 * Small dense decompositions, by netlib's Java translation of LAPACK. It is scalar (an SVD takes seconds at order
 * 1000), so reduce a problem first. It is called directly, so that no native library is looked for and the bits are the
 * same everywhere. It ends the JVM on a bad argument, so every size is checked here.
 */
public final class Lapack {
    /** Workspace sizes are ints. */
    private static final int LARGEST_ORDER = 16_000;

    static {
        // Its machine constants are computed on first use, wrongly if two threads do so at once.
        Dlamch.dlamch("E");
    }

    private Lapack() {}

    /** A = U diag(values) V', with min(m, n) values in descending order. */
    public record Svd(Matrix u, Matrix values, Matrix vt) {}

    /** A = V diag(values) V', with the values ascending and the vectors in columns. */
    public record Eigen(Matrix values, Matrix vectors) {}

    /**
     * The eigenpairs of any real matrix. Conjugate values are neighbours, the one above the real axis first, and their
     * two columns of {@code vectors} hold the real and the imaginary part of that one's vector.
     */
    public record GeneralEigen(double[] real, double[] imaginary, Matrix vectors) {}

    /**
     * The thin singular value decomposition.
     *
     * @throws ArithmeticException if LAPACK does not converge
     */
    public static Svd svd(Matrix a) {
        requireUsable(a);
        // LAPACK reads the rows as columns and so decomposes A' = V S U'; its factors read back the same way.
        int m = a.cols();
        int n = a.rows();
        int k = Math.min(m, n);
        double[] values = new double[k];
        double[] vt = new double[m * k];
        double[] u = new double[k * n];
        double[] work = new double[7 * k * k + 64 * (m + n)];
        intW info = new intW(0);
        Dgesdd.dgesdd(
                "S",
                m,
                n,
                a.toArray(),
                0,
                m,
                values,
                0,
                vt,
                0,
                m,
                u,
                0,
                k,
                work,
                0,
                work.length,
                new int[8 * k],
                0,
                info);
        if (info.val > 0) {
            // Divide and conquer can fail on many equal values, where the slower QR iteration does not.
            Dgesvd.dgesvd("S", "S", m, n, a.toArray(), 0, m, values, 0, vt, 0, m, u, 0, k, work, 0, work.length, info);
        }
        requireConverged(info, "SVD");
        return new Svd(Matrix.wrap(n, k, u), Matrix.ofColumn(values), Matrix.wrap(k, m, vt));
    }

    /**
     * All eigenpairs of a symmetric matrix, of which the upper triangle is read.
     *
     * @throws ArithmeticException if LAPACK does not converge
     */
    public static Eigen symmetricEigen(Matrix a) {
        int n = order(a);
        double[] vectors = a.toArray();
        double[] values = new double[n];
        double[] work = new double[66 * n];
        intW info = new intW(0);
        Dsyev.dsyev("V", "L", n, vectors, 0, n, values, 0, work, 0, work.length, info);
        requireConverged(info, "eigendecomposition");
        return new Eigen(Matrix.ofColumn(values), Matrix.wrap(n, n, vectors).transposed());
    }

    /**
     * All eigenpairs of a square matrix, with vectors of unit length.
     *
     * @throws ArithmeticException if LAPACK does not converge
     */
    public static GeneralEigen eigen(Matrix a) {
        int n = order(a);
        double[] real = new double[n];
        double[] imaginary = new double[n];
        double[] vectors = new double[n * n];
        double[] work = new double[66 * n];
        intW info = new intW(0);
        double[] columns = a.transposed().toArray();
        Dgeev.dgeev(
                "N",
                "V",
                n,
                columns,
                0,
                n,
                real,
                0,
                imaginary,
                0,
                new double[1],
                0,
                1,
                vectors,
                0,
                n,
                work,
                0,
                work.length,
                info);
        requireConverged(info, "eigendecomposition");
        return new GeneralEigen(real, imaginary, Matrix.wrap(n, n, vectors).transposed());
    }

    private static int order(Matrix a) {
        requireUsable(a);
        if (a.cols() != a.rows()) {
            throw new IllegalArgumentException("a " + a.shape() + " matrix has no eigenvalues");
        }
        return a.rows();
    }

    private static void requireUsable(Matrix a) {
        int order = Math.min(a.rows(), a.cols());
        if (order < 1
                || order > LARGEST_ORDER
                || Math.max(a.rows(), a.cols()) > 1 << 21
                || a.storedEntries() > 1 << 29) {
            throw new InputException("a dense decomposition of a " + a.shape() + " matrix is out of range");
        }
        Memory.require(8.0 * (2.0 * a.storedEntries() + 8.0 * order * order), "decomposing a " + a.shape() + " matrix");
        a.requireFinite("the matrix to decompose", 0);
    }

    private static void requireConverged(intW info, String what) {
        if (info.val != 0) {
            throw new ArithmeticException("LAPACK's " + what + " failed with code " + info.val);
        }
    }
}
