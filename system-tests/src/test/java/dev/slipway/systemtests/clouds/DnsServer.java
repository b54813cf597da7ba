package dev.slipway.systemtests.clouds;

import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Namespace;
import dev.slipway.systemtests.harness.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.route53.model.ResourceRecord;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;

/**
 * Serves a zone of moto's Route 53 with dnsmasq, as the namespace's resolver. It has each change before the caller
 * hears of it. dnsmasq reads TXT records only when it starts, so a relay keeps the questions while it restarts.
 */
final class DnsServer implements AutoCloseable {
    static final String ZONE = "example.test";

    private static final InetSocketAddress FRONT = new InetSocketAddress("127.0.0.53", 53);
    private static final InetSocketAddress BACK = new InetSocketAddress("127.0.0.54", 53);

    private final AwsProxy aws;
    private final String zoneId;
    private final DatagramSocket relay = new DatagramSocket(FRONT);
    private final AutoCloseable resolver =
            Namespace.cover(Path.of("/etc/resolv.conf"), "nameserver " + FRONT.getHostString() + "\n");
    private Program dnsmasq;

    DnsServer(AwsProxy aws) throws IOException {
        this.aws = aws;
        this.zoneId = aws.route53()
                .createHostedZone(zone -> zone.name(ZONE).callerReference("test"))
                .hostedZone()
                .id()
                .replace("/hostedzone/", "");
        load();
        aws.on("ChangeResourceRecordSets", (request, moto) -> {
            Reply reply = moto.apply(request);
            load();
            return reply;
        });
        Thread.ofPlatform().daemon().start(this::relay);
    }

    String zoneId() {
        return zoneId;
    }

    /** What dig is told. */
    List<String> ask(String name, String type) {
        return Programs.run("dig", "+short", name + "." + ZONE, type).lines().toList();
    }

    @Override
    public synchronized void close() throws Exception {
        relay.close();
        dnsmasq.close();
        resolver.close();
    }

    private synchronized void load() {
        List<String> command = new ArrayList<>(List.of(
                Programs.find("dnsmasq").orElseThrow().toString(),
                "--no-daemon",
                "--conf-file=/dev/null",
                "--no-resolv",
                "--no-hosts",
                "--bind-interfaces",
                "--listen-address=" + BACK.getHostString(),
                "--local=/" + ZONE + "/"));
        for (ResourceRecordSet set : aws.route53()
                .listResourceRecordSets(list -> list.hostedZoneId(zoneId))
                .resourceRecordSets()) {
            String option =
                    Map.of("AAAA", "--host-record=", "TXT", "--txt-record=").get(set.typeAsString());
            for (ResourceRecord record : option == null ? List.<ResourceRecord>of() : set.resourceRecords()) {
                command.add(option + set.name().replaceFirst("\\.$", "") + ","
                        + record.value().replace("\"", ""));
            }
        }
        try {
            if (dnsmasq != null) {
                dnsmasq.close();
            }
            dnsmasq = new Program(command, Map.of(), Build.ROOT);
            dnsmasq.awaitPrinted("started, version");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void relay() {
        while (!relay.isClosed()) {
            try {
                DatagramPacket question = new DatagramPacket(new byte[4096], 4096);
                relay.receive(question);
                DatagramPacket answer = forward(question);
                relay.send(new DatagramPacket(answer.getData(), answer.getLength(), question.getSocketAddress()));
            } catch (IOException lost) {
                // The client asks again, unless the test is over.
            }
        }
    }

    private synchronized DatagramPacket forward(DatagramPacket question) throws IOException {
        try (DatagramSocket socket = new DatagramSocket()) {
            socket.setSoTimeout(5000);
            socket.send(new DatagramPacket(question.getData(), question.getLength(), BACK));
            DatagramPacket answer = new DatagramPacket(new byte[4096], 4096);
            socket.receive(answer);
            return answer;
        }
    }
}
