package dev.slipway.executor.aws.ec2;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import software.amazon.awssdk.services.ec2.model.AttributeBooleanValue;
import software.amazon.awssdk.services.ec2.model.IamInstanceProfileAssociation;
import software.amazon.awssdk.services.ec2.model.IamInstanceProfileAssociationState;
import software.amazon.awssdk.services.ec2.model.IamInstanceProfileSpecification;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceCreditSpecificationRequest;
import software.amazon.awssdk.services.ec2.model.InstanceNetworkInterface;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;
import software.amazon.awssdk.services.ec2.model.UnsuccessfulInstanceCreditSpecificationItem;

/** Changes what can change while a machine runs, for both types of machine. Each change may be repeated. */
final class Settings {
    private static final List<String> METADATA = List.of(
            "http_endpoint",
            "http_protocol_ipv6",
            "http_put_response_hop_limit",
            "http_tokens",
            "instance_metadata_tags");

    private final Fleet fleet;
    private final Instance instance;
    private final String id;
    private final Attributes wanted;
    private final Call call;
    /** The changes made, as tests of a description. */
    private final List<Predicate<Attributes>> awaited = new ArrayList<>();

    Settings(Fleet fleet, Instance instance, Attributes wanted, Call call) {
        this.fleet = fleet;
        this.instance = instance;
        this.id = instance.instanceId();
        this.wanted = wanted;
        this.call = call;
    }

    /** Gives a new machine what its launch could not. */
    void complete(Map<String, String> inheritedTags) {
        Attributes launched = wanted.copy();
        Readings.describe(fleet, instance, launched);
        changeNetwork(launched);
        changeMetadata(launched);
        new Disks(fleet, instance, inheritedTags, call).tag(null, wanted);
        changeTags(Set.of());
        settle();
        if (!wanted.isKnown("user_data_base64")) {
            // The launch had none, so there is no need to ask.
            wanted.set("user_data_base64", "");
        }
        if (MachineTypes.credits(wanted).isEmpty()
                && wanted.block("credit_specification")
                        .filter(block -> block.has("cpu_credits"))
                        .isPresent()) {
            call.notice("credit_specification has no effect, since " + wanted.string("instance_type")
                    + " is not a burstable type.");
        }
    }

    void update(Attributes prior, Map<String, String> inheritedTags) {
        changeNetwork(prior);
        changeMetadata(prior);
        change(
                prior,
                "iam_instance_profile",
                () -> call.retry(
                        Fleet.LAG,
                        e -> AwsErrors.isUncertain(e) || Launching.awaitsProfile(e),
                        this::associateProfile));
        change(
                prior,
                "monitoring",
                () -> fleet.send(
                        call,
                        ec2 -> wanted.flag("monitoring")
                                ? ec2.monitorInstances(request -> request.instanceIds(id))
                                : ec2.unmonitorInstances(request -> request.instanceIds(id))));
        change(prior, "ipv6_address_count", this::changeIpv6Count);
        if (!MachineTypes.credits(wanted).equals(MachineTypes.credits(prior))) {
            changeCredits();
        }
        prior.block(Disks.ROOT)
                .ifPresent(before ->
                        wanted.block(Disks.ROOT).ifPresent(root -> RootVolume.update(fleet, id, before, root, call)));
        if (Disks.tagsDiffer(prior, wanted)) {
            new Disks(fleet, instance, inheritedTags, call).tag(prior, wanted);
            changeTags(prior.entries("tags_all").keySet());
        }
        settle();
    }

    void changeCredits() {
        MachineTypes.credits(wanted)
                .filter(credits -> !fleet.credits(id, call).equals(Optional.of(credits)))
                .ifPresent(credits -> {
                    InstanceCreditSpecificationRequest specification = InstanceCreditSpecificationRequest.builder()
                            .instanceId(id)
                            .cpuCredits(credits)
                            .build();
                    // A refusal comes inside a successful reply.
                    List<UnsuccessfulInstanceCreditSpecificationItem> refused = fleet.send(
                                    call,
                                    ec2 -> ec2.modifyInstanceCreditSpecification(
                                            request -> request.instanceCreditSpecifications(specification)))
                            .unsuccessfulInstanceCreditSpecifications();
                    if (!refused.isEmpty()) {
                        throw new ProviderException(
                                refused.getFirst().error().codeAsString(),
                                "AWS did not change the credits of " + id + ". It says: "
                                        + refused.getFirst().error().message());
                    }
                });
    }

    /** Windows makes its password some minutes after its first boot. */
    void awaitPassword() {
        if (wanted.flag("get_password_data") && !wanted.has("password_data")) {
            wanted.set(
                    "password_data",
                    call.await(() -> "the password of " + id, () -> Readings.password(fleet, id, call)));
        }
    }

    private void change(Attributes before, String name, Runnable change) {
        if (wanted.has(name) && wanted.differs(before, name)) {
            change.run();
            awaited.add(now -> !now.differs(wanted, name));
        }
    }

    private void changeNetwork(Attributes before) {
        change(before, "source_dest_check", () -> {
            AttributeBooleanValue check = AttributeBooleanValue.builder()
                    .value(wanted.flag("source_dest_check"))
                    .build();
            fleet.send(
                    call,
                    ec2 -> hasOneInterface()
                            ? ec2.modifyInstanceAttribute(
                                    request -> request.instanceId(id).sourceDestCheck(check))
                            : ec2.modifyNetworkInterfaceAttribute(request ->
                                    request.networkInterfaceId(interfaceId()).sourceDestCheck(check)));
        });
        change(before, "vpc_security_group_ids", () -> {
            List<String> groups = wanted.strings("vpc_security_group_ids");
            fleet.send(
                    call,
                    ec2 -> hasOneInterface()
                            ? ec2.modifyInstanceAttribute(
                                    request -> request.instanceId(id).groups(groups))
                            : ec2.modifyNetworkInterfaceAttribute(request ->
                                    request.networkInterfaceId(interfaceId()).groups(groups)));
        });
    }

    private void changeMetadata(Attributes before) {
        Attributes options = wanted.block("metadata_options").orElseGet(() -> wanted.newBlock("metadata_options"));
        // EC2 takes the other options only while the service is on.
        List<String> names = (options.string("http_endpoint").equals("disabled") ? List.of("http_endpoint") : METADATA)
                .stream().filter(options::has).toList();
        Predicate<Attributes> holds = machine -> machine.block("metadata_options").stream()
                .allMatch(now -> names.stream().noneMatch(name -> now.differs(options, name)));
        if (!holds.test(before)) {
            Attributes sent = wanted.newBlock("metadata_options");
            names.forEach(name -> sent.set(name, options.get(name)));
            fleet.send(
                    call,
                    ec2 -> ec2.modifyInstanceMetadataOptions(request -> request.instanceId(id)
                            .httpEndpoint(LaunchRequests.text(sent, "http_endpoint"))
                            .httpProtocolIpv6(LaunchRequests.text(sent, "http_protocol_ipv6"))
                            .httpPutResponseHopLimit(LaunchRequests.amount(sent, "http_put_response_hop_limit"))
                            .httpTokens(LaunchRequests.text(sent, "http_tokens"))
                            .instanceMetadataTags(LaunchRequests.text(sent, "instance_metadata_tags"))));
            awaited.add(holds);
        }
    }

    private void changeTags(Set<String> former) {
        Map<String, String> tags = wanted.entries("tags_all");
        fleet.retag(id, instance.tags(), former, tags, call);
    }

    private String associateProfile() {
        IamInstanceProfileSpecification profile = IamInstanceProfileSpecification.builder()
                .name(wanted.string("iam_instance_profile"))
                .build();
        Optional<IamInstanceProfileAssociation> current = fleet
                .send(
                        call,
                        ec2 -> ec2.describeIamInstanceProfileAssociations(
                                request -> request.filters(Fleet.filter("instance-id", List.of(id)))))
                .iamInstanceProfileAssociations()
                .stream()
                .filter(one -> one.state() == IamInstanceProfileAssociationState.ASSOCIATED
                        || one.state() == IamInstanceProfileAssociationState.ASSOCIATING)
                .findFirst();
        if (current.isPresent() && current.get().iamInstanceProfile().arn().endsWith("/" + profile.name())) {
            return id;
        }
        if (current.isPresent() && Power.is(instance, InstanceStateName.RUNNING)) {
            fleet.session.ec2Once(
                    call,
                    ec2 -> ec2.replaceIamInstanceProfileAssociation(request ->
                            request.associationId(current.get().associationId()).iamInstanceProfile(profile)));
        } else {
            // EC2 replaces the profile of a running machine only.
            current.ifPresent(old -> fleet.session.ec2Once(
                    call,
                    ec2 -> ec2.disassociateIamInstanceProfile(request -> request.associationId(old.associationId()))));
            fleet.session.ec2Once(
                    call,
                    ec2 -> ec2.associateIamInstanceProfile(
                            request -> request.instanceId(id).iamInstanceProfile(profile)));
        }
        return id;
    }

    private void changeIpv6Count() {
        List<String> addresses = Readings.ipv6Addresses(instance);
        int count = Math.toIntExact(wanted.number("ipv6_address_count"));
        if (count > addresses.size()) {
            fleet.session.ec2Once(
                    call,
                    ec2 -> ec2.assignIpv6Addresses(request ->
                            request.networkInterfaceId(interfaceId()).ipv6AddressCount(count - addresses.size())));
        } else if (count < addresses.size()) {
            fleet.session.ec2Once(
                    call,
                    ec2 -> ec2.unassignIpv6Addresses(request -> request.networkInterfaceId(interfaceId())
                            .ipv6Addresses(addresses.subList(count, addresses.size()))));
        }
    }

    /** Waits until the changes show, or the reading that follows would store the values from before. */
    private void settle() {
        Map<String, String> tags = wanted.entries("tags_all");
        Predicate<Instance> shows = described -> {
            Attributes now = wanted.copy();
            Readings.describe(fleet, described, now);
            return awaited.stream().allMatch(change -> change.test(now))
                    && fleet.session.tags().visible(described.tags()).entrySet().containsAll(tags.entrySet());
        };
        if (!shows.test(instance)
                && Fleet.lookFor(
                                Duration.ofSeconds(30),
                                call,
                                () -> fleet.instance(id, call).filter(shows))
                        .isEmpty()) {
            call.notice("AWS has accepted the changes to " + id + ", but does not show them all yet.");
        }
    }

    /** With several, EC2 wants to be told which. */
    private boolean hasOneInterface() {
        return instance.networkInterfaces().size() <= 1;
    }

    private String interfaceId() {
        return Readings.primaryInterface(instance)
                .map(InstanceNetworkInterface::networkInterfaceId)
                .orElse("");
    }
}
