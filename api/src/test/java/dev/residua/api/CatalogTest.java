package dev.residua.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private static final Slot<String> WORDS = new Slot<>("word");
    private static final Option<Integer> COUNT =
            Option.integer("count", 1, 9, "Repeats.").withDefault(2);
    private static final Option<String> INNER = Option.plugin("inner", WORDS, "echo", "What to bracket.");

    private static final class Words implements Plugin {
        @Override
        public List<Factory<?>> factories() {
            return List.of(
                    new Factory<>(WORDS, "echo", "Repeats.", List.of(COUNT), options -> "e".repeat(options.get(COUNT))),
                    new Factory<>(
                            WORDS, "bracket", "Nests.", List.of(INNER), options -> "(" + options.get(INNER) + ")"));
        }
    }

    private final Catalog catalog = Catalog.of(new Words());

    private String refusal(String name, Map<String, String> given) {
        return assertThrows(InputException.class, () -> catalog.resolve(WORDS, name, given))
                .getMessage();
    }

    @Test
    void optionsNestAndDefaultsAreRecorded() {
        Recipe<String> recipe = catalog.resolve(WORDS, "bracket", Map.of("inner", "bracket", "inner.inner.count", "3"));
        assertEquals("((eee))", recipe.create());
        assertEquals(Map.of("inner", "bracket", "inner.inner", "echo", "inner.inner.count", "3"), recipe.resolved());
    }

    @Test
    void mistakesNameTheirPathAndTheRemedy() {
        assertEquals(
                "inner.count must be an integer from 1 to 9, not '10'",
                refusal("bracket", Map.of("inner.count", "10")));
        assertTrue(refusal("bracket", Map.of("inner.cont", "1")).contains("did you mean 'inner.count'"));
        assertTrue(refusal("ecko", Map.of()).contains("known: echo, bracket"));
    }

    @Test
    void aDuplicateNameFails() {
        assertTrue(assertThrows(InputException.class, () -> catalog.with(new Words()))
                .getMessage()
                .contains("declared twice"));
    }
}
