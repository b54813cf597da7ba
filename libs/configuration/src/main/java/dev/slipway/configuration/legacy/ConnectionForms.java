package dev.slipway.configuration.legacy;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fills in what a Terraform 0.11 {@code connection} left to the provider, or gave as a path. */
final class ConnectionForms {
    private static final Map<String, String> KEYS =
            Map.of("key_file", "private_key", "bastion_key_file", "bastion_private_key");

    private final Findings findings;

    ConnectionForms(Findings findings) {
        this.findings = findings;
    }

    Body modernize(Body file) {
        return file.mapBlocks(
                block -> block.type().equals("resource") && block.labels().size() == 2
                        ? withHost(block.withBody(withKeys(block.body())))
                        : block);
    }

    private Body withKeys(Body owner) {
        return owner.mapBlocks(block -> switch (block.type()) {
            case "provisioner" -> block.withBody(withKeys(block.body()));
            case "connection" -> block.withBody(block.body().mapAttributes(attribute -> key(attribute, block.body())));
            default -> block;
        });
    }

    private Attribute key(Attribute attribute, Body connection) {
        String modern = KEYS.get(attribute.name());
        if (modern == null || connection.attribute(modern).isPresent()) {
            return attribute;
        }
        findings.add(OlderForm.KEY_FILE, attribute.nameRange(), "Write " + modern + " = file(path).");
        Expression given = attribute.expression();
        // The argument took the key's text as well as its path.
        boolean isText = (Snippets.unwrapped(given) instanceof Expression.Call call
                        && call.name().equals("file"))
                || Snippets.text(given).orElse("").contains("-----BEGIN");
        return new Attribute(
                modern, isText ? given : Snippets.call("file", given), attribute.range(), attribute.nameRange());
    }

    private Block withHost(Block resource) {
        Body body = resource.body();
        Optional<Block> hostless = body.blocksOfType("provisioner").stream()
                .filter(provisioner ->
                        !provisioner.labels().equals(List.of("local-exec")) && !hasHost(provisioner.body()))
                .findFirst();
        Optional<String> host = DefaultHosts.of(resource.labels().getFirst());
        if (hostless.isEmpty() || host.isEmpty() || hasHost(body)) {
            return resource;
        }
        Optional<Block> shared = body.blocksOfType("connection").stream().findFirst();
        SourceRange place = shared.or(() -> hostless.get().body().blocksOfType("connection").stream()
                        .findFirst())
                .orElse(hostless.get())
                .headerRange();
        findings.add(OlderForm.NO_HOST, place, "Write host = " + host.get() + " in the connection block.");
        Block connection =
                shared.orElseGet(() -> new Block("connection", List.of(), Body.empty(place), place, place, List.of()));
        List<Attribute> arguments = new ArrayList<>(connection.body().attributes());
        arguments.add(new Attribute("host", Snippets.parse(host.get(), place).orElseThrow(), place, place));
        List<Block> blocks = new ArrayList<>(body.blocks());
        shared.ifPresent(blocks::remove);
        blocks.addFirst(connection.withBody(new Body(
                arguments, connection.body().blocks(), connection.body().range())));
        return resource.withBody(new Body(body.attributes(), blocks, body.range()));
    }

    private static boolean hasHost(Body owner) {
        return owner.blocksOfType("connection").stream()
                .anyMatch(connection -> connection.body().attribute("host").isPresent());
    }
}
