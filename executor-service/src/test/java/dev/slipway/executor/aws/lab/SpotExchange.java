package dev.slipway.executor.aws.lab;

import java.util.function.Consumer;
import java.util.function.Function;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;

/**
 * Gives one spot request the life that it has in AWS. moto would fulfil it at once, and forget it when it is cancelled.
 * Here it is open, with no machine, until the test says otherwise.
 */
public final class SpotExchange {
    private final Ec2Account account;
    private String description = "";
    private String state = "open";
    private String code = "pending-evaluation";
    private String message = "Your Spot request has been submitted for review.";
    private String machine = "";
    private boolean arrivesLate;

    public SpotExchange(AwsProxy aws, Ec2Account account) {
        this.account = account;
        aws.on("RequestSpotInstances", (request, moto) -> {
            Reply reply = moto.apply(request);
            account.terminate(reply.body().replaceAll("(?s).*<instanceId>(.*?)</instanceId>.*", "$1"));
            return reply.edited(this::asItStands);
        });
        aws.on("DescribeSpotInstanceRequests", this::describe);
        aws.on("CancelSpotInstanceRequests", this::cancel);
    }

    public synchronized void hold(String status, String text) {
        become("open", status, text);
    }

    /** Launches a machine, and gives its id. */
    public synchronized String fulfil(Consumer<RunInstancesRequest.Builder> settings) {
        fulfilledBy(account.launch(settings));
        return machine;
    }

    public synchronized void fulfilledBy(String id) {
        machine = id;
        become("active", "fulfilled", "Your spot request is fulfilled.");
    }

    /** Terminates the machine, which opens a persistent request again. */
    public synchronized void takeBack() {
        account.terminate(machine);
        hold(
                "instance-terminated-no-capacity",
                "Your Spot instance was terminated because there is no Spot capacity available.");
    }

    /** A machine will be on its way when the request is cancelled, and will be named only in the second reading after. */
    public synchronized void fulfilDuringCancellation() {
        arrivesLate = true;
    }

    public synchronized String state() {
        return state;
    }

    private synchronized Reply describe(Request request, Function<Request, Reply> moto) {
        if (!state.equals("cancelled")) {
            description = moto.apply(request).body();
        }
        Reply reply = new Reply(200, asItStands(description));
        if (arrivesLate && state.equals("cancelled")) {
            arrivesLate = false;
            machine = account.launch(settings -> {});
            become(
                    "cancelled",
                    "request-canceled-and-instance-running",
                    "Spot Instance request is canceled and the instance is running.");
        }
        return reply;
    }

    private synchronized Reply cancel(Request request, Function<Request, Reply> moto) {
        become(
                "cancelled",
                state.equals("active") ? "request-canceled-and-instance-running" : "canceled-before-fulfillment",
                "Your Spot request is canceled.");
        return moto.apply(request);
    }

    private void become(String newState, String newCode, String newMessage) {
        state = newState;
        code = newCode;
        message = newMessage;
    }

    private synchronized String asItStands(String body) {
        return body.replaceAll("<state>.*?</state>", "<state>" + state + "</state>")
                .replaceAll(
                        "<status>.*?</status>",
                        "<status><code>%s</code><message>%s</message></status>".formatted(code, message))
                .replaceAll(
                        "<instanceId>.*?</instanceId>",
                        machine.isEmpty() ? "" : "<instanceId>" + machine + "</instanceId>");
    }
}
