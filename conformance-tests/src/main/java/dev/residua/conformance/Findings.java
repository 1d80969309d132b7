package dev.residua.conformance;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The verdicts on one jar, for a person as they come or for a program at the end. */
final class Findings {
    private record Finding(String subject, String check, Verdict verdict) {}

    private final String jar;
    private final List<Finding> findings = new ArrayList<>();

    Findings(String jar) {
        this.jar = jar;
    }

    /** Records a verdict and returns its line. */
    String add(Suite suite, Check check, Verdict verdict) {
        findings.add(new Finding(suite.subject(), check.name(), verdict));
        return switch (verdict.status()) {
            case PASSED -> "  ok    " + check.name();
            case SKIPPED -> "  skip  " + check.name() + ": " + verdict.message();
            case FAILED -> "  FAIL  " + check.name() + ": " + verdict.message();
        };
    }

    boolean passed() {
        return count(Verdict.Status.FAILED) == 0;
    }

    private long count(Verdict.Status status) {
        return findings.stream()
                .filter(finding -> finding.verdict().status() == status)
                .count();
    }

    String summary() {
        return jar + ": " + count(Verdict.Status.PASSED) + " passed, " + count(Verdict.Status.FAILED) + " failed, "
                + count(Verdict.Status.SKIPPED) + " skipped";
    }

    String json() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            json.writeStringProperty("status", passed() ? "passed" : "failed");
            json.writeStringProperty("jar", jar);
            for (Verdict.Status status : Verdict.Status.values()) {
                json.writeNumberProperty(label(status), count(status));
            }
            json.writeArrayPropertyStart("checks");
            for (Finding finding : findings) {
                json.writeStartObject();
                json.writeStringProperty("subject", finding.subject());
                json.writeStringProperty("check", finding.check());
                json.writeStringProperty("status", label(finding.verdict().status()));
                json.writeStringProperty("message", finding.verdict().message());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        return text.toString();
    }

    private static String label(Verdict.Status status) {
        return status.name().toLowerCase(Locale.ROOT);
    }
}
