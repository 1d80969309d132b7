package dev.residua.eigen;

import dev.residua.api.Memory;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.numerics.BlockKrylov;
import dev.residua.numerics.Subspace;
import dev.residua.problems.Spectrum;

/** Block Krylov iteration, or the dense method from the start or as soon as iterating has cost as much as it would. */
record AutoEngine(int steps) implements Engine {
    /** The dense method's operations, over n^3, weighted for their lower rate. */
    private static final double DENSE_COST = 40;

    /** Few problems need fewer steps than this. */
    private static final int USUAL_STEPS = 8;

    /** Rather than fail, it spends up to this many times the cost of all the steps on the dense method. */
    private static final double LAST_RESORT = 50;

    @Override
    public Subspace find(Spectrum spectrum, int rank, Run run) {
        double n = spectrum.order();
        double capacity = BlockKrylov.capacity(spectrum, rank);
        double step = rank * (spectrum.cost() + 12 * n * capacity) + DENSE_COST / 4 * Math.pow(capacity, 3);
        double budget = (n * spectrum.cost() + DENSE_COST * n * n * n) / step;
        boolean affordable = budget <= LAST_RESORT * steps && Memory.fits(48 * n * n);
        if (!affordable || budget >= USUAL_STEPS) {
            Subspace found =
                    new BlockKrylov(affordable ? (int) Math.min(steps, budget) : steps).find(spectrum, rank, run);
            if (found.stop() == Stop.CONVERGED || !affordable) {
                return found;
            }
        }
        return Subspace.dense(spectrum, rank, run);
    }
}
