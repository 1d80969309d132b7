package dev.residua.kernels;

import java.util.Optional;

/** Which kernels this JVM runs. */
public final class Kernels {
    private Kernels() {}

    /** "vector-512" and the like, or "scalar" with the reason. */
    public static String name() {
        return Loops.BEST.name();
    }

    /** The doubles that one instruction works on, for cost models. */
    public static int lanes() {
        return Loops.BEST.lanes();
    }

    static Loops choose() {
        Optional<Module> vectors = ModuleLayer.boot().findModule("jdk.incubator.vector");
        if (vectors.isEmpty()) {
            return new ScalarLoops("scalar (start Java with --add-modules jdk.incubator.vector for full speed)");
        }
        Kernels.class.getModule().addReads(vectors.get());
        return VectorLoops.isSupported() ? new VectorLoops() : new ScalarLoops("scalar (no usable vector unit)");
    }
}
