package dev.residua.integrals;

/**
 * The mean and central sums of some numbers, merged by the formulas of Chan and Pebay.
 *
 * @param scale the unit of the deviations in the sums, so that their fourth powers neither overflow nor vanish
 */
record Moments(long count, double mean, double scale, double squares, double cubes, double fourths) {
    static final Moments NONE = new Moments(0, 0, Double.MIN_NORMAL, 0, 0, 0);

    static Moments of(double[] values) {
        return values.length == 0 ? NONE : of(values, values.length);
    }

    static Moments of(double[] values, int count) {
        double first = values[0];
        double sum = 0;
        double scale = Double.MIN_NORMAL;
        for (int i = 0; i < count; i++) {
            double step = values[i] - first;
            sum += step;
            if (Math.abs(step) > scale) {
                scale = Math.abs(step);
            }
        }
        double mean = first + sum / count;
        double inverse = 1 / scale;
        double squares = 0;
        double cubes = 0;
        double fourths = 0;
        for (int i = 0; i < count; i++) {
            double deviation = (values[i] - mean) * inverse;
            double square = deviation * deviation;
            squares += square;
            cubes += square * deviation;
            fourths += square * square;
        }
        return new Moments(count, mean, scale, squares, cubes, fourths);
    }

    Moments plus(Moments other) {
        if (count == 0 || other.count == 0) {
            return count == 0 ? other : this;
        }
        double unit = Math.max(Math.abs(other.mean - mean), Math.max(scale, other.scale));
        double merged = mean + (other.mean - mean) * ((double) other.count / (count + other.count));
        Moments a = about(merged, unit);
        Moments b = other.about(merged, unit);
        return new Moments(
                count + other.count, merged, unit, a.squares + b.squares, a.cubes + b.cubes, a.fourths + b.fourths);
    }

    /** The sums of powers of the deviations from another centre, in another unit. */
    private Moments about(double centre, double unit) {
        double r = scale / unit;
        double d = (mean - centre) / unit;
        double second = squares * r * r;
        double third = cubes * r * r * r;
        return new Moments(
                count,
                centre,
                unit,
                second + d * d * count,
                third + d * (3 * second + d * d * count),
                fourths * r * r * r * r + d * (4 * third + d * (6 * second + d * d * count)));
    }

    /** The same numbers less their mean. */
    Moments centred() {
        return new Moments(count, 0, scale, squares, cubes, fourths);
    }

    double deviation() {
        return count < 2 ? 0 : scale * Math.sqrt(squares / (count - 1));
    }

    double standardError() {
        return deviation() / Math.sqrt((double) count);
    }

    /** The skewness of the mean: between -1 and 1, and near either when one number decides the mean's error. */
    double skewnessOfMean() {
        return squares == 0 ? 0 : cubes / (squares * Math.sqrt(squares));
    }

    /** About how many of the numbers carry the variance. */
    double carriers() {
        return squares == 0 ? (double) count : squares * squares / fourths;
    }
}
