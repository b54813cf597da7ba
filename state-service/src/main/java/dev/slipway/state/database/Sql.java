package dev.slipway.state.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** A blocking transaction, for housekeeping that reads across all stacks. Closing it undoes what was not committed. */
public final class Sql implements AutoCloseable {
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    /** Few, since one row can hold a large plan. */
    private static final int ROWS_AT_ONCE = 50;

    private final Connection connection;

    public Sql(DataSource source) throws SQLException {
        this.connection = source.getConnection();
        connection.setAutoCommit(false);
    }

    /** Streams the rows. */
    public void each(String query, Visitor visitor, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(query, parameters);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                visitor.visit(rows);
            }
        }
    }

    public <T> List<T> list(String query, Reader<T> reader, Object... parameters) throws SQLException {
        List<T> found = new ArrayList<>();
        each(query, row -> found.add(reader.read(row)), parameters);
        return found;
    }

    /** Returns how many rows it changed. */
    public int update(String command, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(command, parameters)) {
            return statement.executeUpdate();
        }
    }

    public void commit() throws SQLException {
        connection.commit();
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            connection.rollback();
        }
    }

    private PreparedStatement prepare(String text, Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(text);
        statement.setFetchSize(ROWS_AT_ONCE);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }
}
