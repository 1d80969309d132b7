package dev.residua.formats;

import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a file holds. Its first bytes are believed before its name. */
enum Format {
    TABLE,
    MTX,
    LIBSVM,
    EDGES,
    DIRECTED_EDGES,
    LAPLACIAN,
    NPY,
    NPZ,
    MAT;

    private static final String SAVE_AS = "; save it as CSV, .npy, Matrix Market or, in MATLAB, with save -v7";
    private static final Map<String, String> NOT_READ = Map.of(
            "MATLAB 7.", "MAT 7.3 (HDF5) files are not read" + SAVE_AS,
            "\211HDF", "HDF5 files are not read" + SAVE_AS,
            "# Created by Octave", "Octave's own text files are not read" + SAVE_AS,
            "\320\317\021\340", "Excel workbooks are not read; save the sheet as CSV",
            "PAR1\025", "Parquet files are not read" + SAVE_AS,
            "\200\004\225", "Python pickles are never read" + SAVE_AS,
            "\200\005\225", "Python pickles are never read" + SAVE_AS,
            "BZh9", "bzip2 is not read; unpack the file, or use gzip",
            "\3757zXZ", "xz is not read; unpack the file, or use gzip",
            "(\265/\375", "zstd is not read; unpack the file, or use gzip");
    private static final int TAR_MARK = 257;

    static Format of(Source source, Role role) throws IOException {
        String asked = role.format();
        Optional<Format> binary = binary(source);
        if (binary.isPresent()) {
            if (!asked.equals("auto")) {
                throw source.fault("--read " + asked + " is for text, but this is a ."
                        + binary.get().name().toLowerCase(Locale.ROOT) + " file");
            }
            return binary.get();
        }
        String start = source.text().start();
        if (start.indexOf('\0') >= 0) {
            throw source.fault(
                    source.extension().equals("mat")
                            ? "this is a MAT 4 file or a damaged one, and MAT 4 is not read" + SAVE_AS
                            : "this is binary, or UTF-16 without a byte-order mark; save text as UTF-8");
        }
        Format evident = text(source, start, role);
        if (asked.equals("auto")) {
            if (evident == TABLE && start.contains("# FromNodeId")) {
                throw source.fault("this is an edge list; say what to make of it with --read edges, directed-edges or"
                        + " laplacian (or --read table)");
            }
            return evident;
        }
        if (hasBanner(start) && !asked.equals("mtx")) {
            throw source.fault("this is a Matrix Market file, which --read " + asked + " would misread");
        }
        return valueOf(asked.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    private static Optional<Format> binary(Source source) throws IOException {
        String start = source.firstBytes(512);
        NOT_READ.forEach((mark, reason) -> {
            if (start.startsWith(mark)) {
                throw source.fault(reason);
            }
        });
        if (start.startsWith("ustar", TAR_MARK) && start.indexOf('\0') >= 0) {
            throw source.fault("this is a tar archive; unpack it and name the file inside");
        } else if (start.startsWith(NpyHeader.MAGIC)) {
            return Optional.of(NPY);
        } else if (start.startsWith("PK\003\004")) {
            return Optional.of(NPZ);
        } else if (start.startsWith("MATLAB 5.0 MAT-file")) {
            return Optional.of(MAT);
        } else if (source.extension().equals("npy") || source.extension().equals("npz")) {
            throw source.fault("it does not start as a NumPy file does; it is damaged or of another format");
        }
        return Optional.empty();
    }

    private static Format text(Source source, String start, Role role) {
        return switch (source.extension()) {
            case "mtx", "mm" -> MTX;
            case "svm", "libsvm", "svmlight" -> LIBSVM;
            case "edges", "edgelist" -> EDGES;
            default -> hasBanner(start) ? MTX : hasIndexedPairs(start, role) ? LIBSVM : TABLE;
        };
    }

    private static boolean hasBanner(String start) {
        return Pattern.compile("\\s*%+MatrixMarket", Pattern.CASE_INSENSITIVE)
                .matcher(start)
                .lookingAt();
    }

    /** One pair on a line could be a time of day, so it takes two unless the file follows a LIBSVM one. */
    private static boolean hasIndexedPairs(String start, Role role) {
        int least = role instanceof Role.NewRows rows
                        && rows.training().firstIndex().isPresent()
                ? 1
                : 2;
        return start.indexOf(':') >= 0
                && Pattern.compile("(?m)^[-+.\\deE]++([ \t]++(qid|\\d++):[-+.\\deE]++){" + least + "}")
                        .matcher(start)
                        .find();
    }
}
