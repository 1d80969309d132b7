package dev.residua.conformance;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import java.util.OptionalInt;

/** A dense sketch of random signs, correct unless it is given a flaw. */
record SignSketch(Flaw flaw) implements Sketch {
    enum Flaw {
        NONE,
        UNSCALED,
        TWO_PERCENT_LARGE,
        LAST_ROW_DROPPED,
        BIASED_SIGNS,
        KEYED_BY_LOCAL_ROW,
        KEYED_BY_WIDTH,
        KEYED_BY_THREADS,
        IGNORES_KEY,
        IGNORES_OFFSETS,
        SKIPS_B,
        OVERWRITES_B,
        LOSES_MERGED_PARTS,
        CLAIMS_TOO_MUCH
    }

    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        Key key = switch (flaw) {
            case IGNORES_KEY -> Key.of(0);
            case KEYED_BY_WIDTH -> run.key().child(data.cols());
            case KEYED_BY_THREADS -> run.key().child(Parallel.threads());
            default -> run.key();
        };
        double scale = flaw == Flaw.UNSCALED ? 1 : (flaw == Flaw.TWO_PERCENT_LARGE ? 1.02 : 1) / Math.sqrt(size);
        RowTask<Matrix> task = RowTask.summing(size, data.cols() + data.targets(), (block, sum) -> {
            for (int i = 0; i < block.rows(); i++) {
                long row = flaw == Flaw.KEYED_BY_LOCAL_ROW ? i : block.firstRow() + i;
                if (flaw != Flaw.LAST_ROW_DROPPED || row < data.rows() - 1) {
                    spread(entries(block, i), key.child(row), scale, sum);
                }
            }
            if (flaw == Flaw.OVERWRITES_B) {
                block.b().fill(0);
            }
        });
        return flaw == Flaw.LOSES_MERGED_PARTS ? withoutMerge(task) : task;
    }

    private double[] entries(RowBlock block, int i) {
        Matrix row = Matrix.zeros(1, block.cols());
        block.rowRange(i, i + 1).copyTo(row);
        if (flaw == Flaw.IGNORES_OFFSETS && block.a() instanceof Matrix a) {
            row.set(0, 0, a.array(0)[i * a.cols()]);
        }
        if (flaw == Flaw.SKIPS_B) {
            row.columnRange(block.a().cols(), block.cols()).fill(0);
        }
        return row.toArray();
    }

    private void spread(double[] row, Key key, double scale, Matrix sum) {
        double[] out = sum.array(0);
        for (int k = 0; k < sum.rows(); k++) {
            double sign = flaw == Flaw.BIASED_SIGNS && key.uniform(~k) < 0.05 ? 1 : key.sign(k);
            for (int j = 0; j < row.length; j++) {
                out[k * row.length + j] += scale * sign * row[j];
            }
        }
    }

    private static RowTask<Matrix> withoutMerge(RowTask<Matrix> task) {
        return new RowTask<>() {
            @Override
            public Matrix start() {
                return task.start();
            }

            @Override
            public void add(RowBlock block, Matrix sum) {
                task.add(block, sum);
            }

            @Override
            public void merge(Matrix other, Matrix sum) {}
        };
    }

    /** Davidson and Szarek's bound for a Gaussian matrix, which signs follow closely. */
    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        return OptionalInt.of(flaw == Flaw.CLAIMS_TOO_MUCH ? 2 * cols : (int) Math.pow(2 * (Math.sqrt(cols) + 3.3), 2));
    }
}
