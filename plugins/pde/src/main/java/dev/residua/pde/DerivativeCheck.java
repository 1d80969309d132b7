package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.Surrogate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Compares a surrogate's derivatives with differences of its values. Wrong derivatives would bias the correction with no
 * sign of it in any standard error. Only gross errors are caught, so that one computed in floats passes.
 */
final class DerivativeCheck {
    private static final int POINTS = 5;

    /** Of the frame's units. */
    private static final double STEP = 0.02;

    private DerivativeCheck() {}

    /** Throws {@link InputException} if a derivative is wrong at most of a few points on the paths. */
    static void require(PdeProblem problem, Surrogate surrogate, Key key) {
        Collocation collocation = new Collocation(problem);
        List<Collocation.Batch> batches = collocation.draw(1, key);
        Frame frame = collocation.frame(batches);
        Map<String, Long> faults = IntStream.range(0, POINTS)
                .mapToObj(i -> faults(surrogate, frame, batches.get(0).inside(), i))
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(fault -> fault, LinkedHashMap::new, Collectors.counting()));
        faults.forEach((derivative, count) -> {
            if (2 * count > POINTS) {
                throw new InputException("the surrogate's " + derivative + " disagrees with differences of its values");
            }
        });
    }

    /** Column 0 is the point, and then come steps of -2, -1, 1 and 2 along each coordinate. */
    private static List<String> faults(Surrogate surrogate, Frame frame, double[][] inside, int index) {
        int coordinates = frame.coordinates();
        int count = 1 + 4 * coordinates;
        double[][] points = new double[coordinates][count];
        for (int j = 0; j < coordinates; j++) {
            Arrays.fill(points[j], inside[j][index]);
            for (int k = 0; k < 4; k++) {
                points[j][1 + 4 * j + k] += (k < 2 ? k - 2 : k - 1) * STEP * frame.unit(j);
            }
        }
        Surrogate.Evaluator evaluator = surrogate.evaluator(count);
        Surrogate.Jet jet = Surrogate.Jet.of(coordinates, count);
        evaluator.evaluate(points, count, Surrogate.Need.VALUE, jet);
        double[] v = jet.value().clone();
        evaluator.evaluate(points, 1, Surrogate.Need.ALL, jet);
        double rounding = 1e-6 * Elementwise.largestMagnitude(Matrix.ofColumn(v));
        List<String> faults = new ArrayList<>();
        double curvature = 0;
        double doubt = 0;
        for (int j = 0, at = 1; j < coordinates; j++, at += 4) {
            double near = (v[at + 2] - v[at + 1]) / 2;
            double far = (v[at + 3] - v[at]) / 4;
            if (Math.abs(jet.gradient()[j][0] * STEP * frame.unit(j) - near) > doubt(near, far, rounding)) {
                faults.add("derivative by " + (j < frame.space() ? "t" : "x" + (j + 1 - frame.space())));
            }
            if (j >= frame.space()) {
                double close = v[at + 1] + v[at + 2] - 2 * v[0];
                curvature += close;
                doubt += doubt(close, (v[at] + v[at + 3] - 2 * v[0]) / 4, rounding);
            }
        }
        if (Math.abs(jet.laplacian()[0] * Math.pow(STEP * frame.length(), 2) - curvature) > doubt) {
            faults.add("Laplacian");
        }
        return faults;
    }

    private static double doubt(double fine, double coarse, double rounding) {
        return 2 * Math.abs(fine - coarse) + 0.02 * Math.abs(fine) + rounding;
    }
}
