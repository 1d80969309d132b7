package dev.residua.formats;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names of a table's rows, which move to disk in batches once they would crowd the heap. */
final class RowNames extends AbstractList<String> implements RandomAccess {
    private static final int BATCH = 1 << 12;

    /** Names may take a quarter of the memory that the numbers may. */
    private static final double BYTES_CHARGED = 4 * 64;

    private final Source source;
    private final List<Supplier<List<String>>> batches = new ArrayList<>();
    private List<String> unfinished = new ArrayList<>();
    private @Nullable Spill spill;
    private int lastBatch = -1;
    private List<String> last = List.of();

    RowNames(Source source) {
        this.source = source;
    }

    void append(List<String> names) {
        for (String name : names) {
            unfinished.add(name);
            if (unfinished.size() == BATCH) {
                List<String> batch = unfinished;
                batches.add(source.mayHold(BYTES_CHARGED * size()) ? () -> batch : write(batch));
                unfinished = new ArrayList<>();
            }
        }
    }

    private Supplier<List<String>> write(List<String> batch) {
        Spill file = spill == null ? new Spill(source) : spill;
        spill = file;
        long start = file.size();
        for (String name : batch) {
            file.room(Integer.BYTES).putInt(name.length());
            name.chars().forEach(letter -> file.room(Character.BYTES).putChar((char) letter));
        }
        file.flush();
        int length = Math.toIntExact(file.size() - start);
        return () -> {
            ByteBuffer bytes = file.read(start, length);
            List<String> names = new ArrayList<>();
            while (bytes.hasRemaining()) {
                char[] letters = new char[bytes.getInt()];
                for (int k = 0; k < letters.length; k++) {
                    letters[k] = bytes.getChar();
                }
                names.add(new String(letters));
            }
            return names;
        };
    }

    @Override
    public synchronized String get(int row) {
        int batch = Objects.checkIndex(row, size()) / BATCH;
        if (batch != lastBatch) {
            last = batch == batches.size() ? unfinished : batches.get(batch).get();
            lastBatch = batch;
        }
        return last.get(row % BATCH);
    }

    @Override
    public int size() {
        return batches.size() * BATCH + unfinished.size();
    }
}
