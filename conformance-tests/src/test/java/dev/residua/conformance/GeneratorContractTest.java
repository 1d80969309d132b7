package dev.residua.conformance;

import java.util.function.Function;
import dev.residua.api.Generator;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import java.util.Random;
import dev.residua.api.Table;
import org.junit.jupiter.api.Test;

/** Generators that go wrong in the usual ways. */
class GeneratorContractTest {
    private static List<Check> checks(Function<Key, Map<String, Table>> maker) {
        return Trials.checks(Generator.SLOT, () -> new Generator() {
            @Override
            public List<String> tables() {
                return List.of("a");
            }

            @Override
            public Map<String, Table> generate(Key key) {
                return maker.apply(key);
            }
        });
    }

    private static Map<String, Table> table(String name, double value) {
        return Map.of(name, Table.of(Matrix.ofColumn(value)));
    }

    @Test
    void passesAPlainOne() {
        Trials.assertPasses(checks(key -> table("a", key.uniform(0))));
    }

    @Test
    void catchesWrongNamesAndNaN() {
        Trials.assertCaught(checks(key -> table("b", 1)), "makes the tables that it names", "but makes [b]");
        Trials.assertCaught(checks(key -> table("a", Double.NaN)), "makes the tables that it names", "NaN");
    }

    @Test
    void catchesRandomnessFromElsewhere() {
        Random shared = new Random(1);
        Trials.assertCaught(checks(key -> table("a", shared.nextDouble())), "gives the same bits at any thread count", "a second run");
    }

    @Test
    void catchesACachedTable() {
        Map<String, Table> cached = table("a", 1);
        Trials.assertCaught(checks(key -> cached), "makes new tables each time", "overwrote");
    }
}
