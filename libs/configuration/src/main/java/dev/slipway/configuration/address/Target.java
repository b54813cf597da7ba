package dev.slipway.configuration.address;

import dev.slipway.hcl.syntax.ExpressionResult;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A module or a resource as a user names it, in {@code -target} or in a {@code moved} block. Without a key at its end it
 * stands for all the instances.
 *
 * @param resource absent if the target is the module itself
 */
public record Target(ModuleInstance module, @Nullable Member resource) {
    /** The part of an address after its module. */
    public record Member(Mode mode, String type, String name, InstanceKey key) {}

    /** Throws {@link IllegalArgumentException} for text that is no address. */
    public static Target parse(String text) {
        ExpressionResult parsed = Parser.parseExpression("address", text);
        return Optional.of(parsed)
                .filter(result -> result.diagnostics().isEmpty())
                .flatMap(result -> References.asReference(result.expression()))
                .flatMap(Target::of)
                .orElseThrow(() -> malformed(text));
    }

    /** Empty unless the whole reference is an address. */
    public static Optional<Target> of(Reference reference) {
        Deque<Reference.Part> parts = new ArrayDeque<>(reference.parts());
        parts.addFirst(new Reference.Name(reference.root()));
        ModuleInstance module = ModuleInstance.ROOT;
        while (skip(parts, "module")) {
            if (!(parts.poll() instanceof Reference.Name(String call))) {
                return Optional.empty();
            }
            module = module.child(call, key(parts));
        }
        if (parts.isEmpty()) {
            return Optional.of(new Target(module, null));
        }
        Mode mode = skip(parts, "data") ? Mode.DATA : Mode.MANAGED;
        if (parts.size() > 2
                && parts.stream().limit(3).allMatch(Reference.Name.class::isInstance)
                && mode == Mode.MANAGED) {
            skip(parts, "resource");
        }
        if (parts.poll() instanceof Reference.Name(String type)
                && parts.poll() instanceof Reference.Name(String name)) {
            Target target = new Target(module, new Member(mode, type, name, key(parts)));
            return parts.isEmpty() ? Optional.of(target) : Optional.empty();
        }
        return Optional.empty();
    }

    /** The same text read as the address of one instance, unless it names a module. */
    public Optional<InstanceAddress> instance() {
        return Optional.ofNullable(resource)
                .map(member -> new InstanceAddress(module, member.mode(), member.type(), member.name(), member.key()));
    }

    public boolean contains(InstanceAddress address) {
        if (resource != null) {
            return instance()
                    .orElseThrow()
                    .equals(resource.key().equals(InstanceKey.NONE) ? address.withKey(InstanceKey.NONE) : address);
        }
        List<ModuleInstance.Step> steps = address.module().steps();
        int last = module.steps().size() - 1;
        if (steps.size() <= last
                || !steps.subList(0, last).equals(module.steps().subList(0, last))) {
            return false;
        }
        ModuleInstance.Step named = module.steps().getLast();
        return named.key().equals(InstanceKey.NONE)
                ? named.call().equals(steps.get(last).call())
                : named.equals(steps.get(last));
    }

    /** Whether some instance of this block could be in the target. */
    public boolean touches(ResourceAddress block) {
        return instance()
                .map(named -> named.resource().equals(block))
                .orElseGet(() -> module.path().contains(block.module()));
    }

    @Override
    public String toString() {
        return instance().map(InstanceAddress::toString).orElseGet(module::toString);
    }

    static IllegalArgumentException malformed(String text) {
        return new IllegalArgumentException(Text.quote(text)
                + " is not an address such as type.name, type.name[0] or module.name.type.name[\"key\"]");
    }

    private static boolean skip(Deque<Reference.Part> parts, String word) {
        boolean found = new Reference.Name(word).equals(parts.peek());
        if (found) {
            parts.remove();
        }
        return found;
    }

    /** A key of another kind stays where it is, and so spoils the address. */
    private static InstanceKey key(Deque<Reference.Part> parts) {
        InstanceKey key = parts.peek() instanceof Reference.Key(Value written)
                ? InstanceKey.from(written).orElse(InstanceKey.NONE)
                : InstanceKey.NONE;
        if (!key.equals(InstanceKey.NONE)) {
            parts.remove();
        }
        return key;
    }
}
