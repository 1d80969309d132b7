/** Least-squares methods. */
@NullMarked
package dev.residua.leastsquares;

import org.jspecify.annotations.NullMarked;
