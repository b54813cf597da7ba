package dev.slipway.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** A run's page in Chromium, while real hosts are provisioned. */
@SystemTest
final class RunPageTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String STATUS = ".title .badge";
    private static final String ROWS = ".grid-body .name";
    private static final List<String> THOUSAND =
            IntStream.rangeClosed(1, 1000).mapToObj("web-%04d"::formatted).toList();

    @Test
    void aPlanIsApprovedAndItsFailuresAreReadAndResumed(Lab lab, LocalInstance server) throws Exception {
        List<Host> hosts = lab.hosts(1);
        Stack stack = stack(lab, server, hosts, List.of(MARKUP, "fine", "full-a", "full-b", "denied"), """
                printf '\\033[32mhello\\033[0m %s\\n10%%\\r100%%\\n' "$name"
                until [ -e go ]; do sleep 0.1; done
                [ -e fixed ] || case $name in
                  full-*) echo "no space for $name after $$ blocks"; exit 28 ;;
                  denied) echo '<script>denied</script>'; exit 13 ;;
                esac""");
        String run = start(stack);
        Browser browser = Browser.open(lab, server).signIn(server.token());

        browser.click(stack.name());
        browser.click("Apply " + run);
        browser.awaitText(".change", "create", "5 instances", MARKUP, "\"2.4.1\"", "provisioner \"remote-exec\"");
        browser.photograph("plan");
        browser.click("Approve");
        browser.click("Apply");

        browser.awaitCount(".cell.running[title^=remote-exec]", 5);
        browser.clickFirst(".cell.running");
        browser.awaitText(".log", "hello " + MARKUP + "\n100%\n");
        assertThat(browser.texts("main img, dialog img")).isEmpty();
        hosts.getFirst().create("go");
        browser.awaitText(".about", "Succeeded");
        browser.press(Keys.ESCAPE);

        browser.awaitText(STATUS, "Failed");
        assertThat(browser.texts(".cause .badge")).containsExactly("2 hosts", "1 host");
        assertThat(browser.texts(ROWS)).containsExactly("full-a", "full-b", "denied", MARKUP, "fine");
        assertThat(browser.texts(".cell.skipped")).hasSize(3);
        browser.photograph("failed");
        browser.click("Only these");
        assertThat(browser.texts(ROWS)).containsExactly("full-a", "full-b");
        browser.click("denied");
        browser.awaitText(".log", "<script>denied</script>");
        browser.reload();
        browser.awaitText("dialog", "<script>denied</script>", "Exit status13");
        browser.photograph("log");
        browser.click("Close");

        hosts.getFirst().create("fixed");
        browser.click("Resume");
        browser.click("Plan the resume");
        browser.awaitText(".change", "resume", "3 instances", "skipped because");
        browser.click("Approve");
        browser.click("Apply");
        browser.awaitText(STATUS, "Succeeded");
        assertThat(stack.lastRun().resumes()).isEqualTo(run);
        browser.click("Outputs");
        assertThat(browser.texts("td")).containsExactly("password", "(sensitive)", "release", "\"2.4.1\"");
    }

    @Test
    void aRunIsCancelledByKeyboardAfterALongOutput(Lab lab, LocalInstance server) throws Exception {
        Stack stack = stack(lab, server, lab.hosts(1), List.of("slow"), "seq 200000; sleep 600");
        String run = start(stack, "-auto-approve");
        Browser browser = Browser.open(lab, server).signIn(server.token());
        browser.visit("runs/" + run);
        browser.awaitCount(".cell.running[title^=remote-exec]", 1);

        browser.tabTo(".grid");
        browser.press(Keys.END, Keys.ARROW_LEFT, Keys.ENTER);
        browser.awaitText(".log", "199999\n200000\n");
        assertThat(browser.texts(".log").getFirst()).hasSizeLessThan(400_000);
        assertThat(browser.texts(".remark:not([hidden])").getFirst()).contains("The start is left out");
        browser.press(Keys.ESCAPE);
        browser.awaitCount(".grid:focus", 1);

        browser.tabTo(".heading button");
        browser.press(Keys.ENTER);
        browser.tabTo("dialog .danger");
        browser.press(Keys.ENTER);
        browser.awaitText(STATUS, "Cancelled");
        assertThat(server.api().run(run).status()).isEqualTo(RunStatus.CANCELLED);
    }

    @Test
    void onlyTheRowsInSightOfAThousandExist(Lab lab, LocalInstance server) throws Exception {
        String run = start(stack(lab, server, lab.hosts(1), THOUSAND, "true"));
        Browser browser = Browser.open(lab, server).signIn(server.token());
        browser.visit("runs/" + run);
        browser.click("Show 100 of 997 more instances");
        browser.awaitCount(".change section", 103);

        browser.click("Steps");
        browser.awaitCount(".map span", 1000);
        assertThat(browser.texts(ROWS)).hasSizeLessThan(100).startsWith("web-0001");
        browser.tabTo(".grid");
        browser.pressWithControl(Keys.END);
        browser.awaitText(ROWS, "web-0999", "web-1000");
        assertThat(browser.texts(ROWS)).hasSizeLessThan(100);
        browser.press("/", "web-0777");
        assertThat(browser.texts(ROWS)).containsExactly("web-0777");

        browser.click("Discard");
        browser.click("Discard the plan");
        browser.awaitText(STATUS, "Cancelled");
        browser.awaitCount(".cell.cancelled", 4);
    }

    @Test
    @Tag("slow")
    void aThousandHostsAreFollowedToTheirEnd(Lab lab, LocalInstance server) throws Exception {
        Stack stack = stack(lab, server, lab.hosts(10), THOUSAND, """
                echo "Unpacking release 2.4.1 on $name"
                case $name in
                  web-0?[36]7) echo 'tar: app.jar: No space left on device'; exit 2 ;;
                  web-0[258]13) echo 'E: Could not get lock /var/lib/dpkg/lock'; exit 100 ;;
                esac""");
        Browser browser = Browser.open(lab, server).signIn(server.token());
        browser.visit("runs/" + start(stack, "-stack=web-fleet", "-auto-approve", "-parallelism=40"));

        for (int tenth = 1; tenth <= 9; tenth++) {
            browser.awaitCount(".map span.succeeded:nth-child(%d)".formatted(tenth * 100), 1);
            browser.photograph("thousand-" + tenth);
        }
        browser.awaitText(STATUS, "Failed");

        assertThat(browser.texts(".cause .badge")).containsExactly("20 hosts", "3 hosts");
        assertThat(browser.texts(".choices button")).containsExactly("All 1,000", "Failed 23", "Succeeded 977");
        assertThat(browser.texts(ROWS)).hasSizeLessThan(100).startsWith("web-0037", "web-0067");
        browser.clickFirst(".map span:last-child");
        browser.awaitText(".grid-row:has(#active-cell)", "web-1000");
    }

    private static Stack stack(Lab lab, LocalInstance server, List<Host> hosts, List<String> names, String script)
            throws IOException {
        return lab.stack(server, "dashboard")
                .on(hosts)
                .write("rows.auto.tfvars.json", Json.text(Map.of("names", names, "script", script)));
    }

    private static String start(Stack stack, String... flags) throws IOException {
        String[] arguments =
                Stream.concat(Stream.of("apply", "-detach"), Stream.of(flags)).toArray(String[]::new);
        return stack.cli().run(arguments).succeeded().out().strip();
    }
}
