package dev.slipway.executor.provider;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.executor.aws.AwsCloud;
import dev.slipway.executor.cloud.CloudProvider;
import dev.slipway.executor.localfile.LocalFile;
import dev.slipway.executor.localfile.LocalFileData;
import dev.slipway.executor.logical.NullDataSource;
import dev.slipway.executor.logical.NullResource;
import dev.slipway.executor.logical.TerraformData;
import dev.slipway.executor.openstack.OpenStackCloud;
import dev.slipway.executor.vsphere.VsphereCloud;
import dev.slipway.executor.workplace.Workplace;
import java.util.Map;

/** The providers that need no download. */
public final class BuiltInProviders {
    private BuiltInProviders() {}

    /** By source address. */
    public static Map<String, Provider.Factory> all() {
        Provider terraform = new SchemaProvider(Map.of("terraform_data", new TerraformData()), Map.of());
        Provider nothing = new SchemaProvider(
                Map.of("null_resource", new NullResource()), Map.of("null_data_source", new NullDataSource()));
        return Map.of(
                BuiltInSchemas.TERRAFORM_PROVIDER,
                context -> terraform,
                BuiltInSchemas.NULL_PROVIDER,
                context -> nothing,
                BuiltInSchemas.AWS_PROVIDER,
                CloudProvider.factory(() -> new AwsCloud()),
                BuiltInSchemas.OPENSTACK_PROVIDER,
                CloudProvider.factory(() -> new OpenStackCloud()),
                BuiltInSchemas.VSPHERE_PROVIDER,
                CloudProvider.factory(() -> new VsphereCloud()),
                BuiltInSchemas.LOCAL_PROVIDER,
                context -> local(context.workplace()));
    }

    private static Provider local(Workplace place) {
        LocalFileData data = new LocalFileData(place);
        return new SchemaProvider(
                Map.of(
                        "local_file",
                        new LocalFile(place, "0777"),
                        "local_sensitive_file",
                        new LocalFile(place, "0700")),
                Map.of("local_file", data, "local_sensitive_file", data));
    }
}
