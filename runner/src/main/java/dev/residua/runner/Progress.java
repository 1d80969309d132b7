package dev.residua.runner;

import dev.residua.api.Settings;
import java.util.Locale;

/** One line on a terminal that says what is going on, and is gone when the work ends. */
final class Progress implements Settings.Listener, AutoCloseable {
    private static final String ERASE_LINE = "\r\u001b[K";
    private static final long NANOSECONDS_BETWEEN_UPDATES = 100_000_000;

    private final Terminal terminal;
    private String stage = "";
    private long nextUpdate;

    Progress(Terminal terminal) {
        this.terminal = terminal;
    }

    void begin(String stage) {
        this.stage = stage;
        nextUpdate = System.nanoTime();
        show(stage);
    }

    @Override
    public void corrected(int iteration, double error) {
        if (terminal.interactive() && System.nanoTime() - nextUpdate >= 0) {
            nextUpdate = System.nanoTime() + NANOSECONDS_BETWEEN_UPDATES;
            show(String.format(Locale.ROOT, "%s: iteration %d, error %.2e", stage, iteration, error));
        }
    }

    private void show(String text) {
        if (terminal.interactive()) {
            terminal.err().print(ERASE_LINE + text);
            terminal.err().flush();
        }
    }

    @Override
    public void close() {
        show("");
    }
}
