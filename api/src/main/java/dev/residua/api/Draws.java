package dev.residua.api;

/** Independent, identically distributed draws of what a frozen model leaves over. */
@FunctionalInterface
public interface Draws {
    /** Returns {@code count} draws that depend only on the key. Different keys give independent draws. */
    double[] draw(Key key, int count);

    /** The model's part, known exactly. Added to the mean of the draws it gives the quantity wanted. */
    default double exactPart() {
        return 0;
    }

    /** A bound, known beforehand, on the size of a draw's skewness. The interval is widened for it; 0 widens nothing. */
    default double skewness() {
        return 0;
    }
}
