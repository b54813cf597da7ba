package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Faults;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.CustomizationEvents;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Waits for a guest that is starting. A new clone first comes up under its template's name and address, and reports
 * those until it has been customised, and often a little longer.
 */
final class GuestWait {
    private static final String PENDING = "config.tools.pendingCustomization";

    private final Handle handle;
    private final Attributes object;
    private final List<String> fixed;
    private final List<String> ignored;
    private final Optional<String> hostName;

    private Xml seen = Xml.of("nothing");
    /** What the guest called itself and where it was, before it was customised. */
    private String outdated = "";

    /** @param customised whether this start is the one that customises it */
    GuestWait(Handle handle, Attributes object, boolean customised) {
        this.handle = handle;
        this.object = object;
        this.fixed = customised ? Customization.fixedAddresses(object) : List.of();
        this.hostName = customised ? Customization.hostName(object) : Optional.empty();
        this.ignored = object.strings("ignored_guest_ips");
    }

    /** @param since a time before the machine was made */
    void forCustomization(Instant since) {
        await(Customization.timeout(object).orElse(0L), "to be customised", guest -> {
            CustomizationEvents.Progress progress = handle.vcenter().events().of(handle.ref(), since, handle.call());
            progress.failure().ifPresent(reason -> {
                // The events are newer than the last look at the guest.
                throw new ProviderException(
                        "customization_failed",
                        "The customisation of " + handle.name() + " failed: " + reason + ". " + look().describe());
            });
            if (!progress.succeeded() && !guest.addresses().isEmpty()) {
                outdated = identity(guest);
            }
            // Where the tools send no events at all, only the outcome can tell.
            return progress.succeeded()
                    || (!progress.started() && seen.text(PENDING).isEmpty() && showsOutcome(guest));
        });
    }

    /** Also sets the addresses. */
    void forNetwork() {
        List<String> own = Customization.fixedAddresses(object);
        String where = fixed.isEmpty() ? "" : ", with " + String.join(" or ", fixed) + " among its addresses";
        boolean routable = object.flag("wait_for_guest_net_routable");
        await(
                object.number("wait_for_guest_ip_timeout"),
                "to report an address" + where,
                guest -> isCurrent(guest)
                        && !Guest.usable(guest.addresses(), own, ignored).isEmpty());
        await(
                object.number("wait_for_guest_net_timeout"),
                "to report " + (routable ? "a routable" : "an") + " address" + where,
                guest -> isCurrent(guest)
                        && Guest.usable(guest.adapterAddresses(), own, ignored).stream()
                                .anyMatch(address -> address.routable() || !routable));
        Guest guest = new Guest(seen.child("guest"));
        boolean waited =
                object.number("wait_for_guest_ip_timeout") > 0 || object.number("wait_for_guest_net_timeout") > 0;
        if (!object.isKnown("default_ip_address")) {
            object.set("default_ip_address", own.stream().findFirst().orElse(""))
                    .setStrings("guest_ip_addresses", own);
        }
        // Otherwise what it reports may be from before, and the addresses that it was given are all that can be told.
        if (waited || showsOutcome(guest)) {
            guest.read(object, own, ignored);
        }
    }

    private boolean showsOutcome(Guest guest) {
        return hostName.map(guest::isNamed).orElse(!fixed.isEmpty()) && (fixed.isEmpty() || guest.hasAnyOf(fixed));
    }

    private boolean isCurrent(Guest guest) {
        if (!fixed.isEmpty()) {
            return guest.hasAnyOf(fixed);
        }
        return hostName.map(name -> guest.isNamed(name) || !identity(guest).equals(outdated))
                .orElse(true);
    }

    private static String identity(Guest guest) {
        return guest.hostName() + guest.addresses();
    }

    private void await(long minutes, String goal, Predicate<Guest> reached) {
        if (minutes <= 0) {
            return;
        }
        try {
            handle.call()
                    .within(Duration.ofMinutes(minutes))
                    .until(() -> "the guest of " + handle.name() + " " + goal, () -> reached.test(look()));
        } catch (ProviderException e) {
            throw Faults.is(e, ProviderException.TIMEOUT) && seen.has("runtime")
                    ? new ProviderException(e.code(), e.getMessage() + " " + state())
                    : e;
        }
    }

    private Guest look() {
        seen = handle.vcenter().collector().get(handle.ref(), handle.call(), "guest", "runtime.powerState", PENDING);
        Guest guest = new Guest(seen.child("guest"));
        if (guest.addresses().isEmpty()) {
            // It is restarting, so whatever it reports next is new.
            outdated = "";
        }
        return guest;
    }

    private String state() {
        String power = seen.text("runtime.powerState");
        return (power.equals("poweredOn") ? "" : "The machine is " + power + ". ")
                + new Guest(seen.child("guest")).describe();
    }
}
