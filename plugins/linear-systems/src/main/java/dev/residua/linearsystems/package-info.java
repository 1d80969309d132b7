/** Krylov solvers and preconditioners for square systems. */
@NullMarked
package dev.residua.linearsystems;

import org.jspecify.annotations.NullMarked;
