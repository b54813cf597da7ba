package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Connection;
import dev.slipway.executor.vsphere.soap.Faults;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Tasks;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import dev.slipway.hcl.value.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Clones a template once. vCenter has no client token, so the intent's token is the clone's instance UUID. That can be
 * searched for only when the clone is complete, so a search first waits for the clonings that could be this one.
 *
 * @param since by vCenter's clock, just before the request
 */
record Cloning(Vcenter vcenter, Ref template, Instant since, String instanceUuid) {
    /** How long after it was sent a request may still turn into a task. */
    private static final Duration IN_FLIGHT = Duration.ofSeconds(5);

    /** Gives the intent's note. */
    static String prepare(Vcenter vcenter, Attributes object, Call call) {
        String uuid = object.block("clone").orElseThrow().string("template_uuid");
        Ref template = vcenter.inventory()
                .machine(uuid, false, call)
                .orElseThrow(() -> new ProviderException(
                        "not_found",
                        "vCenter has no template or machine with the UUID " + Text.quote(uuid)
                                + ". The items of a content library cannot be cloned."));
        return template.id() + " " + vcenter.now(call);
    }

    static Cloning of(Vcenter vcenter, Intent intent) {
        String[] note = intent.note().split(" ", 2);
        return new Cloning(
                vcenter,
                Machine.ref(note[0]),
                Instant.parse(note[1]),
                intent.token().replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-"));
    }

    Machine launch(Attributes object, Call call) {
        Machine source = Machine.at(vcenter, template, call)
                .orElseThrow(() -> new ProviderException("not_found", "The template has just been deleted."));
        Xml request = new CloneRequest(vcenter, source, object, call).build(instanceUuid, since);
        Call limited = call.within(
                Duration.ofMinutes(object.block("clone").orElseThrow().number("timeout")));
        return limited.retry(
                Connection.PATIENCE,
                Faults::isPassing,
                () -> attempt("clone " + source.name() + " as " + object.string("name"), request, limited));
    }

    /** @param sent by this executor's clock */
    Optional<Machine> find(Instant sent, Call call) {
        return search(call).or(() -> {
            Duration rest = Duration.between(Instant.now(), sent.plus(IN_FLIGHT));
            if (rest.isNegative()) {
                return Optional.empty();
            }
            call.pause(rest.compareTo(IN_FLIGHT) < 0 ? rest : IN_FLIGHT, () -> "vCenter to take up the request");
            return search(call);
        });
    }

    private Machine attempt(String action, Xml request, Call call) {
        Ref made;
        try {
            made = vcenter.tasks().run(action, request, call).ref();
        } catch (ProviderException e) {
            // The name may have been taken by an earlier request of this same creation.
            if (!Faults.isLostReply(e) && !Faults.is(e, "DuplicateName")) {
                throw e;
            }
            return inDoubt(() -> Faults.isLostReply(e) ? find(Instant.now(), call) : search(call))
                    .orElseThrow(() -> e);
        }
        return inDoubt(() -> complete(made, call))
                .orElseThrow(
                        () -> new ProviderException("object_gone", "The clone was deleted as soon as it was made."));
    }

    private Optional<Machine> search(Call call) {
        List<Ref> rivals =
                vcenter
                        .collector()
                        .find(template, call, "recentTask")
                        .orElse(Xml.of("gone"))
                        .refs("recentTask")
                        .stream()
                        .filter(task -> couldBeThis(vcenter.tasks().info(task, call)))
                        .toList();
        return call.await(() -> "a cloning of " + template + " that began earlier to end", () -> {
                    List<Xml> tasks = rivals.stream()
                            .map(task -> vcenter.tasks().info(task, call))
                            .toList();
                    Optional<Ref> found = vcenter.inventory().machine(instanceUuid, true, call);
                    boolean settled = tasks.stream().noneMatch(Tasks::isUnderWay)
                            || tasks.stream().anyMatch(task -> found.equals(Optional.of(task.ref("result"))));
                    return settled ? Optional.of(found) : Optional.<Optional<Ref>>empty();
                })
                .flatMap(found -> complete(found, call));
    }

    /** A task does not say what it is making, until it has made it. */
    private boolean couldBeThis(Xml task) {
        return task.text("descriptionId").startsWith("VirtualMachine.clone")
                && !task.time("queueTime").isBefore(since.minusSeconds(1));
    }

    private Optional<Machine> complete(Ref machine, Call call) {
        return call.await(
                () -> "vCenter to report on " + machine,
                () -> Optional.of(Machine.at(vcenter, machine, call))
                        .filter(found -> found.isEmpty()
                                || !found.orElseThrow()
                                        .properties()
                                        .text("config.uuid")
                                        .isEmpty()));
    }

    /** A look that fails says nothing of the clone, and must not lead to another. */
    private static Optional<Machine> inDoubt(Supplier<Optional<Machine>> look) {
        try {
            return look.get();
        } catch (ProviderException e) {
            throw e.status() == StepStatus.CANCELLED
                    ? e
                    : ProviderException.uncertain("clone_in_doubt", e.getMessage());
        }
    }
}
