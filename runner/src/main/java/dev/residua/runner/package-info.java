/** The command line. */
@NullMarked
package dev.residua.runner;

import org.jspecify.annotations.NullMarked;
