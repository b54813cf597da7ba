package dev.slipway.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The installed Chromium, headless, with a profile of its own. It can resolve no name, and so reaches only loopback. */
final class Browser implements AutoCloseable {
    private final RemoteWebDriver driver;
    private final Server server;

    private Browser(RemoteWebDriver driver, Server server) {
        this.driver = driver;
        this.server = server;
    }

    static Browser open(Lab lab, Server server) throws IOException {
        Optional<File> chromium = onPath("chromium");
        Optional<File> chromedriver = onPath("chromedriver");
        assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "chromium and chromedriver are on PATH");
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.get())
                .usingAnyFreePort()
                .withTimeout(Patience.LIMIT)
                .build();
        lab.closeLater(service).start();
        lab.closeLater(() -> end(service.getUrl().getPort()));
        RemoteWebDriver driver = new RemoteWebDriver(service.getUrl(), options(chromium.get()), false);
        return lab.closeLater(new Browser(driver, server));
    }

    /** Closing the service leaves its process running. */
    private static void end(int port) {
        ProcessHandle.current()
                .descendants()
                .filter(process -> process.info().commandLine().orElse("").contains("chromedriver --port=" + port))
                .forEach(ProcessHandle::destroy);
    }

    private static ChromeOptions options(File chromium) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments(
                        "--headless",
                        "--window-size=1360,1100",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--no-proxy-server",
                        "--no-first-run",
                        "--force-prefers-reduced-motion",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-sync");
        if (new UnixSystem().getUid() == 0) {
            // Chromium refuses to start as root with its sandbox.
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "WARNING"));
        return options;
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst();
    }

    /** Types the token into the form, which has the focus. */
    Browser signIn(String token) {
        go(server.address() + "/");
        awaitText("h1", "Sign in");
        press(token, Keys.ENTER);
        awaitText("h1", "Stacks");
        return this;
    }

    void go(String address) {
        driver.get(address);
    }

    /** Opens a page such as {@code runs/ID}. */
    void visit(String page) {
        go(server.address() + "/ui/#/" + page);
    }

    String address() {
        return driver.getCurrentUrl();
    }

    void reload() {
        driver.navigate().refresh();
    }

    /** Clicks the link or button that has this text or label, in the open dialog if there is one. */
    void click(String name) {
        click(By.xpath("//*[self::a or self::button][ancestor::dialog or not(//dialog)]"
                + "[normalize-space()='%1$s' or @aria-label='%1$s']".formatted(name)));
    }

    void clickFirst(String selector) {
        click(By.cssSelector(selector));
    }

    private void click(By element) {
        await("a click " + element, () -> driver.findElement(element).click());
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void pressWithControl(Keys key) {
        new Actions(driver)
                .keyDown(Keys.CONTROL)
                .sendKeys(key)
                .keyUp(Keys.CONTROL)
                .perform();
    }

    /** Presses Tab until the element has the focus. */
    void tabTo(String selector) {
        for (int presses = 0; presses < 60 && texts(selector + ":focus").isEmpty(); presses++) {
            press(Keys.TAB);
        }
        assertThat(texts(selector + ":focus")).as("Tab reaches " + selector).hasSize(1);
    }

    /** The text of each element that matches, all read at one moment. */
    List<String> texts(String selector) {
        Object found = script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
        return ((List<?>) found).stream().map(Object::toString).toList();
    }

    Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    void awaitText(String selector, String... parts) {
        await(selector, () -> assertThat(String.join("\n", texts(selector))).contains(parts));
    }

    void awaitCount(String selector, int count) {
        await(selector, () -> assertThat(texts(selector)).hasSize(count));
    }

    private void await(String what, ThrowingRunnable check) {
        try {
            Patience.await(what)
                    .failFast(this::assertQuietConsole)
                    .ignoreExceptionsInstanceOf(WebDriverException.class)
                    .untilAsserted(check);
        } catch (RuntimeException failure) {
            throw new AssertionError("The page says: " + texts("body"), failure);
        }
    }

    /** For people to look at, in {@code system-tests/target/screenshots}. */
    void photograph(String name) throws IOException {
        Path directory = Files.createDirectories(Build.ROOT.resolve("system-tests/target/screenshots"));
        Files.write(directory.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    /** No script has failed, and the Content-Security-Policy has blocked nothing. The API may refuse a request. */
    private void assertQuietConsole() {
        assertThat(driver.manage().logs().get(LogType.BROWSER))
                .extracting(LogEntry::getMessage)
                .filteredOn(message -> !message.matches("(?s)\\S+/v1/\\S+ - Failed to load resource.*"))
                .isEmpty();
    }

    @Override
    public void close() {
        try {
            assertQuietConsole();
        } finally {
            driver.quit();
        }
    }
}
