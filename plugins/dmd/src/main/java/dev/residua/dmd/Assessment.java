package dev.residua.dmd;

import dev.residua.api.InputException;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.LinearModel;

/** Has the problem measure a model, and turns the measurements into a status and advice. */
final class Assessment {
    private static final double TOLERANCE = 1e-8;

    /** Delays are suggested from this error on, if most of it lies within the basis. */
    private static final double NOTABLE = 1e-4;

    /** From this error on they are suggested for any short state. */
    private static final double POOR = 0.1;

    /** A state this long has room for a dozen frequencies. */
    private static final int ROOMY = 24;

    private Assessment() {}

    static InputException allZero() {
        return new InputException("every snapshot before the last one fitted is zero, so there are no modes to find");
    }

    static Result<Decomposition> on(LinearModel model, DmdProblem problem, double forgetting, Run run) {
        Decomposition found = problem.assess(model, forgetting, run);
        double error = found.error();
        if (model.rank() < problem.rank().orElse(0)) {
            run.warn("the data have rank " + model.rank() + ", so there are no more modes than that, though "
                    + problem.rank().getAsInt() + " were asked for");
        }
        boolean cramped = error > POOR && model.basis().rows() < ROOMY;
        long delays = Math.min(problem.fitted() / 2, Math.max(2L * problem.delays(), (ROOMY - 1) / model.length() + 1));
        if ((cramped || (error > NOTABLE && found.errorInBasis() > 0.9 * error)) && delays > problem.delays()) {
            run.warn("a state does not determine the next one: each frequency needs two independent rows, which few"
                    + " sensors or standing waves lack; try --delays " + delays
                    + (problem.rank().isPresent() ? " and a rank of twice the frequencies" : ""));
        }
        boolean met = error <= run.tolerance().orElse(TOLERANCE);
        if (!met && run.tolerance().isPresent()) {
            run.warn("the error is above the tolerance; only another rank or more delays can lower it");
        }
        return run.result(found, met ? Stop.CONVERGED : Stop.APPROXIMATE, error, error);
    }
}
