package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.Attributes;

/** A type that takes the intent's mark off a finished object, where Terraform's own provider would plan to remove it. */
public interface Unmarking<S extends Session> extends CloudType<S> {
    /** Follows the first {@link #read}, once the intent is stored with the {@code id}. It may be repeated. */
    void unmark(S session, Attributes object, Call call);
}
