package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore.Archive;
import dev.residua.problems.Pde;
import dev.residua.problems.PdeProblem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes a {@link Perceptron} of the arrays NAME.weight (outputs by inputs) and NAME.bias of a PyTorch state. */
final class ForeignNetwork {
    private static final String WEIGHT = "weight";
    private static final String BIAS = "bias";

    /** Another reading replaces tanh with the time first only if it misses the data by less than these shares. */
    private static final double OF_THE_DATA = 0.25;

    private static final double OF_THE_USUAL = 0.5;

    private ForeignNetwork() {}

    static Perceptron read(
            Archive archive, PdeProblem problem, Optional<String> activation, Optional<Boolean> timeFirst) {
        Pde equation = problem.equation();
        List<Matrix> layers = layers(archive.arrays(), equation.coordinates());
        List<Activation> activations = activation
                .or(() -> Optional.ofNullable(archive.notes().get("activation")))
                .map(name -> List.of(Activation.smooth(name)))
                .orElse(List.of(Activation.values()));
        List<Boolean> orders =
                timeFirst.map(List::of).orElse(equation.hasTime() ? List.of(true, false) : List.of(true));
        List<Perceptron> readings = activations.stream()
                .flatMap(each -> orders.stream().map(first -> network(equation, each, first, layers)))
                .toList();
        Perceptron network = readings.size() == 1 ? readings.get(0) : likeliest(readings, problem);
        Activation.smooth(network.activation().label());
        return network;
    }

    /** Each with its bias as a last column. The first and last are known by their shapes, and the rest by name. */
    private static List<Matrix> layers(Map<String, Matrix> arrays, int inputs) {
        List<Matrix> layers = new ArrayList<>();
        for (String name : arrays.keySet().stream()
                .sorted(Comparator.comparing(ForeignNetwork::inNumberOrder))
                .toList()) {
            Matrix array = Objects.requireNonNull(arrays.get(name));
            if (name.endsWith(WEIGHT)) {
                Matrix layer = Matrix.zeros(array.rows(), array.cols() + 1);
                array.copyTo(layer.columnRange(0, array.cols()));
                Matrix bias = arrays.getOrDefault(swap(name, WEIGHT, BIAS), Matrix.zeros(array.rows(), 1));
                if (bias.rows() != array.rows() || bias.cols() != 1) {
                    throw new InputException("'" + name + "' is " + array.shape() + " and its bias " + bias.shape()
                            + "; PyTorch's layout has a row of weights and a bias for each output");
                }
                bias.copyTo(layer.columnRange(array.cols(), layer.cols()));
                layers.add(layer);
            } else if (!name.endsWith(BIAS) || !arrays.containsKey(swap(name, BIAS, WEIGHT))) {
                throw new InputException("'" + name + "' is no part of a multilayer perceptron, whose arrays are"
                        + " NAME.weight and NAME.bias");
            }
        }
        moveIfAlone(layers, layer -> layer.cols() == inputs + 1, 0);
        moveIfAlone(layers, layer -> layer.rows() == 1, layers.size() - 1);
        if (!layers.isEmpty() && layers.get(0).cols() != inputs + 1) {
            throw new InputException("the network takes " + (layers.get(0).cols() - 1)
                    + " inputs, but the equation's points have " + inputs + " coordinates");
        }
        return layers;
    }

    private static String swap(String name, String ending, String other) {
        return name.substring(0, name.length() - ending.length()) + other;
    }

    /** Puts layer 10 after layer 9. */
    private static String inNumberOrder(String name) {
        return Pattern.compile("\\d+")
                .matcher(name)
                .replaceAll(digits -> "0".repeat(Math.max(0, 9 - digits.group().length())) + digits.group());
    }

    private static void moveIfAlone(List<Matrix> layers, Predicate<Matrix> fits, int place) {
        int[] found = IntStream.range(0, layers.size())
                .filter(l -> fits.test(layers.get(l)))
                .toArray();
        if (found.length == 1) {
            layers.add(place, layers.remove(found[0]));
        }
    }

    private static Perceptron network(Pde equation, Activation activation, boolean timeFirst, List<Matrix> given) {
        Frame frame = Frame.plain(equation);
        List<Matrix> layers = new ArrayList<>(given);
        if (!layers.isEmpty()) {
            int inputs = frame.coordinates();
            Matrix first = Matrix.zeros(given.get(0).rows(), frame.features());
            for (int j = 0; j <= inputs; j++) {
                int to = j == inputs ? frame.one() : timeFirst || !frame.timed() ? j : (j + 1) % inputs;
                given.get(0).columnRange(j, j + 1).copyTo(first.columnRange(to, to + 1));
            }
            layers.set(0, first);
        }
        return new Perceptron(frame, activation, List.copyOf(layers));
    }

    /** A wrong choice costs variance alone, since any smooth function is corrected to the solution. */
    private static Perceptron likeliest(List<Perceptron> readings, PdeProblem problem) {
        double[][] points = new Collocation(problem).draw(1, Key.of(0)).get(0).boundary();
        double[] misses = readings.stream()
                .mapToDouble(network -> miss(Defect.of(problem.equation(), network), points))
                .toArray();
        double bar = Math.min(
                OF_THE_USUAL * misses[0],
                OF_THE_DATA * miss(new Defect(problem.equation(), Optional.empty(), 0), points));
        return readings.get(IntStream.range(0, misses.length)
                .filter(k -> misses[k] < bar)
                .boxed()
                .min(Comparator.comparingDouble(k -> misses[k]))
                .orElse(0));
    }

    private static double miss(Defect defect, double[][] points) {
        double[] values = new double[Tally.BATCH];
        defect.evaluator(values.length).boundary(points, values.length, values);
        return Tally.rootMeanSquare(values);
    }
}
