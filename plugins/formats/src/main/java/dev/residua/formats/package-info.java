/** File readers and writers. */
@NullMarked
package dev.residua.formats;

import org.jspecify.annotations.NullMarked;
