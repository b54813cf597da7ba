package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plan, approval, apply and destroy. */
@SystemTest
final class ApprovalTest {
    private LocalInstance server;
    private Host host;
    private Stack stack;

    @BeforeEach
    void prepare(Lab lab, LocalInstance running) throws IOException {
        server = running;
        host = lab.hosts(1).getFirst();
        stack = lab.stack(server, "greeting").on(List.of(host));
    }

    @Test
    void nothingRunsUntilThePlanIsApprovedAndDestroyEmptiesTheState() throws IOException {
        assertThat(stack.cli().run("plan", "-detailed-exitcode").exited(2).out())
                .contains("terraform_data.greeting[0]", "1 to add");
        String run = awaitingApproval();
        assertThat(stack.cli().run("show", run).succeeded().out()).contains("awaiting_approval");
        assertThat(host.ledger()).isEmpty();

        // The approval is of the stored plan, whatever has become of the files.
        stack.write("edited.auto.tfvars", "word = \"edited\"\n");
        stack.cli().run("approve", run).succeeded();
        awaitSuccess(run);
        assertThat(host.ledger()).containsExactly("created HELLO");
        assertThat(stack.cli().run("logs", run).succeeded().out()).contains("created HELLO");
        assertThat(stack.cli().run("runs").succeeded().out()).contains(run, "succeeded");
        stack.cli().run("plan", "-detailed-exitcode", "-var", "word=hello").succeeded();

        assertThat(stack.cli().run("destroy", "-auto-approve").succeeded().out())
                .contains("1 destroyed");
        assertThat(host.ledger()).containsExactly("created HELLO");
        assertThat(server.api().stack(stack.name()).resources()).isZero();
    }

    @Test
    void aChangedTriggerReplacesTheResource() throws IOException {
        stack.apply().succeeded();

        assertThat(stack.apply("-var", "word=again").succeeded().out()).contains("1 added, 0 changed, 1 destroyed");

        assertThat(host.ledger()).containsExactly("created HELLO", "created AGAIN");
    }

    @Test
    void aPlanCannotBeApprovedOnceTheStateHasChanged() throws IOException {
        String stale = awaitingApproval();
        stack.apply("-var", "word=first").succeeded();

        assertThat(stack.cli().run("approve", stale).exited(1).err()).contains("changed");

        assertThat(host.ledger()).containsExactly("created FIRST");
    }

    @Test
    void onATerminalOnlyYesApproves(Lab lab) throws IOException {
        assertThat(answer(lab, "no").status()).isEqualTo(1);
        assertThat(stack.lastRun().status()).isEqualTo(RunStatus.CANCELLED);
        assertThat(host.ledger()).isEmpty();

        answer(lab, "yes").succeeded();
        assertThat(host.ledger()).containsExactly("created HELLO");
    }

    private Outcome answer(Lab lab, String word) throws IOException {
        Program apply = lab.closeLater(stack.cli().startOnTerminal("apply"));
        apply.awaitPrinted("Enter a value");
        apply.type(word);
        return apply.await();
    }

    private String awaitingApproval() throws IOException {
        String run = stack.cli().run("apply", "-detach").succeeded().out().strip();
        assertThat(server.api().awaitRun(run).status()).isEqualTo(RunStatus.AWAITING_APPROVAL);
        return run;
    }

    private void awaitSuccess(String run) throws IOException {
        assertThat(server.api().awaitRun(run).status()).isEqualTo(RunStatus.SUCCEEDED);
    }
}
