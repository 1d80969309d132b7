package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.PagedMatrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Compressed sparse rows in a temporary file, a page after another. */
final class SparsePages {
    private final Spill file;
    private final int cols;
    private final List<Page> pages = new ArrayList<>();

    private record Page(long position, int rows, int entries) {}

    SparsePages(Source source, int cols) {
        this.file = new Spill(source);
        this.cols = cols;
    }

    /** Appends a whole matrix, not a view. */
    void add(SparseMatrix page) {
        int entries = page.start(page.rows());
        pages.add(new Page(file.size(), page.rows(), entries));
        for (int i = 0; i <= page.rows(); i++) {
            file.room(Integer.BYTES).putInt(page.start(i));
        }
        for (int k = 0; k < entries; k++) {
            file.room(Integer.BYTES).putInt(page.columns()[k]);
        }
        file.put(page.values(), 0, entries);
    }

    PagedMatrix finish(int[] starts) {
        file.flush();
        return PagedMatrix.of(
                starts, cols, pages.stream().mapToLong(Page::entries).sum(), (page, buffer) -> read(pages.get(page)));
    }

    private SparseMatrix read(Page page) {
        int[] starts = new int[page.rows() + 1];
        int[] columns = new int[page.entries()];
        double[] values = new double[page.entries()];
        int indexBytes = Math.multiplyExact(Integer.BYTES, starts.length + columns.length);
        file.read(page.position(), indexBytes).asIntBuffer().get(starts).get(columns);
        file.read(page.position() + indexBytes, Math.multiplyExact(Double.BYTES, values.length))
                .asDoubleBuffer()
                .get(values);
        return SparseMatrix.wrap(page.rows(), cols, starts, columns, values);
    }

    /** Brings sparse pages into memory as one matrix. */
    static SparseMatrix load(Source source, PagedMatrix paged) {
        RowSource rows = RowSource.of(paged);
        long count = rows.sum(
                        RowTask.of(
                                AtomicLong::new,
                                (block, sum) -> sum.addAndGet(block.a().storedEntries()),
                                (other, sum) -> sum.addAndGet(other.get())),
                        Run.of(0))
                .get();
        source.requireMemory(4.0 * paged.rows() + 12.0 * count, "a sparse " + paged.shape() + " matrix");
        int[] starts = new int[paged.rows() + 1];
        int[] columns = new int[Math.toIntExact(count)];
        double[] values = new double[columns.length];
        RowTask<Matrix> copy = RowTask.summing(0, 0, (block, nothing) -> {
            SparseMatrix page = (SparseMatrix) block.a();
            int top = (int) block.firstRow();
            int length = (int) page.storedEntries();
            System.arraycopy(page.columns(), page.start(0), columns, starts[top], length);
            System.arraycopy(page.values(), page.start(0), values, starts[top], length);
            for (int i = 1; i <= page.rows(); i++) {
                starts[top + i] = starts[top] + page.start(i) - page.start(0);
            }
        });
        rows.sum(copy, Run.of(0));
        return SparseMatrix.wrap(paged.rows(), paged.cols(), starts, columns, values);
    }
}
