package dev.residua.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.residua.api.Result;
import dev.residua.problems.Fit;
import dev.residua.problems.Leverage;
import dev.residua.problems.SvdProblem;
import dev.residua.problems.Tall;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a submitted job reports.
 *
 * @param values the small results
 * @param column the name of the tall one
 */
record Outcome(Result<?> result, Map<String, Object> values, String column, Tall tall) {
    static Outcome ofFit(SparkRows rows, Result<Fit> result) {
        Fit fit = result.bestEffort();
        Map<String, Object> values =
                new TreeMap<>(Map.of("condition", fit.condition(), "residual_norm", fit.residualNorm()));
        values.put(
                "x",
                fit.coefficients().cols() == 1
                        ? fit.toArray()
                        : fit.coefficients().toRows());
        fit.rank().ifPresent(rank -> values.put("rank", rank));
        return new Outcome(result, values, "prediction", rows.predictions(fit));
    }

    static Outcome ofTriplets(Result<SvdProblem.Triplets> result) {
        SvdProblem.Triplets triplets = result.bestEffort();
        Map<String, Object> values =
                new TreeMap<>(Map.of("s", triplets.values(), "vt", triplets.vt().toRows()));
        triplets.components()
                .ifPresent(components -> values.putAll(Map.of(
                        "means",
                        components.means(),
                        "variances",
                        components.variances(),
                        "shares",
                        components.shares())));
        return new Outcome(result, values, "u", triplets.left());
    }

    static Outcome ofScores(Result<Leverage.Scores> result) {
        return new Outcome(
                result,
                Map.of("rank", result.bestEffort().rank()),
                "score",
                result.bestEffort().tall());
    }

    String json(List<String> features) throws IOException {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("status", result.stop().label());
        json.put("method", result.method());
        json.put("seed", result.seed());
        json.put("iterations", result.iterations());
        json.put("passes", result.passes());
        json.put("error", result.error());
        json.put("columns", features);
        json.put("values", values);
        json.put("warnings", result.warnings());
        json.put("details", result.details());
        return new ObjectMapper().writeValueAsString(json);
    }
}
