package dev.slipway.cli.testing;

import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Signals;
import dev.slipway.cli.shell.StatusWriter;
import dev.slipway.cli.shell.Terminal;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A shell whose streams, terminal and signals a test controls. */
public final class TestShell implements Terminal, Signals {
    private final Path directory;
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, Runnable> handlers = new ConcurrentHashMap<>();
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private String input = "";
    private boolean attached;
    private int hiddenReads;

    public TestShell(Path directory) {
        this.directory = directory;
        environment.put("HOME", directory.resolve("home").toString());
    }

    public TestShell with(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public TestShell typing(String text) {
        input = text;
        return this;
    }

    public TestShell onTerminal() {
        attached = true;
        return this;
    }

    public Shell shell() {
        return writingTo(out);
    }

    public Shell writingTo(Writer results) {
        return new Shell(
                Map.copyOf(environment),
                directory,
                new BufferedReader(new StringReader(input)),
                new PrintWriter(results, true),
                new StatusWriter(new PrintWriter(err)),
                this,
                this);
    }

    public String out() {
        return out.toString();
    }

    public String err() {
        return err.toString();
    }

    public int hiddenReads() {
        return hiddenReads;
    }

    public void signal(String name) {
        handlers.get(name).run();
    }

    @Override
    public Subscription subscribe(String name, Runnable handler) {
        handlers.put(name, handler);
        return () -> handlers.remove(name);
    }

    @Override
    public boolean attached(Channel channel) {
        return attached;
    }

    @Override
    public Size size() {
        return new Size(24, 80);
    }

    @Override
    public Optional<String> hidingInput(Supplier<Optional<String>> reader) {
        hiddenReads++;
        return reader.get();
    }
}
