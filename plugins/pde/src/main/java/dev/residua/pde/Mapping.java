package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** The keys and values of a YAML mapping, kept as text so that no object is built and every fault has its line. */
final class Mapping {
    private static final int LONGEST_FILE = 1 << 20;

    private final Path file;
    private final Map<String, NodeTuple> entries = new LinkedHashMap<>();

    private Mapping(Path file, @Nullable Node node, String example) {
        this.file = file;
        if (!(node instanceof MappingNode mapping)) {
            throw new InputException("it needs keys and values, such as '" + example + "'");
        }
        for (NodeTuple entry : mapping.getValue()) {
            if (entries.put(text(entry.getKeyNode()), entry) != null) {
                throw new Located(
                        file, entry.getKeyNode().getStartMark(), text(entry.getKeyNode()) + " is given twice");
            }
        }
    }

    /** A fault that names its place already. */
    private static final class Located extends InputException {
        private static final long serialVersionUID = 1;

        Located(Path file, Optional<Mark> mark, @Nullable String cause) {
            super(file + mark.map(at -> ", line " + (at.getLine() + 1)).orElse("") + ": " + cause);
        }
    }

    /** Reads a file and interprets it. Any {@link InputException} on the way gains the file's name. */
    static <T> T read(Path file, String example, Function<Mapping, T> reader) {
        LoadSettings settings =
                LoadSettings.builder().setCodePointLimit(LONGEST_FILE).build();
        try (InputStream input = Files.newInputStream(file)) {
            Node root = new Compose(settings).composeInputStream(input).orElse(null);
            return locate(file, Optional.empty(), "", () -> reader.apply(new Mapping(file, root, example)));
        } catch (MarkedYamlEngineException fault) {
            throw new Located(file, fault.getProblemMark(), "this is not valid YAML: " + fault.getProblem());
        } catch (NoSuchFileException absent) {
            throw new Located(file, Optional.empty(), "no such file");
        } catch (IOException | YamlEngineException | StackOverflowError fault) {
            throw new Located(file, Optional.empty(), "cannot be read as YAML in UTF-8 (" + fault.getMessage() + ")");
        }
    }

    private static <T> T locate(Path file, Optional<Mark> mark, String prefix, Supplier<T> action) {
        try {
            return action.get();
        } catch (InputException fault) {
            throw fault instanceof Located ? fault : new Located(file, mark, prefix + fault.getMessage());
        }
    }

    static String text(Node node) {
        if (!(node instanceof ScalarNode scalar) || scalar.getValue().isBlank()) {
            throw new InputException("a single value is needed here");
        }
        return scalar.getValue();
    }

    /** Refuses the first key that is not one of these. */
    void allow(String... keys) {
        entries.forEach((key, entry) -> {
            if (!List.of(keys).contains(key)) {
                throw new Located(
                        file,
                        entry.getKeyNode().getStartMark(),
                        Names.unknown("key", key, List.of(keys)).getMessage());
            }
        });
    }

    <T> Optional<T> find(String key, Function<Node, T> reader) {
        return Optional.ofNullable(entries.get(key))
                .map(entry -> locate(
                        file, entry.getKeyNode().getStartMark(), key + ": ", () -> reader.apply(entry.getValueNode())));
    }

    <T> T get(String key, Function<Node, T> reader) {
        return find(key, reader).orElseThrow(() -> new InputException("the key '" + key + "' is missing"));
    }

    Mapping nested(Node node, String example) {
        return new Mapping(file, node, example);
    }
}
