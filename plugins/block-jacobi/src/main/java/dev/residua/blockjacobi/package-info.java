/** The block-Jacobi preconditioner and the detectors of its blocks. */
@NullMarked
package dev.residua.blockjacobi;

import org.jspecify.annotations.NullMarked;
