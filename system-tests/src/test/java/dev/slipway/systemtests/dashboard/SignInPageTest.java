package dev.slipway.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.SystemTest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Signing in and out in Chromium. */
@SystemTest
final class SignInPageTest {
    @Test
    void aLinkSignsInOnceAndAViewerOnlyLooks(Lab lab, LocalInstance server) throws Exception {
        Browser browser = Browser.open(lab, server);
        String link = server.cli().run("ui").succeeded().out().strip();

        browser.go(link);
        browser.awaitText("h1", "Stacks");
        assertThat(browser.address()).isEqualTo(server.address() + "/ui/");
        assertThat(browser.script("return document.cookie")).isEqualTo("");

        browser.click("Theme: system");
        Object light = background(browser);
        browser.click("Theme: light");
        browser.reload();
        browser.awaitText("h1", "Stacks");
        assertThat(background(browser)).isNotEqualTo(light);

        browser.click("Sign out");
        browser.awaitText("h1", "Sign in");
        browser.go(link);
        browser.awaitText(".notice", "That link has been used");
        browser.press("not-a-token", Keys.ENTER);
        browser.awaitText(".notice.bad", "not valid");
        browser.photograph("sign-in");

        String stack = lab.stack(server).name();
        String request = Json.text(
                Map.of("action", "apply", "files", Map.of("main.tf", "resource \"terraform_data\" \"a\" {}")));
        RunView run = Json.read(
                server.api().post("/v1/stacks/" + stack + "/runs", request).body(), RunView.class);
        String name = "viewer-of-" + stack;
        String viewer = server.cli()
                .run("token", "create", "-role", "viewer", "-name", name)
                .succeeded()
                .out()
                .strip();
        browser.visit("runs/" + run.id());
        browser.press(viewer, Keys.ENTER);
        browser.awaitText(".heading", "Awaiting approval", "An operator can approve");
        assertThat(browser.texts(".heading button")).isEmpty();

        server.api().post("/v1/runs/" + run.id() + "/cancel", "");
        browser.awaitText(".heading", "Cancelled");
        browser.click("Runs");
        server.cli().run("token", "revoke", name).succeeded();
        browser.awaitText(".notice", "Your session has ended");
    }

    private static Object background(Browser browser) {
        return browser.script("return getComputedStyle(document.body).backgroundColor");
    }
}
