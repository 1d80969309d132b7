package dev.residua.problems;

import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;

/** Groups the unknowns of a square matrix into strongly coupled blocks. Implementations are thread-safe. */
@FunctionalInterface
public interface BlockDetector {
    Slot<BlockDetector> SLOT = new Slot<>("block-detector");

    /**
     * Finds blocks that do not depend on how A is stored or on its overall scale.
     *
     * @param a square and finite; its diagonal may hold zeros
     * @param largest the most unknowns in a block, at least 1
     */
    Partition detect(StoredMatrix a, int largest, Run run);
}
