package dev.residua.runner;

import dev.residua.api.InputException;
import dev.residua.api.Names;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Supplier;

/** A position in an experiment file. Lines count from 1. */
record Place(Path file, int line, int column) {
    /** A refusal that already says where its cause is. */
    static final class Fault extends InputException {
        private static final long serialVersionUID = 1;

        private Fault(String message) {
            super(message);
        }
    }

    Fault fault(String message) {
        return new Fault(file + ", line " + line + ": " + message);
    }

    Fault unknown(String what, String name, Collection<String> known) {
        return fault(String.valueOf(Names.unknown(what, name, known).getMessage()));
    }

    /** Does some work whose refusals are this place's fault, unless they name a place of their own. */
    <T> T blame(Supplier<T> work) {
        try {
            return work.get();
        } catch (Fault placed) {
            throw placed;
        } catch (InputException refused) {
            Fault fault = fault(String.valueOf(refused.getMessage()));
            fault.initCause(refused);
            throw fault;
        }
    }
}
