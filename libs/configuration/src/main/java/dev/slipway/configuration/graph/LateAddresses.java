package dev.slipway.configuration.graph;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.openstack.OpenStackSchemas;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds the OpenStack floating addresses that come too late for a provisioner, because the resource which attaches one
 * waits for the resource that is being provisioned.
 */
public final class LateAddresses {
    private final Graph graph;
    /** The resources that attach an address, and all that each waits for. */
    private final Map<ResourceAddress, Set<Address>> attachers = new TreeMap<>();

    private final List<Resource> resources;

    public LateAddresses(List<Resource> resources, Graph graph) {
        this.graph = graph;
        this.resources = resources;
        for (Resource resource : resources) {
            if (is(resource.address(), OpenStackSchemas.ASSOCIATION)
                    || (is(resource.address(), OpenStackSchemas.FLOATING_IP)
                            && resource.content().argument("port_id").isPresent())) {
                attachers.put(resource.address(), graph.closure(resource.dependencies()));
            }
        }
    }

    /** What to add to the error when one of the resource's provisioners cannot reach its host. */
    public Optional<String> advice(Resource resource) {
        return waitingFor(resource).findFirst().map(attacher -> explain(resource, attacher));
    }

    /** Warns of each connection whose host is such an address. */
    public void warn(Problems problems) {
        for (Resource resource : resources) {
            waitingFor(resource)
                    .forEach(attacher -> resource.provisioners().stream()
                            .map(ProvisionerBlock::connection)
                            .flatMap(List::stream)
                            .filter(argument -> argument.name().equals("host")
                                    && isAttachedBy(
                                            attacher,
                                            argument,
                                            resource.address().module()))
                            .forEach(host -> problems.add(Diagnostic.warning(
                                    "Floating address attached too late", explain(resource, attacher), host.range()))));
        }
    }

    private Stream<ResourceAddress> waitingFor(Resource resource) {
        return attachers.entrySet().stream()
                .filter(attacher -> attacher.getValue().contains(resource.address()))
                .map(Map.Entry::getKey);
    }

    private boolean isAttachedBy(ResourceAddress attacher, Argument host, ModulePath module) {
        List<Address> named = References.in(host.expression()).stream()
                .flatMap(reference -> address(reference, module).stream())
                .toList();
        Set<Address> awaited = attachers.getOrDefault(attacher, Set.of());
        // What a resource such as the instance depends on says nothing of where its own address comes from.
        return Graph.reach(
                        named,
                        address -> address instanceof ResourceAddress
                                ? List.of()
                                : graph.node(address)
                                        .map(node -> node.dependencies())
                                        .orElse(List.of()))
                .stream()
                .anyMatch(address -> is(address, OpenStackSchemas.FLOATING_IP) && awaited.contains(address));
    }

    private static Optional<Address> address(Reference reference, ModulePath module) {
        return reference.name(0).map(name -> switch (reference.root()) {
            case "local" -> new LocalAddress(module, name);
            case "var" -> new VariableAddress(module, name);
            default -> new ResourceAddress(module, Mode.MANAGED, reference.root(), name);
        });
    }

    private static boolean is(Address address, String type) {
        return address instanceof ResourceAddress resource && resource.type().equals(type);
    }

    private static String explain(Resource resource, ResourceAddress attacher) {
        return attacher + " attaches a floating address only after the provisioners of " + resource.address()
                + " have ended, since it depends on that resource. To provision through that address, move them to a terraform_data resource that depends on "
                + attacher + ".";
    }
}
