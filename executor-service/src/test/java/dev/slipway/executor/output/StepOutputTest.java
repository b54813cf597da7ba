package dev.slipway.executor.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.executor.ssh.RecordedStep;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class StepOutputTest {
    private static final int CASES = 500;
    private static final List<String> LETTERS = List.of("a", "b", "c", "\n", "\u00e9", "\u20ac", "\ud83d\ude00");

    private static String text(Random random, int length) {
        return random.ints(length, 0, LETTERS.size()).mapToObj(LETTERS::get).collect(Collectors.joining());
    }

    private static void feed(StepOutput output, byte[] journal, int end, Random random) throws InterruptedException {
        while (output.position() < end) {
            int from = (int) output.position();
            output.accept(journal, from, Math.min(1 + random.nextInt(9), end - from));
        }
    }

    @Test
    void neitherChunksNorAChangeOfExecutorAlterTheText() throws Exception {
        for (int seed = 0; seed < CASES; seed++) {
            Random random = new Random(seed);
            String[] secrets = {text(random, 2), text(random, 3), text(random, 12)};
            String whole = text(random, 100) + secrets[2] + text(random, random.nextInt(100));
            byte[] journal = whole.getBytes(UTF_8);
            RecordedStep first = new RecordedStep().withSecrets(secrets);
            feed(new StepOutput(first, 1 << 20), journal, random.nextInt(journal.length), random);

            RecordedStep second = first.reclaimed();
            StepOutput output = new StepOutput(second, 1 << 20);
            feed(output, journal, journal.length, random);
            output.finish();

            assertThat(second.printed()).as("seed %d", seed).isEqualTo(new Masker(List.of(secrets)).mask(whole));
        }
    }

    @Test
    void theLimitHoldsAndCutsThroughNoSecret() throws Exception {
        String secret = "0123456789".repeat(3);
        for (int seed = 0; seed < CASES; seed++) {
            Random random = new Random(seed);
            StringBuilder whole = new StringBuilder("start");
            for (int i = 20 + random.nextInt(200); i > 0; i--) {
                whole.append(text(random, random.nextInt(10))).append(secret);
            }
            byte[] journal = whole.append("end").toString().getBytes(UTF_8);
            RecordedStep step = new RecordedStep().withSecrets(secret);
            StepOutput output = new StepOutput(step, 1024);

            feed(output, journal, random.nextInt(journal.length), random);
            if (output.overflowing()) {
                output.skipToEnding(journal.length);
            }
            feed(output, journal, journal.length, random);
            output.finish();

            assertThat(step.printed().replaceFirst("\\[\\d+ bytes of output left out]", ""))
                    .as("seed %d", seed)
                    .startsWith("start")
                    .endsWith("end")
                    .doesNotContainPattern("[0-9\ufffd]");
            assertThat(step.printed().getBytes(UTF_8)).as("seed %d", seed).hasSizeLessThanOrEqualTo(1024);
        }
    }

    @Test
    void theOmissionCountsWhatIsLeftOut() throws Exception {
        RecordedStep step = new RecordedStep();
        StepOutput output = new StepOutput(step, 1024);

        output.accept("x".repeat(5000).getBytes(UTF_8), 0, 5000);
        output.finish();

        long kept = step.printed().chars().filter(letter -> letter == 'x').count();
        assertThat(step.printed()).contains("\n[" + (5000 - kept) + " bytes of output left out]\n");
        assertThat(step.notices()).hasSize(1);
    }

    @Test
    void outputThatBreaksOffInsideASecretKeepsItsStartBack() throws Exception {
        RecordedStep step = new RecordedStep().withSecrets("hunter2");
        StepOutput output = new StepOutput(step, 1024);

        output.accept("is hunte".getBytes(UTF_8), 0, 8);
        output.abandon();

        assertThat(step.printed()).isEqualTo("is ");
    }
}
