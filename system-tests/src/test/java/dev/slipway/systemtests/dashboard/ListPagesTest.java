package dev.slipway.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.Sync;
import dev.slipway.systemtests.harness.SystemTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The pages of stacks, tasks, services and executors in Chromium. */
@SystemTest
final class ListPagesTest {
    @Test
    void aTaskShowsItsHealthAndEventsAndAnIdleExecutorIsListed(Lab lab, LocalInstance server) throws Exception {
        Browser browser = Browser.open(lab, server).signIn(server.token());
        Sync sync = Sync.of(lab, server)
                .configure(Sync.UNBUFFERED + Sync.task("shown", "quiet", "description = \"<b>Keeps</b> the pool\""));
        sync.start();
        sync.awaitSuccess("shown", 1);

        browser.click("Tasks");
        browser.awaitText("tr[data-key=shown]", "<b>Keeps</b> the pool", "Successful", "Services shown");
        sync.register("shown", "s1");
        browser.awaitCount("tr[data-key=shown] .mark.good", 2);
        browser.photograph("tasks");
        browser.click("shown");
        browser.awaitText("tbody", "Catalog", "Start");
        browser.click("Disable");
        browser.click("Disable");
        browser.awaitText(".title", "Disabled");

        browser.click("Executors");
        browser.awaitText("tbody", "default", "Idle", "0 of 200");
        browser.photograph("executors");
        browser.visit("runs/absent");
        browser.awaitText(".empty", "Not found", "absent");
        browser.visit("%zz");
        browser.awaitText(".empty", "There is no such page");
    }

    @Test
    @Tag("slow")
    void aServiceIsCheckedReadAndStopped(Lab lab, LocalInstance server) throws Exception {
        Stack stack = lab.stack(server, "service").on(lab.hosts(2));
        stack.apply().succeeded();
        lab.closeLater(() -> stack.cli().run("destroy", "-auto-approve").succeeded());
        Browser browser = Browser.open(lab, server).signIn(server.token());

        browser.click("Services");
        browser.awaitText(".empty", stack.name() + " has not been checked");
        browser.click("Check now");
        browser.awaitCount("tbody .badge.good", 2);
        browser.click("Logs");
        browser.awaitText(".log", "hello");
        assertThat(browser.texts(".log").getFirst()).doesNotContain("s3cret");
        browser.click("Close");
        browser.click("Stop");
        browser.click("Stop");
        browser.awaitText("tbody .badge", "Stopped", "Running");
        browser.photograph("services");
    }

    @Test
    @Tag("slow")
    void aPageOutlastsItsServer(Lab lab) throws Exception {
        LocalInstance server = lab.closeLater(new LocalInstance("dashboard"));
        server.cli().run("runs").succeeded();
        Browser browser = Browser.open(lab, server).signIn(server.token());
        browser.awaitText(".empty", "No stacks yet", "slipway apply");
        browser.photograph("empty");
        Stack stack = lab.stack(server).write("main.tf", "resource \"terraform_data\" \"a\" {}");
        String run = stack.cli().run("apply", "-detach").succeeded().out().strip();
        browser.awaitText("tbody", stack.name(), "Awaiting approval");
        browser.photograph("stacks");
        browser.click("Apply");
        browser.awaitText(".change", "terraform_data.a");

        server.cli().run("stop").succeeded();
        browser.awaitText(".notice", "The server does not answer");
        browser.photograph("server-away");
        server.cli().run("approve", run).succeeded();

        browser.awaitText(".title", "Succeeded");
        browser.awaitCount(".notice", 0);
        browser.awaitCount(".cell.succeeded", 1);
        browser.click("Executors");
        browser.awaitText("tbody", "Idle");
        browser.awaitCount("tbody .badge.good", 1);
        browser.awaitCount("tbody tr", 2);
    }
}
