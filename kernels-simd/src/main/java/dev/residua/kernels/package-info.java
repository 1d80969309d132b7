/** Vectorised, threaded products, factorisations and random fills. */
@NullMarked
package dev.residua.kernels;

import org.jspecify.annotations.NullMarked;
