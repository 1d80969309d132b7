package dev.residua.runner;

/** A subcommand. */
interface Command {
    /** What it accepts. */
    Syntax syntax();

    /** Does the work and returns the exit status. */
    int run(Arguments arguments, Terminal terminal);

    /** Adds to the help whatever the syntax does not say. */
    default void explain(Page help) {}
}
