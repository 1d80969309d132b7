/** The kit that checks a plugin against the contract of its slot. */
@NullMarked
package dev.residua.conformance;

import org.jspecify.annotations.NullMarked;
