package dev.slipway.executor.vsphere;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BuiltInProvider;
import dev.slipway.contracts.crypto.Pem;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Cloud;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Tls;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.vsphere.lookup.ComputeClusterData;
import dev.slipway.executor.vsphere.lookup.DatacenterData;
import dev.slipway.executor.vsphere.lookup.DatastoreData;
import dev.slipway.executor.vsphere.lookup.NetworkData;
import dev.slipway.executor.vsphere.lookup.ResourcePoolData;
import dev.slipway.executor.vsphere.machine.VirtualMachineData;
import dev.slipway.executor.vsphere.machine.VirtualMachineType;
import dev.slipway.executor.vsphere.soap.Connection;
import dev.slipway.executor.vsphere.soap.Endpoint;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** The provider {@code vsphere}. */
public final class VsphereCloud implements Cloud<Vcenter> {
    private static final String AUTHORITIES = "SSL_CERT_FILE";
    private static final Map<String, CloudType<Vcenter>> TYPES =
            Map.of("vsphere_virtual_machine", new VirtualMachineType());
    private static final Map<String, CloudDataSource<Vcenter>> DATA_SOURCES = Map.of(
            "vsphere_compute_cluster", new ComputeClusterData(),
            "vsphere_datacenter", new DatacenterData(),
            "vsphere_datastore", new DatastoreData(),
            "vsphere_network", new NetworkData(),
            "vsphere_resource_pool", new ResourcePoolData(),
            "vsphere_virtual_machine", new VirtualMachineData());

    @Override
    public BuiltInProvider provider() {
        return BuiltInProvider.VSPHERE;
    }

    @Override
    public Vcenter open(Attributes arguments, Surroundings surroundings, Call call) throws FailureException {
        Access access = Access.of(arguments, surroundings);
        SSLContext trust = Tls.context(
                access.unverified(),
                access.unverified() ? Optional.empty() : authorities(surroundings),
                Optional.empty());
        Endpoint endpoint = new Endpoint(access.address(), trust, access.requestLimit());
        return new Vcenter(Connection.open(endpoint, access.user(), access.password(), call));
    }

    @Override
    public Map<String, CloudType<Vcenter>> types() {
        return TYPES;
    }

    @Override
    public Map<String, CloudDataSource<Vcenter>> dataSources() {
        return DATA_SOURCES;
    }

    private static Optional<Pem.Text> authorities(Surroundings surroundings) throws FailureException {
        Optional<Path> file = surroundings.variable(AUTHORITIES).map(surroundings::path);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Pem.Text(AUTHORITIES, Files.readString(file.orElseThrow(), ISO_8859_1)));
        } catch (IOException e) {
            throw new FailureException(
                    "bad_certificates", AUTHORITIES + " names " + file.orElseThrow() + ", which cannot be read.");
        }
    }
}
