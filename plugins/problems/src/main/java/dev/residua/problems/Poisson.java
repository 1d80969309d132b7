package dev.residua.problems;

import java.util.function.ToDoubleFunction;

/** -lap u = source in a bounded domain, with u = boundary on its boundary. */
public record Poisson(Domain domain, PointFunction source, PointFunction boundary) implements Pde {
    /** The functions are called from several threads, and must not keep the array that they are given. */
    public static Poisson of(Domain domain, ToDoubleFunction<double[]> source, ToDoubleFunction<double[]> boundary) {
        return new Poisson(domain, PointFunction.of(source), PointFunction.of(boundary));
    }

    @Override
    public int dimension() {
        return domain.dimension();
    }

    @Override
    public int coordinates() {
        return dimension();
    }
}
