package example;

import dev.residua.Residua;
import dev.residua.api.Matrix;
import java.util.Arrays;

/** Fits a line and takes a singular value, and says which kernels ran. */
public final class Fit {
    private Fit() {}

    public static void main(String[] arguments) {
        Matrix a = Matrix.ofRows(new double[][] {{0, 1}, {1, 1}, {2, 1}});
        var fit = Residua.leastSquares(a, new double[] {1, 3, 5});
        System.out.println(Arrays.toString(fit.answer().toArray()));
        System.out.println(Residua.svd(a, 1).answer().values()[0]);
        System.out.println(fit.details().get("kernel"));
    }
}
