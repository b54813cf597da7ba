package dev.slipway.systemtests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.slipway.systemtests.harness.Build;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which part may use which. */
final class ArchitectureTest {
    private static final String HCL = "dev.slipway.hcl..";
    private static final String CONFIGURATION = "dev.slipway.configuration..";
    private static final String CONTRACTS = "dev.slipway.contracts..";
    private static final String OPERATIONS = "dev.slipway.operations..";
    private static final String GATEWAY = "dev.slipway.gateway..";
    private static final String STATE = "dev.slipway.state..";
    private static final String PLANNER = "dev.slipway.planner..";
    private static final String EXECUTOR = "dev.slipway.executor..";
    private static final String STANDALONE = "dev.slipway.standalone..";
    private static final String CLI = "dev.slipway.cli..";

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .importPaths(Stream.of(
                            "libs/hcl",
                            "libs/configuration",
                            "libs/contracts",
                            "libs/operations",
                            "api-gateway",
                            "state-service",
                            "planner-service",
                            "executor-service",
                            "standalone",
                            "cli")
                    .map(module -> Build.ROOT.resolve(module + "/target/classes"))
                    .toList());

    @Test
    void arrowsPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("hcl")
                .definedBy(HCL)
                .layer("configuration")
                .definedBy(CONFIGURATION)
                .layer("contracts")
                .definedBy(CONTRACTS)
                .layer("operations")
                .definedBy(OPERATIONS)
                .layer("gateway")
                .definedBy(GATEWAY)
                .layer("state")
                .definedBy(STATE)
                .layer("planner")
                .definedBy(PLANNER)
                .layer("executor")
                .definedBy(EXECUTOR)
                .layer("standalone")
                .definedBy(STANDALONE)
                .layer("cli")
                .definedBy(CLI)
                .whereLayer("hcl")
                .mayNotAccessAnyLayer()
                .whereLayer("contracts")
                .mayNotAccessAnyLayer()
                .whereLayer("configuration")
                .mayOnlyAccessLayers("hcl", "contracts")
                .whereLayer("operations")
                .mayOnlyAccessLayers("contracts")
                .whereLayer("operations")
                .mayOnlyBeAccessedByLayers("gateway", "state", "planner", "executor")
                .whereLayer("gateway")
                .mayOnlyBeAccessedByLayers("standalone")
                .whereLayer("state")
                .mayOnlyBeAccessedByLayers("standalone")
                .whereLayer("planner")
                .mayOnlyBeAccessedByLayers("standalone")
                .whereLayer("executor")
                .mayOnlyBeAccessedByLayers("standalone")
                .whereLayer("standalone")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(SOURCE);
    }

    @Test
    void theLibrariesAndTheCliUseNoFramework() {
        forbid(
                List.of(HCL, CONFIGURATION, CONTRACTS, CLI),
                "io.quarkus..",
                "io.smallrye..",
                "io.vertx..",
                "jakarta..",
                "org.eclipse.microprofile..");
    }

    @Test
    void onlyTheStateServiceUsesTheDatabase() {
        allowOnly(List.of(STATE), "java.sql..", "jakarta.persistence..", "org.hibernate..", "io.vertx.sqlclient..");
    }

    @Test
    void onlyTheExecutorSpeaksSsh() {
        allowOnly(List.of(EXECUTOR), "org.apache.sshd..");
    }

    @Test
    void onlyTheRingUsesKafka() {
        allowOnly(
                List.of(STATE, PLANNER, EXECUTOR, STANDALONE),
                "org.apache.kafka..",
                "org.eclipse.microprofile.reactive.messaging..");
    }

    @Test
    void theExecutorAndTheStateServiceEvaluateNothing() {
        forbid(List.of(EXECUTOR, STATE), "dev.slipway.hcl.syntax..", "dev.slipway.hcl.eval..");
    }

    @Test
    void theCliUsesOnlyThePublicApi() {
        forbid(List.of(CLI), "dev.slipway.contracts.state..", "dev.slipway.contracts.messages..");
    }

    @Test
    void packagesAreNamedForTheirSubject() {
        classes()
                .should()
                .resideOutsideOfPackages(Stream.of(
                                "common",
                                "controller",
                                "dao",
                                "dto",
                                "entity",
                                "helper",
                                "impl",
                                "model",
                                "repository",
                                "service",
                                "util",
                                "utils")
                        .map(layer -> ".." + layer + "..")
                        .toArray(String[]::new))
                .check(SOURCE);
    }

    private static void forbid(List<String> parts, String... packages) {
        noClasses()
                .that()
                .resideInAnyPackage(parts.toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(SOURCE);
    }

    private static void allowOnly(List<String> parts, String... packages) {
        noClasses()
                .that()
                .resideOutsideOfPackages(parts.toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(SOURCE);
    }
}
