package dev.residua.conformance;

import dev.residua.api.Recipe;
import dev.residua.api.Slot;
import java.util.List;
import java.util.ServiceLoader;

/**
 * What every plugin of one slot must do. {@link ServiceLoader} finds contracts through
 * {@code META-INF/services/dev.residua.conformance.Contract}; where a slot has several, all apply.
 *
 * @param <T> what the slot's factories make
 */
public interface Contract<T> {
    Slot<T> slot();

    /** The checks of one plugin. Listing them should run none of its code, so that a failure has a check's name. */
    List<Check> checks(Recipe<T> subject);
}
