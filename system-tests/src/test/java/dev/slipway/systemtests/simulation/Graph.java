package dev.slipway.systemtests.simulation;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.planner.engine.BundleFiles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A random configuration, with the variables {@code release}, which is 1 or 2, and {@code secret}. */
record Graph(Map<String, Block> blocks) {
    /** The position that a destroy-time script gives itself. */
    static final int TEARDOWN = -1;

    /** What replaces a block's instances. Any other change updates them. */
    enum Trigger {
        NOTHING,
        RELEASE,
        DEPENDENCIES
    }

    /**
     * One resource.
     *
     * @param counts for each release
     * @param tolerant for each script, whether it may fail
     */
    record Block(
            String name,
            List<Integer> counts,
            List<String> dependencies,
            Trigger trigger,
            boolean createFirst,
            List<Boolean> tolerant,
            boolean teardown) {
        String text() {
            String ids = dependencies.isEmpty()
                    ? ""
                    : dependencies.stream()
                            .map(other -> "terraform_data." + other + "[*].id")
                            .collect(Collectors.joining(", ", "${join(\",\", concat(", "))}"));
            StringBuilder text = new StringBuilder("""
                    resource "terraform_data" "%s" {
                      count            = %s[var.release - 1]
                      input            = "%s ${count.index} ${var.release}|%s"
                      triggers_replace = "t%s"
                      lifecycle { create_before_destroy = %s }
                      connection { host = self.id }
                    """.formatted(
                            name,
                            counts,
                            name,
                            ids,
                            switch (trigger) {
                                case NOTHING -> "";
                                case RELEASE -> "${var.release}";
                                case DEPENDENCIES -> ids;
                            },
                            createFirst));
            for (int position = 0; position < tolerant.size(); position++) {
                text.append(script(
                        position + " ${var.secret}", "on_failure = " + (tolerant.get(position) ? "continue" : "fail")));
            }
            return text + (teardown ? script(TEARDOWN + " bye", "when = destroy") : "") + "}\n";
        }

        private static String script(String words, String setting) {
            return """
                      provisioner "remote-exec" {
                        inline  = ["run ${self.id} %s"]
                        timeout = "60s"
                        %s
                      }
                    """.formatted(words, setting);
        }
    }

    static Graph random(Timeline dice) {
        Map<String, Block> blocks = new LinkedHashMap<>();
        // A race needs few parts, and a small graph leaves time for more seeds.
        boolean large = dice.chance(15);
        for (int left = large ? dice.between(3, 5) : dice.between(1, 2); left > 0; left--) {
            String name = "r" + blocks.size();
            int count = dice.between(1, large ? 3 : 2);
            blocks.put(
                    name,
                    new Block(
                            name,
                            List.of(count, dice.chance(25) ? dice.between(1, 3) : count),
                            blocks.keySet().stream()
                                    .filter(other -> dice.chance(large ? 45 : 75))
                                    .toList(),
                            dice.oneOf(List.of(Trigger.values())),
                            dice.chance(20),
                            Stream.generate(() -> dice.chance(15))
                                    .limit(dice.between(0, 2))
                                    .toList(),
                            dice.chance(30)));
        }
        return new Graph(blocks);
    }

    String text() {
        return "variable \"release\" { type = number }\nvariable \"secret\" { sensitive = true }\n"
                + blocks.values().stream()
                        .map(block -> block.text()
                                + "output \"%1$s\" { value = join(\",\", terraform_data.%1$s[*].id) }\n"
                                        .formatted(block.name()))
                        .collect(Collectors.joining());
    }

    BundleFiles files() {
        MemoryTree tree = new MemoryTree(Map.of("main.tf", text()));
        return new BundleFiles() {
            @Override
            public Optional<FileTree.Entry> entry(String path) {
                return tree.entry(path);
            }

            @Override
            public List<FileTree.Entry> below(String directory) {
                return tree.below(directory);
            }

            @Override
            public byte[] read(String path) {
                return tree.read(path);
            }

            @Override
            public String fingerprint(String path) {
                return path;
            }
        };
    }
}
