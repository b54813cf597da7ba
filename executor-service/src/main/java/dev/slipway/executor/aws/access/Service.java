package dev.slipway.executor.aws.access;

import java.net.URI;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.endpoints.Ec2EndpointProvider;
import software.amazon.awssdk.services.route53.endpoints.Route53EndpointProvider;
import software.amazon.awssdk.services.sso.endpoints.SsoEndpointProvider;
import software.amazon.awssdk.services.sts.endpoints.StsEndpointProvider;

/** The AWS services that the provider calls. */
public enum Service {
    EC2("EC2", "ec2", "EC2"),
    ROUTE53("Route 53", "route53", "ROUTE_53"),
    STS("STS", "sts", "STS"),
    SSO("IAM Identity Center", "sso", "SSO");

    final String title;
    /** Its name in the {@code endpoints} block. */
    final String argument;
    /** Its name in variables, and in lower case in a profile's {@code services}. */
    final String identifier;

    Service(String title, String argument, String identifier) {
        this.title = title;
        this.argument = argument;
        this.identifier = identifier;
    }

    URI usualEndpoint(Region region, boolean fips, boolean dualStack) {
        CompletableFuture<Endpoint> endpoint = switch (this) {
            case EC2 ->
                Ec2EndpointProvider.defaultProvider()
                        .resolveEndpoint(
                                where -> where.region(region).useFips(fips).useDualStack(dualStack));
            case ROUTE53 ->
                Route53EndpointProvider.defaultProvider()
                        .resolveEndpoint(
                                where -> where.region(region).useFips(fips).useDualStack(dualStack));
            case STS ->
                StsEndpointProvider.defaultProvider()
                        .resolveEndpoint(
                                where -> where.region(region).useFips(fips).useDualStack(dualStack));
            case SSO ->
                SsoEndpointProvider.defaultProvider()
                        .resolveEndpoint(
                                where -> where.region(region).useFips(fips).useDualStack(dualStack));
        };
        if (endpoint.isCompletedExceptionally()) {
            throw Settings.invalid(title + " has no such endpoint in " + region + ": "
                    + endpoint.exceptionNow().getMessage());
        }
        return endpoint.join().url();
    }
}
