package dev.slipway.systemtests.simulation;

/** A process. A crash takes its memory and all that it was waiting for. A pause only holds it up. */
abstract class Node {
    final String name;
    final Timeline time;
    private int life;
    private long downUntil = -1;
    private long pausedUntil = -1;

    Node(String name, Timeline time) {
        this.name = name;
        this.time = time;
    }

    abstract void forget();

    final boolean isRunning() {
        return time.millis() > Math.max(downUntil, pausedUntil);
    }

    final void crash(int millis) {
        time.note(name + " crashes for " + millis + " ms");
        life++;
        downUntil = Math.max(downUntil, time.millis() + millis);
        forget();
    }

    final void pause(int millis) {
        if (isRunning()) {
            time.note(name + " pauses for " + millis + " ms");
            pausedUntil = time.millis() + millis;
        }
    }

    /** Work for this process as it is now: dropped if it has crashed by then, and put off while it is paused. */
    final Runnable own(Runnable work) {
        int born = life;
        return new Runnable() {
            @Override
            public void run() {
                if (born != life || time.millis() <= downUntil) {
                    return;
                }
                if (time.millis() < pausedUntil) {
                    time.after(pausedUntil - time.millis(), this);
                } else {
                    work.run();
                }
            }
        };
    }

    final void every(int millis, Runnable work) {
        time.every(millis, () -> {
            if (isRunning()) {
                work.run();
            }
        });
    }
}
