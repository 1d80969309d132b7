/** Problem kinds: their records, residuals and slots. */
@NullMarked
package dev.residua.problems;

import org.jspecify.annotations.NullMarked;
