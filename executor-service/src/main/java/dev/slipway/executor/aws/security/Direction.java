package dev.slipway.executor.aws.security;

import dev.slipway.configuration.schema.Attributes;
import java.util.List;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.Ec2Response;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;

/** The two sets of a group's rules, for which EC2 has twin calls. */
enum Direction {
    INGRESS("ingress"),
    EGRESS("egress");

    final String block;

    Direction(String block) {
        this.block = block;
    }

    Grants of(SecurityGroup group) {
        return Grants.reported(this == INGRESS ? group.ipPermissions() : group.ipPermissionsEgress(), group.ownerId());
    }

    Grants of(Attributes group, String id) {
        return Grants.written(group.blocks(block), id);
    }

    Ec2Response authorize(Ec2Client ec2, String group, List<IpPermission> rules) {
        return this == INGRESS
                ? ec2.authorizeSecurityGroupIngress(
                        request -> request.groupId(group).ipPermissions(rules))
                : ec2.authorizeSecurityGroupEgress(
                        request -> request.groupId(group).ipPermissions(rules));
    }

    Ec2Response revoke(Ec2Client ec2, String group, List<IpPermission> rules) {
        return this == INGRESS
                ? ec2.revokeSecurityGroupIngress(
                        request -> request.groupId(group).ipPermissions(rules))
                : ec2.revokeSecurityGroupEgress(
                        request -> request.groupId(group).ipPermissions(rules));
    }

    Ec2Response reword(Ec2Client ec2, String group, List<IpPermission> rules) {
        return this == INGRESS
                ? ec2.updateSecurityGroupRuleDescriptionsIngress(
                        request -> request.groupId(group).ipPermissions(rules))
                : ec2.updateSecurityGroupRuleDescriptionsEgress(
                        request -> request.groupId(group).ipPermissions(rules));
    }
}
