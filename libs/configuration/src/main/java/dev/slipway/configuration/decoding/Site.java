package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.ResourceAddress;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where an expression stands, which decides what it may refer to.
 *
 * @param count whether {@code count.index} has a value here
 * @param each whether {@code each} has a value here
 * @param self the resource that {@code self} means here, as its module names it
 * @param provisioner whether this is inside a provisioner or a connection
 * @param iterators of the dynamic blocks around it
 * @param check the name of the check block around it
 */
record Site(
        boolean count,
        boolean each,
        @Nullable ResourceAddress self,
        boolean provisioner,
        Set<String> iterators,
        @Nullable String check) {
    static final Site MODULE = new Site(false, false, null, false, Set.of(), null);

    Site repeated(boolean hasCount, boolean hasEach) {
        return new Site(hasCount, hasEach, self, provisioner, iterators, check);
    }

    Site inPostcondition(ResourceAddress resource) {
        return new Site(count, each, resource, false, iterators, check);
    }

    Site inProvisioner(ResourceAddress resource) {
        return new Site(count, each, resource, true, iterators, check);
    }

    Site inCheck(@Nullable String name) {
        return new Site(count, each, self, provisioner, iterators, name);
    }

    Site withIterator(String name) {
        Set<String> names = new HashSet<>(iterators);
        names.add(name);
        return new Site(count, each, self, provisioner, names, check);
    }
}
