package dev.residua.integrals;

/** What is kept of a stream of values of f^q and of their differences from a model. Its size is fixed. */
final class Tally {
    private final Largest highest;
    private final Largest lowest;
    private Moments values = Moments.NONE;
    private Moments residuals = Moments.NONE;

    /** For a stream that is all or part of a sample of this size. */
    Tally(long samples) {
        this(new Largest(Tail.extremes(samples)), new Largest(Tail.extremes(samples)));
    }

    private Tally(Largest highest, Largest lowest) {
        this.highest = highest;
        this.lowest = lowest;
    }

    /** An empty tally for another thread, to be added to this one. */
    Tally fork() {
        return new Tally(highest.fork(), lowest.fork());
    }

    void addValues(double[] batch, int count) {
        values = values.plus(Moments.of(batch, count));
        highest.add(1, batch, count);
        lowest.add(-1, batch, count);
    }

    void addResiduals(double[] batch, int count) {
        residuals = residuals.plus(Moments.of(batch, count));
    }

    void add(Tally other) {
        values = values.plus(other.values);
        residuals = residuals.plus(other.residuals);
        highest.add(other.highest);
        lowest.add(other.lowest);
    }

    Moments values() {
        return values;
    }

    /** The values themselves where there was no model. */
    Moments residuals() {
        return residuals.count() == 0 ? values : residuals;
    }

    Tail tail() {
        return new Tail(values, highest.ascending(), lowest.ascending());
    }
}
