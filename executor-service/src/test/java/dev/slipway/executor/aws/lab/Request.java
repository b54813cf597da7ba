package dev.slipway.executor.aws.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One request to the proxy.
 *
 * @param target the path and the query
 * @param headers with their names in lower case
 */
public record Request(String method, String target, Map<String, String> headers, String body) {
    private static final String ROUTE53 = "/2013-04-01/";
    private static final Pattern CREDENTIAL = Pattern.compile("Credential=([^/]*)/\\d+/([^/]*)/");

    /** The operation's name. For a request of another kind, the path. */
    public String action() {
        String path = URI.create(target).getPath();
        if (!isRoute53()) {
            return parameters().getOrDefault("Action", path);
        }
        String shape = path.substring(ROUTE53.length())
                .replaceFirst("/$", "")
                .replaceFirst("^(hostedzone|change|tags/hostedzone)/[^/]+", "$1/ID");
        return switch (method + " " + shape) {
            case "POST hostedzone/ID/rrset" -> "ChangeResourceRecordSets";
            case "GET hostedzone/ID/rrset" -> "ListResourceRecordSets";
            case "GET change/ID" -> "GetChange";
            case "GET hostedzone/ID" -> "GetHostedZone";
            case "GET hostedzone" -> "ListHostedZones";
            case "GET tags/hostedzone/ID" -> "ListTagsForResource";
            default -> path;
        };
    }

    public boolean isRoute53() {
        return target.startsWith(ROUTE53);
    }

    /** Those of the form, or else of the query. */
    public Map<String, String> parameters() {
        boolean form = headers.getOrDefault("content-type", "").startsWith("application/x-www-form-urlencoded");
        Map<String, String> parameters = new LinkedHashMap<>();
        Stream.of((form ? body : requireNonNullElse(URI.create(target).getRawQuery(), "")).split("&"))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> parameters.put(URLDecoder.decode(pair[0], UTF_8), URLDecoder.decode(pair[1], UTF_8)));
        return parameters;
    }

    /** Empty if there is none. */
    public String parameter(String name) {
        return parameters().getOrDefault(name, "");
    }

    /** The id of the key that signed it, or empty. */
    public String accessKey() {
        return credential(1);
    }

    /** The region that it was signed for, or empty. */
    public String region() {
        return credential(2);
    }

    /** The same form, with one parameter set. */
    public Request with(String name, String value) {
        return edited(parameters -> parameters.put(name, value));
    }

    /** The same form, less the parameters whose names begin so. */
    public Request without(String prefix) {
        return edited(parameters -> parameters.keySet().removeIf(name -> name.startsWith(prefix)));
    }

    public Request withBody(String other) {
        return new Request(method, target, headers, other);
    }

    private Request edited(Consumer<Map<String, String>> edit) {
        Map<String, String> parameters = parameters();
        edit.accept(parameters);
        return withBody(parameters.entrySet().stream()
                .map(pair -> URLEncoder.encode(pair.getKey(), UTF_8) + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                .collect(Collectors.joining("&")));
    }

    private String credential(int part) {
        Matcher credential = CREDENTIAL.matcher(headers.getOrDefault("authorization", ""));
        return credential.find() ? credential.group(part) : "";
    }
}
