"""SQL, migrations and change notifications, for SQLite and PostgreSQL."""
