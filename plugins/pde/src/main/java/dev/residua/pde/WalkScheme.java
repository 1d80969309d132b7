package dev.residua.pde;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Batches;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.Domain;
import dev.residua.problems.Poisson;
import java.util.Arrays;
import java.util.List;

/** Walk on spheres for the defect of a Poisson problem. Its one bias is the shell's, and is in proportion to it. */
final class WalkScheme implements Scheme {
    private static final double COARSER = 10;

    private final Defect defect;
    private final Domain domain;
    private final double size;
    private final double shell;

    /** The shell is given as a part of the domain's size. */
    WalkScheme(Defect defect, Matrix points, double shell) {
        this.defect = defect;
        domain = ((Poisson) defect.equation()).domain();
        size = Walk.size(domain, points);
        // A thinner shell than the spacing of the numbers would never be reached.
        this.shell = Math.max(shell * size, 64 * Math.ulp(size + Elementwise.largestMagnitude(points)));
    }

    @Override
    public long modestSamples() {
        return 200;
    }

    @Override
    public double ampleSamples() {
        return 0x1p27 / (domain.dimension() * (domain.dimension() + 10.0));
    }

    @Override
    public List<Term> firstTerms() {
        return List.of(new Term("walk", 1, capacity -> {
            Walker walker = new Walker(capacity);
            return (points, count) -> (key, out) -> walker.draw(points, count, shell, key, out);
        }));
    }

    @Override
    public Plan plan(Pilot pilot) {
        Plan plan = pilot.plan(firstTerms());
        Tally change = pilot.measure(shellChange(), plan.samplingError(), 0);
        return plan.with(new Plan.Bias("shell", "from 10 times as thick", change, 1 / (COARSER - 1)));
    }

    /** What the last stretch of a walk, from a coarser shell to this one, does to its value. */
    private Term shellChange() {
        return new Term("shell", 1, capacity -> {
            Walker walker = new Walker(capacity);
            double[] coarse = new double[capacity];
            return (points, count) -> (key, out) -> {
                walker.walk.run(
                        points, count, COARSER * shell, size, key.child(0), (walk, at, weight) -> {}, walker.ends);
                walker.arrive(count, coarse);
                walker.draw(walker.ends, count, shell, key.child(1), out);
                Batches.add(-1, coarse, out, count);
            };
        });
    }

    /** Collects the points of the balls until there are enough for a batch. */
    private final class Walker implements Walk.Visitor {
        final Walk walk;
        final double[][] ends;
        private final Defect.Evaluator evaluator;
        private final double[][] waiting;
        private final int[] owners;
        private final double[] weights;
        private final double[] values;
        private final double[] sums;
        private int count;

        Walker(int capacity) {
            walk = new Walk(domain, capacity);
            evaluator = defect.evaluator(capacity);
            ends = new double[domain.dimension()][capacity];
            waiting = new double[domain.dimension()][capacity];
            owners = new int[capacity];
            weights = new double[capacity];
            values = new double[capacity];
            sums = new double[capacity];
        }

        void draw(double[][] points, int walks, double within, Key key, double[] out) {
            Arrays.fill(sums, 0);
            walk.run(points, walks, within, size, key, this, ends);
            flush();
            arrive(walks, out);
            Batches.add(1, sums, out, walks);
        }

        void arrive(int walks, double[] out) {
            walk.project(ends, walks, waiting);
            evaluator.boundary(waiting, walks, out);
        }

        @Override
        public void visit(int owner, double[] point, double weight) {
            Batches.set(waiting, count, point);
            owners[count] = owner;
            weights[count++] = weight;
            if (count == owners.length) {
                flush();
            }
        }

        private void flush() {
            if (count > 0) {
                evaluator.residual(waiting, count, values);
            }
            for (int i = 0; i < count; i++) {
                sums[owners[i]] += weights[i] * values[i];
            }
            count = 0;
        }
    }
}
