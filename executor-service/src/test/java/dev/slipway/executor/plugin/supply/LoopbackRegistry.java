package dev.slipway.executor.plugin.supply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.PublicKeyAlgorithmTags;
import org.bouncycastle.bcpg.PublicKeyPacket;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPKeyPair;

/** A provider registry with one provider, {@code acme/thing}. A test may change any of its documents. */
final class LoopbackRegistry implements AutoCloseable {
    static final PGPKeyPair PUBLISHER = newKey();

    final Map<String, byte[]> documents = new ConcurrentHashMap<>();
    final Map<String, String> redirects = new ConcurrentHashMap<>();

    /** Each is a path, and the authorization that came with it. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final List<Map<String, ?>> versions = new ArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    LoopbackRegistry() throws IOException {
        documents.put("/.well-known/terraform.json", Json.bytes(Map.of("providers.v1", "/v1/")));
        server.createContext("/", this::serve);
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    static String releaseOf(String version) {
        return "/v1/acme/thing/" + version + "/download/" + Platform.OS + "/" + Platform.ARCH;
    }

    void list(String version, String protocol, String os) {
        versions.add(Map.of(
                "version", version,
                "protocols", List.of(protocol),
                "platforms", List.of(Map.of("os", os, "arch", Platform.ARCH))));
        documents.put("/v1/acme/thing/versions", Json.bytes(Map.of("versions", versions)));
    }

    /** Its files are {@code /VERSION.zip}, {@code .sums} and {@code .sig}. */
    void publish(String version, byte[] archive) throws IOException, PGPException {
        list(version, "5.0", Platform.OS);
        String name = "terraform-provider-thing_" + version + "_" + Platform.NAME + ".zip";
        byte[] sums = ("0".repeat(64) + "  other.zip\n" + sum(archive) + "  " + name + "\n").getBytes(UTF_8);
        documents.put("/" + version + ".zip", archive);
        documents.put("/" + version + ".sums", sums);
        documents.put("/" + version + ".sig", sign(sums, PUBLISHER));
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        try (ArmoredOutputStream armoured = new ArmoredOutputStream(key)) {
            PUBLISHER.getPublicKey().encode(armoured);
        }
        documents.put(
                releaseOf(version),
                Json.bytes(Map.of(
                        "filename",
                        name,
                        "shasum",
                        sum(archive),
                        "download_url",
                        "/" + version + ".zip",
                        "shasums_url",
                        url() + "/" + version + ".sums",
                        "shasums_signature_url",
                        "/" + version + ".sig",
                        "signing_keys",
                        Map.of("gpg_public_keys", List.of(Map.of("ascii_armor", key.toString(UTF_8)))))));
    }

    void edit(String path, String from, String to) {
        documents.put(
                path, new String(documents.get(path), UTF_8).replace(from, to).getBytes(UTF_8));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    static String sum(byte[] content) {
        return HexFormat.of().formatHex(Digests.sha256(content));
    }

    static byte[] zip(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    static byte[] sign(byte[] document, PGPKeyPair key) throws IOException, PGPException {
        PGPSignatureGenerator signer = new PGPSignatureGenerator(
                new JcaPGPContentSignerBuilder(PublicKeyAlgorithmTags.RSA_GENERAL, HashAlgorithmTags.SHA256),
                key.getPublicKey());
        signer.init(PGPSignature.BINARY_DOCUMENT, key.getPrivateKey());
        signer.update(document);
        return signer.generate().getEncoded();
    }

    static PGPKeyPair newKey() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return new JcaPGPKeyPair(
                    PublicKeyPacket.VERSION_4,
                    PublicKeyAlgorithmTags.RSA_GENERAL,
                    generator.generateKeyPair(),
                    Date.from(Instant.EPOCH));
        } catch (GeneralSecurityException | PGPException e) {
            throw new IllegalStateException(e);
        }
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            requests.add(path + " " + exchange.getRequestHeaders().getFirst("Authorization"));
            byte[] content = documents.get(path);
            if (redirects.containsKey(path)) {
                exchange.getResponseHeaders().add("Location", redirects.get(path));
                exchange.sendResponseHeaders(302, -1);
            } else if (content == null) {
                exchange.sendResponseHeaders(404, -1);
            } else {
                exchange.sendResponseHeaders(200, content.length);
                exchange.getResponseBody().write(content);
            }
        }
    }
}
