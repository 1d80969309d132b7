package dev.residua.formats;

import dev.residua.api.Factory;
import dev.residua.api.MatrixStore;
import dev.residua.api.Plugin;
import java.util.List;

/** Registers the store that reads and writes files. */
public final class FormatsPlugin implements Plugin {
    @Override
    public List<Factory<?>> factories() {
        return List.of(new Factory<>(
                MatrixStore.SLOT,
                MatrixStore.FILES,
                "Matrix Market, NumPy, MATLAB, LIBSVM, edge lists and tables, gzipped or not.",
                ReadOptions.ALL,
                FileStore::new));
    }
}
