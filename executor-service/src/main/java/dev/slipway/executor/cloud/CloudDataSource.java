package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.Attributes;

/** What one data source of a cloud does. */
@FunctionalInterface
public interface CloudDataSource<S extends Session> {
    /** Adds the computed attributes to arguments that are wholly known. */
    void read(S session, Attributes object, Call call);
}
