package dev.slipway.configuration.provisioners;

import dev.slipway.hcl.value.Type;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** {@code provisioner "reboot"} */
final class RebootProvisioner implements ProvisionerType {
    @Override
    public String name() {
        return "reboot";
    }

    @Override
    public Map<String, Type> arguments() {
        return Map.of("sudo", Type.BOOL);
    }

    @Override
    public Set<String> required() {
        return Set.of();
    }

    @Override
    public Duration defaultTimeout() {
        return Duration.ofMinutes(10);
    }

    @Override
    public Optional<Action> read(Settings settings, SourceFiles files) {
        return Optional.of(new Action.Reboot(settings.flag("sudo").orElse(true)));
    }
}
