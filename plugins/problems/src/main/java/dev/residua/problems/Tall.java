package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.PagedMatrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowMap;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result with a row for each row of the data. For rows that are not in memory it is a rule, applied where they are. */
public final class Tall {
    private final int cols;
    private final RowMap map;
    private final Supplier<Matrix> gatherer;
    private @Nullable Matrix gathered;

    private Tall(int cols, RowMap map, Supplier<Matrix> gatherer) {
        this.cols = cols;
        this.map = map;
        this.gatherer = gatherer;
    }

    public static Tall of(Matrix values) {
        return new Tall(
                values.cols(),
                block -> values.rowRange((int) block.firstRow(), (int) block.firstRow() + block.rows()),
                () -> values);
    }

    /** What a map makes of the blocks of a source. It must give new matrices, not views of the blocks. */
    public static Tall of(RowSource rows, int cols, RowMap map) {
        return new Tall(cols, map, () -> gather(rows, cols, map));
    }

    private static Matrix gather(RowSource rows, int cols, RowMap map) {
        if (rows.rows() > Integer.MAX_VALUE - 8) {
            throw new InputException("a result of " + rows.rows() + " rows cannot be held in memory");
        }
        Matrix all = Matrix.zeros((int) rows.rows(), cols);
        Consumer<RowBlock> place =
                part -> part.a().copyTo(all.rowRange((int) part.firstRow(), (int) part.firstRow() + part.rows()));
        RowTask<List<RowBlock>> task = rows.cluster().isPresent()
                ? RowTask.of(
                        ArrayList::new,
                        (block, parts) -> parts.add(part(block, map)),
                        (more, parts) -> parts.addAll(more))
                : RowTask.of(ArrayList::new, (block, none) -> place.accept(part(block, map)), (more, none) -> {});
        rows.sum(task, Run.of(0)).forEach(place);
        return all;
    }

    private static RowBlock part(RowBlock block, RowMap map) {
        return new RowBlock(block.firstRow(), map.apply(block), Matrix.zeros(block.rows(), 0));
    }

    public int cols() {
        return cols;
    }

    /** Gives the result's rows for a block of the data, cut as it was during the solve. */
    public RowMap map() {
        return map;
    }

    /**
     * The whole result, which takes a pass the first time if the rows are not in memory.
     *
     * @throws InputException if it does not fit the heap
     */
    public synchronized Matrix toMatrix() {
        if (gathered == null) {
            gathered = gatherer.get();
        }
        return gathered;
    }

    /** The result for the matrix that was solved, in pages if that is. */
    public StoredMatrix beside(StoredMatrix data) {
        return data instanceof PagedMatrix paged ? paged.mapToDense(cols, map) : toMatrix();
    }
}
