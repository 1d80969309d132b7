package dev.residua.conformance;

import dev.residua.api.Draws;
import dev.residua.api.Estimator;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceContractTest {
    enum Flaw {
        NONE,
        ONE_PERCENT_HIGH,
        MODEL_COUNTED_TWICE,
        SAME_PROBES_FOR_EVERY_KEY,
        EACH_PROBE_TWICE,
        PROBES_CYCLE,
        HALVED_ERROR_BAR,
        KEEPS_STATE
    }

    /** Hutchinson's estimator of what is left beside the model c I, where c is random and usually wrong. */
    private record Hutchinson(Flaw flaw) implements Estimator<Operator> {
        @Override
        public Draws prepare(Operator a, Run run) {
            if (a.rows() != a.cols()) {
                throw new InputException("A is not square");
            }
            double model = probe(a, run.key());
            AtomicInteger calls = new AtomicInteger();
            return new Draws() {
                @Override
                public double[] draw(Key key, int count) {
                    Key batch = flaw == Flaw.KEEPS_STATE ? key.child(calls.incrementAndGet()) : key;
                    double[] values = IntStream.range(0, count)
                            .mapToDouble(k -> probe(a, keyOf(batch, k)) - model)
                            .toArray();
                    if (flaw == Flaw.HALVED_ERROR_BAR) {
                        double mean = Arrays.stream(values).average().orElse(0);
                        Arrays.setAll(values, k -> (values[k] + mean) / 2);
                    }
                    return values;
                }

                @Override
                public double exactPart() {
                    return flaw == Flaw.MODEL_COUNTED_TWICE ? 2 * model : model;
                }
            };
        }

        private Key keyOf(Key batch, int k) {
            return switch (flaw) {
                case SAME_PROBES_FOR_EVERY_KEY -> Key.of(k);
                case EACH_PROBE_TWICE -> batch.child(k / 2);
                case PROBES_CYCLE -> batch.child(k % 32);
                default -> batch.child(k);
            };
        }

        private double probe(Operator a, Key key) {
            double[] signs = IntStream.range(0, a.rows()).mapToDouble(key::sign).toArray();
            double[] image = a.times(Matrix.ofColumn(signs)).toArray();
            double value = IntStream.range(0, a.rows())
                    .mapToDouble(i -> signs[i] * image[i])
                    .sum();
            return flaw == Flaw.ONE_PERCENT_HIGH ? 1.01 * value : value;
        }
    }

    @Test
    void passesACorrectEstimator() {
        Trials.assertPasses(Trials.checks(Estimator.TRACE, () -> new Hutchinson(Flaw.NONE)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ONE_PERCENT_HIGH; survives degenerate input; averages 3.03
            MODEL_COUNTED_TWICE; is unbiased under each frozen model; averages
            SAME_PROBES_FOR_EVERY_KEY; makes independent draws; the same draws
            EACH_PROBE_TWICE; makes independent draws; draws 1 apart
            PROBES_CYCLE; makes independent draws; draws 32 apart
            HALVED_ERROR_BAR; gives intervals that cover; miss the trace
            KEEPS_STATE; draws from the key alone; the same key again
            """)
    void catchesAFlaw(Flaw flaw, String check, String reason) {
        Trials.assertCaught(Trials.checks(Estimator.TRACE, () -> new Hutchinson(flaw)), check, reason);
    }

    @Test
    @Tag("slow")
    void raisesNoFalseAlarmOnOtherKeys() {
        for (int trial = 0; trial < 50; trial++) {
            long salt = trial;
            Estimator<Operator> rekeyed = (a, run) -> {
                Draws draws = new Hutchinson(Flaw.NONE).prepare(a, run);
                return (key, count) -> Arrays.stream(draws.draw(key.child(salt), count))
                        .map(draw -> draw + draws.exactPart())
                        .toArray();
            };
            Trials.assertPasses(Trials.checks(Estimator.TRACE, () -> rekeyed));
        }
    }
}
