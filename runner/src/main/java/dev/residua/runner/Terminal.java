package dev.residua.runner;

import java.io.PrintWriter;

/**
 * Where a command's text goes.
 *
 * @param interactive whether a person is watching standard error
 */
record Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
    /** Writes one line to standard error. */
    void complain(String message) {
        err.println("residua: " + message.strip().replaceAll("\\s*\\R\\s*", " "));
        err.flush();
    }
}
