package dev.slipway.systemtests.harness;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A fixture that is closed once: by JUnit, or else as the JVM ends, so that Ctrl-C leaves no server running. */
final class Open implements AutoCloseable {
    private static final Deque<Open> NEWEST_FIRST = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Open::closeAll));
    }

    private final AutoCloseable fixture;

    Open(AutoCloseable fixture) {
        this.fixture = fixture;
        NEWEST_FIRST.push(this);
    }

    AutoCloseable fixture() {
        return fixture;
    }

    @Override
    public void close() throws Exception {
        if (NEWEST_FIRST.remove(this)) {
            fixture.close();
        }
    }

    private static void closeAll() {
        // A lab goes first, since a CLI that is still following a run would start the local server again.
        for (boolean labs : new boolean[] {true, false}) {
            for (Open open : NEWEST_FIRST) {
                if (open.fixture instanceof Lab == labs) {
                    closeAtExit(open);
                }
            }
        }
    }

    private static void closeAtExit(Open open) {
        try {
            open.close();
        } catch (Exception | AssertionError e) {
            System.err.println("A fixture was not closed cleanly: " + e);
        }
    }
}
