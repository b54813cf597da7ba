package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.Attributes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one resource type of a cloud does. Calls block, come from many threads, and fail with a {@link
 * dev.slipway.executor.provider.ProviderException}. Values carry no sensitive marks here.
 *
 * <p>A creation is {@link #prepare}, {@link #launch}, {@link #finish} and {@link #read}, and the intent is stored
 * before and after the launch. An executor that takes over looks for the object with {@link #find}, and launches only
 * if there is none. Once the object has an {@code id}, any failure stores it as tainted.
 */
public interface CloudType<S extends Session> {
    /**
     * Amends a plan that follows from the schema. It makes no calls, and any argument may be unknown.
     *
     * @param prior absent for a creation
     * @param replacing the names of the changes that take a new object
     */
    default void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {}

    /** The same, for a type that must tell what the file sets from what the plan has carried over. */
    default void plan(@Nullable Attributes prior, Attributes configured, Attributes planned, Set<String> replacing) {
        plan(prior, planned, replacing);
    }

    /** Makes the read-only calls that come first, and gives what {@link #find} will need besides the token. */
    default String prepare(S session, Attributes object, Call call) {
        return "";
    }

    /**
     * Makes the one call that creates the object, and sets its {@code id}. A failure must be {@linkplain
     * dev.slipway.executor.provider.ProviderException#uncertain uncertain} unless the cloud has made nothing.
     */
    void launch(S session, Attributes object, Intent intent, Call call);

    /**
     * Hears that the executor lost its step after a launch, perhaps before the {@code id} was stored. It must not block.
     * Only a cloud with no client token, where the next executor may have made a second object, has anything to do.
     */
    default void abandon(S session, Attributes object, Intent intent) {}

    /**
     * Sets the {@code id} of what a launch with this intent made, and says whether there is any. It changes nothing.
     * Where a new object shows only after a while, it waits that long from {@link Intent#storedAt}.
     */
    boolean find(S session, Attributes object, Intent intent, Call call);

    /**
     * Waits for a launched object, and gives it the rest of its arguments. It may be repeated from any point. If it
     * fails and has removed the object, it clears the {@code id}.
     */
    default void finish(S session, Attributes object, Intent intent, Call call) {}

    /** Whether {@link #read} and {@link #update} can stand in for a {@link #finish} that was cut short. */
    default boolean keepsUnfinished() {
        return true;
    }

    /**
     * Sets the attributes as they are now, and says whether the object exists. It may be given no more than an id, and
     * leaves alone what the cloud does not report. It changes nothing.
     */
    boolean read(S session, Attributes object, Call call);

    /** Makes the object as planned. It may be repeated from any point, and a {@link #read} follows. */
    void update(S session, Attributes prior, Attributes object, Call call);

    /** Returns when the object is gone, which it may be already. */
    void delete(S session, Attributes object, Call call);

    /** Whether the session would see an object that was stored with this {@link Session#account}. */
    default boolean reaches(S session, String account) {
        return session.account().equals(account);
    }

    /** Sets what {@link #read} needs, from the id that an {@code import} block gives. */
    default void importId(S session, String id, Attributes object, Call call) {
        object.set("id", id);
    }
}
