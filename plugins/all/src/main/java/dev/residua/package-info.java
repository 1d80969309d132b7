/** The Residua facade, with every bundled plugin. */
@NullMarked
package dev.residua;

import org.jspecify.annotations.NullMarked;
