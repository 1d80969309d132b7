package dev.residua.runner;

import dev.residua.api.InputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * The record of finished trials from which a run resumes: a line of JSON each, with the history that results.csv has
 * no room for. A line counts once its end is written. The file is locked against a second run.
 */
final class Journal implements AutoCloseable {
    static final String NAME = "trials.jsonl";
    private static final String TRIAL = "trial";
    private static final String CELLS = "cells";
    private static final String HISTORY = "history";
    private static final JsonFactory JSON = new JsonFactory();

    private final Path file;
    private final FileChannel channel;

    private Journal(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Opens or creates a journal. Read it or clear it before adding to it. */
    static Journal open(Path file) throws IOException {
        FileChannel channel =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            Journal journal = new Journal(file, channel);
            journal.lock();

            return journal;
        } catch (IOException | RuntimeException failure) {
            channel.close();
            throw failure;
        }
    }

    private void lock() throws IOException {
        String busy = "another run is writing to " + file + "; wait for it, or choose another --out";
        try {
            if (channel.tryLock() == null) {
                throw new InputException(busy);
            }
        } catch (OverlappingFileLockException held) {
            throw new InputException(busy, held);
        }
    }

    /** The finished trials by their fingerprints. A line that a kill cut short is dropped. */
    Map<String, Row> read() throws IOException {
        Map<String, Row> rows = new HashMap<>();
        // Through the channel, because closing any other view of the file would drop the lock.
        InputStream in = new BufferedInputStream(Channels.newInputStream(channel));
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long complete = 0;
        int number = 0;
        for (int next = in.read(); next >= 0; next = in.read()) {
            line.write(next);
            if (next == '\n') {
                parse(line.toByteArray(), ++number, rows);
                complete += line.size();
                line.reset();
            }
        }
        channel.truncate(complete);
        return rows;
    }

    void clear() throws IOException {
        channel.truncate(0);
    }

    private void parse(byte[] line, int number, Map<String, Row> rows) {
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), line)) {
            Map<String, String> cells = new LinkedHashMap<>();
            List<History.Round> history = new ArrayList<>();
            json.nextToken();
            enter(json, TRIAL);
            String trial = json.getString();
            enter(json, CELLS);
            for (String column = json.nextName(); column != null; column = json.nextName()) {
                cells.put(column, Objects.requireNonNull(json.nextStringValue()));
            }
            enter(json, HISTORY);
            while (json.nextToken() == JsonToken.START_ARRAY) {
                history.add(new History.Round((int) number(json), number(json), number(json)));
                json.nextToken();
            }
            rows.put(trial, new Row(cells, history));
        } catch (RuntimeException damaged) {
            throw new InputException(
                    file + ", line " + number
                            + " is damaged; delete that line to repeat its trial, or start again with --fresh",
                    damaged);
        }
    }

    private static void enter(JsonParser json, String name) {
        if (!name.equals(json.nextName())) {
            throw new IllegalArgumentException("no " + name);
        }
        json.nextToken();
    }

    private static double number(JsonParser json) {
        return json.nextToken() == JsonToken.VALUE_NULL ? Double.NaN : json.getDoubleValue();
    }

    void add(String trial, Row row) throws IOException {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put(TRIAL, trial);
        json.put(CELLS, row.cells());
        json.put(
                HISTORY,
                row.history().stream()
                        .map(round -> List.of(round.iteration(), round.seconds(), round.error()))
                        .toList());
        ByteBuffer line = ByteBuffer.wrap((Json.of(json) + "\n").getBytes(StandardCharsets.UTF_8));
        while (line.hasRemaining()) {
            channel.write(line);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
