package dev.slipway.executor.aws.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.aws.lab.Request;
import dev.slipway.executor.aws.lab.Rule;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsCredentials;

/** Which credentials a login uses. The proxy stands in for each service that hands them out. */
final class CredentialChainTest {
    private static final String IDENTITY = "GetCallerIdentity";
    private static final String ROLE = "arn:aws:iam::123456789012:role/";
    private static final String PROFILES = """
            [default]
            aws_access_key_id = DEFAULT
            aws_secret_access_key = secret
            [work]
            aws_access_key_id = WORK
            aws_secret_access_key = secret
            """;

    private final AwsProxy aws = new AwsProxy();
    private Setup setup;

    @BeforeEach
    void open(@TempDir Path home) {
        setup = new Setup(home, aws.url());
        aws.on("AssumeRole", CredentialChainTest::roleKeys)
                .on("AssumeRoleWithWebIdentity", CredentialChainTest::roleKeys);
    }

    @AfterEach
    void close() {
        aws.close();
    }

    @Test
    void theSourcesComeInTerraformsOrder() {
        assertThat(setup.refusal()).startsWith("No AWS credentials were found");
        setup.file(".aws/credentials", PROFILES);
        assertThat(signer()).isEqualTo("DEFAULT");
        setup.variables.put("AWS_PROFILE", "work");
        assertThat(signer()).isEqualTo("WORK");
        setup.keysInVariables();
        assertThat(signer()).isEqualTo("VARIABLES");
        assertThat(aws.requests(IDENTITY).getLast().headers())
                .containsEntry("x-amz-security-token", "token-of-variables");
        setup.block.set("profile", "default");
        assertThat(signer()).isEqualTo("DEFAULT");
        setup.keysInBlock();
        assertThat(signer()).isEqualTo("BLOCK");
        assertThat(aws.requests(IDENTITY).getLast().headers()).doesNotContainKey("x-amz-security-token");
    }

    @Test
    void theBlockNamesOtherFilesAndTheLastCounts() {
        setup.file("first", PROFILES)
                .file("second", PROFILES.replace("WORK", "LATER"))
                .file("settings", "[profile work]\nregion = eu-west-2\n");
        setup.variables.remove("AWS_REGION");
        setup.variables.put("AWS_CONFIG_FILE", "~/settings");
        setup.block
                .set("profile", "work")
                .setStrings("shared_credentials_files", List.of("first", "~/second", "absent"));

        assertThat(signer()).isEqualTo("LATER");
        assertThat(aws.requests(IDENTITY).getLast().region()).isEqualTo("eu-west-2");
    }

    @Test
    void rolesAreAssumedInTheirOrderWithTheirTerms() {
        setup.keysInBlock()
                .nested("assume_role", role -> role.set("role_arn", ROLE + "first"))
                .nested("assume_role", role -> role.set("role_arn", ""))
                .nested(
                        "assume_role",
                        role -> role.set("role_arn", ROLE + "second")
                                .set("session_name", "ci")
                                .set("external_id", "outside")
                                .set("duration", "20m")
                                .set("policy", "{}")
                                .setStrings("policy_arns", List.of("arn:policy"))
                                .setEntries("tags", Map.of("team", "a"))
                                .setStrings("transitive_tag_keys", List.of("team"))
                                .set("source_identity", "me"));

        assertThat(signer()).isEqualTo("second");

        assertThat(aws.requests("AssumeRole")).map(Request::accessKey).containsExactly("BLOCK", "first");
        assertThat(aws.requests("AssumeRole").getFirst().parameters())
                .containsOnlyKeys("Action", "Version", "RoleArn", "RoleSessionName");
        assertThat(aws.requests("AssumeRole").getLast().parameters())
                .containsAllEntriesOf(Map.of(
                        "RoleSessionName",
                        "ci",
                        "ExternalId",
                        "outside",
                        "DurationSeconds",
                        "1200",
                        "Policy",
                        "{}",
                        "PolicyArns.member.1.arn",
                        "arn:policy",
                        "Tags.member.1.Value",
                        "a",
                        "TransitiveTagKeys.member.1",
                        "team",
                        "SourceIdentity",
                        "me"));
    }

    @Test
    void aProfileAssumesARoleFromItsSource() {
        setup.file(".aws/credentials", PROFILES).file(".aws/config", """
                [profile work]
                role_arn = %1$sown
                source_profile = work
                [profile admin]
                role_arn = %1$sadmin
                source_profile = default
                external_id = outside
                [profile loop]
                role_arn = %1$sloop
                source_profile = loop
                """.formatted(ROLE));

        setup.block.set("profile", "admin");
        assertThat(signer()).isEqualTo("admin");
        assertThat(aws.requests("AssumeRole").getLast().parameter("ExternalId")).isEqualTo("outside");
        setup.block.set("profile", "work");
        assertThat(signer()).isEqualTo("own");
        assertThat(aws.requests("AssumeRole")).map(Request::accessKey).containsExactly("DEFAULT", "WORK");
        setup.block.set("profile", "loop");
        assertThat(setup.refusal()).contains("leads back to itself");
        setup.block.set("profile", "missing");
        assertThat(setup.refusal()).contains("no profile \"missing\"");
    }

    @Test
    void aWebIdentityTokenComesFromAFileOrTheBlock() {
        setup.file("token", "from-file\n")
                .variables
                .putAll(Map.of("AWS_WEB_IDENTITY_TOKEN_FILE", "token", "AWS_ROLE_ARN", ROLE + "pod"));
        assertThat(signer()).isEqualTo("pod");
        setup.nested(
                "assume_role_with_web_identity",
                role -> role.set("role_arn", ROLE + "ci").set("web_identity_token", "from-block"));
        assertThat(signer()).isEqualTo("ci");

        assertThat(aws.requests("AssumeRoleWithWebIdentity"))
                .allMatch(request -> request.accessKey().isEmpty())
                .map(request -> request.parameter("WebIdentityToken"))
                .containsExactly("from-file", "from-block");
    }

    @Test
    void aCredentialProcessRunsInTheCallersEnvironment() {
        setup.file("keys.json", json("PROCESS")).file(".aws/config", "[default]\ncredential_process = cat \"$KEYS\"\n");
        setup.variables.put("KEYS", "keys.json");
        assertThat(signer()).isEqualTo("PROCESS");

        setup.file("keys.json", "hidden text");
        assertThat(setup.refusal()).contains("credential_process", "JSON").doesNotContain("hidden");
        setup.variables.put("KEYS", "absent");
        assertThat(setup.refusal()).contains("exit status 1");
    }

    @Test
    void singleSignOnUsesTheCachedToken() {
        setup.file(".aws/config", """
                [default]
                sso_session = office
                sso_account_id = 123456789012
                sso_role_name = Admin
                [sso-session office]
                sso_region = eu-west-1
                sso_start_url = https://office.example.test/start
                """);
        aws.on(
                "/federation/credentials",
                (request, moto) -> new Reply(
                        200,
                        "{\"roleCredentials\": {\"accessKeyId\": \"PORTAL\", \"secretAccessKey\": \"s\", \"sessionToken\": \"t\", \"expiration\": 32503680000000}}"));
        assertThat(setup.refusal()).contains("aws sso login");

        setup.file(
                ".aws/sso/cache/e6427457497fe0f4f93a7334d2203b8e17ee82df.json",
                "{\"accessToken\": \"signed-in\", \"expiresAt\": \"2999-01-01T00:00:00Z\"}");

        assertThat(signer()).isEqualTo("PORTAL");
        Request asked = aws.requests("/federation/credentials").getFirst();
        assertThat(asked.headers()).containsEntry("x-amz-sso_bearer_token", "signed-in");
        assertThat(asked.parameters()).isEqualTo(Map.of("account_id", "123456789012", "role_name", "Admin"));
    }

    @Test
    void aContainersAgentIsAskedWithItsToken() {
        aws.on("/agent", (request, moto) -> new Reply(200, json("CONTAINER")));
        setup.file("token", "agent-token\n")
                .variables
                .putAll(Map.of(
                        "AWS_CONTAINER_CREDENTIALS_FULL_URI",
                        aws.url() + "/agent",
                        "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE",
                        "token"));

        assertThat(signer()).isEqualTo("CONTAINER");
        assertThat(aws.requests("/agent").getFirst().headers()).containsEntry("authorization", "agent-token");
    }

    @Test
    void theMetadataServiceIsAskedOnlyWhenItIsOn() {
        String roles = "/latest/meta-data/iam/security-credentials/";
        aws.on(
                        "/latest/api/token",
                        (request, moto) -> new Reply(request.method().equals("PUT") ? 200 : 405, "imds-token"))
                .on("/latest/meta-data/placement/region", (request, moto) -> new Reply(200, "eu-north-1"))
                .on(roles, (request, moto) -> new Reply(200, "worker\n"))
                .on(roles + "worker", (request, moto) -> new Reply(200, json("INSTANCE")));
        setup.block.set("ec2_metadata_service_endpoint", aws.url());
        assertThat(setup.refusal()).startsWith("No AWS credentials were found");
        assertThat(aws.count(AwsProxy.ANY)).isZero();

        setup.block.set("skip_metadata_api_check", false);
        setup.variables.remove("AWS_REGION");
        // Before anything is sent, since the usual address must never be tried.
        assertThat(new Metadata(setup.settings()).service()).contains(URI.create(aws.url() + "/latest/"));

        assertThat(signer()).isEqualTo("INSTANCE");
        assertThat(aws.requests(IDENTITY).getLast().region()).isEqualTo("eu-north-1");
        assertThat(aws.requests(roles + "worker").getFirst().headers())
                .containsEntry("x-aws-ec2-metadata-token", "imds-token");
    }

    @Test
    void keysAreRenewedWhenTheyExpire() {
        Queue<Instant> expiries = new ArrayDeque<>(
                List.of(Instant.now().minusSeconds(1), Instant.now().plusSeconds(3600)));
        Renewing credentials =
                new Renewing(call -> Keys.of("KEY" + expiries.size(), "secret", "", expiries.remove(), "The test"));

        assertThat(Stream.generate(credentials::resolveCredentials).limit(3))
                .map(AwsCredentials::accessKeyId)
                .containsExactly("KEY2", "KEY1", "KEY1");
    }

    @Test
    void aRefusalIsInAwsWordsWithNoSecret() {
        setup.keysInVariables();
        aws.once(
                IDENTITY,
                Rule.error(
                        403,
                        "SignatureDoesNotMatch",
                        "Check your key.\n\nThe Canonical String for this request should have been\nx-amz-security-token:token-of-variables"));
        assertThat(setup.refusal())
                .isEqualTo("Cannot log in to AWS. STS answered SignatureDoesNotMatch: Check your key.");

        aws.once("AssumeRole", Rule.error(403, "AccessDenied", "Not trusted."));
        setup.nested("assume_role", role -> role.set("role_arn", ROLE + "admin"));
        assertThat(setup.refusal())
                .isEqualTo("Cannot assume the role " + ROLE + "admin. STS answered AccessDenied: Not trusted.");

        setup.block.set("access_key", "ALONE");
        assertThat(setup.refusal()).contains("both an access key's id and its secret");
    }

    @Test
    void aConfigurationCannotReachAnExecutorsFilesOrPrograms() {
        setup.callers = false;
        setup.file(".aws/config", "[default]\ncredential_process = touch ran\n");
        assertThat(setup.refusal()).contains("is not run");
        assertThat(setup.home.resolve("ran")).doesNotExist();

        Map<String, Consumer<Setup>> attempts = Map.of(
                "profile", each -> each.block.set("profile", "default"),
                "shared_credentials_file", each -> each.block.set("shared_credentials_file", "keys"),
                "shared_credentials_files", each -> each.block.setStrings("shared_credentials_files", List.of("keys")),
                "shared_config_files", each -> each.block.setStrings("shared_config_files", List.of("keys")),
                "custom_ca_bundle", each -> each.block.set("custom_ca_bundle", "keys"),
                "ec2_metadata_service_endpoint", each -> each.block.set("ec2_metadata_service_endpoint", aws.url()),
                "web_identity_token_file",
                        each -> each.nested(
                                "assume_role_with_web_identity",
                                role -> role.set("role_arn", ROLE).set("web_identity_token_file", "keys")));
        attempts.forEach((argument, attempt) ->
                assertThat(onExecutor(attempt).keysInBlock().refusal()).contains(argument, "executor"));
        assertThat(aws.count(AwsProxy.ANY)).isZero();
    }

    @Test
    void anExecutorsCredentialsGoOnlyWhereItsOperatorSays() {
        Map<String, Consumer<Setup>> attempts = Map.of(
                "endpoints", each -> each.nested("endpoints", endpoints -> endpoints.set("sts", aws.url())),
                "https_proxy", each -> each.block.set("https_proxy", aws.url()),
                "insecure", each -> each.block.set("insecure", true),
                "region", each -> each.block.set("region", "elsewhere").set("skip_region_validation", true));
        attempts.forEach((argument, attempt) ->
                assertThat(onExecutor(attempt).refusal()).contains("sets " + argument, "own AWS credentials"));
        assertThat(aws.count(AwsProxy.ANY)).isZero();

        setup = onExecutor(attempts.get("endpoints")).keysInBlock();
        assertThat(signer()).isEqualTo("BLOCK");
        setup = onExecutor(each -> each.block.set("region", "eu-west-1"));
        assertThat(signer()).isEqualTo("VARIABLES");
    }

    private Setup onExecutor(Consumer<Setup> configuration) {
        Setup executor = new Setup(setup.home, aws.url()).keysInVariables();
        executor.callers = false;
        configuration.accept(executor);
        return executor;
    }

    /** Logs in, and gives the id of the key that signed. */
    private String signer() {
        aws.once(
                IDENTITY,
                (request, moto) -> new Reply(
                        200,
                        "<GetCallerIdentityResponse><GetCallerIdentityResult><Account>123456789012</Account></GetCallerIdentityResult></GetCallerIdentityResponse>"));
        setup.logIn().close();
        return aws.requests(IDENTITY).getLast().accessKey();
    }

    private static String json(String id) {
        return "{\"Version\": 1, \"AccessKeyId\": \"%s\", \"SecretAccessKey\": \"s\", \"Token\": \"t\", \"Expiration\": \"2999-01-01T00:00:00Z\"}"
                .formatted(id);
    }

    /** Keys whose id is the role's name. */
    private static Reply roleKeys(Request request, Function<Request, Reply> moto) {
        return new Reply(200, """
                <%1$sResponse><%1$sResult><Credentials><AccessKeyId>%2$s</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
                <SessionToken>t</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></%1$sResult></%1$sResponse>
                """.formatted(
                        request.action(), request.parameter("RoleArn").substring(ROLE.length())));
    }
}
