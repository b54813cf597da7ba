package dev.slipway.systemtests.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file of {@code resources/lifecycle}, whose README gives the format. */
record Scenario(String name, List<Step> steps) {
    /**
     * A plan or an apply, and what is done before it.
     *
     * @param commands {@code taint} or {@code untaint}, each with its address
     * @param differences the subjects on which the tools are meant to disagree
     * @param failure a pattern that the error must hold, if the step is to fail
     */
    record Step(
            int line,
            boolean applies,
            List<String> flags,
            List<String> deletions,
            Map<String, String> files,
            List<List<String>> commands,
            List<String> differences,
            @Nullable String failure) {

        /** The values of a flag that may be repeated. */
        List<String> values(String flag) {
            return after(flag + "=", flags);
        }

        void changeFiles(Path directory) throws IOException {
            for (String path : deletions) {
                Files.delete(directory.resolve(path));
            }
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = directory.resolve(file.getKey());
                Files.createDirectories(path.getParent());
                Files.writeString(path, file.getValue());
            }
        }
    }

    static Scenario read(Path file) throws IOException {
        String[] sections = Files.readString(file).split("(?m)^== ", -1);
        List<Step> steps = new ArrayList<>();
        int line = 1;
        for (int i = 1; i < sections.length; i++) {
            line += (int) sections[i - 1].lines().count();
            steps.add(step(line, sections[i]));
        }
        assertThat(steps).as("the steps of %s", file).isNotEmpty();
        return new Scenario(file.getFileName().toString(), steps);
    }

    private static Step step(int line, String section) {
        String[] parts = section.split("(?m)^-- ", -1);
        List<String> head = parts[0].strip().lines().toList();
        assertThat(head.getFirst())
                .matches("(plan|apply)( -((var|target|replace)=\\S+|destroy|refresh=false|refresh-only))*");
        assertThat(head.stream().skip(1))
                .allMatch(text -> text.matches("(#|delete:|taint:|untaint:|differs:|fails:) .+"));
        Map<String, String> files = new LinkedHashMap<>();
        for (int i = 1; i < parts.length; i++) {
            String[] nameAndText = parts[i].split("\n", 2);
            files.put(nameAndText[0], nameAndText[1].stripTrailing() + "\n");
        }
        List<String> words = List.of(head.getFirst().split(" ", -1));
        return new Step(
                line,
                words.getFirst().equals("apply"),
                words.subList(1, words.size()),
                after("delete: ", head),
                files,
                head.stream()
                        .filter(text -> text.matches("(un)?taint: .*"))
                        .map(text -> List.of(text.split(": ", 2)))
                        .toList(),
                after("differs: ", head),
                after("fails: ", head).stream().findFirst().orElse(null));
    }

    private static List<String> after(String prefix, List<String> texts) {
        return texts.stream()
                .filter(text -> text.startsWith(prefix))
                .map(text -> text.substring(prefix.length()))
                .toList();
    }
}
