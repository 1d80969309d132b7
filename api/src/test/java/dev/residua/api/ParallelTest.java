package dev.residua.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    @Test
    void concurrentCallersEachGetEveryPieceOnce() throws InterruptedException {
        AtomicLong total = new AtomicLong();
        List<Thread> callers = Stream.generate(() -> new Thread(() -> Parallel.withThreads(3, () -> {
                    for (int call = 0; call < 300; call++) {
                        Parallel.forEach(10, piece -> Parallel.forEach(2, inner -> total.addAndGet(piece)));
                    }
                    return total;
                })))
                .limit(4)
                .toList();
        callers.forEach(Thread::start);
        for (Thread caller : callers) {
            caller.join();
        }
        assertEquals(4 * 300 * 2 * 45, total.get());
    }

    @Test
    void aFailureReachesTheCallerAsItWasThrown() {
        InputException failure = new InputException("piece 5");
        IntConsumer piece = index -> {
            if (index == 5) {
                throw failure;
            }
        };
        assertSame(failure, assertThrows(InputException.class, () -> Parallel.forEach(9, piece)));
    }
}
