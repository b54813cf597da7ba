package dev.slipway.executor.aws.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.TrustManagerFactory;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpConfigurationOption;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.utils.AttributeMap;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** Builds the SDK's clients, and closes them. Each setting is given, so that none comes from this process's own. */
final class Clients implements AutoCloseable {
    private final Settings settings;
    private final Optional<TrustManagerFactory> authorities;
    private final List<SdkAutoCloseable> open = new CopyOnWriteArrayList<>();

    Clients(Settings settings) {
        this.settings = settings;
        this.authorities = settings.arguments()
                .findString("custom_ca_bundle")
                .map(written -> Settings.named(settings.surroundings(), written, "custom_ca_bundle"))
                .or(() -> settings.inherited("AWS_CA_BUNDLE", "ca_bundle").map(settings.surroundings()::path))
                .map(Clients::trust);
    }

    <C extends SdkAutoCloseable, B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> C build(
            B builder, Service service, Region region, AwsCredentialsProvider credentials) {
        URI endpoint = settings.endpoint(service, region);
        C client = builder.httpClient(connections(endpoint))
                .region(region)
                .endpointOverride(endpoint)
                .fipsEnabled(false)
                .dualstackEnabled(false)
                .defaultsMode(DefaultsMode.LEGACY)
                .credentialsProvider(credentials)
                .overrideConfiguration(overrides -> overrides
                        .retryStrategy(AwsRetryStrategy.doNotRetry())
                        .defaultProfileFile(ProfileFile.aggregator().build())
                        .appId("slipway"))
                .build();
        open.add(client);
        return client;
    }

    /** For the requests of a login, where a wrong address should show at once. */
    Requests loginRequests(Service service) {
        return new Requests(service, List.of(), settings.retries(), 2);
    }

    private SdkHttpClient connections(URI endpoint) {
        boolean insecure = settings.arguments().flag("insecure");
        Apache5HttpClient.Builder builder = Apache5HttpClient.builder()
                .proxyConfiguration(Proxies.configuration(settings, endpoint))
                .connectionTimeout(Duration.ofSeconds(10))
                .socketTimeout(Duration.ofMinutes(2))
                // A request on a connection that the server has dropped cannot be told from one whose reply was lost.
                .connectionMaxIdleTime(Duration.ofSeconds(4))
                .useIdleConnectionReaper(false)
                .expectContinueEnabled(false);
        authorities
                .filter(unused -> !insecure)
                .ifPresent(trusted -> builder.tlsTrustManagersProvider(trusted::getTrustManagers));
        SdkHttpClient connections = builder.buildWithDefaults(AttributeMap.builder()
                .put(SdkHttpConfigurationOption.TRUST_ALL_CERTIFICATES, insecure)
                .build());
        open.add(connections);
        return connections;
    }

    private static TrustManagerFactory trust(Path bundle) {
        byte[] text = Settings.read(bundle, "the CA bundle").getBytes(UTF_8);
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(text))) {
                store.setCertificateEntry(String.valueOf(store.size()), certificate);
            }
            if (store.size() == 0) {
                throw new CertificateException("It is empty");
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return factory;
        } catch (GeneralSecurityException | IOException e) {
            throw Settings.invalid("The CA bundle " + bundle + " must hold certificates in PEM form.");
        }
    }

    @Override
    public void close() {
        open.reversed().forEach(SdkAutoCloseable::close);
    }
}
