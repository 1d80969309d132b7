package dev.residua.sketches;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Lapack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Plugins by name, and data whose answers are known. */
final class Fixtures {
    static final Catalog CATALOG = Catalog.of(new SketchesPlugin(), new SketchCommandsPlugin());

    private Fixtures() {}

    static List<String> names() {
        return CATALOG.factories(Sketch.SLOT).stream().map(Factory::name).toList();
    }

    /** From a name followed by options, as in "leverage shrink=0". */
    static <T> T create(Slot<T> slot, String description) {
        String[] words = description.split(" ", -1);
        Map<String, String> options = new HashMap<>();
        for (int i = 1; i < words.length; i++) {
            String[] pair = words[i].split("=", -1);
            options.put(pair[0], pair[1]);
        }
        return CATALOG.resolve(slot, words[0], options).create();
    }

    static Sketch sketch(String description) {
        return create(Sketch.SLOT, description);
    }

    static Matrix gaussian(int rows, int cols, long seed) {
        Random random = new Random(seed);
        double[] entries = new double[rows * cols];
        for (int k = 0; k < entries.length; k++) {
            entries[k] = random.nextGaussian();
        }
        return Matrix.wrap(rows, cols, entries);
    }

    /** Rows whose lengths have a heavy tail, so that their leverage is uneven. */
    static Matrix uneven(int rows, int cols, long seed) {
        Matrix a = gaussian(rows, cols, seed);
        Matrix divisors = gaussian(rows, 1, ~seed);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                a.set(i, j, a.get(i, j) / divisors.get(i, 0));
            }
        }
        return a;
    }

    static Matrix basis(Matrix a) {
        return Lapack.svd(a).u();
    }

    /** A source that gives its rows in short blocks, last first, and merges a sum for each. */
    static RowSource inBlocks(StoredMatrix a, Matrix b, int height) {
        return new RowSource() {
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
                return b.cols();
            }

            @Override
            public long storedEntries() {
                return a.storedEntries();
            }

            @Override
            public <S> S sum(RowTask<S> task, Run run) {
                S sum = task.start();
                for (int end = a.rows(); end > 0; end -= height) {
                    S part = task.start();
                    task.add(new RowBlock(0, a, b).rowRange(Math.max(0, end - height), end), part);
                    task.merge(part, sum);
                }
                return sum;
            }
        };
    }
}
