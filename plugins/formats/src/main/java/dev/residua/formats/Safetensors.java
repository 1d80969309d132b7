package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore.Archive;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The safetensors format: the length of a JSON header, the header, and the arrays' bytes, little-endian and by rows. */
final class Safetensors {
    private static final String NOTES = "__metadata__";
    private static final int LONGEST_HEADER = 1 << 24;
    private static final int LARGEST_ARRAY = 1 << 28;
    private static final Map<String, String> NUMPY_TYPES = Map.of("F64", "f8", "F32", "f4", "F16", "f2", "BF16", "f2");

    private Safetensors() {}

    private record Entry(String name, String type, List<Long> shape, List<Long> offsets) {}

    static Archive read(Source source) throws IOException {
        long length = take(source, Long.BYTES).getLong();
        if (length < 2 || length > LONGEST_HEADER) {
            throw source.fault("the safetensors header is damaged, or longer than the limit of 16 MiB");
        }
        Map<String, String> notes = new LinkedHashMap<>();
        List<Entry> entries = new ArrayList<>();
        try (JsonParser json = new JsonFactory()
                .createParser(
                        ObjectReadContext.empty(), take(source, (int) length).array())) {
            json.nextToken();
            for (String name; (name = json.nextName()) != null; ) {
                boolean object = json.nextToken() == JsonToken.START_OBJECT;
                if (!name.equals(NOTES)) {
                    entries.add(entry(source, name, json));
                }
                for (String key; object && name.equals(NOTES) && (key = json.nextName()) != null; ) {
                    json.nextToken();
                    notes.put(key, json.getString());
                    json.skipChildren();
                }
            }
        } catch (JacksonException damaged) {
            throw source.fault("the safetensors header is damaged: " + damaged.getOriginalMessage());
        }
        entries.sort(Comparator.comparing((Entry entry) -> entry.offsets().get(0))
                .thenComparing(entry -> entry.offsets().get(1)));
        Map<String, Matrix> arrays = new LinkedHashMap<>();
        long position = 0;
        for (Entry entry : entries) {
            arrays.put(entry.name(), array(source, entry, position));
            position = entry.offsets().get(1);
        }
        return new Archive(arrays, notes);
    }

    private static Entry entry(Source source, String name, JsonParser json) {
        String type = "";
        Map<String, List<Long>> lists = new HashMap<>();
        for (String key; (key = json.nextName()) != null; ) {
            if (json.nextToken() == JsonToken.START_ARRAY) {
                List<Long> numbers = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    numbers.add(json.getLongValue());
                }
                lists.put(key, numbers);
            } else if (key.equals("dtype")) {
                type = json.getString();
            }
        }
        List<Long> shape = lists.getOrDefault("shape", List.of(-1L));
        List<Long> offsets = lists.getOrDefault("data_offsets", List.of());
        if (offsets.size() != 2 || shape.stream().anyMatch(size -> size < 0)) {
            throw source.fault("the safetensors header is damaged at " + Cells.quote(name));
        }
        return new Entry(name, type, shape, offsets);
    }

    private static Matrix array(Source source, Entry entry, long position) throws IOException {
        String name = Cells.quote(entry.name());
        String type = NUMPY_TYPES.get(entry.type());
        if (type == null) {
            throw source.fault(
                    name + " has the type " + Cells.quote(entry.type()) + "; F64, F32, F16 and BF16 are read");
        }
        NpyHeader header = new NpyHeader(type, ByteOrder.LITTLE_ENDIAN, false, entry.shape(), 0);
        header.requireMatrix(source);
        double size = (double) header.rows() * (double) header.cols() * header.entryBytes();
        if (entry.offsets().get(0) != position || (double) (entry.offsets().get(1) - position) != size) {
            throw source.fault("the safetensors header is damaged: the bytes of " + name + " do not fit its shape");
        }
        if (size > LARGEST_ARRAY) {
            throw source.fault(name + " is past the limit of 256 MiB for one array");
        }
        ByteBuffer bytes = take(source, (int) size);
        double[] values = new double[(int) (header.rows() * header.cols())];
        if (entry.type().equals("BF16")) {
            Arrays.setAll(values, k -> Float.intBitsToFloat(bytes.getShort(2 * k) << 16));
        } else {
            header.decode(bytes, values, 0, values.length);
        }
        Matrix matrix = Matrix.wrap((int) header.rows(), (int) header.cols(), values);
        matrix.requireFinite(source.path() + ", " + name, 0);
        return matrix;
    }

    private static ByteBuffer take(Source source, int count) throws IOException {
        return ByteBuffer.wrap(NpyHeader.take(source.bytes(), count)).order(ByteOrder.LITTLE_ENDIAN);
    }

    static void write(Archive archive, OutputStream out) throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), header)) {
            json.writeStartObject().writeObjectPropertyStart(NOTES);
            new TreeMap<>(archive.notes()).forEach(json::writeStringProperty);
            json.writeEndObject();
            long position = 0;
            for (Map.Entry<String, Matrix> array : archive.arrays().entrySet()) {
                Matrix matrix = array.getValue();
                long[] offsets = {position, position + Double.BYTES * matrix.storedEntries()};
                json.writeObjectPropertyStart(array.getKey()).writeStringProperty("dtype", "F64");
                json.writeName("shape").writeArray(new int[] {matrix.rows(), matrix.cols()}, 0, 2);
                json.writeName("data_offsets").writeArray(offsets, 0, 2).writeEndObject();
                position = offsets[1];
            }
            json.writeEndObject();
        }
        while (header.size() % Double.BYTES != 0) {
            header.write(' ');
        }
        out.write(buffer(1).putLong(header.size()).array());
        header.writeTo(out);
        for (Matrix matrix : archive.arrays().values()) {
            double[] values = matrix.toArray();
            ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length);
            bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(values);
            out.write(bytes.array());
        }
    }

    private static ByteBuffer buffer(int words) {
        return ByteBuffer.allocate(Long.BYTES * words).order(ByteOrder.LITTLE_ENDIAN);
    }
}
