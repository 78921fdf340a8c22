"""PostgreSQL for the services that own a schema: named queries, migrations and paging."""
