package dev.residua.leastsquares;

import dev.residua.api.Memory;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.Kernels;
import dev.residua.problems.Design;
import dev.residua.problems.Passes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the approximate solvers for a design, cheapest first, from its shape, its storage and the condition number of
 * a sample of its rows.
 *
 * <p>Costs are in operations of the dense product, with memory traffic converted at a fixed rate. They depend on the
 * vector width but not on threads or timing, so that a seed always leads to the same choice.
 */
final class Ladder {
    /** Below this cost, QR is over before a cheaper solver and its corrections would have started. */
    private static final double TRIVIAL = 4e6;

    /** QR's operations run at this fraction of the product's rate. */
    private static final double QR_EFFICIENCY = 0.75;

    /** A weaker solver is tried first only if it saves at least this share. */
    private static final double WORTHWHILE = 0.85;

    /** The condition is sampled only where the sample is a small share of the rows. */
    private static final int ROWS_PER_SAMPLED = 8;

    /** A Gram matrix that costs less than this is simply tried. */
    private static final double WORTH_SAMPLING = 3e7;

    private static final int[] SKETCH_FACTORS = {4, 6, 8, 12, 16, 24, 32, 48};
    private static final int LARGEST_FACTOR_OF_LARGE_SKETCH = 12;
    private static final double LARGE_SKETCH_ENTRIES = 1 << 23;

    /** Each digit of the answer costs a corrector the same, and it needs about this many. */
    private static final double DIGITS = 15;

    /** Processors with narrower vectors have slower memory too, so a pass is worth nearly as many of their operations. */
    private static final int LEAST_LANES = 7;

    private final Design design;
    private final Sketch sketch;
    private final double m;
    private final double n;
    private final double pass;
    private final Optional<RowSource> stream;

    /** A solver with its expected cost, corrections included, and its working memory in bytes. */
    record Rung(ApproximateSolver solver, double cost, double memory) {}

    Ladder(Design design, Sketch sketch) {
        this.design = design;
        this.sketch = sketch;
        m = design.problem().rows();
        n = design.unknowns();
        stream = design.storage() == Design.Storage.STREAMED ? Optional.of(design.dataRows()) : Optional.empty();
        double perEntry = switch (design.storage()) {
            case DENSE, STREAMED -> 4;
            case SPARSE -> 12;
            case MATRIX_FREE -> 8;
        };
        double entries = design.storedEntries() + 4 * m;
        double inMemory = entries * Math.max(perEntry * Math.max(LEAST_LANES, Kernels.lanes()), 6.0 * design.targets());
        pass = Math.max(inMemory, stream.map(Passes::cost).orElse(0.0)) + 4 * Kernels.lanes() * n * n;
    }

    /** The cost of bringing together a cluster's partial sums of this many rows. */
    private double sending(double size) {
        return stream.map(rows -> Passes.sending(rows, size * n)).orElse(0.0);
    }

    /** How many passes cost as much as this rung. */
    double passesWorth(Rung rung) {
        return rung.cost() / (pass - 4 * Kernels.lanes() * n * n);
    }

    /** The rungs that fit in memory, each stronger and dearer than the one before. May be empty. */
    List<Rung> rungs(Run run) {
        // Each part of a cluster leaves a triangle, which is n more rows to factor.
        double factored = m
                + n
                        * stream.flatMap(RowSource::cluster)
                                .map(RowSource.Cluster::parts)
                                .orElse(0);
        Rung qr = new Rung(
                new QrSolver(), 2 * factored * n * n / QR_EFFICIENCY + 2 * pass + sending(n), QrSolver.memory(design));
        List<Rung> candidates = new ArrayList<>(List.of(qr));
        if (qr.cost() > TRIVIAL && (!design.isWide() || design.problem().ridge() > 0)) {
            sketchRung().ifPresent(candidates::add);
            if (design.storage() != Design.Storage.MATRIX_FREE) {
                candidates.addAll(gramRungs(run));
            }
        }
        List<Rung> rungs = new ArrayList<>();
        for (Rung rung : candidates) {
            if ((rungs.isEmpty() || rung.cost() < WORTHWHILE * rungs.get(0).cost()) && Memory.fits(rung.memory())) {
                rungs.add(0, rung);
            }
        }
        return rungs;
    }

    private Optional<Rung> sketchRung() {
        boolean matrixFree = design.storage() == Design.Storage.MATRIX_FREE;
        return Arrays.stream(SKETCH_FACTORS)
                .filter(factor -> factor <= LARGEST_FACTOR_OF_LARGE_SKETCH
                        || factor * n * n <= Math.max(LARGE_SKETCH_ENTRIES, design.storedEntries() / 5.0))
                .filter(factor -> stream.map(rows -> Passes.canReturn(rows, factor * n * (n + design.targets())))
                        .orElse(true))
                .mapToObj(factor -> {
                    double size = Math.min(Integer.MAX_VALUE, factor * n);
                    double passes = 4 + 2 * DIGITS / Math.log10(factor) + (matrixFree ? n / 8 : 8);
                    double cost = 2 * size * n * n / QR_EFFICIENCY + passes * pass + sending(size);
                    return new Rung(
                            new SketchSolver(sketch, (int) size), cost, 8 * (size + 3 * n) * (n + design.targets()));
                })
                .min(Comparator.comparing((Rung rung) -> !Memory.fits(rung.memory()))
                        .thenComparingDouble(Rung::cost));
    }

    /** The double and then the float Gram matrix, as far as the sampled condition number allows them. */
    private List<Rung> gramRungs(Run run) {
        boolean dense = design.storedEntries() >= m * design.problem().cols();
        double operations = Passes.gram(m, n, (double) design.storedEntries());
        boolean sampled = operations > WORTH_SAMPLING
                && design.storage() == Design.Storage.DENSE
                && m >= ROWS_PER_SAMPLED * ConditionSample.size(design);
        double condition = sampled ? ConditionSample.estimate(design, run) : 1;
        List<Rung> rungs = new ArrayList<>();
        for (GramSolver solver : List.of(new GramSolver(false), new GramSolver(true))) {
            double distortion = solver.distortion(condition);
            if (distortion < 0.5 && (!solver.inFloat() || (dense && sampled))) {
                // A stream's condition is not sampled, so allow it the probe that an unknown one may need.
                double passes = (stream.isPresent() ? 4 : 1) + DIGITS / -Math.log10(distortion / 2);
                double cost = (solver.inFloat() ? 0.55 : 1) * operations + n * n * n / 2 + passes * pass + sending(n);
                rungs.add(new Rung(solver, cost, 8 * 2 * n * n));
            }
        }
        return rungs;
    }
}
