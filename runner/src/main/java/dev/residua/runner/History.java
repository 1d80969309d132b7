package dev.residua.runner;

import dev.residua.api.Figure;
import dev.residua.api.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Notes when each round of a solve ends, and passes all that it hears on to another listener. */
final class History implements Settings.Listener {
    private static final int MOST_KEPT = 100;
    private static final int MOST_MARKED = 30;

    /** The error after a round of correction, and the time since the solve began. */
    record Round(int iteration, double seconds, double error) {}

    private final Settings.Listener next;
    private final List<Round> rounds = new ArrayList<>();
    private long start;

    History(Settings.Listener next) {
        this.next = next;
    }

    /** The indices of as many rounds as a plot can show, evenly spread from the first to the last. */
    static int[] sample(int count) {
        int kept = Math.min(count, MOST_KEPT);
        return IntStream.range(0, kept)
                .map(i -> (int) ((long) i * (count - 1) / Math.max(1, kept - 1)))
                .toArray();
    }

    /** How to draw a history: with a point for each round unless they would merge. */
    static Figure.Mark mark(List<?> points) {
        return points.size() <= MOST_MARKED ? Figure.Mark.LINE_AND_POINTS : Figure.Mark.LINE;
    }

    /** Forgets any rounds and starts the clock. */
    synchronized void start() {
        rounds.clear();
        start = System.nanoTime();
    }

    synchronized List<Round> rounds() {
        return Arrays.stream(sample(rounds.size())).mapToObj(rounds::get).toList();
    }

    @Override
    public synchronized void corrected(int iteration, double error) {
        rounds.add(new Round(iteration, (System.nanoTime() - start) / 1e9, error));
        next.corrected(iteration, error);
    }

    @Override
    public void advanced(String task, long done, long total) {
        next.advanced(task, done, total);
    }
}
