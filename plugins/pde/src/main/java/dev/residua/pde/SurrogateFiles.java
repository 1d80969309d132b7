package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.MatrixStore.Archive;
import dev.residua.problems.Pde;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.Surrogate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Saves and loads surrogates. A saved one is a safetensors file whose notes name this format and its version; a file
 * without them is taken for the state of a multilayer perceptron in PyTorch's layout.
 */
public final class SurrogateFiles {
    static final String EXTENSION = ".safetensors";

    private static final String FORMAT = "residua-surrogate";
    private static final String VERSION = "1";

    private final MatrixStore store;

    public SurrogateFiles(MatrixStore store) {
        this.store = store;
    }

    /**
     * Writes a surrogate that was trained or loaded here. It loads again to the same bits.
     *
     * @throws InputException for any other surrogate, or a file whose name does not end in .safetensors
     */
    public void save(Surrogate surrogate, Path file) {
        requireName(file);
        if (!(surrogate instanceof Perceptron network)) {
            throw new InputException("only the bundled surrogates and loaded networks can be saved");
        }
        Frame frame = network.frame();
        Map<String, Matrix> arrays = new LinkedHashMap<>();
        arrays.put("centre", Matrix.ofColumn(frame.centre()));
        arrays.put("units", Matrix.ofColumn(frame.duration(), frame.length()));
        for (int l = 0; l < network.layers().size(); l++) {
            arrays.put("layer." + l, network.layers().get(l));
        }
        Map<String, String> notes = Map.of(
                "format",
                FORMAT,
                "version",
                VERSION,
                "activation",
                network.activation().label(),
                "equation",
                kind(frame.timed()));
        store.writeArchive(file, new Archive(arrays, notes));
    }

    static void requireName(Path file) {
        if (!file.toString().endsWith(EXTENSION) || Files.isDirectory(file)) {
            throw new InputException(
                    "a surrogate is saved to a file whose name ends in " + EXTENSION + ", not " + file);
        }
    }

    private static String kind(boolean timed) {
        return timed ? "parabolic" : "poisson";
    }

    /**
     * Reads a surrogate for a problem. What a foreign network's file does not say, its activation and the place of the
     * time among its inputs, is found from how well it meets the problem's boundary or terminal values.
     *
     * @throws InputException if the file is damaged, does not fit the equation or holds a network that is not smooth
     */
    public Surrogate load(Path file, PdeProblem problem) {
        return load(file, problem, Optional.empty(), Optional.empty());
    }

    /**
     * The same with what is known of a foreign network.
     *
     * @param activation tanh, sigmoid, silu, softplus, gelu or sin
     * @param timeFirst whether its inputs are (t, x) and not (x, t)
     */
    public Surrogate load(Path file, PdeProblem problem, Optional<String> activation, Optional<Boolean> timeFirst) {
        Archive archive = store.readArchive(file);
        try {
            return FORMAT.equals(archive.notes().get("format"))
                    ? own(archive, problem.equation())
                    : ForeignNetwork.read(archive, problem, activation, timeFirst);
        } catch (InputException fault) {
            throw new InputException(file + ": " + fault.getMessage(), fault);
        }
    }

    private static Perceptron own(Archive archive, Pde equation) {
        Map<String, String> notes = archive.notes();
        if (!VERSION.equals(notes.get("version"))) {
            throw new InputException("it is of format version " + notes.get("version") + ", and this release reads "
                    + VERSION + "; use a later Residua");
        }
        double[] centre = array(archive, "centre").toArray();
        double[] units = array(archive, "units").toArray();
        if (centre.length != equation.coordinates() || !kind(equation.hasTime()).equals(notes.get("equation"))) {
            throw new InputException("it was trained for a " + notes.get("equation") + " equation whose points have "
                    + centre.length + " coordinates, not a " + kind(equation.hasTime()) + " one with "
                    + equation.coordinates());
        }
        if (units.length != 2 || !(units[0] > 0 && units[1] > 0)) {
            throw new InputException("it is damaged: it needs two positive units");
        }
        List<Matrix> layers = IntStream.range(0, archive.arrays().size() - 2)
                .mapToObj(l -> array(archive, "layer." + l))
                .toList();
        Activation activation = Activation.smooth(notes.getOrDefault("activation", ""));
        return new Perceptron(new Frame(equation.hasTime(), centre, units[0], units[1]), activation, layers);
    }

    private static Matrix array(Archive archive, String name) {
        return Optional.ofNullable(archive.arrays().get(name))
                .orElseThrow(() -> new InputException("it is damaged: it has no array '" + name + "'"));
    }
}
