package dev.residua.conformance;

import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorContractTest {
    enum Flaw {
        NONE,
        WRONG_ADJOINT,
        AFFINE,
        ACCUMULATES,
        CLEARS_INPUT,
        FIRST_COLUMN_ONLY,
        CLEARS_WHOLE_ARRAY,
        STALE_ENTRIES
    }

    /** The 8 x 9 matrix of forward differences. */
    private record Differences(Flaw flaw) implements Transposable {
        @Override
        public int rows() {
            return 8;
        }

        @Override
        public int cols() {
            return 9;
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            if (flaw == Flaw.CLEARS_WHOLE_ARRAY) {
                Arrays.fill(y.array(0), 0);
            }
            if (flaw != Flaw.ACCUMULATES) {
                y.fill(flaw == Flaw.AFFINE ? 1e-6 : 0);
            }
            for (int i = 0; i < rows(); i++) {
                for (int j = 0; j < (flaw == Flaw.FIRST_COLUMN_ONLY ? 1 : x.cols()); j++) {
                    y.add(i, j, x.get(i + 1, j) - x.get(i, j));
                }
            }
            if (flaw == Flaw.CLEARS_INPUT) {
                x.fill(0);
            }
        }

        @Override
        public void applyTransposed(Matrix y, Matrix x) {
            x.fill(0);
            for (int i = flaw == Flaw.WRONG_ADJOINT ? 1 : 0; i < rows(); i++) {
                for (int j = 0; j < y.cols(); j++) {
                    x.add(i, j, -y.get(i, j));
                    x.add(i + 1, j, y.get(i, j));
                }
            }
        }

        @Override
        public Optional<StoredMatrix> entries() {
            return Optional.of(flaw == Flaw.STALE_ENTRIES ? Matrix.zeros(8, 9) : times(Matrix.identity(9)));
        }
    }

    @Test
    void passesACorrectOperator() {
        Trials.assertPasses(Trials.checks(Operator.SLOT, () -> new Differences(Flaw.NONE)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            WRONG_ADJOINT; satisfies the adjoint identity; against y' (A x)
            AFFINE; is linear; x - 2.5 y
            ACCUMULATES; overwrites its output; is NaN
            CLEARS_INPUT; leaves its input untouched; x after A x
            FIRST_COLUMN_ONLY; treats each vector alone; a few columns
            CLEARS_WHOLE_ARRAY; takes any storage; outside the view
            STALE_ENTRIES; matches its entries; entries()
            """)
    void catchesAFlaw(Flaw flaw, String check, String reason) {
        Trials.assertCaught(Trials.checks(Operator.SLOT, () -> new Differences(flaw)), check, reason);
    }

    /** The identity, through a buffer that callers share. Those on other threads meet while it is full. */
    private static final class SharedBuffer implements Operator {
        private final CountDownLatch overlap = new CountDownLatch(2);
        private volatile Thread first;
        private volatile Matrix buffer;

        @Override
        public int rows() {
            return 9;
        }

        @Override
        public int cols() {
            return 9;
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            buffer = x.copy();
            if (first == null) {
                first = Thread.currentThread();
            }
            if (!first.equals(Thread.currentThread())) {
                overlap.countDown();
                while (overlap.getCount() > 0) {
                    Thread.onSpinWait();
                }
            }
            buffer.copyTo(y);
        }
    }

    @Test
    void catchesASharedBuffer() {
        Trials.assertCaught(Trials.checks(Operator.SLOT, SharedBuffer::new), "is thread-safe", "threads at once");
    }
}
