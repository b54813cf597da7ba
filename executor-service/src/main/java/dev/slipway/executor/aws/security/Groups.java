package dev.slipway.executor.aws.security;

import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.DescribeSecurityGroupsResponse;
import software.amazon.awssdk.services.ec2.model.Ec2Response;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;

/** Reads a session's security groups in batches, and changes their rules. */
final class Groups {
    /** How long EC2's reads may lag behind a change. */
    private static final Duration CONSISTENCY = Duration.ofSeconds(30);

    private final AwsSession session;
    private final Batcher<String, SecurityGroup> byId;

    private Groups(AwsSession session) {
        this.session = session;
        this.byId = new Batcher<>(
                200,
                Duration.ofMillis(100),
                (ids, call) -> list(List.of(UniqueNames.exactly("group-id", ids)), call).stream()
                        .collect(Collectors.toMap(SecurityGroup::groupId, group -> group, (first, second) -> first)));
    }

    static Groups of(AwsSession session) {
        return session.shared(Groups.class, Groups::new);
    }

    Optional<SecurityGroup> find(String id, Call call) {
        return byId.get(id, call);
    }

    List<SecurityGroup> list(List<Filter> filters, Call call) {
        return session
                .ec2Pages(
                        call,
                        (ec2, token) -> ec2.describeSecurityGroups(request ->
                                request.filters(filters).maxResults(1000).nextToken(token)),
                        DescribeSecurityGroupsResponse::nextToken)
                .stream()
                .flatMap(page -> page.securityGroups().stream())
                .toList();
    }

    /** Returns when EC2 reports just these rules. A call that rested on a stale reading is made again from a new one. */
    void enforce(String id, Map<Direction, Grants> wanted, Call call) {
        boolean changed = call.retry(
                CONSISTENCY,
                failure -> AwsErrors.is(
                        failure, "InvalidPermission.Duplicate", "InvalidPermission.NotFound", "InvalidGroup.NotFound"),
                () -> {
                    SecurityGroup group = call.within(Duration.ofMinutes(2))
                            .await(() -> id + " to show in EC2", () -> find(id, call));
                    wanted.forEach((direction, grants) -> change(id, direction, direction.of(group), grants, call));
                    return !has(group, wanted);
                });
        if (changed) {
            // After that long the state gets what EC2 reports, and the next plan shows any difference.
            Instant end = Instant.now().plus(CONSISTENCY);
            call.until(
                    () -> "EC2 to report the rules of " + id,
                    () -> find(id, call).filter(group -> has(group, wanted)).isPresent()
                            || Instant.now().isAfter(end));
        }
    }

    void revokeAll(SecurityGroup group, Call call) {
        for (Direction direction : Direction.values()) {
            try {
                change(group.groupId(), direction, direction.of(group), Grants.NONE, call);
            } catch (ProviderException e) {
                if (!AwsErrors.is(e, "InvalidPermission.NotFound", "InvalidGroup.NotFound")) {
                    throw e;
                }
            }
        }
    }

    /** New rules come before the old ones go, so that traffic which both allow is never cut, unless there is no room. */
    private void change(String id, Direction direction, Grants actual, Grants wanted, Call call) {
        Runnable authorize =
                () -> send(wanted.beyond(actual), call, (ec2, rules) -> direction.authorize(ec2, id, rules));
        Runnable revoke = () -> send(actual.beyond(wanted), call, (ec2, rules) -> direction.revoke(ec2, id, rules));
        try {
            authorize.run();
            revoke.run();
        } catch (ProviderException e) {
            if (!AwsErrors.is(e, "RulesPerSecurityGroupLimitExceeded")
                    || actual.beyond(wanted).isEmpty()) {
                throw e;
            }
            revoke.run();
            authorize.run();
        }
        send(wanted.reworded(actual), call, (ec2, rules) -> direction.reword(ec2, id, rules));
    }

    private void send(List<Grant> grants, Call call, BiFunction<Ec2Client, List<IpPermission>, Ec2Response> request) {
        if (!grants.isEmpty()) {
            session.ec2(
                    call,
                    ec2 -> request.apply(
                            ec2, grants.stream().map(Grant::permission).toList()));
        }
    }

    private static boolean has(SecurityGroup group, Map<Direction, Grants> wanted) {
        return wanted.entrySet().stream()
                .allMatch(entry -> entry.getKey().of(group).isSameAs(entry.getValue()));
    }
}
