package dev.residua.bench;

import dev.residua.Residua;
import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Every sketch, from 131000 x 200 to 2000 rows. The sparse matrix has ten entries in a row. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class SketchBenchmark extends Timed {
    @Param({
        "gaussian",
        "rademacher",
        "orthogonal",
        "srht",
        "dct",
        "count-sketch",
        "sparse-sign",
        "uniform",
        "leverage",
        "less"
    })
    public String name;

    @Param({"dense", "sparse"})
    public String storage;

    private Sketch sketch;
    private RowSource rows;

    @Setup
    public void generate() {
        sketch = Residua.catalog().create(Sketch.SLOT, name);
        rows = RowSource.of(storage.equals("dense") ? dense("131000x200") : sparse(131_000, 200, 10));
    }

    @Benchmark
    public Matrix sketch() {
        return sketch.apply(rows, 2000, Run.of(1));
    }
}
