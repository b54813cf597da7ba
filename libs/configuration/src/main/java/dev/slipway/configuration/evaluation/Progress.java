package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.files.WorkspaceFiles;
import dev.slipway.configuration.modules.ConfinedFiles;
import dev.slipway.configuration.plugins.FunctionCalls;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.provisioners.LocalUse;
import dev.slipway.configuration.provisioners.WrittenFiles;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.eval.FileSource;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** What one evaluation has worked out so far: the instances of the modules, their values, secrets and warnings. */
final class Progress {
    /** Further instances only repeat the mistakes, and finding one can be slow: it may take a limit to stop it. */
    static final int MOST_FAILING_INSTANCES = 5;

    private static final Value SETTINGS =
            Value.object(Map.of("workspace", Value.of("default"), "env", Value.of("default")));
    private static final Set<String> CONSTANT_ROOTS = Set.of("path", "terraform", "tofu");

    final Configuration configuration;
    final Workspace workspace;
    final Phase phase;
    final Purpose purpose;

    /** A rehearsal assumes what it cannot know yet, and leaves it to the plan to report a condition that fails. */
    final boolean rehearsal;

    final ModuleScope root = ModuleScope.root();
    final SecretLedger secrets = new SecretLedger();
    final Problems warnings = new Problems();
    final List<LocalUse> localUses = new ArrayList<>();
    final WrittenFiles written;

    private final FunctionCalls calls;
    private final Map<ModulePath, List<ModuleScope>> instances = new HashMap<>();

    /** The variables and local values that are one and the same value in every instance of their module. */
    private final Set<Address> uniform = new HashSet<>();

    /** Why the configuration is evaluated. */
    enum Purpose {
        RUN,
        REHEARSAL,
        /** A rehearsal in which the variables of every module are unknown, so that it fails only if any values would. */
        ANY_VARIABLES
    }

    Progress(Configuration configuration, Workspace workspace, Phase phase, Purpose purpose) {
        this(configuration, workspace, phase, purpose, new FunctionCalls());
    }

    Progress(Configuration configuration, Workspace workspace, Phase phase, Purpose purpose, FunctionCalls calls) {
        this.calls = calls;
        this.configuration = configuration;
        this.workspace = workspace;
        this.written = new WrittenFiles(workspace);
        this.phase = phase;
        this.purpose = purpose;
        this.rehearsal = purpose != Purpose.RUN;
        instances.put(ModulePath.ROOT, List.of(root));
    }

    /** In order of address. */
    List<ModuleScope> instancesOf(ModulePath module) {
        List<ModuleScope> scopes = instances.get(module);
        if (scopes == null) {
            throw new IllegalStateException("The call of " + module + " has not been evaluated");
        }
        return scopes;
    }

    boolean isExpanded(ModulePath module) {
        return instances.containsKey(module);
    }

    void setInstances(ModulePath module, List<ModuleScope> scopes) {
        instances.put(module, scopes);
    }

    /** Does some work in every instance of a module, and then throws the mistakes that it met. */
    void inEach(ModulePath module, Consumer<ModuleScope> work) {
        Problems problems = new Problems();
        int failing = 0;
        for (ModuleScope scope : instancesOf(module)) {
            try {
                work.accept(scope);
            } catch (DiagnosticException e) {
                e.diagnostics().forEach(found -> problems.add(attribute(found, scope.address.toString())));
                if (++failing == MOST_FAILING_INSTANCES) {
                    break;
                }
            }
        }
        problems.throwIfErrors();
    }

    /** Says which instance met a problem, as the line alone does not. The root module's name is empty. */
    static Diagnostic attribute(Diagnostic found, String instance) {
        return instance.isEmpty()
                ? found
                : new Diagnostic(
                        found.severity(),
                        found.summary(),
                        found.detail() + " This is in " + instance + ".",
                        found.range());
    }

    /** Call it once a variable or a local value has been published in every instance of its module. */
    void compareInstances(Address address) {
        Set<Value> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        instancesOf(address.module()).forEach(scope -> distinct.add(scope.value(address)));
        if (distinct.size() == 1) {
            uniform.add(address);
        } else {
            uniform.remove(address);
        }
    }

    /** Makes the node's context in any instance of the module in which its expressions are evaluated. */
    Function<ModuleScope, Context> contexts(Node node, ModulePath module) {
        Expressions expressions = expressions(module, phase);
        Map<String, Value> constants = constants(module);
        Address address = node.address();
        Consumer<String> shared =
                address instanceof ResourceAddress resource ? text -> secrets.add(resource, text) : secrets::addGlobal;
        Context.Shared acrossModules = instancesOf(module).size() > 1
                ? new Context.Shared(reference -> isUniform(reference, module), shared)
                : null;
        return scope -> new Context(
                expressions,
                new Symbols(constants, scope, module, node.dependencies()),
                new Subject(
                        () -> scope.address.prefix() + address,
                        Map.of(),
                        false,
                        scope.isRepeated() ? secretsOf(scope) : shared),
                acrossModules);
    }

    Function<ModuleScope, Context> contexts(Node node) {
        return contexts(node, node.address().module());
    }

    /** One list of every instance's secrets would cost each of them the whole list. */
    Consumer<String> secretsOf(ModuleScope scope) {
        return scope.isRepeated() ? text -> secrets.add(scope.address, text) : secrets::addGlobal;
    }

    Expressions expressions(ModulePath module, Phase during) {
        FileSource files = configuration.origin(module).downloaded()
                ? new ConfinedFiles(workspace)
                : new WorkspaceFiles(workspace);
        return new Expressions(
                files,
                calls.in(configuration, module),
                during,
                during instanceof Phase.Applying && !rehearsal,
                configuration.limits(),
                warnings::add);
    }

    Map<String, Value> constants(ModulePath module) {
        Value paths = Value.object(Map.of(
                "module",
                Value.of(configuration.origin(module).directory()),
                "root",
                Value.of("."),
                "cwd",
                Value.of(workspace.directory())));
        return Map.of("path", paths, "terraform", SETTINGS, "tofu", SETTINGS);
    }

    private boolean isUniform(Reference reference, ModulePath module) {
        String name = reference.name(0).orElse("");
        return switch (reference.root()) {
            case "var" -> uniform.contains(new VariableAddress(module, name));
            case "local" -> uniform.contains(new LocalAddress(module, name));
            default -> CONSTANT_ROOTS.contains(reference.root());
        };
    }
}
