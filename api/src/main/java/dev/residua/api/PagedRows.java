package dev.residua.api;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** The rows of a paged A and of the columns beside it. Other threads fetch the next pages while a task has this one. */
record PagedRows(PagedMatrix a, List<StoredMatrix> beside) implements RowSource {
    private static final int MOST_READERS = 4;

    /** Each reader's page may take this share of the heap. */
    private static final long HEAP_PER_READER = 8L * 8 * PagedMatrix.PAGE_ENTRIES;

    private static final ExecutorService READERS = Executors.newCachedThreadPool(work -> {
        Thread reader = new Thread(work, "residua-reader");
        reader.setDaemon(true);
        return reader;
    });

    static int readers() {
        long room = Runtime.getRuntime().maxMemory() / HEAP_PER_READER;
        return (int) Math.max(1, Math.min(room, Math.min(MOST_READERS, Parallel.threads())));
    }

    @Override
    public long rows() {
        return a.rows();
    }

    @Override
    public int cols() {
        return a.cols();
    }

    @Override
    public int targets() {
        return beside.stream().mapToInt(StoredMatrix::cols).sum();
    }

    @Override
    public long storedEntries() {
        return a.storedEntries();
    }

    @Override
    public <S> S sum(RowTask<S> task, Run run) {
        run.countPass();
        String name = "pass " + run.passes();
        S sum = task.start();
        PagedMatrix.Buffer[] buffers =
                Stream.generate(PagedMatrix.Buffer::new).limit(readers() + 1L).toArray(PagedMatrix.Buffer[]::new);
        Queue<Future<RowBlock>> coming = new ArrayDeque<>();
        int next = a.firstPage();
        while (next < a.endPage() || !coming.isEmpty()) {
            for (; next < a.endPage() && coming.size() < buffers.length; next++) {
                int page = next;
                coming.add(READERS.submit(() ->
                        Parallel.withThreads(1, () -> a.read(page, buffers[page % buffers.length], beside))));
            }
            RowBlock block = await(coming.remove());
            task.add(block, sum);
            run.advance(name, block.firstRow() + block.rows(), rows());
        }
        return sum;
    }

    private static RowBlock await(Future<RowBlock> block) {
        try {
            return block.get();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the solve was cancelled");
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
        }
    }
}
