package dev.residua.conformance;

import dev.residua.Residua;
import dev.residua.api.Estimate;
import dev.residua.api.Method;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.problems.Average;
import dev.residua.problems.Integral;
import dev.residua.problems.PredictedMean;
import dev.residua.problems.Regressor;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Spoils the bundled methods and regressor in the ways that such code goes wrong. */
class IntegralContractsTest {
    private static final String COVERS = "gives intervals that cover";

    private static Average narrowed(Average average, double factor) {
        Estimate e = average.estimate();
        double halfWidth = factor * (e.high() - e.low()) / 2;
        return new Average(
                new Estimate(e.value(), e.standardError(), e.value() - halfWidth, e.value() + halfWidth, e.samples()),
                average.gain(),
                average.evaluations());
    }

    @Test
    void catchesAHalvedIntervalAndUncountedEvaluations() {
        Method<Integral, Average> plain = Residua.catalog().create(Integral.METHODS, "monte-carlo");
        Method<Integral, Average> broken = (problem, run) -> {
            plain.solve(problem, run.child("pilot"));
            return run.result(narrowed(plain.solve(problem, run).bestEffort(), 0.5), Stop.APPROXIMATE, 1, 1);
        };
        List<Check> checks = Trials.checks(Integral.METHODS, () -> broken);
        Trials.assertCaught(checks, COVERS, "miss");
        Trials.assertCaught(checks, "keeps to its samples", "2000 times");
        Trials.assertCaught(checks, "never succeeds on NaN", "passed over");
    }

    @Test
    void catchesAnIntegralThatIsNotTheModels() {
        Regressor bundled = Residua.catalog().create(Regressor.SLOT, "auto");
        Regressor broken = new Regressor() {
            @Override
            public int mostPoints(int dimension) {
                return bundled.mostPoints(dimension);
            }

            @Override
            public Model approximate(Sample sample, Run run) {
                Model model = bundled.approximate(sample, run);
                return new Model(model.function(), 1.001 * model.integral(), "inexact");
            }
        };
        Trials.assertCaught(
                Trials.checks(Regressor.SLOT, () -> broken), "states its model's integral", "not the stated");
    }

    @Test
    void catchesAMeanWithTheWrongWidth() {
        Trials.assertCaught(meanWithWidth(0.5), COVERS, "miss");
        Trials.assertCaught(meanWithWidth(1.05), "is no worse than ignoring the model", "as wide");
    }

    private static List<Check> meanWithWidth(double factor) {
        Method<PredictedMean, PredictedMean.Answer> bundled = Residua.catalog().create(PredictedMean.METHODS, "auto");
        Method<PredictedMean, PredictedMean.Answer> broken = (problem, run) -> {
            PredictedMean.Answer answer = bundled.solve(problem, run).answer();
            return run.result(
                    new PredictedMean.Answer(narrowed(answer.average(), factor), answer.weight(), answer.plain()),
                    Stop.APPROXIMATE,
                    1,
                    1);
        };
        return Trials.checks(PredictedMean.METHODS, () -> broken);
    }
}
