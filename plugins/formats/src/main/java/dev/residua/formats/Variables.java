package dev.residua.formats;

import java.util.List;
import java.util.Optional;

/** Picks one of a file's named arrays. */
final class Variables {
    private Variables() {}

    /** The name that was asked for, or else the only one. */
    static String choose(Source source, Optional<String> asked, List<String> names) {
        if (asked.isPresent() ? names.contains(asked.get()) : names.size() == 1) {
            return asked.orElseGet(() -> names.get(0));
        }
        if (names.isEmpty()) {
            throw source.fault("it holds no numeric variable");
        }
        String choices = "it holds " + Header.list(names);
        throw source.fault(asked.map(name -> "there is no numeric variable " + Cells.quote(name) + "; " + choices)
                .orElse(choices + "; choose one as in " + source.path().getFileName() + "#" + names.get(0)
                        + ", or for the first input with --variable"));
    }
}
