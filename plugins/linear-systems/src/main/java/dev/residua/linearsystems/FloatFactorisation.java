package dev.residua.linearsystems;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Operator;
import dev.residua.api.Parallel;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.kernels.FloatLu;
import java.util.Arrays;

/**
 * Dense LU in single precision, after equilibration. Correction brings it to double accuracy in a few steps while the
 * condition number is below 1e7, and with GMRES well beyond (Carson and Higham, 2018).
 */
record FloatFactorisation() implements Preconditioner {
    /** Smaller entries change nothing, and their products would be subnormal, which is slow. */
    private static final double NEGLIGIBLE = 1e-18;

    @Override
    public boolean isComplete() {
        return true;
    }

    @Override
    public Operator approximate(Operator operator, Run run) {
        Matrix a = Structure.entries(operator, "float-lu").toDense();
        int order = a.rows();
        Memory.require(4.0 * order * order, "a single-precision factorisation of order " + order);
        run.countPass();
        Equilibration scales = Equilibration.of(a);
        float[][] rows = new float[order][order];
        Parallel.forRanges(order, order, (from, to) -> {
            for (int i = from; i < to; i++) {
                for (int j = 0; j < order; j++) {
                    double entry = a.get(i, j) * scales.rows()[i] * scales.columns()[j];
                    rows[i][j] = Math.abs(entry) < NEGLIGIBLE ? 0 : (float) entry;
                }
            }
        });
        FloatLu lu = FloatLu.factorInPlace(rows, run);
        return VectorMap.of(order, (x, y) -> {
            double[] scaled = new double[order];
            Arrays.setAll(scaled, i -> x[i] * scales.rows()[i]);
            lu.solve(scaled, y);
            Arrays.setAll(y, j -> y[j] * scales.columns()[j]);
        });
    }
}
