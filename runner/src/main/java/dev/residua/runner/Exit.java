package dev.residua.runner;

import dev.residua.api.InputException;
import dev.residua.api.Memory;
import java.util.List;
import java.util.Objects;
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
        for (Throwable cause : chain(failure)) {
            if (cause instanceof InputException) {
                terminal.complain(String.valueOf(cause.getMessage()));
                return BAD_INPUT;
            }
            if (cause instanceof OutOfMemoryError) {
                terminal.complain("out of memory with a heap of "
                        + Memory.describe((double) Runtime.getRuntime().maxMemory())
                        + "; raise the limit with RESIDUA_OPTS=-Xmx...");
                return BAD_INPUT;
            }
        }
        Throwable cause = rootCause(failure);
        StackTraceElement[] stack = cause.getStackTrace();
        terminal.complain("internal fault: " + cause + (stack.length == 0 ? "" : " in " + stack[0])
                + "; RESIDUA_OPTS=-Dresidua.trace=true shows the stack trace");
        return FAULT;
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
