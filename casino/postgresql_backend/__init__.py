"""Django's PostgreSQL backend, fit for outages and for a pooler such as PgBouncer."""
