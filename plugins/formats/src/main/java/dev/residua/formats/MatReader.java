package dev.residua.formats;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/** Reads a dense or sparse variable, or a struct's field such as Problem.A, from a MATLAB level-5 file. */
final class MatReader {
    private static final int DEEPEST_NESTING = 32;
    private static final List<String> USUAL_NAMES = List.of("Problem.A", "A");
    private static final Set<MatlabType> NOT_NUMERIC =
            Set.of(MatlabType.Cell, MatlabType.Character, MatlabType.Object, MatlabType.Function, MatlabType.Opaque);

    private final Source source;
    private final Optional<String> asked;

    /** Every numeric variable and field that was seen; of these, only the ones that might be chosen are loaded. */
    private final Set<String> names = new LinkedHashSet<>();

    private final Map<String, Array> loaded = new HashMap<>();

    private MatReader(Source source, Optional<String> asked) {
        this.source = source;
        this.asked = asked;
    }

    /** @param main whether the file is the problem's matrix, so that a variable named A is the one meant */
    static Table read(Source source, Optional<String> asked, boolean main) throws IOException {
        MatReader reader = new MatReader(source, asked);
        try {
            reader.load();
            List<String> names = List.copyOf(reader.names);
            Optional<String> usual = USUAL_NAMES.stream()
                    .filter(name -> main && names.contains(name))
                    .findFirst();
            String name = Variables.choose(source, asked.or(() -> usual), names);
            List<String> warnings = asked.isEmpty() && name.equals("A") && names.size() > 1
                    ? List.of(source.path() + ": took A out of " + Header.list(names) + "; --variable takes another")
                    : List.of();
            StoredMatrix values = reader.convert(name, Objects.requireNonNull(reader.loaded.get(name)));
            values.requireFinite(source.path() + "#" + name, 0);
            return new Table(values, List.of(), List.of(), List.of(), warnings);
        } catch (IOException | RuntimeException failure) {
            // The library wraps whatever goes wrong, our own refusals included.
            Throwable cause = failure;
            while (!(cause instanceof InputException) && cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw cause instanceof InputException refusal
                    ? refusal
                    : cause instanceof EOFException end
                            ? Source.unreadable(source.path(), end)
                            : new InputException(
                                    source.path() + ": the MAT file is damaged: " + cause.getMessage(), cause);
        }
    }

    private void load() throws IOException {
        MatFile file = new Limited(new MatInput(source.bytes()))
                .disableSubsystemProcessing()
                .readMat();
        for (MatFile.Entry entry : file.getEntries()) {
            collect(entry.getName(), entry.getValue());
        }
    }

    private boolean wants(Mat5Reader.EntryHeader header) {
        String name = header.getName();
        if (NOT_NUMERIC.contains(header.getType()) || name.isEmpty()) {
            return false;
        }
        boolean struct = header.getType() == MatlabType.Structure;
        if (!struct) {
            names.add(name);
        }
        return asked.map(path -> path.equals(name) || path.startsWith(name + "."))
                .orElse(struct || names.size() == 1 || USUAL_NAMES.contains(name));
    }

    private void collect(String name, Array array) {
        if (array instanceof Struct struct && struct.getNumElements() == 1) {
            struct.getFieldNames().forEach(field -> collect(name + "." + field, struct.get(field)));
        } else if (array instanceof us.hebi.matlab.mat.types.Matrix && !name.isEmpty()) {
            names.add(name);
            loaded.put(name, array);
        }
    }

    private StoredMatrix convert(String name, Array array) {
        var values = (us.hebi.matlab.mat.types.Matrix) array;
        if (values.isComplex()) {
            throw source.fault(name + " is complex, and complex matrices are not read");
        }
        if (values.getNumDimensions() > 2) {
            throw source.fault(name + " is a " + values.getNumDimensions() + "-D array, not a matrix; reshape it");
        }
        int rows = values.getNumRows();
        int cols = values.getNumCols();
        if (values instanceof Sparse sparse) {
            Triplets entries = new Triplets(source);
            entries.reserve(sparse.getNumNonZero());
            sparse.forEach((row, col, real, imaginary) -> {
                entries.add(Objects.checkIndex(row, rows), col, real);
                Objects.checkIndex(entries.size() - 1, sparse.getNumNonZero());
            });
            return entries.toMatrix(rows, cols);
        }
        Matrix matrix = source.allocate(rows, cols);
        boolean unsigned = values.getType() == MatlabType.UInt64;
        Parallel.forRanges(rows, 8L * cols, (from, to) -> {
            for (int i = from; i < to; i++) {
                for (int j = 0; j < cols; j++) {
                    int index = j * rows + i;
                    matrix.set(i, j, unsigned ? NpyHeader.unsigned(values.getLong(index)) : values.getDouble(index));
                }
            }
        });
        return matrix;
    }

    /** The library's reader, held to the heap and to a depth of nesting. */
    private final class Limited extends Mat5Reader implements BufferAllocator {
        private int depth;

        Limited(us.hebi.matlab.mat.types.Source input) {
            super(input);
            setEntryFilter(MatReader.this::wants);
            setBufferAllocator(this);
        }

        @Override
        protected Mat5Reader createChildReader(us.hebi.matlab.mat.types.Source input) {
            return new Limited(input);
        }

        @Override
        protected Array readNestedArray() throws IOException {
            if (++depth > DEEPEST_NESTING) {
                throw MatReader.this.source.fault("structs and cells nest past the limit of " + DEEPEST_NESTING);
            }
            Array array = super.readNestedArray();
            depth--;
            return array;
        }

        @Override
        public ByteBuffer allocate(int size) {
            MatReader.this.source.requireMemory(size, "a variable");
            return ByteBuffer.allocate(size);
        }

        @Override
        public void release(ByteBuffer buffer) {}
    }
}
