package dev.slipway.executor.vsphere.machine;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.vcenter.Vcenter;

/** A file's place, which vCenter writes as {@code [datastore] folder/file}. */
record DatastorePath(String datastore, String path) {
    static DatastorePath parse(String text) {
        int end = text.indexOf(']');
        return text.startsWith("[") && end > 0
                ? new DatastorePath(
                        text.substring(1, end), text.substring(end + 1).strip())
                : new DatastorePath("", text);
    }

    static Ref ref(String id) {
        return new Ref("Datastore", id);
    }

    /** With an empty path, vCenter chooses the file's name. */
    static DatastorePath in(Vcenter vcenter, Ref datastore, String path, Call call) {
        return new DatastorePath(vcenter.inventory().name(datastore, call), path);
    }

    @Override
    public String toString() {
        return ("[" + datastore + "] " + path).strip();
    }
}
