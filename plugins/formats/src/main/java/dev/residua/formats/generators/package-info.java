/** Generators of matrices, snapshots and points, which stand for files in experiments. */
@NullMarked
package dev.residua.formats.generators;

import org.jspecify.annotations.NullMarked;
