package dev.residua.runner;

import dev.residua.api.Generator;
import dev.residua.api.Key;
import dev.residua.api.Option;
import dev.residua.api.Recipe;
import dev.residua.api.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One table of a generator, standing for a file.
 *
 * @param input the key of the problem under which the generator is described
 * @param seed empty if each trial has data from its own seed
 */
record Generated(String input, Recipe<Generator> recipe, OptionalLong seed, String table) {
    static final String GENERATOR = "generator";
    static final String TABLE = "table";
    static final String TRIAL = "trial";
    static final Option<String> SEED = new Option<>(
            "seed",
            Option.Type.TEXT,
            "a 64-bit integer, or " + TRIAL,
            Optional.of("0"),
            "The seed of the data; trial draws new data from each trial's seed.",
            text -> text.equals(TRIAL) ? text : Long.valueOf(text).toString(),
            Optional.empty());

    /** The generator that a draft describes under a key of the problem, with the table that it names or its first. */
    static Generated claim(Draft draft, String input, String prefix) {
        Setting name = draft.claim(prefix + GENERATOR).orElseThrow();
        String seed = draft.claim(prefix, SEED).orElseThrow();
        Optional<Setting> table = draft.claim(prefix + TABLE);
        Recipe<Generator> recipe = draft.claim(Generator.SLOT, name, prefix, text -> text);
        Generated first = new Generated(
                input,
                recipe,
                seed.equals(TRIAL) ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(seed)),
                recipe.create().tables().get(0));
        Generated chosen = table.map(first::sibling).orElse(first);
        draft.resolve(prefix + TABLE, chosen.table);
        return chosen;
    }

    /** Another table of the same draw. */
    Generated sibling(Setting name) {
        List<String> tables = recipe.create().tables();
        if (!tables.contains(name.text())) {
            throw name.place()
                    .unknown("table of the generator " + recipe.factory().name(), name.text(), tables);
        }
        return new Generated(input, recipe, seed, name.text());
    }

    /** Equal for all the tables of one draw. */
    List<Object> draw(long trialSeed) {
        return List.of(input, recipe.factory().name(), recipe.resolved(), seed.orElse(trialSeed));
    }

    /** The key is apart from a method's, so that a sketch is independent of data drawn from the same seed. */
    Map<String, Table> generate(long trialSeed) {
        return recipe.create()
                .generate(Key.of(seed.orElse(trialSeed)).child("generated data").child(input));
    }
}
