/** Dynamic mode decomposition. */
@NullMarked
package dev.residua.dmd;

import org.jspecify.annotations.NullMarked;
