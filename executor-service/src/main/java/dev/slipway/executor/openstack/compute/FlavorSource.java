package dev.slipway.executor.openstack.compute;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.openstack.access.Matches;
import dev.slipway.executor.openstack.access.OpenStackSession;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Reply;
import dev.slipway.executor.openstack.access.Route;
import dev.slipway.executor.openstack.access.Wire;
import dev.slipway.executor.openstack.compute.Flavors.Flavor;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** The data source {@code openstack_compute_flavor_v2}. */
public final class FlavorSource implements CloudDataSource<OpenStackSession> {
    private record Specifications(Map<String, String> extraSpecs) {}

    @Override
    public void read(OpenStackSession session, Attributes object, Call call) {
        Region region = session.region(object);
        Flavors flavors = Flavors.of(region);
        List<Flavor> found = (object.has("flavor_id")
                        ? flavors.get(object.string("flavor_id"), call).stream()
                        : flavors.all(call).stream())
                .filter(flavor -> fits(flavor, object))
                .toList();
        String wanted = "flavor"
                + object.findString("name")
                        .map(name -> " named \"" + name + "\"")
                        .orElse("") + " that fits these arguments";
        Flavor flavor = Matches.only(found, wanted, Flavor::name, "Narrow the search.");
        Reply specifications = region.nova().get(Route.of("flavors", flavor.id(), "os-extra_specs"), call);
        object.set("id", flavor.id())
                .set("flavor_id", flavor.id())
                .set("name", flavor.name())
                .set("description", flavor.description())
                .set("vcpus", flavor.vcpus())
                .set("ram", flavor.ram())
                .set("disk", flavor.disk())
                .set("swap", flavor.swap())
                .set("rx_tx_factor", Value.of(BigDecimal.valueOf(flavor.rxtxFactor())))
                .set("is_public", flavor.isPublic())
                .setEntries(
                        "extra_specs",
                        Wire.read(specifications.json(), Specifications.class).extraSpecs());
    }

    private static boolean fits(Flavor flavor, Attributes wanted) {
        return wanted.findString("name").orElse(flavor.name()).equals(flavor.name())
                && wanted.findString("description").orElse(flavor.description()).equals(flavor.description())
                && wanted.findNumber("vcpus").orElse(flavor.vcpus()) == flavor.vcpus()
                && wanted.findNumber("ram").orElse(flavor.ram()) == flavor.ram()
                && wanted.findNumber("disk").orElse(flavor.disk()) == flavor.disk()
                && wanted.findNumber("swap").orElse(flavor.swap()) == flavor.swap()
                && wanted.findFlag("is_public").orElse(flavor.isPublic()) == flavor.isPublic()
                && (!wanted.has("rx_tx_factor")
                        || wanted.get("rx_tx_factor").asNumber().doubleValue() == flavor.rxtxFactor())
                && flavor.ram() >= wanted.number("min_ram")
                && flavor.disk() >= wanted.number("min_disk");
    }
}
