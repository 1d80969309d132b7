package dev.residua.formats.generators;

import dev.residua.api.Factory;
import java.util.List;
import dev.residua.api.Plugin;

/** Registers the generators of matrices, snapshots and points. */
public final class GeneratorsPlugin implements Plugin {
    @Override
    public List<Factory<?>> factories() {
        return List.of(
                DenseGenerator.FACTORY,
                LeastSquaresGenerator.FACTORY,
                SymmetricGenerator.FACTORY,
                SparseGenerator.FACTORY,
                GraphGenerator.FACTORY,
                PoissonGenerator.FACTORY,
                SnapshotGenerator.FACTORY,
                PointGenerator.FACTORY);
    }
}
