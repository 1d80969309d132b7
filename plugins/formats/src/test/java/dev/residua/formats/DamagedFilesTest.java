package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.StoredMatrix;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever happens to a file, reading gives the right matrix or an {@link InputException} that names it. */
class DamagedFilesTest extends FileFixture {
    private static final int TRIALS = 400;
    private static final String MARKET =
            "%%MatrixMarket matrix coordinate real general\n3 3 3\n1 1 1.5\n3 2 -25\n2 3 4e1\n";
    private static final String NOISE = "0123456789 \t\n\r,;.-+eE:\"#%x\0\377";

    private Optional<double[][]> attempt(String name, byte[] bytes) {
        try {
            StoredMatrix values = read(file(name, bytes)).values();
            values.requireFinite("what was read", 0);
            return Optional.of(values.toDense().toRows());
        } catch (InputException refused) {
            assertTrue(refused.getMessage().contains(name), refused.getMessage());
            return Optional.empty();
        }
    }

    private static byte[] latin(String text) {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String mutate(String text, Random random) {
        int place = random.nextInt(text.length());
        char noise = NOISE.charAt(random.nextInt(NOISE.length()));
        return switch (random.nextInt(4)) {
            case 0 -> text.substring(0, place);
            case 1 -> text.substring(0, place) + text.substring(place + 1);
            case 2 -> text.substring(0, place) + noise + text.substring(place);
            default -> text.substring(0, place) + noise + text.substring(place + 1);
        };
    }

    /** The words of each line that has any, found without the reader's code. */
    private static List<String[]> words(String text, String separator) {
        return text.lines()
                .map(line -> line.replaceFirst("[#%].*", "").strip())
                .filter(line -> !line.isEmpty())
                .map(line -> line.split(separator))
                .toList();
    }

    private static int whole(String word) {
        return new java.math.BigDecimal(word).intValueExact();
    }

    /** Damaged text can still be valid; it must then mean what a plain reading of it says. */
    private void assertAgrees(String name, String start, String body, Function<String, double[][]> reference) {
        Random random = new Random(name.hashCode());
        int accepted = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            String text = start + mutate(body, random);
            Optional<double[][]> values = attempt(name, latin(text));
            if (values.isPresent()) {
                assertArrayEquals(reference.apply(text), values.get(), text);
                accepted++;
            }
        }
        assertTrue(accepted > 0 && accepted < TRIALS, "both outcomes must be tried");
    }

    @Test
    void matrixMarket() {
        assertAgrees("a.mtx", "", MARKET, text -> {
            List<String[]> lines = words(text, "\\s+");
            double[][] values = new double[whole(lines.get(0)[0])][whole(lines.get(0)[1])];
            assertEquals(whole(lines.get(0)[2]), lines.size() - 1);
            for (String[] entry : lines.subList(1, lines.size())) {
                assertEquals(3, entry.length);
                values[whole(entry[0]) - 1][whole(entry[1]) - 1] += Double.parseDouble(entry[2]);
            }
            return values;
        });
    }

    @Test
    void libsvm() {
        assertAgrees(
                "a.svm",
                "1 0:1 999:1\n",
                "-1 2:0.5 7:3\n1 4:-2\n",
                text -> words(text, "[\\s:]+").stream()
                        .map(line -> {
                            double[] row = new double[1000];
                            for (int k = 1; k < line.length; k += 2) {
                                row[whole(line[k])] = Double.parseDouble(line[k + 1]);
                            }
                            return row;
                        })
                        .toArray(double[][]::new));
    }

    @Test
    void edgeList() {
        assertAgrees("a.edges", "1 2\n", "2 30\n30 4\n4 1\n", text -> {
            List<String[]> edges = words(text.replaceAll("[,;]", " "), "\\s+");
            List<Integer> ids = edges.stream()
                    .flatMap(Stream::of)
                    .map(DamagedFilesTest::whole)
                    .distinct()
                    .sorted()
                    .toList();
            double[][] values = new double[ids.size()][ids.size()];
            for (String[] edge : edges) {
                assertEquals(2, edge.length);
                int i = ids.indexOf(whole(edge[0]));
                int j = ids.indexOf(whole(edge[1]));
                values[i][j] = i == j ? 0 : 1;
                values[j][i] = values[i][j];
            }
            return values;
        });
    }

    @Test
    void table() {
        assertAgrees(
                "a.csv",
                "a,b,c\n",
                "1.5,-2,30\n4,5.25,6\n7,8e1,9\n10,11,12.5\n",
                text -> text.lines()
                        .skip(1)
                        .filter(line -> !line.matches("\\s*|[#%].*"))
                        .map(line -> Stream.of(line.split(","))
                                .mapToDouble(Double::parseDouble)
                                .toArray())
                        .toArray(double[][]::new));
    }

    @Test
    void aDamagedHeaderNeverChangesTheNumbers() {
        Random random = new Random(1);
        double[][] values = {{1.5, 2, 3}, {4, 5.5, 6}, {7, 8, 9.5}};
        for (int trial = 0; trial < TRIALS; trial++) {
            String text = mutate("alpha,beta,gamma", random) + "\n1.5,2,3\n4,5.5,6\n7,8,9.5\n";
            attempt("a.csv", latin(text)).ifPresent(read -> assertArrayEquals(values, read, text));
        }
    }

    @Test
    void binaryFilesCutShortAreRefusedAndChecksumsCatchFlippedBits() throws IOException {
        byte[] array = npy("<f8", false, "(2, 3)", doubles(1, 2, 3, 4, 5, 6));
        Map<String, byte[]> files = Map.of(
                "a.npy",
                array,
                "a.npy.gz",
                gzip(array),
                "a.npz",
                npz(Map.of("a", array)),
                "a.mtx.gz",
                gzip(latin(MARKET)));
        files.forEach((name, bytes) -> {
            double[][] right = attempt(name, bytes).orElseThrow();
            Random random = new Random(name.hashCode());
            for (int place = 0; place < bytes.length; place++) {
                assertTrue(attempt(name, Arrays.copyOf(bytes, place)).isEmpty(), name + " cut at " + place);
                byte[] flipped = bytes.clone();
                flipped[place] ^= (byte) (1 << random.nextInt(8));
                // Plain .npy has no checksum for its numbers, or for the two letters that give their type.
                boolean unguarded = name.equals("a.npy") && (place >= bytes.length - 48 || place == 21 || place == 22);
                attempt(name, flipped).filter(read -> !unguarded).ifPresent(read -> assertArrayEquals(right, read));
            }
        });
    }

    @Test
    void refusesGzipThatExpandsPastTheLimit() throws IOException {
        byte[] comments = gzip(latin(("%" + " ".repeat(1022) + "\n").repeat(1 << 12)));
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        bomb.write(gzip(latin(MARKET)));
        for (int member = 0; member < 250; member++) {
            bomb.write(comments);
        }
        assertRefused(() -> read(file("a.mtx.gz", bomb.toByteArray())), "expands past the limit");
    }

    @Test
    void refusesEndlessLinesAndPreambles() {
        assertRefused(() -> read(file("a.csv", "1".repeat(TextInput.LONGEST_LINE + 9))), "longer than the limit");
        assertRefused(() -> read(file("a.mtx", "\n".repeat(TextInput.LONGEST_PREAMBLE + 9))), "pass the limit");
    }

    @Test
    void namesWhatIsNotAMatrixFile() {
        assertRefused(() -> read(folder.resolve("absent.csv")), "absent.csv: no such file");
        assertRefused(() -> read(folder), "is a folder");
        assertRefused(() -> read(file("empty.csv", "")), "no data");
        assertRefused(() -> read(file("a.mtx.bz2", "BZh91AY")), "bzip2");
        assertRefused(() -> read(file("a.mtx", MARKET), "read=edges"), "Matrix Market");
    }
}
