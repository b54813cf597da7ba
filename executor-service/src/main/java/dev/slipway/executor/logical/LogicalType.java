package dev.slipway.executor.logical;

import dev.slipway.hcl.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A resource type with nothing behind it. Its maps are an instance's attributes. */
interface LogicalType {
    /** The argument whose change replaces an instance. */
    String trigger();

    /** An id in the type's customary form, made from 32 random-looking bytes. */
    String id(byte[] entropy);

    /** Sets the computed attributes other than {@code id}, as unknown if they will change. */
    default void plan(@Nullable Value prior, Map<String, Value> attributes) {}

    /** Makes known what {@link #plan} left unknown. */
    default void apply(Map<String, Value> attributes) {}
}
