package dev.residua.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SketchContractTest {
    private static final String COHERENT = "embeds coherent subspaces as claimed";
    private static final String INCOHERENT = "embeds incoherent subspaces as claimed";

    @Test
    void passesACorrectSketch() {
        Trials.assertPasses(Trials.checks(Sketch.SLOT, () -> new SignSketch(SignSketch.Flaw.NONE)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            UNSCALED; has E[S'S] = I; averages 12
            TWO_PERCENT_LARGE; has E[S'S] = I; averages 1.04
            LAST_ROW_DROPPED; has E[S'S] = I; entry (20, 20)
            BIASED_SIGNS; has E[S'S] = I; averages
            KEYED_BY_LOCAL_ROW; does not depend on how rows are split; dense blocks
            LOSES_MERGED_PARTS; does not depend on how rows are split; merged parts
            KEYED_BY_WIDTH; is oblivious as claimed; columns alone
            KEYED_BY_THREADS; gives the same bits at any thread count; with 2 threads
            IGNORES_KEY; changes with the key; the same S
            IGNORES_OFFSETS; takes any storage; a view
            SKIPS_B; applies one linear map to A and b; entries of S
            OVERWRITES_B; leaves its input untouched; b afterwards
            CLAIMS_TOO_MUCH; embeds incoherent subspaces as claimed; more than half
            """)
    void catchesAFlaw(SignSketch.Flaw flaw, String check, String reason) {
        Trials.assertCaught(Trials.checks(Sketch.SLOT, () -> new SignSketch(flaw)), check, reason);
    }

    /** Samples rows uniformly. Its diagonal of S'S varies, so only statistics can see a wrong scale. */
    private record Sampler(double scale, boolean claimsCoherent) implements Sketch {
        @Override
        public RowTask<Matrix> draw(RowSource data, int size, Run run) {
            double weight = scale * Math.sqrt((double) data.rows() / size);
            return RowTask.summing(size, data.cols() + data.targets(), (block, sum) -> {
                for (int k = 0; k < size; k++) {
                    int i = (int) (run.key().below(k, data.rows()) - block.firstRow());
                    for (int j = 0; i >= 0 && i < block.rows() && j < block.cols(); j++) {
                        int target = j - data.cols();
                        sum.add(
                                k,
                                j,
                                weight
                                        * (target < 0
                                                ? block.a().get(i, j)
                                                : block.b().get(i, target)));
                    }
                }
            });
        }

        @Override
        public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
            return coherent && !claimsCoherent ? OptionalInt.empty() : OptionalInt.of(100 + 20 * cols);
        }
    }

    @Test
    void holdsASamplerOnlyToWhatItClaims() {
        Trials.assertPasses(Trials.checks(Sketch.SLOT, () -> new Sampler(1, false)), COHERENT);
        List<Check> boastful = Trials.checks(Sketch.SLOT, () -> new Sampler(1, true));
        assertEquals(Verdict.Status.PASSED, Trials.verdict(boastful, INCOHERENT).status());
        Trials.assertCaught(boastful, COHERENT, "more than half");
    }

    @Test
    void catchesAScaleThatIsWrongByOnePercent() {
        Trials.assertCaught(
                Trials.checks(Sketch.SLOT, () -> new Sampler(1.01, false)),
                "has E[S'S] = I",
                "for unit vectors x averages");
    }

    /** Sampling has the most skewed entries of any usual sketch, so it strains the normal approximation most. */
    @Test
    @Tag("slow")
    void raisesNoFalseAlarmOnOtherKeys() {
        for (int trial = 0; trial < 200; trial++) {
            long salt = trial;
            Sketch rekeyed = (data, size, run) -> new Sampler(1, false).draw(data, size, run.child(salt));
            Verdict verdict = Trials.verdict(Trials.checks(Sketch.SLOT, () -> rekeyed), "has E[S'S] = I");
            assertEquals(Verdict.Status.PASSED, verdict.status(), verdict.message());
        }
    }
}
