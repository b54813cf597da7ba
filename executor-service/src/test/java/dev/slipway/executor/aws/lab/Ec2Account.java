package dev.slipway.executor.aws.lab;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;
import software.amazon.awssdk.services.ec2.model.SpotInstanceRequest;
import software.amazon.awssdk.services.ec2.model.TagDescription;
import software.amazon.awssdk.services.ec2.model.Volume;

/** A subnet and an image in a proxy's account, and a view of its machines that passes the proxy by. */
public final class Ec2Account {
    public final String vpc;
    public final String subnet;
    public final String image;

    private final AwsProxy aws;

    /** moto hands out the subnet's addresses in order, from the fifth. */
    public Ec2Account(AwsProxy aws, String cidr) {
        this.aws = aws;
        vpc = aws.ec2().createVpc(request -> request.cidrBlock(cidr)).vpc().vpcId();
        subnet = aws.ec2()
                .createSubnet(request -> request.vpcId(vpc).cidrBlock(cidr))
                .subnet()
                .subnetId();
        image = addImage("base");
    }

    public String addImage(String name) {
        return aws.ec2().registerImage(request -> request.name(name)).imageId();
    }

    public String addGroup(String name) {
        return aws.ec2()
                .createSecurityGroup(
                        request -> request.groupName(name).description(name).vpcId(vpc))
                .groupId();
    }

    /** A machine that Slipway has not made. */
    public String launch(Consumer<RunInstancesRequest.Builder> settings) {
        return aws.ec2()
                .runInstances(request -> settings.accept(request.imageId(image)
                        .instanceType("c5.large")
                        .subnetId(subnet)
                        .minCount(1)
                        .maxCount(1)))
                .instances()
                .getFirst()
                .instanceId();
    }

    public void terminate(String id) {
        aws.ec2().terminateInstances(request -> request.instanceIds(id));
    }

    /** The ids of the machines that are not terminated. */
    public List<String> machines() {
        return aws.ec2().describeInstancesPaginator().reservations().stream()
                .flatMap(reservation -> reservation.instances().stream())
                .filter(instance -> instance.state().name() != InstanceStateName.TERMINATED)
                .map(Instance::instanceId)
                .toList();
    }

    /** moto forgets a request when it is cancelled. */
    public List<String> spotRequests() {
        return aws.ec2().describeSpotInstanceRequests().spotInstanceRequests().stream()
                .map(SpotInstanceRequest::spotInstanceRequestId)
                .toList();
    }

    public Instance machine(String id) {
        return aws.ec2()
                .describeInstances(request -> request.instanceIds(id))
                .reservations()
                .getFirst()
                .instances()
                .getFirst();
    }

    public Volume volume(String machine, String device) {
        String id = machine(machine).blockDeviceMappings().stream()
                .filter(mapping -> mapping.deviceName().equals(device))
                .findFirst()
                .orElseThrow()
                .ebs()
                .volumeId();
        return aws.ec2()
                .describeVolumes(request -> request.volumeIds(id))
                .volumes()
                .getFirst();
    }

    /** The tags of any object. */
    public Map<String, String> tags(String id) {
        return aws
                .ec2()
                .describeTags(request -> request.filters(
                        Filter.builder().name("resource-id").values(id).build()))
                .tags()
                .stream()
                .collect(Collectors.toMap(TagDescription::key, TagDescription::value));
    }
}
