/** Estimators of traces and diagonals. */
@NullMarked
package dev.residua.trace;

import org.jspecify.annotations.NullMarked;
