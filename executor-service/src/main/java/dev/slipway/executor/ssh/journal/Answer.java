package dev.slipway.executor.ssh.journal;

import java.io.IOException;
import java.util.List;

/** One line that the host's shell wrote with {@code sw_say}. */
record Answer(String word, List<String> facts) {
    static Answer parse(String line) {
        List<String> words = List.of(line.split(" ", -1));
        return new Answer(words.getFirst(), words.subList(1, words.size()));
    }

    boolean is(String expected) {
        return word.equals(expected);
    }

    String fact(int index) throws IOException {
        if (index >= facts.size()) {
            throw unexpected();
        }
        return facts.get(index);
    }

    long number(int index, int radix) throws IOException {
        try {
            return Long.parseLong(fact(index), radix);
        } catch (NumberFormatException e) {
            throw unexpected();
        }
    }

    IOException unexpected() {
        return new IOException("the host's shell gave the unexpected answer \"" + word + "\"");
    }
}
