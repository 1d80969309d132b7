package dev.residua.sketches;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Products;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Measures each claimed embedding size on more columns, draws and shapes than the conformance kit has time for. */
@Tag("slow")
class EmbeddingClaimsTest {
    private static final int DRAWS = 200;

    /** At the claimed rate of 1%, more than 12 misses in 200 happen less than 2 times in 10^7. */
    private static final int MOST_MISSES = 12;

    private static final long MOST_ENTRIES = 1 << 22;

    private enum Shape {
        INCOHERENT,
        LEADING_ROWS,
        SPACED_ROWS,
        SHORT_RUNS,
        HEAVY_TAILED;

        Matrix basis(int rows, int cols) {
            if (this == INCOHERENT || this == HEAVY_TAILED) {
                return Fixtures.basis(
                        this == INCOHERENT ? Fixtures.gaussian(rows, cols, 1) : Fixtures.uneven(rows, cols, 1));
            }
            Matrix basis = Matrix.zeros(rows, cols);
            int run = this == SHORT_RUNS ? 4 : 1;
            int spacing = this == SPACED_ROWS ? rows / cols : run;
            for (int j = 0; j < cols; j++) {
                basis.block(j * spacing, j, run, 1).fill(1 / Math.sqrt(run));
            }
            return basis;
        }
    }

    static Stream<String> sketches() {
        return Stream.concat(
                Fixtures.names().stream(),
                Stream.of("sparse-sign nonzeros=2", "sparse-sign nonzeros=4", "leverage shrink=0", "less nonzeros=1"));
    }

    @ParameterizedTest
    @MethodSource("sketches")
    void holds(String name) {
        Sketch sketch = Fixtures.sketch(name);
        int rows = sketch instanceof DenseSketch || sketch instanceof OrthogonalSketch ? 512 : 4096;
        for (int cols : new int[] {1, 4, 16, 64}) {
            for (Shape shape : Shape.values()) {
                OptionalInt size = sketch.embeddingSize(rows, cols, shape != Shape.INCOHERENT);
                if (size.isEmpty() || (long) size.getAsInt() * cols > MOST_ENTRIES) {
                    continue;
                }
                int misses = misses(sketch, shape.basis(rows, cols), size.getAsInt());
                String line = String.format(
                        Locale.ROOT,
                        "%s, %s, %d columns, size %d: %d misses",
                        name,
                        shape,
                        cols,
                        size.getAsInt(),
                        misses);
                System.out.println(line);
                assertTrue(misses <= MOST_MISSES, line);
            }
        }
    }

    private static int misses(Sketch sketch, Matrix basis, int size) {
        int misses = 0;
        for (int seed = 0; seed < DRAWS; seed++) {
            Matrix image = sketch.apply(RowSource.of(basis), size, Run.of(seed));
            double[] squares = Lapack.symmetricEigen(Products.transposeTimes(image, image))
                    .values()
                    .toArray();
            misses += squares[0] >= 0.25 && squares[squares.length - 1] <= 2.25 ? 0 : 1;
        }
        return misses;
    }
}
