package dev.residua.api;

import java.io.Serializable;

/**
 * A source of random numbers with no state: a number depends only on the key and a counter, so the order of requests
 * and the thread that makes them change nothing. The stream of a key is SplitMix64's (Steele, Lea and Flood, 2014).
 *
 * @param value the stream's starting point; use {@link #of} and {@link #child} to get well-separated ones
 */
public record Key(long value) implements Serializable {
    /** The odd constant that separates successive counters. */
    public static final long INCREMENT = 0x9E3779B97F4A7C15L;

    public static Key of(long seed) {
        return new Key(mix(mix(seed) + INCREMENT));
    }

    /** An independent key for a named purpose. */
    public Key child(String name) {
        Key key = child(~name.length());
        for (int i = 0; i < name.length(); i++) {
            key = key.child(name.charAt(i));
        }
        return key;
    }

    /** An independent key for a numbered purpose, such as a global row. */
    public Key child(long index) {
        return new Key(mix(bits(index) ^ 0xD1B54A32D192ED03L));
    }

    /** 64 random bits. */
    public long bits(long counter) {
        return mix(value + counter * INCREMENT);
    }

    /** Uniform on [0, 1). */
    public double uniform(long counter) {
        return (bits(counter) >>> 11) * 0x1.0p-53;
    }

    /** Uniform on 0 to {@code bound - 1}, with a relative bias below {@code bound} / 2^63. */
    public long below(long counter, long bound) {
        return Math.multiplyHigh(bits(counter) >>> 1, 2 * bound);
    }

    /** 1 or -1. */
    public double sign(long counter) {
        return bits(counter) >> 63 | 1;
    }

    private static long mix(long bits) {
        long z = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
