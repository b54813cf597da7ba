package dev.slipway.systemtests.simulation;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.hcl.value.ValueJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model of the outside: a cloud whose calls have client tokens, and its machines' journals. It tells the promises of all that is done to it. */
final class Machines {
    private static final String TRIGGER = "triggers_replace";

    /** One machine. Its input is as {@link Graph} writes it. */
    record Machine(String id, String input, ResourceObject object) {
        String resource() {
            return input.substring(0, input.indexOf(' '));
        }

        /** The ids of the machines that it depends on. */
        List<String> needs() {
            String ids = input.substring(input.indexOf('|') + 1);
            return ids.isEmpty() ? List.of() : List.of(ids.split(","));
        }
    }

    /** Is told of each change before it is made. */
    interface Witness {
        void making(Machine machine);

        void deleting(Machine machine);

        void launching(String step, String machine, int position, Script script);
    }

    private final Timeline time;
    private final boolean markers;
    private final Witness witness;
    private final Map<String, Machine> live;
    private final Map<String, StepResult> answers = new HashMap<>();
    private final Map<String, Script> journal = new HashMap<>();
    private int trouble;

    /** It keeps its machines in {@code live}. {@code trouble} is the percentage of the scripts and calls that go wrong. */
    Machines(Timeline time, Map<String, Machine> live, int trouble, boolean markers, Witness witness) {
        this.live = live;
        this.time = time;
        this.trouble = trouble;
        this.markers = markers;
        this.witness = witness;
    }

    void calm() {
        trouble = 0;
    }

    StepResult plan(PlanResources work) {
        return StepResult.planned(work.instances().stream().map(this::plan).toList());
    }

    /** A repeated token gets the first answer, and changes nothing. */
    StepResult apply(String token, ApplyResource call) {
        return answers.computeIfAbsent(token, first -> {
            if (time.chance(trouble / 3)) {
                return StepResult.of(StepStatus.FAILED, "refused", "The cloud refuses.");
            }
            String id = call.prior() == null ? token : id(call.prior());
            if (call.configuration() == null) {
                witness.deleting(live.get(id));
                live.remove(id);
                return StepResult.applied(null);
            }
            Machine machine = new Machine(id, text(call.configuration(), "input"), object(id, call.configuration()));
            witness.making(machine);
            live.put(id, machine);
            return StepResult.applied(machine.object());
        });
    }

    /** Starts a script, unless the step has a marker. Its text is a machine's id, a position and a secret. */
    void launch(String step, String text) {
        if (markers && journal.containsKey(step)) {
            return;
        }
        String[] words = text.lines()
                .filter(line -> line.startsWith("run "))
                .findFirst()
                .orElseThrow()
                .split(" ", -1);
        int millis = time.chance(trouble / 4) ? Integer.MAX_VALUE : time.between(100, time.chance(10) ? 15_000 : 2500);
        StepStatus fate = time.chance(trouble)
                ? time.oneOf(List.of(StepStatus.FAILED, StepStatus.FAILED, StepStatus.INTERRUPTED))
                : StepStatus.SUCCEEDED;
        Script script = new Script(time, millis, fate, words[3]);
        witness.launching(step, words[1], Integer.parseInt(words[2]), script);
        journal.put(step, script);
    }

    /** A step that has not started gets a marker, so that it never will. */
    void stop(String step, StepStatus reason) {
        journal.computeIfAbsent(step, barred -> new Script(time, 0, reason, "")).stop(reason);
    }

    Script script(String step) {
        return journal.get(step);
    }

    void cleanUp(String step) {
        Optional.ofNullable(journal.get(step)).ifPresent(Script::cleanUp);
    }

    static ResourceObject object(String id, String configuration) {
        return new ResourceObject(complete(configuration, Value.of(id)), 0, id);
    }

    static String id(ResourceObject object) {
        return object.privateData();
    }

    static String text(String object, String name) {
        return Json.read(ValueJson.encode(attribute(object, name)), String.class);
    }

    private InstancePlan plan(PlanResources.Instance instance) {
        Machine machine = instance.prior() == null ? null : live.get(id(instance.prior()));
        ResourceObject prior = machine == null ? null : machine.object();
        if (instance.configuration() == null) {
            return new InstancePlan(prior, null, List.of());
        }
        boolean triggered = prior != null
                && !attribute(prior.attributes(), TRIGGER).equals(attribute(instance.configuration(), TRIGGER));
        Value id =
                prior == null || triggered || instance.replace() ? Value.unknown(Type.STRING) : Value.of(machine.id());
        return new InstancePlan(
                prior, complete(instance.configuration(), id), triggered ? List.of(TRIGGER) : List.of());
    }

    private static String complete(String configuration, Value id) {
        Map<String, Value> attributes =
                new HashMap<>(ValueCodec.decode(configuration).attributes());
        attributes.put("id", id);
        attributes.put("output", attributes.get("input"));
        return ValueCodec.encode(Value.object(attributes));
    }

    private static Value attribute(String object, String name) {
        return ValueCodec.decode(object).attribute(name).orElseThrow();
    }
}
