package dev.slipway.executor.openstack.access;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Session;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A login to one project. */
public final class OpenStackSession implements Session {
    private final Transport transport;
    private final Keystone keystone;
    private final Surroundings surroundings;
    private final Map<String, String> overrides;
    private final String endpointType;
    private final String usualRegion;
    private final String project;
    private final Map<String, Region> regions = new ConcurrentHashMap<>();

    public OpenStackSession(Attributes block, Surroundings surroundings, Call call) throws FailureException {
        Settings settings = new Settings(block, surroundings);
        String identity = settings.identity();
        Credential credential = Credential.of(settings);
        boolean renews = settings.flag(Setting.ALLOW_REAUTH, true);
        long retries = block.number("max_retries");
        this.surroundings = surroundings;
        this.overrides = settings.overrides();
        this.endpointType = settings.endpointType();
        this.transport = new Transport(
                settings.tls(),
                new Proxies(surroundings),
                retries == 0 ? Long.MAX_VALUE : retries,
                !block.flag("disable_no_cache_header"));
        try {
            this.keystone = new Keystone(transport, identity, credential, renews, call);
            this.project = Optional.ofNullable(keystone.grant().project())
                    .orElseThrow(() ->
                            settings.missing("The login names no project. Set " + Setting.TENANT_NAME.title() + "."))
                    .id();
            this.usualRegion = settings.find(Setting.REGION)
                    .or(() -> endpoints(List.of("compute", "network", "image"))
                            .map(Keystone.Endpoint::region)
                            .findFirst())
                    .orElse("");
            if (overrides.isEmpty()
                    && endpoints(List.of("compute", "network", "image"))
                            .noneMatch(endpoint -> endpoint.isIn(usualRegion))) {
                throw noEndpoint(List.of("compute"), usualRegion);
            }
        } catch (FailureException | RuntimeException e) {
            transport.close();
            throw e;
        }
    }

    /** The region that an object is in. One that names none is given the provider's, and keeps it if that changes. */
    public Region region(Attributes object) {
        String name = object.findString("region").orElse(usualRegion);
        object.set("region", name);
        return regions.computeIfAbsent(name, same -> new Region(this, name));
    }

    /** A variable that stands in for an argument of a resource. */
    public Optional<String> variable(String name) {
        return surroundings.variable(name);
    }

    @Override
    public String account() {
        return "OpenStack project " + project;
    }

    @Override
    public void close() {
        transport.close();
    }

    /**
     * @param types the service's types in the catalog, of which the first is its key in {@code endpoint_overrides}
     * @param version what the catalog's URL may lack at its end
     */
    Api api(String name, List<String> types, String version, String region) {
        String url = overrides.get(types.getFirst());
        if (url == null) {
            String listed = endpoints(types)
                    .filter(endpoint -> endpoint.isIn(region))
                    .findFirst()
                    .orElseThrow(() -> noEndpoint(types, region))
                    .url()
                    .replaceFirst("/+$", "");
            if (!Transport.isUrl(listed)) {
                throw new ProviderException(
                        "openstack_catalog",
                        "The catalog gives " + name + " the address \"" + listed + "\", which is not a URL.");
            }
            url = URI.create(listed).getRawPath().matches(".*/v\\d+(\\.\\d+)?(/.*)?") ? listed : listed + "/" + version;
        }
        return new Api(name, url, Map.of(), transport, keystone);
    }

    private Stream<Keystone.Endpoint> endpoints(List<String> types) {
        return types.stream()
                .flatMap(type -> keystone.grant().catalog().stream()
                        .filter(service -> service.type().equals(type)))
                .flatMap(service -> service.endpoints().stream())
                .filter(endpoint -> endpoint.access().equals(endpointType));
    }

    private ProviderException noEndpoint(List<String> types, String region) {
        String others = endpoints(types)
                .map(Keystone.Endpoint::region)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        return new ProviderException(
                "openstack_catalog",
                "OpenStack's catalog has no " + endpointType + " endpoint for " + types.getFirst()
                        + (region.isEmpty() ? "" : " in the region \"" + region + "\"") + "."
                        + (others.isEmpty() ? "" : " It has one in " + others + "."));
    }
}
