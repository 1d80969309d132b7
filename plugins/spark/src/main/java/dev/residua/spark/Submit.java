package dev.residua.spark;

import dev.residua.api.InputException;
import dev.residua.api.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entry point for {@code spark-submit}: see docs/spark.md. It prints one JSON object, and exits as {@code residua} does. */
@Command(name = "residua-spark", mixinStandardHelpOptions = true, sortOptions = false)
@SuppressWarnings("FieldCanBeFinal") // The parser sets them.
public final class Submit implements Callable<Integer> {
    private static final int BAD_INPUT = 2;
    private static final int NOT_CONVERGED = 3;

    private enum Job {
        LSTSQ,
        SVD,
        LEVERAGE
    }

    @Parameters(index = "0", description = "lstsq, svd or leverage.")
    private Job job = Job.LSTSQ;

    @Parameters(index = "1", description = "A file or folder that Spark can read.")
    private String input = "";

    @Option(names = "--read", description = "parquet, csv or libsvm; by default the extension tells.")
    private Optional<SparkFiles.Format> format = Optional.empty();

    @Option(names = "--target", split = ",", description = "The columns to fit; for LIBSVM, the label.")
    private List<String> targets = new ArrayList<>();

    @Option(names = "--columns", split = ",", description = "The features; by default all other columns.")
    private List<String> features = new ArrayList<>();

    @Option(names = "--weights", description = "A column of weights.")
    private Optional<String> weights = Optional.empty();

    @Option(names = "--intercept", description = "Fits a constant, as the last coefficient.")
    private boolean intercept;

    @Option(names = "--ridge", description = "Adds this times |x|^2.")
    private double ridge;

    @Option(names = "--rank", description = "How many singular triplets to find.")
    private int rank;

    @Option(names = "--center", description = "Takes the column means out first.")
    private boolean centred;

    @Option(names = "--method")
    private String method = "auto";

    @Option(names = "--set", description = "An option of the method.")
    private Map<String, String> options = new LinkedHashMap<>();

    @Option(names = "--tol")
    private Optional<Double> tolerance = Optional.empty();

    @Option(names = "--seed")
    private long seed;

    @Option(
            names = "--out",
            description = "A new folder, for the rows with their predictions, u or scores, as Parquet.")
    private Optional<String> out = Optional.empty();

    private final Supplier<SparkSession> session;
    private final PrintWriter output;

    private Submit(Supplier<SparkSession> session, PrintWriter output) {
        this.session = session;
        this.output = output;
    }

    public static void main(String[] arguments) {
        int status = run(
                SparkFiles::session,
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments);
        SparkSession.getDefaultSession().foreach(started -> {
            started.stop();
            return started;
        });
        // A cluster manager takes any call of exit for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    static int run(Supplier<SparkSession> session, PrintWriter out, PrintWriter err, String... arguments) {
        return new CommandLine(new Submit(session, out))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(out)
                .setErr(err)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof InputException || failure instanceof AnalysisException)) {
                        throw failure;
                    }
                    err.println("residua: " + failure.getMessage());
                    return BAD_INPUT;
                })
                .execute(arguments);
    }

    @Override
    public Integer call() throws IOException {
        boolean fits = job == Job.LSTSQ;
        if ((!fits && (intercept || ridge != 0 || weights.isPresent())) || (job != Job.SVD && (rank != 0 || centred))) {
            throw new InputException(
                    "--intercept, --ridge and --weights are for lstsq alone, and --rank and --center for svd");
        }
        if (job == Job.SVD && rank < 1) {
            throw new InputException("svd needs --rank, from 1 up");
        }
        Settings settings = settings();
        SparkFiles files = new SparkFiles(session.get(), input, format.orElseGet(() -> SparkFiles.Format.of(input)));
        if (out.isPresent()) {
            files.requireNew(out.get());
        }
        Dataset<Row> data = files.read();
        List<String> fitted = targets.isEmpty() ? files.labels() : targets;
        if (fits && fitted.isEmpty()) {
            throw new InputException("lstsq needs --target; the columns are " + String.join(", ", data.columns()));
        }
        List<String> chosen = features.isEmpty()
                ? Stream.of(data.columns())
                        .filter(name -> !fitted.contains(name) && !weights.equals(Optional.of(name)))
                        .toList()
                : features;
        try (SparkRows rows = weights.map(column -> SparkRows.of(data, chosen, fitted, column))
                .orElseGet(() -> SparkRows.of(data, chosen, fits ? fitted : List.of()))) {
            Outcome outcome = solve(rows, settings);
            out.ifPresent(folder ->
                    rows.withColumn(outcome.column(), outcome.tall()).write().parquet(folder));
            output.println(outcome.json(chosen));
            return outcome.result().stop().isSuccess() ? 0 : NOT_CONVERGED;
        }
    }

    private Settings settings() {
        Settings settings = Settings.defaults().withMethod(method).withSeed(seed);
        for (Map.Entry<String, String> option : options.entrySet()) {
            settings = settings.with(option.getKey(), option.getValue());
        }
        return tolerance.map(settings::withTolerance).orElse(settings);
    }

    private Outcome solve(SparkRows rows, Settings settings) {
        return switch (job) {
            case LSTSQ ->
                Outcome.ofFit(
                        rows,
                        ResiduaSpark.leastSquares(
                                rows,
                                problem -> (intercept ? problem.withIntercept() : problem).withRidge(ridge),
                                settings));
            case SVD ->
                Outcome.ofTriplets(
                        centred
                                ? ResiduaSpark.principalComponents(rows, rank, settings)
                                : ResiduaSpark.svd(rows, rank, settings));
            case LEVERAGE -> Outcome.ofScores(ResiduaSpark.leverage(rows, settings));
        };
    }
}
