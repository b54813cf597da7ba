package dev.slipway.executor.vsphere.soap;

import dev.slipway.executor.provider.ProviderException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** vCenter's faults. Each becomes a {@link ProviderException} whose code is the fault's type. */
public final class Faults {
    public static final String NOT_FOUND = "ManagedObjectNotFound";

    public static final String NOT_AUTHENTICATED = "NotAuthenticated";
    /** The request was not sent. */
    static final String UNREACHABLE = "vcenter_unreachable";
    /** The request may have been carried out. */
    public static final String NO_REPLY = "vcenter_no_reply";

    private Faults() {}

    public static boolean is(RuntimeException failure, String... codes) {
        return failure instanceof ProviderException known && List.of(codes).contains(known.code());
    }

    /** Whether vCenter may have done what was asked, though it did not say so. */
    public static boolean isLostReply(RuntimeException failure) {
        return is(failure, NO_REPLY);
    }

    /** Whether the same may well succeed in a moment. */
    public static boolean isPassing(RuntimeException failure) {
        return is(
                failure,
                UNREACHABLE,
                NO_REPLY,
                "TaskInProgress",
                "ConcurrentAccess",
                "HostCommunication",
                "ResourceInUse");
    }

    /** From a {@code LocalizedMethodFault}. {@code action} is as in "clone web-1". */
    public static ProviderException of(String action, Xml localized) {
        return of(action, localized.text("localizedMessage"), localized.child("fault"));
    }

    static ProviderException of(String action, String message, Xml fault) {
        String type = fault.type().isEmpty() ? "vcenter_fault" : fault.type();
        Stream<String> details = Stream.of("faultMessage.message", "faultCause.localizedMessage")
                .flatMap(path -> fault.all(path).stream())
                .map(Xml::text);
        String reason = Stream.concat(Stream.of(message), details)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining(" "));
        String particulars = Stream.of(
                        fault.type(), fault.text("privilegeId"), fault.text("invalidProperty"), fault.text("obj"))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(", "));
        return new ProviderException(
                type,
                ("vCenter could not " + action + ": " + reason).strip()
                        + (particulars.isEmpty() ? "" : " (" + particulars + ")"));
    }
}
