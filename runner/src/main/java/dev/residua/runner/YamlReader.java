package dev.residua.runner;

import dev.residua.api.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads a file into {@link Yaml} parts. No object is built from a tag, and size and depth are limited. */
final class YamlReader {
    private static final int MOST_BYTES = 16 << 20;
    private static final int DEEPEST = 32;
    /** Counted after aliases are expanded, since a few lines of them can stand for billions of values. */
    private static final int MOST_VALUES = 500_000;

    private static final Set<Tag> PLAIN =
            Set.of(Tag.STR, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL, Tag.SEQ, Tag.MAP, Tag.ENV_TAG);
    private static final LoadSettings SETTINGS = LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setCodePointLimit(MOST_BYTES)
            .setMaxAliasesForCollections(MOST_VALUES)
            .setBufferSize(1 << 16)
            .build();

    private final Path file;
    private int values;

    private YamlReader(Path file) {
        this.file = file;
    }

    static Yaml read(Path file) {
        return new YamlReader(file).read();
    }

    private Yaml read() {
        byte[] bytes = bytes();
        try {
            requireShallow(new Parse(SETTINGS).parseInputStream(new ByteArrayInputStream(bytes)));
            Node root = new Compose(SETTINGS)
                    .composeInputStream(new ByteArrayInputStream(bytes))
                    .orElseThrow(() -> new InputException(file + " is empty"));
            return convert(root, place(root.getStartMark()), "the file", 0);
        } catch (MarkedYamlEngineException broken) {
            String context = broken.getContextMark().isEmpty()
                    ? ""
                    : " (" + broken.getContext() + " from line "
                            + place(broken.getContextMark()).line() + ")";
            throw place(broken.getProblemMark()).fault("this is not valid YAML: " + broken.getProblem() + context);
        } catch (YamlEngineException broken) {
            String cause =
                    broken.getCause() instanceof CharacterCodingException ? "save it as UTF-8" : broken.getMessage();
            throw new InputException(file + " cannot be read as YAML: " + cause, broken);
        }
    }

    private byte[] bytes() {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new InputException(
                        file + " is larger than the " + (MOST_BYTES >> 20) + " MiB that an experiment file may be");
            }
            return bytes;
        } catch (NoSuchFileException absent) {
            throw new InputException(file + ": no such file", absent);
        } catch (IOException unreadable) {
            throw new InputException(file + " cannot be read: " + unreadable.getMessage(), unreadable);
        }
    }

    /** The library composes by recursion, so depth is checked first on its flat stream of events. */
    private void requireShallow(Iterable<Event> events) {
        int depth = 0;
        for (Event event : events) {
            depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
            requireShallow(depth, place(event.getStartMark()));
        }
    }

    private static void requireShallow(int depth, Place place) {
        if (depth > DEEPEST) {
            throw place.fault("lists and mappings nest more than " + DEEPEST + " deep");
        }
    }

    private Yaml convert(Node node, Place place, String what, int depth) {
        requireShallow(depth, place);
        if (++values > MOST_VALUES) {
            throw place.fault(
                    "the file holds more than " + MOST_VALUES + " values, counting those that aliases repeat");
        }
        if (!PLAIN.contains(node.getTag())) {
            throw place.fault(
                    "the tag " + node.getTag().getValue() + " is not allowed; an experiment holds plain values only");
        }
        if (node instanceof SequenceNode sequence) {
            return new Yaml.Sequence(
                    place,
                    sequence.getValue().stream()
                            .map(item -> convert(item, place(item.getStartMark()), "an item of " + what, depth + 1))
                            .toList());
        }
        if (node instanceof MappingNode mapping) {
            return new Yaml.Mapping(place, fields(mapping, depth));
        }
        ScalarNode scalar = (ScalarNode) node;
        if (scalar.isPlain() && scalar.getValue().isEmpty()) {
            throw place.fault(what + " has no value");
        }
        return new Yaml.Scalar(place, scalar.getValue());
    }

    private Map<String, Yaml> fields(MappingNode mapping, int depth) {
        Map<String, Yaml> fields = new LinkedHashMap<>();
        for (NodeTuple field : mapping.getValue()) {
            Place place = place(field.getKeyNode().getStartMark());
            String key = convert(field.getKeyNode(), place, "a key", depth + 1).text("a key");
            Yaml earlier = fields.put(key, convert(field.getValueNode(), place, "'" + key + "'", depth + 1));
            if (earlier != null) {
                throw place.fault("'" + key + "' is given twice, first on line "
                        + earlier.place().line());
            }
        }
        return fields;
    }

    private Place place(Optional<Mark> mark) {
        return mark.map(at -> new Place(file, at.getLine() + 1, at.getColumn())).orElse(new Place(file, 1, 0));
    }
}
