package dev.slipway.executor.aws;

import dev.slipway.executor.aws.access.Login;
import dev.slipway.executor.aws.access.Requests;
import dev.slipway.executor.aws.access.Service;
import dev.slipway.executor.aws.access.Slots;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.route53.Route53Client;

/** A login to one account and region. Each function that it takes makes one request, and may be called again. */
public final class AwsSession implements Session {
    private final Login login;
    private final Requests ec2;
    private final Requests route53;
    private final Tags tags;
    private final Map<Class<?>, Object> shared = new HashMap<>();

    AwsSession(Login login, Slots route53Rate, TagRules rules) {
        Slots slots = new Slots(CALLS_AT_ONCE, Duration.ZERO);
        this.login = login;
        this.ec2 = login.requests(Service.EC2, List.of(slots));
        this.route53 = login.requests(Service.ROUTE53, List.of(route53Rate, slots));
        this.tags = new Tags(this, rules);
    }

    /** Makes a request that does no harm when repeated. Throttling, passing faults and lost replies are retried. */
    public <T> T ec2(Call call, Function<Ec2Client, T> request) {
        return ec2.repeatable(call, () -> request.apply(login.ec2()));
    }

    /** Repeats the request only while it is known to have had no effect. Any other fault is thrown as uncertain. */
    public <T> T ec2Once(Call call, Function<Ec2Client, T> request) {
        return ec2.once(call, () -> request.apply(login.ec2()));
    }

    /** Reads a list to its last page. The first request's token is null. */
    public <T> List<T> ec2Pages(
            Call call, BiFunction<Ec2Client, @Nullable String, T> request, Function<T, @Nullable String> nextToken) {
        List<T> pages = new ArrayList<>();
        String next = null;
        do {
            String token = next;
            pages.add(ec2(call, client -> request.apply(client, token)));
            next = nextToken.apply(pages.getLast());
        } while (next != null && !next.isEmpty());
        return pages;
    }

    /** As {@link #ec2}, within the account's rate. */
    public <T> T route53(Call call, Function<Route53Client, T> request) {
        return route53.repeatable(call, () -> request.apply(login.route53()));
    }

    public Tags tags() {
        return tags;
    }

    /** The session's one object of a class, such as what batches a type's reads. */
    public synchronized <T> T shared(Class<T> type, Function<AwsSession, T> maker) {
        if (!shared.containsKey(type)) {
            shared.put(type, maker.apply(this));
        }
        return type.cast(shared.get(type));
    }

    public String region() {
        return login.region();
    }

    public String partition() {
        return login.partition();
    }

    /** Empty if the {@code provider} block says not to ask for it. */
    public String accountId() {
        return login.accountId();
    }

    /** Takes a resource such as {@code instance/i-0123}. */
    public String ec2Arn(String resource) {
        return String.join(":", "arn", partition(), "ec2", region(), accountId(), resource);
    }

    /** As {@link #account}, for what belongs to no region. */
    public String globalAccount() {
        return accountId().isEmpty() ? "an unidentified AWS account" : "AWS account " + accountId();
    }

    @Override
    public String account() {
        return globalAccount() + " (" + region() + ")";
    }

    @Override
    public void close() {
        login.close();
    }
}
