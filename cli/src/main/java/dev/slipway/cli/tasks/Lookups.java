package dev.slipway.cli.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.configuration.tasks.Templates;
import dev.slipway.configuration.tasks.file.VaultAccess;
import dev.slipway.contracts.consul.ConsulClient;
import dev.slipway.contracts.consul.ConsulException;
import dev.slipway.contracts.tasks.ConsulAccess;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers a configuration's templates. Neither Consul nor Vault is contacted before a template needs it. */
public final class Lookups implements Templates, AutoCloseable {
    private final Shell shell;
    private final Optional<ConsulAccess> consulAccess;
    private final Optional<VaultAccess> vaultAccess;
    private @Nullable ConsulClient consul;
    private @Nullable Vault vault;

    /** A configuration has the access that its templates need. */
    public Lookups(Shell shell, Optional<ConsulAccess> consul, Optional<VaultAccess> vault) {
        this.shell = shell;
        this.consulAccess = consul;
        this.vaultAccess = vault;
    }

    @Override
    public Optional<String> env(String name) {
        return Optional.ofNullable(shell.environment().get(name));
    }

    @Override
    public Optional<String> key(String path) {
        try {
            if (consul == null) {
                consul = new ConsulClient(consulAccess.orElseThrow());
            }
            return consul.key(path);
        } catch (ConsulException e) {
            throw new CommandException("Cannot read the key " + path + " for a template. " + e.getMessage(), e);
        }
    }

    @Override
    public Optional<JsonNode> secret(String path) {
        try {
            if (vault == null) {
                vault = new Vault(vaultAccess.orElseThrow());
            }
            return vault.read(path);
        } catch (CommandException e) {
            throw new CommandException("Cannot read the secret " + path + " for a template. " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        if (consul != null) {
            consul.close();
        }
        if (vault != null) {
            vault.close();
        }
    }
}
