/** Draws charts and lays them out, with text and tables, in one HTML file. For the runner's own use. */
@NullMarked
package dev.residua.runner.report;

import org.jspecify.annotations.NullMarked;
