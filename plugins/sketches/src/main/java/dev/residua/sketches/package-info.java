/** Random embeddings of the rows of a matrix. */
@NullMarked
package dev.residua.sketches;

import org.jspecify.annotations.NullMarked;
