package dev.slipway.hcl.cases;

import dev.slipway.hcl.value.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;

/** Writes expressions from {@code expressions.grammar}. One seed always gives the same ones, bar a fresh RSA key. */
final class Grammar {
    private static final Pattern PLACEHOLDER = Pattern.compile("@(_?[a-zA-Z]+)");
    private static final int DEEPEST = 3;

    /** In a spoiled expression, one part in so many is made unknown, sensitive, null or of any type. */
    private static final int PARTS_PER_FLAW = 5;

    private final Map<String, List<String>> rules = read();
    private final Random random;

    Grammar(long seed) {
        this.random = new Random(seed);
    }

    /** The expressions that the tests use. {@code -Dseed=N} gives others. */
    static List<String> sample() {
        return new Grammar(Long.getLong("seed", 1)).expressions(2000);
    }

    /** Each way to write each rule in turn, so that none is left out. Every third one is spoiled. */
    List<String> expressions(int count) {
        List<String> forms = rules.entrySet().stream()
                .filter(rule -> !rule.getKey().startsWith("_"))
                .flatMap(rule -> rule.getValue().stream())
                .toList();
        Set<String> expressions = new LinkedHashSet<>();
        for (int i = 0; expressions.size() < count; i++) {
            expressions.add(fill(forms.get(i % forms.size()), random.nextInt(DEEPEST), random.nextInt(3) == 0)
                    .replace("¶", "\n")
                    .replace("∅", ""));
        }
        return List.copyOf(expressions);
    }

    private String fill(String form, int depth, boolean spoiled) {
        return PLACEHOLDER
                .matcher(form)
                .replaceAll(match -> Matcher.quoteReplacement(part(match.group(1), depth, spoiled)));
    }

    private String part(String rule, int depth, boolean spoiled) {
        if (!spoiled || rule.startsWith("_") || random.nextInt(PARTS_PER_FLAW) > 0) {
            return fill(choose(rule, depth), depth - 1, spoiled);
        }
        String sound = part(rule, depth, false);
        return switch (random.nextInt(7)) {
            case 0 -> "sensitive(" + sound + ")";
            case 1 -> "(true ? null : " + sound + ")";
            case 2 -> choose("_unknown", 0);
            case 3, 4 -> "(local.unknown_bool ? " + sound + " : " + part(rule, depth, false) + ")";
            default -> "(" + part("any", 0, false) + ")";
        };
    }

    /** Once the depth is used up, a form that is a literal or another rule's name, if there is one. */
    private String choose(String rule, int depth) {
        List<String> forms = Objects.requireNonNull(rules.get(rule), rule);
        if (depth <= 0) {
            List<String> simple = forms.stream()
                    .filter(form -> form.matches("@\\w+") || !form.contains("@"))
                    .toList();
            forms = simple.isEmpty() ? forms : simple;
        }
        return forms.get(random.nextInt(forms.size()));
    }

    private static Map<String, List<String>> read() {
        try {
            Map<String, List<String>> rules = new LinkedHashMap<>(rsaRules());
            List<String> forms = new ArrayList<>();
            for (String line : Files.readAllLines(LanguageCase.ROOT.resolve("expressions.grammar"))) {
                if (line.startsWith("  ")) {
                    forms.add(line.substring(2));
                } else if (!line.isEmpty() && !line.startsWith("#")) {
                    forms = new ArrayList<>();
                    rules.put(line, forms);
                }
            }
            return rules;
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Map<String, List<String>> rsaRules() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        KeyPair pair = generator.generateKeyPair();
        Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
        cipher.init(Cipher.ENCRYPT_MODE, pair.getPublic());
        Base64.Encoder base64 = Base64.getEncoder();
        String key = "-----BEGIN PRIVATE KEY-----\n"
                + base64.encodeToString(pair.getPrivate().getEncoded()) + "\n-----END PRIVATE KEY-----\n";
        String ciphertext = base64.encodeToString(cipher.doFinal("message".getBytes(StandardCharsets.UTF_8)));
        return Map.of("_privateKey", List.of(Text.quote(key)), "_ciphertext", List.of(Text.quote(ciphertext)));
    }
}
