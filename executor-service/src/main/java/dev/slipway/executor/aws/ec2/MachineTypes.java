package dev.slipway.executor.aws.ec2;

import dev.slipway.configuration.schema.Attributes;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the name of an instance type says of it. */
final class MachineTypes {
    private static final Pattern BURSTABLE = Pattern.compile("t[2-9].*");
    private static final Pattern ARM = Pattern.compile("(a1|[a-z]+\\d+g|mac2|mac-m|p\\d+e-gb).*");

    private MachineTypes() {}

    static boolean isBurstable(Attributes machine) {
        return BURSTABLE.matcher(machine.string("instance_type")).matches();
    }

    static boolean isArm(Attributes machine) {
        return ARM.matcher(machine.string("instance_type")).matches();
    }

    /** The credits that a machine is to have. EC2 refuses them for a type that earns none. */
    static Optional<String> credits(Attributes machine) {
        return machine.block("credit_specification")
                .flatMap(block -> block.findString("cpu_credits"))
                .filter(credits -> isBurstable(machine));
    }
}
