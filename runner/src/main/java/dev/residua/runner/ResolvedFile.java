package dev.residua.runner;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** resolved.yaml: an experiment file that leaves nothing to a default, and records what its results depend on. */
final class ResolvedFile {
    static final String NAME = "resolved.yaml";

    private ResolvedFile() {}

    /** The text of the file for a folder that exists. */
    static String text(Experiment experiment, Path out, Map<String, String> jars) throws IOException {
        Map<String, Object> top = new LinkedHashMap<>();
        top.put(ExperimentReader.VERSION.name(), ExperimentReader.FORMAT);
        top.put(ExperimentReader.TITLE.name(), experiment.title());
        top.put(ExperimentReader.DESCRIPTION.name(), experiment.description());
        String way =
                out.toRealPath().relativize(experiment.folder().toRealPath()).toString();
        top.put(ExperimentReader.FOLDER.name(), way.isEmpty() ? "." : way);
        top.put(ExperimentReader.SEEDS.name(), experiment.seeds());
        top.put(ExperimentReader.WARM_UP.name(), experiment.warmUp());
        top.put(
                ExperimentReader.PLOT,
                experiment.plots().stream().map(plot -> typed(plot.written())).toList());
        top.put(ExperimentReader.RECORDED, Provenance.record(experiment, jars));
        Map<String, String> shared = experiment.shared();
        top.putAll(typed(shared));
        List<Map<String, Object>> entries = new ArrayList<>();
        for (Configuration configuration : experiment.configurations()) {
            Map<String, String> own = new LinkedHashMap<>(configuration.resolved());
            own.keySet().removeAll(shared.keySet());
            Map<String, Object> entry = new LinkedHashMap<>(Map.of(Sweep.LABELS, typed(configuration.labels())));
            entry.putAll(typed(own));
            entries.add(entry);
        }
        top.put(ExperimentReader.CONFIGURATIONS, entries);
        DumpSettings settings = DumpSettings.builder()
                .setSchema(new CoreSchema())
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setDereferenceAliases(true)
                .setSplitLines(false)
                .build();
        return "# Replay with: residua run " + NAME + " --out FOLDER\n" + new Dump(settings).dumpToString(top);
    }

    /** Leaves the quotes off those numbers and flags that YAML writes back as the same text. */
    private static Map<String, Object> typed(Map<String, String> texts) {
        Map<String, Object> values = new LinkedHashMap<>();
        texts.forEach((key, text) -> values.put(key, typed(text)));
        return values;
    }

    private static Object typed(String text) {
        if (text.matches("0|-?[1-9]\\d*")) {
            return new BigInteger(text);
        }
        if (text.matches("true|false")) {
            return Boolean.valueOf(text);
        }
        OptionalDouble real = Numbers.parse(text);
        return real.isPresent()
                        && Double.isFinite(real.getAsDouble())
                        && Double.toString(real.getAsDouble()).equals(text)
                ? (Object) real.getAsDouble()
                : text;
    }
}
