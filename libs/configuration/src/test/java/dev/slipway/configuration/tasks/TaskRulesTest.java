package dev.slipway.configuration.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.tasks.BufferPeriod;
import dev.slipway.contracts.tasks.TaskSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The mistakes that only JSON from the API can have. The others are among the cases of files. */
class TaskRulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"condition": {}}                                                             | condition
            {"condition": {"schedule": {"cron": "@daily"}, "consul_kv": {"path": "a"}}}   | condition
            {"condition": {"services": {"names": [null]}}}                                | condition.services.names
            {"condition": {"catalog_services": {"regexp": "", "node_meta": {"a": null}}}} | condition.catalog_services.node_meta.a
            {"condition": {"webhook": {}}}                                                | condition.webhook.secret
            {"batch_size": "1,0"}                                                         | batch_size
            {"max_failures": -1}                                                          | max_failures
            {"providers": [null]}                                                         | providers
            {"variables": {"a": null}}                                                    | variables.a
            {"buffer_period": {"min": "5"}}                                               | buffer_period.min
            {"buffer_period": {"max": "-1s"}}                                             | buffer_period.max
            {"module_input": {"consul_kv": {"path": "a", "use_as_module_input": false}}}  | module_input.consul_kv.use_as_module_input
            """)
    void namesTheField(String change, String field) {
        ObjectNode task = Json.read("""
                {"name": "a", "module": "./m", "condition": {"schedule": {"cron": "@daily"}}}""", ObjectNode.class);
        task.setAll(Json.read(change, ObjectNode.class));
        assertThat(TaskRules.check(Json.read(task.toString(), TaskSpec.class)))
                .extracting(TaskRules.Mistake::field)
                .containsExactly(field);
    }

    @Test
    void completingTwiceChangesNothing() {
        BufferPeriod shared = TaskDefaults.shared(new BufferPeriod(null, null, null));
        TaskSpec once = TaskDefaults.complete(Json.read("""
                {"name": "a", "module": "./m", "buffer_period": {"min": "2000000h"},
                 "condition": {"services": {"names": [], "regexp": "^a"}}, "module_input": {"consul_kv": {"path": "a"}}}
                """, TaskSpec.class), shared);
        assertThat(TaskRules.check(once)).isEmpty();
        assertThat(TaskDefaults.complete(once, shared)).isEqualTo(once);
    }
}
