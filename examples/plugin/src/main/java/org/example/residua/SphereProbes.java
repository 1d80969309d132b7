package org.example.residua;

import dev.residua.api.Draws;
import dev.residua.api.Estimator;
import dev.residua.api.Factory;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import java.util.List;
import java.util.stream.IntStream;

/** Draws z'Az for z uniform on the sphere of radius sqrt(n) (Girard, 1989), at one product a draw. It fits no model. */
record SphereProbes() implements Estimator<Operator> {
    static final Factory<Estimator<Operator>> FACTORY = new Factory<>(
            Estimator.TRACE,
            "sphere",
            "Quadratic forms in random directions.",
            List.of(),
            options -> new SphereProbes());

    @Override
    public Draws prepare(Operator a, Run run) {
        Blocks.requireSquare(a);
        return (key, count) -> {
            Matrix probes = Blocks.onSphere(a.rows(), count, key);
            run.countPass();
            Matrix images = a.times(probes);
            return IntStream.range(0, count)
                    .mapToDouble(k -> Blocks.dot(probes.columnRange(k, k + 1), images.columnRange(k, k + 1)))
                    .toArray();
        };
    }
}
