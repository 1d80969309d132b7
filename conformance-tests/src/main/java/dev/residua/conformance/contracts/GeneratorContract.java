package dev.residua.conformance.contracts;

import java.util.Arrays;
import dev.residua.conformance.Check;
import java.util.function.Consumer;
import dev.residua.conformance.Contract;
import java.util.stream.DoubleStream;
import dev.residua.conformance.Expect;
import dev.residua.api.Generator;
import java.util.stream.IntStream;
import dev.residua.api.Key;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import dev.residua.api.Recipe;
import dev.residua.conformance.Reproducibility;
import java.util.Set;
import dev.residua.api.Slot;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.util.TreeMap;
import java.util.TreeSet;

/** A generator makes the tables that it names, finite and new each time, from its key alone. */
public final class GeneratorContract implements Contract<Generator> {
    @Override
    public Slot<Generator> slot() {
        return Generator.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<Generator> subject) {
        Map<String, Consumer<Generator>> own = new LinkedHashMap<>();
        own.put("makes the tables that it names", GeneratorContract::makesNamedTables);
        own.put("gives the same bits at any thread count", generator -> Reproducibility.requireAtAnyThreadCount(() -> numbers(generator, 1)));
        own.put("makes new tables each time", GeneratorContract::makesNewTables);
        List<Check> checks = Checks.of(subject, own);
        checks.add(new Check("serves several callers at once", () -> {
            Generator shared = subject.create();
            Reproducibility.requireForConcurrentCallers(caller -> numbers(shared, caller));
        }));
        return checks;
    }

    private static void makesNamedTables(Generator generator) {
        List<String> names = generator.tables();
        Expect.require(!names.isEmpty() && Set.copyOf(names).size() == names.size(), "the names %s are none, or repeat", names);
        Map<String, Table> tables = generator.generate(Key.of(1));
        Expect.require(tables.keySet().equals(Set.copyOf(names)), "it names %s but makes %s", names, new TreeSet<>(tables.keySet()));
        tables.forEach((name, table) -> {
            StoredMatrix values = table.values();
            values.requireFinite(name, 0);
            Expect.require(values.rows() > 0 && values.cols() > 0, "%s is %s", name, values.shape());
            Expect.require(
                    (table.columnNames().isEmpty() || table.columnNames().size() == values.cols())
                            && (table.rowNames().isEmpty() || table.rowNames().size() == values.rows()),
                    "the names of the rows or columns of %s do not fit its %s", name, values.shape());
        });
    }

    private static void makesNewTables(Generator generator) {
        double[] before = numbers(generator, 1);
        for (Table table : generator.generate(Key.of(1)).values()) {
            if (table.values() instanceof SparseMatrix sparse) {
                Arrays.fill(sparse.values(), Double.NaN);
            } else {
                table.values().toDense().fill(Double.NaN);
            }
        }
        Expect.requireSameBits(before, numbers(generator, 1), "after a caller overwrote earlier tables");
    }

    private static double[] numbers(Generator generator, long seed) {
        return new TreeMap<>(generator.generate(Key.of(seed))).values().stream().flatMapToDouble(table -> numbers(table.values())).toArray();
    }

    /** A sparse matrix is not made dense, since it may be large. */
    private static DoubleStream numbers(StoredMatrix matrix) {
        if (matrix instanceof SparseMatrix sparse) {
            return DoubleStream.concat(
                    IntStream.rangeClosed(0, sparse.rows()).mapToDouble(sparse::start),
                    IntStream.range(sparse.start(0), sparse.start(sparse.rows())).boxed().flatMapToDouble(k -> DoubleStream.of(sparse.columns()[k], sparse.values()[k])));
        }
        return Arrays.stream(matrix.toDense().toArray());
    }
}
