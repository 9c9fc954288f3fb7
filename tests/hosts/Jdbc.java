import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Does what DBeaver does with an index of tests/fixtures/shop. Takes the index and the library. */
final class Jdbc {
    private Jdbc() {}

    public static void main(String[] arguments) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("enable_load_extension", "true");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + arguments[0], properties)) {
            query(connection, "SELECT load_extension(?)", arguments[1]);

            List<String> tables = column(connection.getMetaData().getTables(null, null, "%", null), "TABLE_NAME");
            expect(tables, "methods", "calls", "metadata", "rights_matrix");
            for (String table : tables) {
                if (columns(connection, table).isEmpty()) {
                    throw new AssertionError(table + " has no columns");
                }
            }
            expect(columns(connection, "methods"), "full_name", "rel_path", "line");

            expect(query(connection, "SELECT caller FROM calls WHERE callee = ?", "общее.округлить"), "Цены.Цена");
            expect(query(connection, "SELECT name FROM methods WHERE name LIKE ?", "округ%"), "Округлить");
            expect(query(connection, "SELECT role FROM rights_matrix WHERE object = ?", "Catalog.Товары"), "Role.Продавец");
            System.out.println("sqlite-jdbc listed " + tables.size() + " tables and views, and queried them");
        }
    }

    private static List<String> columns(Connection connection, String table) throws SQLException {
        return column(connection.getMetaData().getColumns(null, null, table, "%"), "COLUMN_NAME");
    }

    private static List<String> query(Connection connection, String sql, String value) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, value);
            ResultSet rows = statement.executeQuery();
            return column(rows, rows.getMetaData().getColumnLabel(1));
        }
    }

    private static List<String> column(ResultSet rows, String name) throws SQLException {
        try (rows) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(name));
            }
            return values;
        }
    }

    private static void expect(List<String> found, String... wanted) {
        if (!found.containsAll(List.of(wanted))) {
            throw new AssertionError("expected " + List.of(wanted) + " among " + found);
        }
    }
}
