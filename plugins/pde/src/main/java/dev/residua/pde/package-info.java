/** Point values of PDEs, corrected by simulation. */
@NullMarked
package dev.residua.pde;

import org.jspecify.annotations.NullMarked;
