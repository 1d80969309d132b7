package org.example.residua;

import dev.residua.api.Factory;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import java.util.List;

/** Lists what this jar adds. */
public final class ExamplePlugin implements Plugin {
    @Override
    public List<Factory<?>> factories() {
        return List.of(
                HeatStep.FACTORY,
                BandedSign.FACTORY,
                NeumannSeries.FACTORY,
                SphereProbes.FACTORY,
                SolveAndSample.FACTORY);
    }

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new InverseTrace());
    }
}
