package dev.residua.integrals;

import dev.residua.api.Catalog;
import dev.residua.api.Parallel;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.problems.Average;
import dev.residua.problems.Integral;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An integral with a value in closed form. */
record Known(String name, Integral problem, double truth) {
    static final Catalog CATALOG = Catalog.of(new IntegralsPlugin());

    /** The integrals of the wave's first and third powers over [0, 1]. */
    private static final double WAVE = 4.0 / 3;

    private static final double WAVE_CUBED = 2.594476420935078;

    /** The root of pi, times erf(1), over 2. */
    private static final double BELL = 0.746824132812427;

    static final Known SPIKE = of("x1^-0.25", 1, 3, 4);

    static Known of(String formula, int dimension, double power, double truth) {
        return new Known(
                formula + ", d = " + dimension + ", q = " + power,
                Formulas.integral(formula, dimension).withPower(power),
                truth);
    }

    static Known waves(int d, int power) {
        String formula = IntStream.rangeClosed(1, d)
                .mapToObj(j -> "(1+0.5*sin(2*pi*x" + j + ")+x" + j + "^2)")
                .collect(Collectors.joining("*"));
        Known known = of(formula, d, power, Math.pow(power == 3 ? WAVE_CUBED : WAVE, d));
        return new Known("waves, d = " + d + ", q = " + power, known.problem, known.truth);
    }

    static Known bell(int d) {
        return of("exp(-sumsq_x)", d, 1, Math.pow(BELL, d));
    }

    static Known cosine(int d) {
        return of("cos(sum_x)", d, 1, Math.cos(d / 2.0) * Math.pow(2 * Math.sin(0.5), d));
    }

    static Known growth(int d) {
        return of("exp(4*sum_x/" + d + ")", d, 1, Math.pow(d / 4.0 * Math.expm1(4.0 / d), d));
    }

    static Settings method(String name) {
        return Settings.defaults().withMethod(name);
    }

    /** With 0 samples, runs to the tolerance. */
    Result<Average> solve(Settings settings, long samples) {
        return Solver.of(CATALOG, Integral.METHODS, settings)
                .solve(samples == 0 ? problem : problem.withSamples(samples));
    }

    boolean isCoveredBy(Average average) {
        return average.estimate().low() <= truth && truth <= average.estimate().high();
    }

    /** Runs with the seeds from 0. */
    Runs runs(Settings settings, long samples, int count) {
        Average[] averages = new Average[count];
        Parallel.forEach(
                count,
                seed -> averages[seed] = solve(settings.withSeed(seed), samples).answer());
        return new Runs(this, List.of(averages));
    }

    record Runs(Known known, List<Average> averages) {
        /** The share of all the runs that give an interval that holds the truth. */
        double coverage() {
            return share(average -> average.hasInterval() && known.isCoveredBy(average));
        }

        double share(Predicate<Average> property) {
            return (double) averages.stream().filter(property).count() / averages.size();
        }

        Moments errors() {
            return Moments.of(averages.stream()
                    .mapToDouble(average -> average.value() - known.truth)
                    .toArray());
        }

        double rootMeanSquareError() {
            return Math.hypot(errors().mean(), errors().deviation());
        }

        double medianGain() {
            return averages.stream().mapToDouble(Average::gain).sorted().toArray()[averages.size() / 2];
        }
    }
}
