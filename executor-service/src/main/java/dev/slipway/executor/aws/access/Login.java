package dev.slipway.executor.aws.access;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.regions.PartitionMetadata;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.route53.Route53Client;

/** Credentials that AWS has accepted, with their account and region, and clients that are made when first needed. */
public final class Login implements AutoCloseable {
    private static final int CONNECTION_RETRIES = 9;
    /** Route 53 has one endpoint in a partition, whose region signs its requests. */
    private static final Map<String, Region> ROUTE53_REGIONS =
            Map.of("aws", Region.US_EAST_1, "aws-cn", Region.CN_NORTHWEST_1, "aws-us-gov", Region.US_GOV_WEST_1);

    private final Clients clients;
    private final Region region;
    private final AwsCredentialsProvider credentials;
    private final String accountId;
    private final int retries;
    private @Nullable Ec2Client ec2;
    private @Nullable Route53Client route53;

    private Login(Settings settings, Clients clients, Call call) {
        Attributes arguments = settings.arguments();
        Metadata metadata = new Metadata(settings);
        this.clients = clients;
        this.retries = settings.retries();
        this.region = settings.checked(settings.region()
                .or(() -> metadata.region(call))
                .orElseThrow(() ->
                        Settings.invalid("No AWS region is set. Set region in the provider block, or AWS_REGION.")));
        Roles roles = new Roles(
                clients,
                arguments.findString("sts_region").map(settings::checked).orElse(region));
        this.credentials = new CredentialChain(settings, clients, roles, metadata).resolve();
        // Fails now, and in its own words, if a source has nothing to give.
        credentials.resolveCredentials();
        boolean anonymous =
                arguments.flag("skip_credentials_validation") && arguments.flag("skip_requesting_account_id");
        this.accountId = anonymous ? "" : roles.accountOf(credentials, call);
        checkAccount(arguments, accountId);
    }

    public static Login of(Attributes arguments, Surroundings surroundings, Call call) {
        Settings settings = new Settings(arguments, surroundings);
        Clients clients = new Clients(settings);
        try {
            return new Login(settings, clients, call);
        } catch (RuntimeException e) {
            clients.close();
            throw e;
        }
    }

    public String region() {
        return region.id();
    }

    public String partition() {
        return PartitionMetadata.of(region).id();
    }

    public String accountId() {
        return accountId;
    }

    /** Each request takes a slot of every limit, in their order. */
    public Requests requests(Service service, List<Slots> limits) {
        return new Requests(service, limits, retries, CONNECTION_RETRIES);
    }

    public synchronized Ec2Client ec2() {
        if (ec2 == null) {
            ec2 = clients.build(Ec2Client.builder(), Service.EC2, region, credentials);
        }
        return ec2;
    }

    public synchronized Route53Client route53() {
        if (route53 == null) {
            route53 = clients.build(
                    Route53Client.builder(),
                    Service.ROUTE53,
                    ROUTE53_REGIONS.getOrDefault(partition(), region),
                    credentials);
        }
        return route53;
    }

    private static void checkAccount(Attributes arguments, String id) {
        boolean allowList = arguments.has("allowed_account_ids");
        if (id.isEmpty() && (allowList || arguments.has("forbidden_account_ids"))) {
            throw Settings.invalid(
                    "allowed_account_ids and forbidden_account_ids need the account's id, so skip_requesting_account_id must be off.");
        }
        if (allowList
                ? !arguments.strings("allowed_account_ids").contains(id)
                : arguments.strings("forbidden_account_ids").contains(id)) {
            throw new ProviderException(
                    "aws_account",
                    "The credentials are those of AWS account " + id + ", which "
                            + (allowList ? "is not in allowed_account_ids." : "is in forbidden_account_ids."));
        }
    }

    @Override
    public void close() {
        clients.close();
    }
}
