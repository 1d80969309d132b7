import dev.residua.Residua;
import dev.residua.api.Matrix;
import java.util.Arrays;

/** The library in three lines: fits 2 t + 1 to four points. */
public final class FitLine {
    private FitLine() {}

    public static void main(String[] args) {
        double[][] rows = {{0, 1}, {1, 1}, {2, 1}, {3, 1}};
        var fit = Residua.leastSquares(Matrix.ofRows(rows), new double[] {1, 3, 5, 7});
        System.out.println(Arrays.toString(fit.answer().toArray()));
    }
}
