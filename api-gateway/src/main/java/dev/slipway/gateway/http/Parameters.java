package dev.slipway.gateway.http;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.Target;
import dev.slipway.contracts.WireName;
import dev.slipway.contracts.messages.Topics;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.state.RefusedException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of requests, and refuses a bad one by name. */
public final class Parameters {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,127}");
    private static final Pattern WAIT = Pattern.compile("(\\d{1,9})(ms|s|m|h)?");
    private static final Pattern KEY = Pattern.compile("[ -~]{1,255}");

    /** A key in brackets that is neither a number nor quoted, as a shell leaves one that was not quoted for it. */
    private static final Pattern BARE_KEY = Pattern.compile("\\[[^\"\\d\\]-]");

    private static final int DEFAULT_PAGE = 100;
    public static final int LARGEST_PAGE = 1000;

    private Parameters() {}

    public static RefusedException bad(String message) {
        return new RefusedException(400, "bad_request", message);
    }

    /** The name of a stack, a run or a pool. */
    public static String name(String kind, String text) {
        if (!NAME.matcher(text).matches()) {
            throw bad(
                    "A " + kind
                            + "'s name has 1 to 128 letters, digits, dots, dashes and underscores, and begins with a letter or a digit.");
        }
        return text;
    }

    public static String pool(String name, boolean localServer) {
        if (localServer && !name.equals(Topics.DEFAULT_POOL)) {
            throw bad("The local server has only the pool \"" + Topics.DEFAULT_POOL + "\".");
        }
        return name("pool", name);
    }

    public static @Nullable String idempotencyKey(@Nullable String text) {
        if (text != null && !KEY.matcher(text).matches()) {
            throw bad("An Idempotency-Key has 1 to 255 printable ASCII characters.");
        }
        return text;
    }

    /** The address of a module, a resource or an instance. {@code role} says what it was given as. */
    public static Target address(String role, @Nullable String text) {
        if (text == null) {
            throw bad(role + " needs an address.");
        }
        try {
            return Target.parse(text);
        } catch (IllegalArgumentException e) {
            String advice = BARE_KEY.matcher(text).find()
                    ? " A key needs its double quotes, so in a shell put the address in single ones."
                    : "";
            throw bad("In " + role + ", " + e.getMessage() + "." + advice);
        }
    }

    /** The address of one instance of a managed resource. */
    public static InstanceAddress instance(String role, @Nullable String text) {
        Target target = address(role, text);
        InstanceAddress instance = target.instance()
                .orElseThrow(() -> bad(role + " takes one instance of a resource, and " + target + " is a module."));
        if (instance.mode() == Mode.DATA) {
            throw bad(role + " takes one instance of a resource, and " + target
                    + " is a data source, which the state does not hold.");
        }
        return instance;
    }

    /** Absent if neither option is given. */
    public static @Nullable Rollout rollout(@Nullable String batchSize, @Nullable String maxFailures) {
        Rollout.checkBatchSize("\"batch_size\"", batchSize)
                .or(() -> Rollout.checkMaxFailures("\"max_failures\"", maxFailures))
                .ifPresent(mistake -> {
                    throw bad(mistake);
                });
        return Rollout.of(batchSize, maxFailures);
    }

    public static @Nullable String cursor(@Nullable String text) {
        if (text != null && !NAME.matcher(text).matches()) {
            throw bad("The cursor is not one that this list gave out.");
        }
        return text;
    }

    public static int limit(@Nullable String text) {
        return text == null ? DEFAULT_PAGE : (int) number("limit", text, 1, LARGEST_PAGE);
    }

    public static boolean flag(String name, @Nullable String text, boolean absent) {
        return switch (Objects.requireNonNullElse(text, Boolean.toString(absent))) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw bad(name + " must be true or false.");
        };
    }

    public static long number(String name, String text, long least, long most) {
        if (text.matches("\\d{1,18}") && Long.parseLong(text) >= least && Long.parseLong(text) <= most) {
            return Long.parseLong(text);
        }
        throw bad(name + " must be a whole number from " + least + " to " + most + ".");
    }

    public static Duration waitingTime(@Nullable String text) {
        Matcher form = WAIT.matcher(text == null ? "0" : text);
        if (!form.matches()) {
            throw bad("wait must be a time such as 500ms, 60s or 10m.");
        }
        ChronoUnit unit = switch (Objects.requireNonNullElse(form.group(2), "s")) {
            case "ms" -> ChronoUnit.MILLIS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.SECONDS;
        };
        return Duration.of(Long.parseLong(form.group(1)), unit);
    }

    public static <E extends WireName> E choice(String name, String text, E[] choices) {
        return Arrays.stream(choices)
                .filter(choice -> choice.wireName().equals(text))
                .findFirst()
                .orElseThrow(() -> bad(name + " must be one of "
                        + Arrays.stream(choices).map(WireName::wireName).collect(Collectors.joining(", ")) + "."));
    }
}
