package dev.residua.spark;

import dev.residua.api.InputException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The input of a submitted job, read by Spark's own readers. */
record SparkFiles(SparkSession spark, String input, Format format) {
    /** A CSV file has a header and commas. */
    enum Format {
        PARQUET,
        CSV,
        LIBSVM;

        static Format of(String input) {
            String name = input.toLowerCase(Locale.ROOT)
                    .replaceFirst("(\\.gz|\\.bz2|/+)$", "")
                    .replaceFirst("\\.svm$", ".libsvm");
            return Stream.of(values())
                    .filter(format -> name.endsWith("." + format.name().toLowerCase(Locale.ROOT)))
                    .findFirst()
                    .orElseThrow(() -> new InputException(
                            "the name " + input + " does not tell its format; give --read parquet, csv or libsvm"));
        }
    }

    /** The session of {@code spark-submit}, or without one a local session that no other machine can reach. */
    static SparkSession session() {
        SparkConf conf =
                new SparkConf().setIfMissing("spark.app.name", "Residua").setIfMissing("spark.master", "local[*]");
        if (conf.get("spark.master").startsWith("local")) {
            conf.setIfMissing("spark.driver.host", "127.0.0.1")
                    .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
                    .setIfMissing("spark.ui.enabled", "false");
        }
        return SparkSession.builder().config(conf).getOrCreate();
    }

    Dataset<Row> read() {
        return switch (format) {
            case PARQUET -> spark.read().parquet(input);
            case LIBSVM -> spark.read().format("libsvm").load(input);
            case CSV ->
                spark.read()
                        .option("header", true)
                        .option("inferSchema", true)
                        .option("ignoreLeadingWhiteSpace", true)
                        .option("ignoreTrailingWhiteSpace", true)
                        .option("enforceSchema", false)
                        .option("mode", "FAILFAST")
                        .csv(input);
        };
    }

    /** The targets that the format itself marks. */
    List<String> labels() {
        return format == Format.LIBSVM ? List.of("label") : List.of();
    }

    /** Spark would refuse the folder too, but only after the solve. */
    void requireNew(String folder) throws IOException {
        Path path = new Path(folder);
        if (path.getFileSystem(spark.sparkContext().hadoopConfiguration()).exists(path)) {
            throw new InputException(folder + " exists, and nothing is replaced; choose another --out");
        }
    }
}
