package dev.slipway.executor.aws.lab;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Holds requests to the rules of the real Route 53 that moto lacks: five requests a second, one change request at a
 * time, the size of a request, the form of some values, and a time for which a change is pending. Add it for {@link
 * AwsProxy#ANY}.
 */
public final class Route53Limits implements Rule {
    private static final Pattern CHANGE = Pattern.compile("<Change>.*?</Change>", Pattern.DOTALL);
    private static final Pattern VALUE = Pattern.compile("<Value>(.*?)</Value>", Pattern.DOTALL);
    private static final Pattern TEXT = Pattern.compile("(\"(\\\\[0-7]{3}|\\\\[^0-9]|[ !#-\\[\\]-~]){0,255}+\" *)++");

    private final Duration pending;
    private final Deque<Instant> arrivals = new ArrayDeque<>();
    private final Map<String, Instant> inSyncAt = new ConcurrentHashMap<>();
    private final Set<String> seenInSync = ConcurrentHashMap.newKeySet();
    private final AtomicInteger changeIds = new AtomicInteger();
    private final AtomicInteger throttled = new AtomicInteger();
    private final AtomicBoolean changing = new AtomicBoolean();

    public Route53Limits(Duration pending) {
        this.pending = pending;
    }

    /** How many requests came too fast, or overlapped another change. */
    public int throttled() {
        return throttled.get();
    }

    /** Whether the client has heard of each change that it is in sync. */
    public boolean allSeenInSync() {
        return seenInSync.containsAll(inSyncAt.keySet());
    }

    @Override
    public Reply answer(Request request, Function<Request, Reply> moto) throws InterruptedException {
        if (!request.isRoute53()) {
            return moto.apply(request);
        }
        if (!admit()) {
            throttled.incrementAndGet();
            return Rule.error(400, "Throttling", "Rate exceeded").answer(request, moto);
        }
        return switch (request.action()) {
            case "ChangeResourceRecordSets" -> change(request, moto);
            case "GetChange" ->
                status(request.target().substring(request.target().lastIndexOf('/') + 1));
            case "ListResourceRecordSets" -> moto.apply(request).edited(body -> body.replace("Name>*", "Name>\\052"));
            default -> moto.apply(request);
        };
    }

    private synchronized boolean admit() {
        Instant now = Instant.now();
        arrivals.removeIf(arrival -> !arrival.plusSeconds(1).isAfter(now));
        return arrivals.size() < 5 && arrivals.add(now);
    }

    private Reply change(Request request, Function<Request, Reply> moto) throws InterruptedException {
        if (!changing.compareAndSet(false, true)) {
            throttled.incrementAndGet();
            return Rule.error(
                            400,
                            "PriorRequestNotComplete",
                            "The request was rejected because Route 53 was still processing a prior request.")
                    .answer(request, moto);
        }
        try {
            List<String> faults = faults(request.body());
            if (!faults.isEmpty()) {
                return Rule.error(400, "InvalidChangeBatch", faults.toString()).answer(request, moto);
            }
            Reply reply = moto.apply(request.withBody(request.body().replace("<Name>\\052", "<Name>*")));
            if (reply.status() != 200) {
                return reply;
            }
            String id = "C" + changeIds.incrementAndGet();
            inSyncAt.put(id, Instant.now().plus(pending));
            return status(id);
        } finally {
            changing.set(false);
        }
    }

    private Reply status(String id) {
        boolean inSync = !Instant.now().isBefore(inSyncAt.get(id));
        if (inSync) {
            seenInSync.add(id);
        }
        return new Reply(
                200,
                "<Response><ChangeInfo><Id>/change/%s</Id><Status>%s</Status></ChangeInfo></Response>"
                        .formatted(id, inSync ? "INSYNC" : "PENDING"));
    }

    private static List<String> faults(String body) {
        List<String> faults = new ArrayList<>();
        int values = 0;
        int characters = 0;
        for (String change :
                CHANGE.matcher(body).results().map(MatchResult::group).toList()) {
            int weight = change.contains("<Action>UPSERT<") ? 2 : 1;
            for (String value : VALUE.matcher(change)
                    .results()
                    .map(match -> match.group(1).replace("&quot;", "\""))
                    .toList()) {
                values += weight;
                characters += weight * value.length();
                if (change.contains("<Type>A<") && !value.matches("\\d{1,3}(\\.\\d{1,3}){3}")) {
                    faults.add("ARRDATAIllegalIPv4Address (Value is not a valid IPv4 address) encountered with '"
                            + value + "'");
                }
                if (change.contains("<Type>TXT<") && !TEXT.matcher(value).matches()) {
                    faults.add("CharacterStringTooLong or InvalidCharacterString encountered with '" + value + "'");
                }
            }
        }
        if (values > 1000 || characters > 32_000) {
            faults.add(
                    "The request has " + values + " values and " + characters + " characters, which is over the limit");
        }
        return faults;
    }
}
