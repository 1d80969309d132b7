package dev.residua.api;

import java.util.Locale;

/** Refuses work that cannot fit the heap before anything is allocated for it. */
public final class Memory {
    private static final double ALWAYS_FITS = 1 << 20;

    /** The collector needs some room of its own to work in. */
    private static final double USABLE_SHARE = 0.92;

    private Memory() {}

    /** Whether this many more bytes can be allocated. Sizes are doubles so that no product of dimensions overflows. */
    public static boolean fits(double bytes) {
        if (bytes <= ALWAYS_FITS || bytes <= available()) {
            return true;
        }
        if (bytes > USABLE_SHARE * Runtime.getRuntime().maxMemory()) {
            return false;
        }
        // Garbage counts as used until it is collected, and must not cause a refusal.
        System.gc();
        return bytes <= available();
    }

    /**
     * Checks that an allocation can succeed.
     *
     * @param purpose what needs the memory, as the subject of a sentence: "a dense 10 x 10 matrix"
     * @throws InputException stating the memory needed and the memory free
     */
    public static void require(double bytes, String purpose) {
        if (!fits(bytes)) {
            throw new InputException(purpose + " needs " + describe(bytes) + " of memory, but only "
                    + describe(available()) + " of the heap is free; raise the limit with -Xmx"
                    + " (on the command line, RESIDUA_OPTS=-Xmx...)");
        }
    }

    /** A size for people, such as "34.4 GB". */
    public static String describe(double bytes) {
        return bytes >= 1e9
                ? String.format(Locale.ROOT, "%.1f GB", bytes / 1e9)
                : String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }

    private static double available() {
        Runtime runtime = Runtime.getRuntime();
        return Math.max(0, USABLE_SHARE * runtime.maxMemory() - (runtime.totalMemory() - runtime.freeMemory()));
    }
}
