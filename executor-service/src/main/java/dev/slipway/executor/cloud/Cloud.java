package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.workplace.Surroundings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One built-in cloud provider. An executor has one of each, which may hold what all its sessions share. */
public interface Cloud<S extends Session> {
    BuiltInProvider provider();

    /**
     * Logs in. A bad credential fails here, with the cloud's reason.
     *
     * @param arguments the {@code provider} block, with the schema's defaults
     */
    S open(Attributes arguments, Surroundings surroundings, Call call) throws FailureException;

    /**
     * Amends the plan of any type with what follows from the {@code provider} block. It makes no calls.
     *
     * @param arguments absent while any is unknown
     */
    default void plan(@Nullable Attributes arguments, ResourceSchema schema, Attributes planned) {}

    Map<String, CloudType<S>> types();

    Map<String, CloudDataSource<S>> dataSources();
}
