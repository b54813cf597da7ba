package dev.slipway.systemtests.chaos;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.api.StepView;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Stack;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** Holds what the hosts have written down against what the API says. */
final class Judge {
    /** The limits of docs/reliability.md, which a storm can reach. Such a run has ended cleanly, and is only counted. */
    private static final Set<String> LIMITS = Set.of("planner_crashed", "host_lost", "connection_lost");

    private static final List<String> ORDER = List.of("1 start", "1 end", "2 start", "2 end", "3 start", "3 end");

    enum Breach {
        RAN_TWICE,
        OUT_OF_ORDER,
        OUTPUT_LOST,
        STUCK,
        FAILED,
        STATE_WRONG,
        BACKGROUND_KILLED,
        SECRET_SHOWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    record Finding(Breach breach, String detail) {}

    private record Entry(int release, String what, long time) {
        static Entry of(String line) {
            String[] words = line.split(" ", -1);
            return new Entry(Integer.parseInt(words[0]), words[1] + " " + words[2], Long.parseLong(words[3]));
        }
    }

    final List<Finding> findings = new ArrayList<>();
    private final Map<String, Integer> tally = new LinkedHashMap<>();

    void examine(Customer customer) throws IOException, InterruptedException {
        for (int release = 1; release <= customer.runs.size(); release++) {
            examine(customer, release, customer.runs.get(release - 1));
        }
        int stored = Json.read(
                        customer.get("/v1/stacks/" + customer.stack + "/runs?limit=1000")
                                .getBytes(StandardCharsets.UTF_8),
                        new TypeReference<Page<RunView>>() {})
                .items()
                .size();
        require(
                stored == customer.runs.size(),
                Breach.RAN_TWICE,
                customer.stack + " has " + stored + " runs for " + customer.runs.size() + " requests");
        if (!customer.runs.isEmpty() && customer.runs.getLast().status() == RunStatus.SUCCEEDED) {
            long objects = Json.read(customer.get("/v1/stacks/" + customer.stack), StackView.class)
                    .resources();
            require(
                    objects == customer.hosts.size() + 1,
                    Breach.STATE_WRONG,
                    customer.stack + " has " + objects + " objects");
        }
    }

    String summary() {
        StringBuilder text = new StringBuilder();
        tally.forEach((what, count) -> text.append("%7d %s%n".formatted(count, what)));
        for (Breach breach : Breach.values()) {
            text.append("%7d %s%n"
                    .formatted(
                            findings.stream()
                                    .filter(found -> found.breach() == breach)
                                    .count(),
                            breach));
        }
        findings.stream().limit(50).forEach(found -> text.append(found.breach() + ": " + found.detail() + "\n"));
        return text.toString();
    }

    private void examine(Customer customer, int release, RunView run) throws IOException, InterruptedException {
        boolean whole = run.status() == RunStatus.SUCCEEDED;
        String log = customer.get("/v1/runs/" + run.id() + "/logs");
        count("runs " + run.status().wireName(), 1);
        count("steps taken over from a silent executor", occurrences(log, "another is taking over"));
        count("connections made again", occurrences(log, "Connecting again"));
        require(run.status().ended(), Breach.STUCK, run.toString());
        require(!log.contains(customer.secret), Breach.SECRET_SHOWN, "in the log of " + run.id());
        if (run.status().ended() && !whole) {
            examineFailure(customer, run);
        }
        List<Entry> all = new ArrayList<>();
        for (int index = 0; index < customer.hosts.size(); index++) {
            Host host = customer.hosts.get(index);
            String place = Stack.key(index) + " in " + run.id();
            List<Entry> entries = host.ledger().stream()
                    .map(Entry::of)
                    .filter(entry -> entry.release() == release)
                    .toList();
            all.addAll(entries);
            examineLedger(
                    place, entries.stream().map(Entry::what).toList(), ORDER.subList(0, index == 0 ? 6 : 4), whole);

            String prefix = "terraform_data.app[\"" + Stack.key(index) + "\"]: ";
            List<String> stored = log.lines()
                    .filter(line -> line.startsWith(prefix + "line "))
                    .map(line -> line.substring(prefix.length()))
                    .toList();
            List<String> printed = host.lines("printed").stream()
                    .filter(line -> line.startsWith("line " + release + " "))
                    .toList();
            count("lines of output", printed.size());
            require(
                    whole ? stored.equals(printed) && !stored.isEmpty() : begins(printed, stored),
                    Breach.OUTPUT_LOST,
                    place + " printed " + printed + ", and the log has " + stored);
            require(!whole || survives(host, release), Breach.BACKGROUND_KILLED, place);
        }
        long lastStarted = all.stream()
                .filter(entry -> entry.what().equals("3 start"))
                .mapToLong(Entry::time)
                .min()
                .orElse(Long.MAX_VALUE);
        require(
                all.stream().noneMatch(entry -> !entry.what().startsWith("3") && entry.time() > lastStarted),
                Breach.OUT_OF_ORDER,
                "the dependant in " + run.id() + " did not wait for every host");
    }

    private void examineLedger(String place, List<String> ledger, List<String> expected, boolean whole) {
        count("scripts", (int)
                ledger.stream().filter(what -> what.endsWith("start")).count());
        if (Set.copyOf(ledger).size() < ledger.size()) {
            findings.add(new Finding(Breach.RAN_TWICE, place + " has " + ledger));
        } else {
            require(
                    whole ? ledger.equals(expected) : begins(expected, ledger),
                    Breach.OUT_OF_ORDER,
                    place + " has " + ledger);
        }
    }

    private void examineFailure(Customer customer, RunView run) throws InterruptedException {
        List<String> causes = Json.read(
                        customer.get("/v1/runs/" + run.id() + "/steps?limit=1000")
                                .getBytes(StandardCharsets.UTF_8),
                        new TypeReference<Page<StepView>>() {})
                .items()
                .stream()
                .flatMap(step -> Stream.ofNullable(step.error()))
                .map(ApiError::code)
                .toList();
        for (String cause : causes.isEmpty() ? List.of(run.error().code()) : causes) {
            count("failures by " + cause, 1);
            require(
                    LIMITS.contains(cause),
                    Breach.FAILED,
                    run.id() + ": " + run.error().message());
        }
    }

    /** What a script leaves in the background writes its release some seconds after the script's end. */
    private static boolean survives(Host host, int release) {
        try {
            Patience.await("the background job")
                    .atMost(Duration.ofSeconds(60))
                    .until(() -> host.lines("survivors").contains(Integer.toString(release)));
            return true;
        } catch (ConditionTimeoutException e) {
            return false;
        }
    }

    private static boolean begins(List<String> whole, List<String> start) {
        return start.size() <= whole.size() && whole.subList(0, start.size()).equals(start);
    }

    private static int occurrences(String log, String text) {
        return (int) log.lines().filter(line -> line.contains(text)).count();
    }

    private void count(String what, int amount) {
        tally.merge(what, amount, Integer::sum);
    }

    private void require(boolean holds, Breach breach, String detail) {
        if (!holds) {
            findings.add(new Finding(breach, detail));
        }
    }
}
