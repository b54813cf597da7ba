package dev.slipway.systemtests.harness;

import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * A server's Kafka and PostgreSQL, as an operator can reach them.
 *
 * @param settings their addresses and passwords, under the names that the services read
 */
public record Storage(Map<String, String> settings) {
    private static final String KAFKA = "kafka.";

    /** The text of every row of each table. A bytea column comes in hex. */
    public Map<String, String> tables() throws SQLException {
        Map<String, String> tables = new TreeMap<>();
        try (Connection database = connect()) {
            for (String table :
                    column(database, "select quote_ident(tablename) from pg_tables where schemaname = 'public'")) {
                tables.put(table, String.join("\n", column(database, "select t::text from " + table + " t")));
            }
        }
        return tables;
    }

    /** The ids of a run's batches. */
    public List<String> batches(String run) throws SQLException {
        try (Connection database = connect()) {
            return column(database, "select id from batches where run = '" + run + "'");
        }
    }

    /** Deletes the whole chunks of large files, which {@link #tables} could not hold in memory. */
    public void deleteLargeBlobs() throws SQLException {
        try (Connection database = connect();
                Statement statement = database.createStatement()) {
            statement.executeUpdate("delete from blobs where length(content) > 1000000");
        }
    }

    public void execute(String command) throws SQLException {
        try (Connection database = connect();
                Statement statement = database.createStatement()) {
            statement.execute(command);
        }
    }

    /** The first column of the query's rows. */
    public List<String> column(String query) throws SQLException {
        try (Connection database = connect()) {
            return column(database, query);
        }
    }

    /** The keys, headers and values of every record of each topic. */
    public Map<String, byte[]> topics() {
        Map<String, byte[]> topics = new TreeMap<>();
        try (var consumer = new KafkaConsumer<>(kafka(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.listTopics()
                    .forEach((topic, partitions) -> topics.put(
                            topic,
                            read(
                                    consumer,
                                    partitions.stream()
                                            .map(partition -> new TopicPartition(topic, partition.partition()))
                                            .toList())));
        }
        return topics;
    }

    /** Returns the names of the topics that there were. */
    public Set<String> deleteTopics() throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(kafka())) {
            Set<String> names = admin.listTopics().names().get();
            admin.deleteTopics(names).all().get();
            return names;
        }
    }

    /** Puts the records on each of Slipway's topics, and returns how many topics there were. */
    public int sendEverywhere(List<String> records) throws ExecutionException, InterruptedException {
        Map<String, Object> settings = new HashMap<>(kafka());
        settings.putAll(
                Map.of("max.block.ms", 5000, "request.timeout.ms", 4000, "delivery.timeout.ms", 5000, "linger.ms", 0));
        try (Admin admin = Admin.create(kafka());
                var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            Set<String> topics = admin.listTopics().names().get();
            for (String topic : topics) {
                for (String record : records) {
                    producer.send(new ProducerRecord<>(topic, record, record)).get();
                }
            }
            return topics.size();
        }
    }

    private static byte[] read(KafkaConsumer<byte[], byte[]> consumer, List<TopicPartition> partitions) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        consumer.assign(partitions);
        consumer.seekToBeginning(partitions);
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
        Patience.await("the end of " + partitions).until(() -> {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                Stream.of(record.key(), record.value()).filter(Objects::nonNull).forEach(content::writeBytes);
                record.headers().forEach(header -> content.writeBytes(header.value()));
            }
            return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
        });
        return content.toByteArray();
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:" + settings.get("slipway.database.url"),
                settings.get("slipway.database.user"),
                settings.get("slipway.database.password"));
    }

    private static List<String> column(Connection database, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private Map<String, Object> kafka() {
        return settings.keySet().stream()
                .filter(name -> name.startsWith(KAFKA))
                .collect(Collectors.toMap(name -> name.substring(KAFKA.length()), settings::get));
    }
}
