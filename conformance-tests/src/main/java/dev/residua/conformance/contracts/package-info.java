/** The contracts of the bundled slots. Their reference computations share no code with the plugins they judge. */
@NullMarked
package dev.residua.conformance.contracts;

import org.jspecify.annotations.NullMarked;
