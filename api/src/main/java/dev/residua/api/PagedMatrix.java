package dev.residua.api;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A matrix that is not in the heap: its rows are fetched, or computed, a page at a time. Kernels do not take it. Go over
 * it with {@link RowSource#of}, or read it in row order, as the last page is kept.
 */
public final class PagedMatrix implements StoredMatrix {
    /** The entries that a page should hold: enough for full speed, and little beside any heap. */
    public static final int PAGE_ENTRIES = 1 << 20;

    private final Book book;
    private final View view;
    private final int first;
    private final int rows;

    /** Fetches pages, for several threads at once. */
    @FunctionalInterface
    public interface Pages {
        /** A dense or sparse page. A dense one may live in the buffer. */
        StoredMatrix read(int page, Buffer buffer);
    }

    /** Room for one dense page, which the next page replaces. */
    public static final class Buffer {

        private Matrix matrix = Matrix.zeros(0, 0);

        /** A matrix with any entries in it. */
        public Matrix take(int rows, int cols) {
            if (matrix.rows() < rows || matrix.cols() != cols) {
                matrix = Matrix.zeros(rows, cols);
            }
            return matrix.rowRange(0, rows);
        }
    }

    /** The pages as they are kept, which several matrices may share. */
    private record Book(int[] starts, Pages pages) {}

    /** What a matrix makes of each page of its book. */
    private static final class View {
        final int cols;
        final double entriesPerRow;
        final RowMap map;
        final Buffer buffer = new Buffer();
        int lastPage = -1;
        StoredMatrix last = Matrix.zeros(0, 0);

        View(int cols, double entriesPerRow, RowMap map) {
            this.cols = cols;
            this.entriesPerRow = entriesPerRow;
            this.map = map;
        }
    }

    private PagedMatrix(Book book, View view, int first, int rows) {
        this.book = book;
        this.view = view;
        this.first = first;
        this.rows = rows;
    }

    /**
     * A matrix of the given pages.
     *
     * @param starts the first row of each page, rising from 0, and then the number of rows
     */
    public static PagedMatrix of(int[] starts, int cols, long storedEntries, Pages pages) {
        int rows = starts[starts.length - 1];
        View whole = new View(cols, (double) storedEntries / Math.max(1, rows), RowBlock::a);
        return new PagedMatrix(new Book(starts.clone(), pages), whole, 0, rows);
    }

    /** The page starts for dense rows of this width. */
    public static int[] starts(int rows, long width) {
        long height = Math.max(1, PAGE_ENTRIES / Math.max(1, width));
        return LongStream.rangeClosed(0, (rows + height - 1) / height)
                .mapToInt(page -> (int) Math.min(rows, page * height))
                .toArray();
    }

    /** The matrix of what a map makes of each page, as sparse as this one. One pass serves both. */
    public PagedMatrix map(int cols, RowMap map) {
        return map(cols, view.entriesPerRow < cols() ? Math.min(cols, view.entriesPerRow) : cols, map);
    }

    /** The same for a map whose pages are dense. */
    public PagedMatrix mapToDense(int cols, RowMap map) {
        return map(cols, cols, map);
    }

    private PagedMatrix map(int cols, double entriesPerRow, RowMap map) {
        RowMap both = page -> map.apply(block(page.firstRow() - first, view.map.apply(page)));
        return new PagedMatrix(book, new View(cols, entriesPerRow, both), first, rows);
    }

    /** This matrix with some rows left out. */
    public PagedMatrix without(BitSet dropped) {
        int[][] spans = IntStream.range(firstPage(), endPage())
                .mapToObj(page -> new int[] {page, top(page), top(page + 1)})
                .filter(span -> dropped.nextClearBit(span[1]) < span[2])
                .toArray(int[][]::new);
        int[] starts = new int[spans.length + 1];
        for (int k = 0; k < spans.length; k++) {
            starts[k + 1] = starts[k]
                    + spans[k][2]
                    - spans[k][1]
                    - dropped.get(spans[k][1], spans[k][2]).cardinality();
        }
        return of(starts, cols(), Math.round(view.entriesPerRow * starts[spans.length]), (k, buffer) -> {
            StoredMatrix page = read(spans[k][0], buffer);
            return Table.of(page)
                    .copyRows(IntStream.range(0, page.rows())
                            .filter(i -> !dropped.get(spans[k][1] + i))
                            .toArray());
        });
    }

    private static RowBlock block(long firstRow, StoredMatrix rows) {
        return new RowBlock(firstRow, rows, Matrix.zeros(rows.rows(), 0));
    }

    private int pageOf(int row) {
        int place = Arrays.binarySearch(book.starts, first + row);
        return place >= 0 ? place : ~place - 1;
    }

    int firstPage() {
        return pageOf(0);
    }

    int endPage() {
        return rows == 0 ? firstPage() : pageOf(rows - 1) + 1;
    }

    /** The first of this matrix's rows that is on a page or after it. */
    private int top(int page) {
        return Math.max(0, Math.min(rows, book.starts[page] - first));
    }

    private StoredMatrix whole(int page, StoredMatrix kept) {
        return view.map.apply(block(book.starts[page], kept));
    }

    private StoredMatrix trim(int page, StoredMatrix whole) {
        int shift = first - book.starts[page];
        return whole.rowRange(top(page) + shift, top(page + 1) + shift);
    }

    private StoredMatrix read(int page, Buffer buffer) {
        return trim(page, whole(page, book.pages.read(page, buffer)));
    }

    /** A page of this matrix, with the same rows of the others side by side as b. */
    @SuppressWarnings("ReferenceEquality")
    RowBlock read(int page, Buffer buffer, List<StoredMatrix> beside) {
        StoredMatrix kept = book.pages.read(page, buffer);
        StoredMatrix a = trim(page, whole(page, kept));
        Matrix b = Matrix.zeros(
                a.rows(), beside.stream().mapToInt(StoredMatrix::cols).sum());
        int left = 0;
        for (StoredMatrix other : beside) {
            StoredMatrix part = other instanceof PagedMatrix sibling && sibling.book == book && sibling.first == first
                    ? sibling.trim(page, sibling.whole(page, kept))
                    : other.rowRange(top(page), top(page + 1));
            part.copyTo(b.columnRange(left, left + other.cols()));
            left += other.cols();
        }
        return new RowBlock(top(page), a, b);
    }

    /** For callers that hold the view's lock. */
    private StoredMatrix remembered(int page) {
        if (view.lastPage != page) {
            view.lastPage = -1;
            view.last = whole(page, book.pages.read(page, view.buffer));
            view.lastPage = page;
        }
        return view.last;
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int cols() {
        return view.cols;
    }

    /** For part of a sparse matrix, an estimate. */
    @Override
    public long storedEntries() {
        return Math.round(view.entriesPerRow * rows);
    }

    @Override
    public double get(int row, int col) {
        int page = pageOf(Objects.checkIndex(row, rows));
        synchronized (view) {
            return remembered(page).get(first + row - book.starts[page], col);
        }
    }

    @Override
    public PagedMatrix rowRange(int from, int to) {
        Objects.checkFromToIndex(from, to, rows);
        return new PagedMatrix(book, view, first + from, to - from);
    }

    @Override
    public void copyTo(Matrix target) {
        target.requireShapeOf(this);
        int pages = endPage() - firstPage();
        if (pages <= 2) {
            synchronized (view) {
                for (int page = firstPage(); page < endPage(); page++) {
                    trim(page, remembered(page)).copyTo(target.rowRange(top(page), top(page + 1)));
                }
            }
            return;
        }
        int threads = Math.min(pages, PagedRows.readers());
        Parallel.forEach(threads, thread -> {
            Buffer buffer = new Buffer();
            for (int page = firstPage() + thread; page < endPage(); page += threads) {
                read(page, buffer).copyTo(target.rowRange(top(page), top(page + 1)));
            }
        });
    }

    @Override
    public Matrix toDense() {
        Matrix dense = Matrix.zeros(rows, cols());
        copyTo(dense);
        return dense;
    }

    /** A dense copy in memory. */
    @Override
    public Matrix transposed() {
        return toDense().transposed();
    }

    @Override
    public void requireFinite(String name, long firstRow) {
        Buffer buffer = new Buffer();
        for (int page = firstPage(); page < endPage(); page++) {
            read(page, buffer).requireFinite(name, firstRow + top(page));
        }
    }

    @Override
    public String toString() {
        return "paged " + shape() + " matrix";
    }
}
