package dev.slipway.systemtests.chaos;

import dev.slipway.systemtests.harness.DoubledCluster;
import dev.slipway.systemtests.harness.Lab;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ./dev chaos}. */
@Command(name = "./dev chaos", description = "Provisions hosts under faults. Exits with 1 if a promise is broken.")
public final class Chaos implements Callable<Integer> {
    private static final int MOST_HOSTS = 250;

    @Option(names = "-faults", description = "How many faults (${DEFAULT-VALUE}).")
    int faults = 200;

    @Option(names = "-hosts", description = "How many OpenSSH servers (${DEFAULT-VALUE}).")
    int hosts = 50;

    @Option(names = "-seed", description = "Picks the faults and their victims (at random).")
    long seed = new Random().nextInt(1_000_000);

    @Option(
            names = "-without-marker",
            description = "Erase the hosts' markers in place of the faults. The judge must object.")
    boolean withoutMarker;

    @Option(
            names = {"-h", "-help", "--help"},
            usageHelp = true,
            description = "Show this text.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Chaos()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (faults < 0 || hosts < 1 || hosts > MOST_HOSTS) {
            System.err.println("Error: -hosts must be from 1 to " + MOST_HOSTS + ", and -faults not negative.");
            return 1;
        }
        System.out.println("The seed is " + seed + ". The services' logs are in system-tests/target/logs.");
        Random random = new Random(seed);
        Lab lab = new Lab("chaos");
        AutoCloseable ending = lab.evenAfterCtrlC();
        try {
            Round round = new Round(DoubledCluster.in(lab).running(), lab.hosts(hosts));
            List<Fault> dealt =
                    withoutMarker ? List.of(Fault.KILL_EXECUTORS_AND_ERASE_MARKERS) : Fault.deal(faults, random);
            return round.play(dealt, random).isEmpty() ? 0 : 1;
        } finally {
            ending.close();
        }
    }
}
