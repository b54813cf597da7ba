package dev.slipway.executor.plugin.protocol;

/** The calls that are made of a provider. */
public enum Rpc {
    SCHEMA("GetSchema", "GetProviderSchema"),
    VALIDATE_PROVIDER("PrepareProviderConfig", "ValidateProviderConfig"),
    CONFIGURE("Configure", "ConfigureProvider"),
    VALIDATE_RESOURCE("ValidateResourceTypeConfig", "ValidateResourceConfig"),
    VALIDATE_DATA("ValidateDataSourceConfig", "ValidateDataResourceConfig"),
    UPGRADE("UpgradeResourceState"),
    READ("ReadResource"),
    PLAN("PlanResourceChange"),
    APPLY("ApplyResourceChange"),
    IMPORT("ImportResourceState"),
    READ_DATA("ReadDataSource"),
    FUNCTION("CallFunction"),
    STOP("Stop", "StopProvider");

    private final String inFive;
    private final String inSix;

    Rpc(String name) {
        this(name, name);
    }

    Rpc(String inFive, String inSix) {
        this.inFive = inFive;
        this.inSix = inSix;
    }

    public String method(Protocol protocol) {
        return switch (protocol) {
            case V5 -> "tfplugin5.Provider/" + inFive;
            case V6 -> "tfplugin6.Provider/" + inSix;
        };
    }
}
