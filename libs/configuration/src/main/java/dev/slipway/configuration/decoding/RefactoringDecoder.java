package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.Target;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.refactoring.Move;
import dev.slipway.configuration.refactoring.Removal;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code moved} and {@code removed} blocks of one module. */
final class RefactoringDecoder {
    private static final Vocabulary MOVED = new Vocabulary("a moved block", Set.of("from", "to"), Set.of(), Set.of());
    private static final Vocabulary REMOVED = new Vocabulary(
            "a removed block", Set.of("from"), Set.of("lifecycle", "connection", "provisioner"), Set.of());
    private static final Vocabulary LIFECYCLE =
            new Vocabulary("a removed block's lifecycle", Set.of("destroy"), Set.of(), Set.of());

    private final LoadedModule module;
    private final Problems problems;

    RefactoringDecoder(LoadedModule module, Problems problems) {
        this.module = module;
        this.problems = problems;
    }

    Optional<Move> moved(Block block) {
        Labels.check(block, problems);
        MOVED.check(block.body(), problems);
        Optional<Target> from = target(MOVED, "from", block);
        Optional<Target> to = target(MOVED, "to", block);
        if (from.isEmpty() || to.isEmpty()) {
            return Optional.empty();
        }
        Move move = new Move(module.path, from.get(), to.get(), block.headerRange());
        Optional<Diagnostic> fault = mismatch(move)
                .map(detail -> Diagnostic.error("Invalid move", detail, move.range()))
                .or(() -> isSurelyDeclared(move) ? Optional.of(move.stillDeclared()) : Optional.empty());
        fault.ifPresent(problems::add);
        return fault.isEmpty() ? Optional.of(move) : Optional.empty();
    }

    Optional<Removal> removed(Block block) {
        Labels.check(block, problems);
        REMOVED.check(block.body(), problems);
        boolean destroy = destroys(block);
        return target(REMOVED, "from", block)
                .flatMap(from -> problems.attempt(() -> removable(from, block)))
                .map(from -> new Removal(destroy, block.headerRange(), module.path, from, provisioners(from, block)));
    }

    private Optional<Target> target(Vocabulary vocabulary, String name, Block block) {
        return vocabulary.require(name, block, problems).flatMap(given -> {
            Optional<Target> target = References.asReference(given.expression()).flatMap(Target::of);
            if (target.isEmpty()) {
                problems.error(
                        "Invalid address",
                        "\"" + name + "\" is the address of a resource or a module, written out and without quotes.",
                        given.expression().range());
            }
            return target;
        });
    }

    private static Optional<String> mismatch(Move move) {
        Target.Member from = move.from().resource();
        Target.Member to = move.to().resource();
        if (move.from().equals(move.to())) {
            return Optional.of("\"from\" and \"to\" are the same address.");
        }
        if (from == null || to == null) {
            return from == null && to == null
                    ? Optional.empty()
                    : Optional.of("\"from\" and \"to\" must both be resources, or both be modules.");
        }
        boolean convertible = from.type().equals(to.type())
                || (from.type().equals("null_resource") && to.type().equals("terraform_data"))
                || Stream.of(from, to)
                        .allMatch(end -> BuiltInSchemas.find(end.type()).isEmpty());
        return from.mode() == to.mode() && convertible
                ? Optional.empty()
                : Optional.of(move.from() + " cannot become " + move.to() + ", which has another type.");
    }

    /** Whether a particular key exists is seen only when its block is expanded. */
    private boolean isSurelyDeclared(Move move) {
        Target from = move.from();
        List<Optional<Attribute>> repetitions = new ArrayList<>();
        LoadedModule inside = module;
        for (ModuleInstance.Step step : from.module().steps()) {
            Block call = inside.source.declarations.calls.get(step.call());
            inside = inside.children.get(step.call());
            if (call == null || inside == null) {
                return false;
            }
            repetitions.add(
                    inside.metaArgument(call, "count").or(() -> call.body().attribute("for_each")));
        }
        Target.Member member = from.resource();
        if (member != null) {
            Block block = inside.source.declarations.resources.get(
                    Declarations.address(member.mode(), member.type(), member.name()));
            if (block == null) {
                return false;
            }
            repetitions.add(
                    block.body().attribute("count").or(() -> block.body().attribute("for_each")));
        }
        if (move.isWhole()) {
            repetitions.removeLast();
        }
        return !hasKey(from) && repetitions.stream().allMatch(Optional::isEmpty);
    }

    private static boolean hasKey(Target target) {
        return Stream.concat(
                        target.module().steps().stream().map(ModuleInstance.Step::key),
                        Stream.ofNullable(target.resource()).map(Target.Member::key))
                .anyMatch(key -> !key.equals(InstanceKey.NONE));
    }

    private Target removable(Target from, Block block) {
        Target.Member member = from.resource();
        SourceRange range =
                block.body().attribute("from").orElseThrow().expression().range();
        if (hasKey(from) || (member != null && member.mode() == Mode.DATA)) {
            throw DiagnosticException.error(
                    "Invalid address",
                    "A removed block names a whole managed resource or module, without keys.",
                    range);
        }
        if (module.descendant(from.module().path())
                .filter(inside -> member == null
                        || inside.source.declarations.resources.containsKey(
                                Declarations.address(Mode.MANAGED, member.type(), member.name())))
                .isPresent()) {
            throw DiagnosticException.error(
                    "Removed object still exists",
                    "The configuration still declares " + from + ". Delete its block, or this one.",
                    range);
        }
        return from;
    }

    /** Without the argument Terraform destroys and OpenTofu forgets, and only forgetting can be undone. */
    private boolean destroys(Block block) {
        Optional<Block> lifecycle = Labels.single(block.body(), "lifecycle", problems);
        lifecycle.ifPresent(given -> LIFECYCLE.check(given.body(), problems));
        Optional<Boolean> destroy = lifecycle
                .filter(given -> LIFECYCLE.require("destroy", given, problems).isPresent())
                .flatMap(given -> new Constants(problems).flag(given.body(), "destroy"));
        if (lifecycle.isEmpty()) {
            problems.add(Diagnostic.warning(
                    "Removed block without lifecycle",
                    "The objects are forgotten, and not destroyed. Say which you mean with lifecycle { destroy = false } or true.",
                    block.headerRange()));
        }
        if (!destroy.orElse(false)) {
            block.body()
                    .blocksOfType("provisioner")
                    .forEach(provisioner -> problems.add(Diagnostic.warning(
                            "Provisioner not used",
                            "It runs only with lifecycle { destroy = true }.",
                            provisioner.headerRange())));
        }
        return destroy.orElse(false);
    }

    private List<ProvisionerBlock> provisioners(Target from, Block block) {
        Target.Member member = from.resource();
        if (member == null) {
            block.body().blocks().stream()
                    .filter(nested ->
                            nested.type().equals("provisioner") || nested.type().equals("connection"))
                    .forEach(nested -> problems.error(
                            "Unknown block",
                            "Only the removal of a resource can have a " + nested.type() + " block.",
                            nested.typeRange()));
            return List.of();
        }
        Site site = Site.MODULE
                .repeated(true, true)
                .inProvisioner(Declarations.address(Mode.MANAGED, member.type(), member.name()));
        List<ProvisionerBlock> provisioners =
                new ProvisionerDecoder(new ReferenceChecker(module, problems), site, problems).decode(block.body());
        for (ProvisionerBlock provisioner : provisioners) {
            if (!provisioner.onDestroy()) {
                problems.error(
                        "Invalid provisioner",
                        "A provisioner in a removed block needs when = destroy.",
                        provisioner.range());
            }
            provisioner
                    .foreignReferences()
                    .forEach(reference -> problems.error(
                            "Reference out of place",
                            "A provisioner in a removed block can refer only to self, count.index, each.key, path and terraform.",
                            reference.range()));
        }
        return provisioners.stream()
                .filter(provisioner -> provisioner.foreignReferences().isEmpty())
                .toList();
    }
}
