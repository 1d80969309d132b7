/** Runs the same solvers on rows that Apache Spark holds. Start with {@link dev.residua.spark.ResiduaSpark}. */
@NullMarked
package dev.residua.spark;

import org.jspecify.annotations.NullMarked;
