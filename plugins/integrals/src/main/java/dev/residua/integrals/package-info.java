/** Integrals and means, corrected by a model. */
@NullMarked
package dev.residua.integrals;

import org.jspecify.annotations.NullMarked;
