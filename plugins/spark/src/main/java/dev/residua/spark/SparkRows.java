package dev.residua.spark;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowMap;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.problems.Fit;
import dev.residua.problems.Tall;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.SizeEstimator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a Dataset or a RowMatrix. The first use packs them into blocks and persists those, in memory or on disk;
 * every pass after that is one job over the blocks. Closing frees them.
 */
public final class SparkRows implements RowSource, AutoCloseable {
    /** The driver holds a result as bytes and as objects, and the solver needs room for its own copies. */
    private static final int HEAP_PER_RESULT = 4;

    private final JavaRDD<Parcel<RowBlock>> blocks;
    private final OptionalInt width;
    private final int beside;
    private final boolean weighted;
    private final Optional<Appending> source;
    private @Nullable Layout layout;

    private SparkRows(
            JavaRDD<Line> lines, OptionalInt width, int beside, boolean weighted, Optional<Appending> source) {
        JavaRDD<RowBlock> packed = lines.mapPartitions(Packing::blocks);
        blocks = packed.map(Parcel::new).persist(StorageLevel.MEMORY_AND_DISK()).setName("Residua blocks");
        this.width = width;
        this.beside = beside;
        this.weighted = weighted;
        this.source = source;
    }

    /**
     * Some columns of a Dataset.
     *
     * @param features numeric columns, or one column of dense or sparse vectors
     * @param targets numeric columns; none for an SVD or leverage scores
     * @throws InputException for a column that is absent or of another type
     */
    public static SparkRows of(Dataset<?> data, List<String> features, List<String> targets) {
        return of(data, Columns.of(data.schema(), features, targets), false);
    }

    /** The same with a column of weights, which multiply the squared residuals of least squares. */
    public static SparkRows of(Dataset<?> data, List<String> features, List<String> targets, String weights) {
        List<String> beside =
                Stream.concat(targets.stream(), Stream.of(weights)).toList();
        return of(data, Columns.of(data.schema(), features, beside), true);
    }

    private static SparkRows of(Dataset<?> data, Columns columns, boolean weighted) {
        JavaRDD<Line> lines = data.select(columns.selection().toArray(Column[]::new))
                .javaRDD()
                .map(columns::read);
        return new SparkRows(
                lines,
                columns.width(data.schema()),
                columns.beside(),
                weighted,
                Optional.of(new Appending(data.toDF(), columns)));
    }

    /** The rows of a matrix, with no targets. */
    public static SparkRows of(RowMatrix matrix) {
        return of(matrix, 0);
    }

    /** The rows of a matrix [A b], whose last columns are the targets. */
    public static SparkRows of(RowMatrix matrix, int targets) {
        if (targets < 0) {
            throw new InputException("there cannot be " + targets + " targets");
        }
        JavaRDD<Line> lines = matrix.rows().toJavaRDD().map(row -> Line.split(row.asML(), targets));
        return new SparkRows(lines, OptionalInt.empty(), targets, false, Optional.empty());
    }

    synchronized Layout layout() {
        if (layout == null) {
            layout = withInputFaults(() -> Layout.of(blocks));
        }
        return layout;
    }

    /** Whether the last column of b holds weights. */
    boolean isWeighted() {
        return weighted;
    }

    @Override
    public long rows() {
        return layout().rows();
    }

    @Override
    public int cols() {
        return width.orElseGet(() -> layout().cols());
    }

    @Override
    public int targets() {
        return beside;
    }

    @Override
    public long storedEntries() {
        return layout().storedEntries();
    }

    @Override
    public Optional<Cluster> cluster() {
        return Optional.of(new Cluster(blocks.getNumPartitions(), largestSum()));
    }

    /** Starts no job, as asking for the number of partitions may. */
    long largestSum() {
        long allowed = blocks.context().getConf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
        return Math.min(
                allowed == 0 ? Integer.MAX_VALUE : allowed, Runtime.getRuntime().maxMemory() / HEAP_PER_RESULT);
    }

    @Override
    public <S> S sum(RowTask<S> task, Run run) {
        long bytes = SizeEstimator.estimate(task.start());
        cluster().orElseThrow().require((double) bytes, "the result of a pass");
        if (rows() > 0) {
            Packing.requireWidth(cols(), layout().cols());
        }
        run.countPass();
        run.detail("executor_kernel", layout().kernels());
        // Half the room, since what Spark counts against its limit includes each task's own report.
        return withInputFaults(() -> new TreeSum<>(task, layout(), bytes).over(blocks, largestSum() / 2));
    }

    /** Bad input that an executor found is reported as itself, and not as a failed job. */
    private static <T> T withInputFaults(Supplier<T> job) {
        try {
            return job.get();
        } catch (Exception failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof InputException fault) {
                    throw new InputException(String.valueOf(fault.getMessage()), failure);
                }
            }
            throw failure;
        }
    }

    /** A result with a row for each of these, in their order, such as U. It is computed where the rows are. */
    public RowMatrix toRowMatrix(Tall result) {
        Layout placed = layout();
        RowMap map = result.map();
        JavaRDD<org.apache.spark.mllib.linalg.Vector> rows = blocks.mapPartitionsWithIndex(
                        (partition, part) -> Appending.lazily(
                                part, block -> Appending.apply(map, placed.place(partition, block.contents()))),
                        false)
                .flatMap(values -> Arrays.asList(values.toRows()).iterator())
                .map(org.apache.spark.mllib.linalg.Vectors::dense);
        return new RowMatrix(rows.rdd(), rows(), result.cols());
    }

    /**
     * The Dataset with a result in a new column: a number, or a vector if the result has several columns. Each row's
     * value is computed from that row when the Dataset is used, so it cannot be misaligned, and outlives these blocks.
     *
     * @throws InputException if the rows are not from a Dataset, or it has such a column
     */
    public Dataset<Row> withColumn(String name, Tall result) {
        return source.orElseThrow(() -> new InputException("the rows are from a RowMatrix, so use toRowMatrix"))
                .append(name, result, layout());
    }

    /** A fit's value for each row. */
    public Tall predictions(Fit fit) {
        Matrix coefficients = fit.coefficients();
        boolean intercept = fit.hasIntercept();
        return Tall.of(this, coefficients.cols(), block -> Fit.predict(coefficients, intercept, block.a()));
    }

    @Override
    public void close() {
        blocks.unpersist(false);
    }
}
