/** Routines that several families share. */
@NullMarked
package dev.residua.numerics;

import org.jspecify.annotations.NullMarked;
