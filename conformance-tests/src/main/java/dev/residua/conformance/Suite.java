package dev.residua.conformance;

import java.util.List;

/**
 * The checks of one plugin under one choice of options, or of one problem kind.
 *
 * @param subject such as "sketch sparse-sign nonzeros=2"
 */
public record Suite(String subject, List<Check> checks) {}
