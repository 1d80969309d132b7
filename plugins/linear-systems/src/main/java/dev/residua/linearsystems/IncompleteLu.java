package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;

/** ILU(0) (Meijerink and van der Vorst, 1977): LU on the pattern of A, without pivoting. Refuses a zero pivot. */
record IncompleteLu() implements Preconditioner {
    private static final double VANISHED = 1e-14;

    @Override
    public Operator approximate(Operator operator, Run run) {
        SparseMatrix a = Structure.sparse(operator, "ilu");
        run.countPass();
        int order = a.rows();
        Triangle lower = new Triangle(order, a.storedEntries() / 2);
        Triangle upper = new Triangle(order, a.storedEntries() / 2);
        double[] inverses = new double[order];
        double[] work = new double[order];
        for (int i = 0; i < order; i++) {
            inverses[i] = factorRow(a, i, work, lower, upper);
        }
        return LuFactors.unpivoted(lower, inverses, upper);
    }

    /** Fill lands in entries of the work row that are never read, which spares a test in the innermost loop. */
    private static double factorRow(SparseMatrix a, int i, double[] work, Triangle lower, Triangle upper) {
        int[] columns = a.columns();
        int end = a.start(i + 1);
        work[i] = 0;
        for (int k = a.start(i); k < end; k++) {
            work[columns[k]] = a.values()[k];
        }
        double diagonal = work[i];
        int k = a.start(i);
        for (; k < end && columns[k] < i; k++) {
            lower.add(columns[k], work[columns[k]]);
            upper.eliminate(columns[k], work[columns[k]], work);
        }
        double inverse = 1 / work[i];
        if (!(Math.abs(work[i]) > VANISHED * Math.abs(diagonal)) || !Double.isFinite(inverse) || inverse == 0) {
            throw new InputException("ilu met a zero pivot in row " + (i + 1) + "; use ilut, which pivots");
        }
        for (; k < end; k++) {
            if (columns[k] > i) {
                upper.add(columns[k], work[columns[k]] * inverse);
            }
        }
        lower.endRow();
        upper.endRow();
        return inverse;
    }
}
