package dev.slipway.contracts.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RolloutTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3                   | 7   | 3 3 1
            25%                 | 10  | 2 2 2 2 2
            1%                  | 3   | 1 1 1
            1,10%,100%          | 100 | 1 10 89
            1, 2                | 6   | 1 2 2 1
            999999999,999999999 | 5   | 5
            """)
    void cutsHostsIntoBatches(String size, int hosts, String expected) {
        StringJoiner sizes = new StringJoiner(" ");
        Rollout rollout = new Rollout(size, null);
        for (int position = 0; position < hosts; ) {
            Rollout.Span batch = rollout.batchAt(position, hosts);
            assertThat(rollout.batchAt(batch.to() - 1, hosts)).isEqualTo(batch);
            sizes.add(Integer.toString(Math.min(hosts, batch.to()) - position));
            position = batch.to();
        }
        assertThat(sizes).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource({",10,0", "2,10,2", "19%,10,1", "100%,10,10", "0%,10,0"})
    void toleratesNoMoreThanItsShare(String limit, int hosts, int expected) {
        assertThat(new Rollout("1", limit).tolerated(hosts)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "0%", "-1", "101%", "1,", ",1", "1,,2", "1.5", "%", "ten", "99999999999"})
    void refusesWhatIsNoSize(String size) {
        assertThat(Rollout.checkBatchSize("it", size)).get().asString().startsWith("it takes");
    }
}
