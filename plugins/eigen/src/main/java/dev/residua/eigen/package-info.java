/** Leading eigenpairs, singular triplets and column subsets. */
@NullMarked
package dev.residua.eigen;

import org.jspecify.annotations.NullMarked;
