package dev.slipway.executor.aws.ec2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Ec2Account;
import dev.slipway.executor.aws.lab.Request;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.step.TestBatch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** An empty AWS account, and an executor that works in it. */
final class MachineBench implements AutoCloseable {
    static final String ON_DEMAND = "aws_instance";
    static final String SPOT = "aws_spot_instance_request";

    final AwsProxy aws = new AwsProxy();
    final Ec2Account account = new Ec2Account(aws, "127.30.0.0/20");
    final CloudRig rig;

    MachineBench(Path directory) {
        rig = new CloudRig(directory, aws.environment());
    }

    /** The body of a machine of the given type, in the account's subnet. */
    String body(String instanceType, String more) {
        return "ami = \"%s\"\ninstance_type = \"%s\"\nsubnet_id = \"%s\"\n%s"
                .formatted(account.image, instanceType, account.subnet, more);
    }

    String body(String more) {
        return body("c5.large", more);
    }

    static String text(String type, ResourceObject object, String name) {
        return CloudRig.attributes(type, object).string(name);
    }

    StepResult tryCreate(String type, String body) {
        return rig.change(type, null, body).run().getFirst();
    }

    /** Returns when a started batch has ended. */
    static StepResult resultOf(TestBatch batch) {
        until(() -> !batch.results().isEmpty());
        return batch.results().getFirst();
    }

    static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(20))
                .until(condition);
    }

    /** Checks that an import, with this body, plans no change, and gives the object. */
    ResourceObject assertImports(String type, String id, String body) {
        InstancePlan plan = rig.planImport(type, id, body);
        assertThat(plan.requiresReplace()).isEmpty();
        assertThat(plan.planned()).isEqualTo(plan.refreshed().attributes());
        return plan.refreshed();
    }

    /** The actions of the requests that were not reads, in order. */
    List<String> changes() {
        return aws.requests(AwsProxy.ANY).stream()
                .map(Request::action)
                .filter(action -> !action.startsWith("Describe") && !action.startsWith("Get"))
                .toList();
    }

    @Override
    public void close() {
        rig.close();
        aws.close();
    }
}
