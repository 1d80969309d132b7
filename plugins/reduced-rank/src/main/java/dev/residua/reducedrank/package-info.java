/** Reduced-rank regression. */
@NullMarked
package dev.residua.reducedrank;

import org.jspecify.annotations.NullMarked;
