package dev.residua.formats;

import dev.residua.api.PagedMatrix;
import dev.residua.api.StoredMatrix;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects a sparse matrix's entries, in any order, as they are parsed. Those that would crowd the heap go to disk in
 * runs sorted by row, which are merged into pages at the end.
 */
final class SparseEntries {
    /** The peak, in bytes, for each entry on its way to a matrix, with room for a growing array. */
    private static final double PEAK_BYTES = 40;

    private static final int SHORTEST_RUN = PagedMatrix.PAGE_ENTRIES / 4;
    private static final int ENTRY_BYTES = 16;

    /** One entry in this many gives its row, and from those the pages are cut. Runs are read in pieces of this size. */
    private static final int STRIDE = 1 << 10;

    private final Source source;
    private final int mirror;
    private final List<SortedRun> runs = new ArrayList<>();
    private final IntStream.Builder sampledRows = IntStream.builder();
    private Triplets held;
    private @Nullable Spill spill;
    private long listed;
    private boolean above;
    private boolean below;

    /**
     * Starts with no entries.
     *
     * @param mirror the factor from an entry to its image across the diagonal, or 0 for none
     * @param promised how many will be added, or 0 if that is not known
     */
    SparseEntries(Source source, int mirror, long promised) {
        this.source = source;
        this.mirror = mirror;
        held = new Triplets(source);
        if (mayHold(promised)) {
            held.reserve(promised);
        }
    }

    private boolean mayHold(long count) {
        return source.mayHold(PEAK_BYTES * count * (mirror == 0 ? 1 : 2));
    }

    /** Appends entries, moved down by some rows. */
    void addAll(Triplets more, int rowShift) {
        long total = (long) held.size() + more.size();
        if (held.size() >= SHORTEST_RUN && (total > Triplets.MOST / 2 || !mayHold(total)) && !source.holdsAll()) {
            writeRun();
        }
        held.addAll(more, rowShift);
    }

    private void complete() {
        if (mirror != 0) {
            above |= held.anyAbove(true);
            below |= held.anyAbove(false);
            held.mirror(mirror);
        }
        listed += held.size();
    }

    private void writeRun() {
        complete();
        Spill file = spill == null ? new Spill(source) : spill;
        spill = file;
        long start = file.size();
        held.forEachByRow((row, column, value) -> {
            if (file.size() % (STRIDE * ENTRY_BYTES) == 0) {
                sampledRows.add(row);
            }
            file.room(ENTRY_BYTES).putInt(row).putInt(column).putDouble(value);
        });
        file.flush();
        runs.add(new SortedRun(file, start, file.size()));
        held.clear();
    }

    /** The matrix, with repeats summed and the columns moved by {@code shift}. */
    StoredMatrix finish(long height, long width, int shift) {
        source.requireShape(height, width);
        if (spill == null && source.mayLoad(height, 12.0 * held.size())) {
            complete();
            held.shiftColumns(shift);
            return held.toMatrix(height, width);
        }
        writeRun();
        held = new Triplets(source);
        int[] starts = pageStarts((int) height);
        SparsePages pages = new SparsePages(source, (int) width);
        for (int page = 0; page + 1 < starts.length; page++) {
            held.clear();
            for (SortedRun run : runs) {
                run.moveRows(starts[page], starts[page + 1], held);
            }
            held.shiftColumns(shift);
            pages.add(held.toMatrix(starts[page + 1] - starts[page], width));
        }
        Objects.requireNonNull(spill).close();
        return pages.finish(starts);
    }

    private int[] pageStarts(int height) {
        int[] sampled = sampledRows.build().sorted().toArray();
        int samplesPerPage = PagedMatrix.PAGE_ENTRIES / 4 / STRIDE;
        return IntStream.concat(
                        IntStream.range(0, sampled.length / samplesPerPage).map(k -> sampled[k * samplesPerPage]),
                        Arrays.stream(PagedMatrix.starts(height, 16)))
                .sorted()
                .distinct()
                .toArray();
    }

    /** Whether the finished matrix lost entries to summing, of a file that lists some on each side of the diagonal. */
    boolean listsBothTriangles(StoredMatrix finished) {
        return above && below && finished.storedEntries() < listed;
    }

    private static final class SortedRun {
        private final Spill file;
        private final long end;
        private long position;
        private ByteBuffer piece = ByteBuffer.allocate(0);

        SortedRun(Spill file, long start, long end) {
            this.file = file;
            this.position = start;
            this.end = end;
        }

        /** Hands over the next entries, as far as they lie above a row, with their rows counted from {@code top}. */
        void moveRows(int top, int bottom, Triplets target) {
            while (piece.hasRemaining() || position < end) {
                if (!piece.hasRemaining()) {
                    piece = file.read(position, (int) Math.min(end - position, STRIDE * ENTRY_BYTES));
                    position += piece.remaining();
                }
                if (piece.getInt(piece.position()) >= bottom) {
                    return;
                }
                target.add(piece.getInt() - top, piece.getInt(), piece.getDouble());
            }
        }
    }
}
