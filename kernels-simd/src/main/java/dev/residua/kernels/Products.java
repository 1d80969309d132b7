package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.StoredMatrix;

/** Products of stored matrices. */
public final class Products {
    private Products() {}

    /** C += alpha A B. */
    public static void add(double alpha, StoredMatrix a, Matrix b, Matrix c) {
        for (int i = 0; i < a.rows(); i++) {
            for (int k = 0; k < a.cols(); k++) {
                for (int j = 0; j < b.cols(); j++) {
                    c.add(i, j, alpha * a.get(i, k) * b.get(k, j));
                }
            }
        }
    }

    /** C += alpha A' B. */
    public static void addTransposed(double alpha, StoredMatrix a, Matrix b, Matrix c) {
        add(alpha, a.transposed(), b, c);
    }
}
