/** JMH benchmarks and the side-by-side comparison with peers. */
@NullMarked
package dev.residua.bench;

import org.jspecify.annotations.NullMarked;
