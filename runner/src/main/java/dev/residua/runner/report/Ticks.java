package dev.residua.runner.report;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The labelled places on a logarithmic axis, which may span a factor of two or thirty powers of ten. */
final class Ticks {
    private static final int MOST = 8;
    private static final int FEWEST = 3;
    private static final List<List<Integer>> EVER_FINER =
            List.of(List.of(10), List.of(10, 20, 50), List.of(10, 15, 20, 30, 40, 50, 60, 80));

    private Ticks() {}

    /** Round numbers within a range; none if it is so narrow that evenly spaced ones serve better. */
    static List<BigDecimal> logarithmic(DoubleSummaryStatistics range) {
        int first = (int) Math.floor(Math.log10(range.getMin()));
        int last = (int) Math.ceil(Math.log10(range.getMax()));
        int stride = Math.max(1, (last - first + MOST - 1) / MOST);
        for (List<Integer> tenths : EVER_FINER) {
            List<BigDecimal> ticks = IntStream.rangeClosed(first, last)
                    .filter(power -> power % stride == 0)
                    .boxed()
                    .flatMap(power -> tenths.stream().map(digits -> BigDecimal.valueOf(digits, 1 - power)))
                    .filter(tick -> tick.doubleValue() >= range.getMin() && tick.doubleValue() <= range.getMax())
                    .toList();
            if (ticks.size() >= FEWEST) {
                return ticks;
            }
        }
        return List.of();
    }

    /** Labels in one notation: plain if all are short that way, otherwise as 2e-8. */
    static List<String> labels(List<BigDecimal> ticks) {
        List<BigDecimal> bare =
                ticks.stream().map(BigDecimal::stripTrailingZeros).toList();
        if (bare.stream().allMatch(tick -> tick.toPlainString().length() <= 6)) {
            return bare.stream().map(BigDecimal::toPlainString).toList();
        }
        return bare.stream()
                .map(tick -> {
                    int power = tick.precision() - tick.scale() - 1;
                    return tick.signum() == 0
                            ? "0"
                            : tick.scaleByPowerOfTen(-power).toPlainString() + "e" + power;
                })
                .toList();
    }
}
