package dev.residua.runner;

import dev.residua.api.InputException;
import dev.residua.api.Memory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The exit statuses, and which failure earns which. */
final class Exit {
    static final int DONE = 0;
    static final int FAULT = 1;
    static final int BAD_INPUT = 2;
    static final int NOT_CONVERGED = 3;

    /** A chain of causes may be a cycle. */
    private static final int DEEPEST_CAUSE = 32;

    private Exit() {}

    /** Explains a failure in one line and returns its status. Threads and the injector wrap the cause that matters. */
    static int explain(Throwable failure, Terminal terminal) {
        if (Boolean.getBoolean("residua.trace")) {
            failure.printStackTrace(terminal.err());
        }
        terminal.complain(reason(failure));
        return refusal(failure).isPresent() ? BAD_INPUT : FAULT;
    }

    /** What to tell the user of a failure. */
    static String reason(Throwable failure) {
        Throwable cause = rootCause(failure);
        StackTraceElement[] stack = cause.getStackTrace();
        return refusal(failure)
                .orElseGet(() -> "internal fault: " + cause + (stack.length == 0 ? "" : " in " + stack[0])
                        + "; RESIDUA_OPTS=-Dresidua.trace=true shows the stack trace");
    }

    private static Optional<String> refusal(Throwable failure) {
        for (Throwable cause : chain(failure)) {
            if (cause instanceof InputException) {
                return Optional.of(String.valueOf(cause.getMessage()));
            }
            if (cause instanceof OutOfMemoryError) {
                return Optional.of("out of memory with a heap of "
                        + Memory.describe((double) Runtime.getRuntime().maxMemory())
                        + "; raise the limit with RESIDUA_OPTS=-Xmx...");
            }
        }
        return Optional.empty();
    }

    static Throwable rootCause(Throwable failure) {
        List<Throwable> chain = chain(failure);
        return chain.get(chain.size() - 1);
    }

    private static List<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .toList();
    }
}
