package dev.residua.leastsquares;

import dev.residua.api.InputException;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.problems.Design;
import java.util.Optional;

/**
 * A sketch with a rule for its size. Where the size would reach the number of rows, QR of the rows themselves is both
 * cheaper and exact, and takes the sketch's place.
 *
 * @param factor the size as a multiple of the columns
 * @param rows the size itself, which overrides the factor
 */
record Sketching(Sketch sketch, double factor, Optional<Integer> rows) {
    int size(Design design) {
        int n = design.unknowns();
        int size = rows.orElse((int) Math.ceil(factor * n));
        if (size < Math.min(n, design.problem().rows())) {
            throw new InputException("size must be at least the " + n + " columns to be sketched, not " + size);
        }
        return size;
    }

    boolean keepsRows(Design design) {
        return size(design) >= design.problem().rows();
    }

    Optional<Model> model(Design design, Run run) {
        return model(design, run, RankRevealing::from);
    }

    /** Empty if every draw lost a direction of the design. */
    Optional<Model> model(Design design, Run run, SketchSolver.RankRule rule) {
        if (keepsRows(design)) {
            run.detail("solver", "qr, as the sketch would be no smaller than the data");
            return Optional.of(rule.model(design, QrSolver.reduced(design, run), 0));
        }
        return new SketchSolver(sketch, size(design)).draw(design, run, rule).map(SketchSolver.Drawn::model);
    }

    /** The end of a solve that got no model. */
    static Attempt breakdown(Design design, Run run) {
        warnOfLostRank(run);
        return Attempt.breakdown(design);
    }

    static void warnOfLostRank(Run run) {
        run.warn("every sketch drawn lost a direction of A; use a larger size, or the sparse-sign sketch");
    }
}
