package dev.slipway.executor.vsphere;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.workplace.Surroundings;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where and how to log in, from the {@code provider} block and else the {@code VSPHERE_} variables. */
record Access(URI address, String user, String password, boolean unverified, Duration requestLimit) {
    private static final Pattern SERVER =
            Pattern.compile("(?:https://)?([A-Za-z0-9.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?(?:/|/sdk/?)?");
    private static final String CODE = "vsphere_credentials";

    static Access of(Attributes arguments, Surroundings surroundings) throws FailureException {
        URI address = address(required(arguments, "vsphere_server", surroundings, "VSPHERE_SERVER"));
        if (!surroundings.callers()
                && !(arguments.has("user") && arguments.has("password"))
                && arguments.has("vsphere_server")) {
            Optional<String> operators = surroundings.variable("VSPHERE_SERVER");
            if (operators.isEmpty() || !address(operators.orElseThrow()).equals(address)) {
                throw new FailureException(
                        CODE,
                        "An executor's own login is only for the server in its VSPHERE_SERVER. Set user and password beside vsphere_server.");
            }
        }
        Optional<Boolean> unverified = arguments.findFlag("allow_unverified_ssl");
        Optional<Long> minutes = arguments.findNumber("api_timeout");
        return new Access(
                address,
                required(arguments, "user", surroundings, "VSPHERE_USER"),
                required(arguments, "password", surroundings, "VSPHERE_PASSWORD"),
                unverified.isPresent()
                        ? unverified.orElseThrow()
                        : variable(
                                        surroundings,
                                        "VSPHERE_ALLOW_UNVERIFIED_SSL",
                                        "false",
                                        "(?i)true|false|[tf01]",
                                        "true or false")
                                .matches("(?i)true|t|1"),
                Duration.ofMinutes(
                        minutes.isPresent()
                                ? minutes.orElseThrow()
                                : Long.parseLong(variable(
                                        surroundings,
                                        "VSPHERE_API_TIMEOUT",
                                        "5",
                                        "[1-9]\\d{0,3}",
                                        "a number of minutes"))));
    }

    @Override
    public String toString() {
        return user + " at " + address;
    }

    private static String required(Attributes arguments, String argument, Surroundings surroundings, String variable)
            throws FailureException {
        return arguments
                .findString(argument)
                .or(() -> surroundings.variable(variable))
                .orElseThrow(() -> new FailureException(
                        CODE,
                        "The provider \"vsphere\" needs " + argument + ". Set it in the provider block, or set "
                                + variable + "."));
    }

    private static String variable(Surroundings surroundings, String name, String fallback, String form, String meaning)
            throws FailureException {
        String value = surroundings.variable(name).orElse(fallback);
        if (!value.matches(form)) {
            throw new FailureException(CODE, name + " must be " + meaning + ".");
        }
        return value;
    }

    /** The error does not repeat the text, which may hold a password. */
    private static URI address(String server) throws FailureException {
        Matcher form = SERVER.matcher(server);
        FailureException malformed = new FailureException(
                CODE,
                "vsphere_server must be a host name or an address, with or without a port, such as vcenter.example.com.");
        if (!form.matches()) {
            throw malformed;
        }
        int port = form.group(2) == null ? 443 : Integer.parseInt(form.group(2));
        if (port == 0 || port > 65_535) {
            throw malformed;
        }
        try {
            return new URI("https", null, form.group(1), port == 443 ? -1 : port, "/sdk", null, null);
        } catch (URISyntaxException e) {
            throw malformed;
        }
    }
}
