/** An example plugin: an operator, a sketch, a preconditioner, an estimator, and a problem kind that composes them. */
@NullMarked
package org.example.residua;

import org.jspecify.annotations.NullMarked;
