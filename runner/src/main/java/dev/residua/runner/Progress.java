package dev.residua.runner;

import dev.residua.api.Settings;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that says what is going on, and is gone when the work ends. A task of known size is a bar. */
final class Progress implements Settings.Listener, AutoCloseable {
    private static final String ERASE_LINE = "\r\u001b[K";
    /** A line that wrapped on a narrow terminal could not be erased. */
    private static final String WRAP_OFF = "\u001b[?7l";

    private static final String WRAP_ON = "\u001b[?7h";
    private static final int WIDTH = 79;
    private static final int LONGEST_NOTE = 28;
    private static final int MILLISECONDS_BETWEEN_UPDATES = 100;

    private final Terminal terminal;
    private String stage = "";
    private long nextUpdate = System.nanoTime();
    private @Nullable ProgressBar bar;

    Progress(Terminal terminal) {
        this.terminal = terminal;
    }

    synchronized void begin(String stage) {
        endBar();
        this.stage = stage;
        nextUpdate = System.nanoTime();
        show(stage);
    }

    @Override
    public void corrected(int iteration, double error) {
        if (terminal.interactive()) {
            note(() -> String.format(Locale.ROOT, "iteration %d, error %.2e", iteration, error));
        }
    }

    @Override
    public void advanced(String task, long done, long total) {
        if (terminal.interactive()) {
            step(task, done, total);
        }
    }

    /** A listener for work inside a task, which writes beside the task's bar and leaves the bar alone. */
    Settings.Listener inner() {
        return new Settings.Listener() {
            @Override
            public void corrected(int iteration, double error) {
                Progress.this.corrected(iteration, error);
            }

            @Override
            public void advanced(String task, long done, long total) {
                if (terminal.interactive()) {
                    note(() -> task + " " + done + "/" + total);
                }
            }
        };
    }

    private synchronized void note(Supplier<String> text) {
        if (System.nanoTime() - nextUpdate < 0) {
            return;
        }
        nextUpdate = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MILLISECONDS_BETWEEN_UPDATES);
        if (bar == null) {
            show(stage + ": " + text.get());
        } else {
            // A note of one length keeps the bar's length steady.
            bar.setExtraMessage(String.format("%-" + LONGEST_NOTE + "." + LONGEST_NOTE + "s", text.get()));
        }
    }

    private synchronized void step(String task, long done, long total) {
        if (done >= total) {
            if (bar != null) {
                begin(stage);
            }
        } else if (bar != null && bar.getTaskName().equals(task) && bar.getMax() == total) {
            bar.stepTo(done);
        } else {
            endBar();
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(total)
                    .startsFrom(done, Duration.ZERO)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(MILLISECONDS_BETWEEN_UPDATES)
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
                    .build();
            bar.refresh();
        }
    }

    private void endBar() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }

    private void show(String text) {
        if (terminal.interactive()) {
            terminal.err().print(text.isEmpty() ? ERASE_LINE : ERASE_LINE + WRAP_OFF + text + WRAP_ON);
            terminal.err().flush();
        }
    }

    @Override
    public void close() {
        begin("");
    }
}
