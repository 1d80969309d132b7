package dev.residua.formats;

import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Reads LIBSVM's "label index:value ..." lines. Indices start at 1, or at 0 if the file has an index 0. */
final class LibsvmReader {
    private final Source source;
    private final SparseEntries entries;
    private final DenseRows labels;
    private int lowest = 1;
    private int highest = -1;

    private LibsvmReader(Source source) {
        this.source = source;
        this.entries = new SparseEntries(source, 0, 0);
        this.labels = new DenseRows(source, 1);
    }

    static Contents read(Source source, Role role) throws IOException {
        LibsvmReader reader = new LibsvmReader(source);
        source.text().parse(() -> reader.new Parser());
        return reader.finish(role);
    }

    private Contents finish(Role role) {
        int rows = labels.rows();
        if (rows == 0) {
            throw source.fault("it holds no rows");
        }
        Optional<Schema> training = role instanceof Role.NewRows like ? Optional.of(like.training()) : Optional.empty();
        // A file of new rows may happen not to use index 0, or the last ones.
        int base = training.flatMap(Schema::firstIndex).orElse(lowest);
        if (lowest < base) {
            throw source.fault("it uses index 0, but the indices of the fitted file start at 1");
        }

        int used = Math.max(0, highest + 1 - base);
        int width = training.map(schema -> schema.header().count()).orElse(used);
        StoredMatrix values = entries.finish(rows, Math.max(used, width), -base);
        List<String> warnings = List.of();
        if (used > width) {
            values = Contents.columns(values, IntStream.range(0, width).toArray());
            warnings = List.of(source.path() + ": indices above " + (width - 1 + base)
                    + " do not occur in the fitted file, so they count for nothing");
        }
        Contents contents = Contents.of(source, new Table(values, List.of(), List.of(), List.of(), warnings), role);
        Schema schema = contents.schema();
        return new Contents(
                contents.features(),
                contents.groups(),
                Optional.of(labels.finish(1)),
                new Schema(schema.header(), schema.selection(), Optional.of(base)));
    }

    private final class Parser implements TextInput.Parser {
        private final Triplets chunkEntries = new Triplets(source);
        private DoubleStream.Builder chunkLabels = DoubleStream.builder();
        private int chunkLowest = 1;
        private int chunkHighest = -1;

        @Override
        public void parse(Lines chunk) {
            chunkEntries.clear();
            chunkLabels = DoubleStream.builder();
            for (int row = 0; chunk.findContent(); row++) {
                chunkLabels.add(chunk.real("the label"));
                if (chunk.hasWord() && chunk.take("qid:")) {
                    chunk.integer("the query id", ' ');
                }
                for (int previous = -1; chunk.hasWord(); ) {
                    previous = parsePair(chunk, row, previous);
                }
                chunk.skipLine();
            }
        }

        private int parsePair(Lines chunk, int row, int previous) {
            long index = chunk.integer("an index", ':');
            if (!chunk.take(":")) {
                throw chunk.fault("expected index:value, but " + index + " has no colon after it");
            }
            if (index < 0 || index >= Triplets.MOST) {
                throw chunk.fault("index " + index + " is outside 0 to " + (Triplets.MOST - 1));
            }
            if (index <= previous) {
                throw chunk.fault("index " + index + " follows " + previous + ", but a line's indices must ascend");
            }
            chunkEntries.add(row, (int) index, chunk.real("a value"));
            chunkLowest = Math.min(chunkLowest, (int) index);
            chunkHighest = Math.max(chunkHighest, (int) index);
            return (int) index;
        }

        @Override
        public void commit(Lines chunk) {
            int top = labels.rows();
            double[] parsed = chunkLabels.build().toArray();
            labels.add(parsed.length, parsed);
            entries.addAll(chunkEntries, top);
            lowest = Math.min(lowest, chunkLowest);
            highest = Math.max(highest, chunkHighest);
        }
    }
}
