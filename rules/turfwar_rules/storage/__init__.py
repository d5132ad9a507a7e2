"""SQLite: the schemas, their migrations and the queries."""
