import dev.residua.Residua;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.kernels.Operators;
import dev.residua.linearsystems.DefectCorrection;

/** Solves -u'' = 3 exp(u) with u(0) = u(1) = 0, by correcting with a solve of the linear part alone. */
public final class Bratu {
    private static final int POINTS = 99;

    private Bratu() {}

    public static void main(String[] args) {
        double stiffness = (POINTS + 1.0) * (POINTS + 1);
        Matrix second = Matrix.zeros(POINTS, POINTS);
        for (int i = 0; i < POINTS; i++) {
            for (int j = Math.max(0, i - 1); j <= Math.min(POINTS - 1, i + 1); j++) {
                second.set(i, j, i == j ? 2 * stiffness : -stiffness);
            }
        }
        Operator linear = Operators.of(second);
        Operator inverse = Residua.catalog().create(Preconditioner.SLOT, "ic").approximate(linear, Run.of(0));
        var problem = new DefectCorrection.Problem(
                u -> {
                    double[] image = linear.times(Matrix.ofColumn(u)).toArray();
                    for (int i = 0; i < POINTS; i++) {
                        image[i] -= 3 * Math.exp(u[i]);
                    }
                    return image;
                },
                new double[POINTS],
                (u, defect) -> inverse.times(Matrix.ofColumn(defect)).toArray(),
                new double[POINTS]);
        var result = DefectCorrection.anderson(5).solve(problem, Run.of(0));
        System.out.println("after " + result.iterations() + " rounds, u(1/2) = " + result.answer()[POINTS / 2]);
    }
}
