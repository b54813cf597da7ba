package dev.slipway.executor.aws.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.ssh.fleet.TlsFront;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.regions.Region;

/** Where a login's requests go, and whom it trusts. AWS's own addresses are only worked out, and never tried. */
final class ConnectionTest {
    private final AwsProxy aws = new AwsProxy();
    private Setup setup;

    @BeforeEach
    void open(@TempDir Path home) {
        setup = new Setup(home, aws.url()).keysInBlock();
    }

    @AfterEach
    void close() {
        aws.close();
    }

    @Test
    void anEndpointComesFromTheBlockAVariableOrTheProfile() {
        setup.variables.remove("AWS_ENDPOINT_URL");
        assertThat(endpoint(Service.ROUTE53)).isEqualTo("https://route53.amazonaws.com");
        assertThat(endpoint(Service.EC2)).isEqualTo("https://ec2.us-west-2.amazonaws.com");
        setup.block.set("use_fips_endpoint", true);
        assertThat(endpoint(Service.STS)).isEqualTo("https://sts-fips.us-west-2.amazonaws.com");

        setup.file(
                ".aws/config",
                "[default]\nendpoint_url = http://127.0.0.1:1\nservices = mine\n[services mine]\nroute_53 =\n  endpoint_url = http://127.0.0.1:2\n");
        assertThat(endpoint(Service.EC2)).endsWith(":1");
        assertThat(endpoint(Service.ROUTE53)).endsWith(":2");
        setup.variables.put("AWS_ENDPOINT_URL", "http://127.0.0.1:3");
        assertThat(endpoint(Service.ROUTE53)).endsWith(":3");
        setup.variables.put("AWS_ENDPOINT_URL_ROUTE_53", "http://127.0.0.1:4");
        assertThat(endpoint(Service.ROUTE53)).endsWith(":4");
        setup.nested("endpoints", endpoints -> endpoints.set("route53", "127.0.0.1:5"));
        assertThat(endpoint(Service.ROUTE53)).isEqualTo("https://127.0.0.1:5");
    }

    @Test
    void aProxyServesTheHostsThatAreNotExempt() {
        setup.variables.putAll(
                Map.of("HTTPS_PROXY", "me:p%40ss@127.0.0.1:3128", "NO_PROXY", "localhost, .inside.test"));

        assertThat(Proxies.configuration(setup.settings(), URI.create("https://sts.outside.test")))
                .extracting(
                        ProxyConfiguration::host,
                        ProxyConfiguration::port,
                        ProxyConfiguration::username,
                        ProxyConfiguration::password)
                .containsExactly("127.0.0.1", 3128, "me", "p@ss");
        assertThat(Stream.of("https://sts.inside.test", "https://127.0.0.1:1", "http://sts.outside.test"))
                .allMatch(
                        url -> Proxies.choose(setup.settings(), URI.create(url)).isEmpty());
    }

    @Test
    void aCertificateIsVerifiedUnlessTheBlockSaysOtherwise() throws IOException, GeneralSecurityException {
        try (TlsFront front = new TlsFront(
                setup.home, "127.0.0.1", "127.0.0.1", URI.create(aws.url()).getPort())) {
            setup.variables.put("AWS_ENDPOINT_URL", "https://127.0.0.1:" + front.port());
            assertThat(setup.refusal()).contains("TLS certificate", "custom_ca_bundle");
            assertThat(aws.count(AwsProxy.ANY)).isZero();

            setup.block.set("insecure", true);
            assertThat(account()).isEqualTo(aws.account());

            setup.block.set("insecure", false).set("custom_ca_bundle", "ca.pem");
            assertThat(setup.file("ca.pem", "nonsense").refusal()).contains("PEM");
            try (SSLSocket socket =
                    (SSLSocket) front.context().getSocketFactory().createSocket("127.0.0.1", front.port())) {
                String encoded = Base64.getMimeEncoder()
                        .encodeToString(
                                socket.getSession().getPeerCertificates()[0].getEncoded());
                setup.file("ca.pem", "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
            }
            assertThat(account()).isEqualTo(aws.account());
        }
    }

    @Test
    void theAccountIsCheckedUnlessBothFlagsSkipIt() {
        setup.block.setStrings("forbidden_account_ids", List.of(aws.account()));
        assertThat(setup.refusal()).contains(aws.account(), "is in forbidden_account_ids");
        setup.block
                .setStrings("forbidden_account_ids", List.of())
                .setStrings("allowed_account_ids", List.of("1"))
                .set("skip_credentials_validation", true);
        assertThat(setup.refusal()).contains(aws.account(), "is not in allowed_account_ids");

        aws.forgetRequests();
        setup.block.set("skip_requesting_account_id", true);
        assertThat(setup.refusal()).contains("need the account's id");
        setup.block.setStrings("allowed_account_ids", List.of());
        assertThat(account()).isEmpty();
        assertThat(aws.count(AwsProxy.ANY)).isZero();
    }

    @Test
    void aBadRegionOrEndpointIsNamed() throws IOException {
        setup.variables.remove("AWS_REGION");
        assertThat(setup.refusal()).startsWith("No AWS region is set");
        setup.block.set("region", "us-east-1a");
        assertThat(setup.refusal()).contains("\"us-east-1a\" is not the name of an AWS region");
        setup.block.set("region", "example.test/").set("skip_region_validation", true);
        assertThat(setup.refusal()).contains("not the name of an AWS region");

        setup.block.set("region", "us-east-1").set("max_retries", 0);
        aws.once(AwsProxy.ANY, (request, moto) -> new Reply(200, "<html><body>Welcome</body></html>"));
        assertThat(setup.refusal()).contains("Check the endpoint of STS");
        setup.variables.put("AWS_ENDPOINT_URL", "ftp://127.0.0.1");
        assertThat(setup.refusal()).contains("The endpoint of STS must be an http or https URL");
        try (Socket holder = new Socket()) {
            holder.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            setup.variables.put("AWS_ENDPOINT_URL", "http://127.0.0.1:" + holder.getLocalPort());
            assertThat(setup.refusal()).contains("Cannot connect to STS", String.valueOf(holder.getLocalPort()));
        }
    }

    private String endpoint(Service service) {
        return setup.settings().endpoint(service, Region.US_WEST_2).toString();
    }

    private String account() {
        try (Login login = setup.logIn()) {
            return login.accountId();
        }
    }
}
