/** The SPIs, matrices, options, the catalog and the correction template. */
@NullMarked
package dev.residua.api;

import org.jspecify.annotations.NullMarked;
