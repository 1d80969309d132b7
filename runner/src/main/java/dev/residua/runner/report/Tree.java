package dev.residua.runner.report;

import java.util.LinkedHashMap;
import java.util.Map;

/** Builds the nested maps in which Lets-Plot and JSON Schema take their descriptions. */
public final class Tree {
    private Tree() {}

    /** A map that keeps its order and may be changed, from names and values in turn. */
    public static Map<String, Object> map(Object... entries) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < entries.length; i += 2) {
            map.put((String) entries[i], entries[i + 1]);
        }
        return map;
    }
}
