package dev.slipway.systemtests.harness;

import java.io.IOException;
import java.io.Writer;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate authority, with its files in a directory. */
public final class Authority {
    public record Issued(Path certificate, Path key) {}

    private final Path directory;
    private final X500Name name;
    private final KeyPair keys = newKeys();
    private long serial;

    public Authority(Path directory) throws IOException, GeneralSecurityException, OperatorCreationException {
        this.directory = directory;
        this.name = new X500Name("CN=" + directory.getFileName());
        sign(
                builder(name, keys).addExtension(Extension.basicConstraints, true, new BasicConstraints(true)),
                certificate());
    }

    public Path certificate() {
        return directory.resolve("ca.crt");
    }

    /** A certificate for 127.0.0.1, which serves a client too. */
    public Issued issue(String holder) throws IOException, GeneralSecurityException, OperatorCreationException {
        KeyPair own = newKeys();
        Issued files = new Issued(directory.resolve(holder + ".crt"), directory.resolve(holder + ".key"));
        write(new JcaPKCS8Generator(own.getPrivate(), null), files.key());
        sign(
                builder(new X500Name("CN=" + holder), own)
                        .addExtension(
                                Extension.subjectAlternativeName,
                                false,
                                new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1"))),
                files.certificate());
        return files;
    }

    private X509v3CertificateBuilder builder(X500Name subject, KeyPair own) {
        Instant now = Instant.now();
        return new JcaX509v3CertificateBuilder(
                name,
                BigInteger.valueOf(++serial),
                Date.from(now.minus(Duration.ofDays(1))),
                Date.from(now.plus(Duration.ofDays(1))),
                subject,
                own.getPublic());
    }

    private void sign(X509v3CertificateBuilder builder, Path file) throws IOException, OperatorCreationException {
        write(builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())), file);
    }

    private static void write(Object content, Path file) throws IOException {
        try (Writer text = Files.newBufferedWriter(file);
                JcaPEMWriter pem = new JcaPEMWriter(text)) {
            pem.writeObject(content);
        }
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        return generator.generateKeyPair();
    }
}
