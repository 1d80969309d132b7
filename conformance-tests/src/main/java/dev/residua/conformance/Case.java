package dev.residua.conformance;

import dev.residua.api.Factory;
import dev.residua.api.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A line of {@link Conformance#CASES}: options to check one factory with. */
record Case(String slot, String name, Map<String, String> options) {
    static List<Case> read(ClassLoader loader) {
        List<Case> cases = new ArrayList<>();
        for (URL resource : loader.resources(Conformance.CASES).toList()) {
            try (InputStream in = resource.openStream()) {
                new String(in.readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                        .forEach(line -> cases.add(parse(line, resource)));
            } catch (IOException unreadable) {
                throw new InputException(resource + " cannot be read: " + unreadable, unreadable);
            }
        }
        return cases;
    }

    private static Case parse(String line, URL resource) {
        if (!line.matches("[a-z][^\\s=]*\\s+[^\\s=]+(\\s+[^\\s=]+=\\S*)+")) {
            throw new InputException(resource + ": '" + line + "' is not of the form SLOT NAME PATH=VALUE ...");
        }
        String[] words = line.split("\\s+", -1);
        Map<String, String> options = new LinkedHashMap<>();
        for (int i = 2; i < words.length; i++) {
            String[] pair = words[i].split("=", 2);
            options.put(pair[0], pair[1]);
        }
        return new Case(words[0], words[1], options);
    }

    boolean isFor(Factory<?> factory) {
        return slot.equals(factory.slot().name()) && name.equals(factory.name());
    }
}
