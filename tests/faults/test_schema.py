"""One user, one shard: the schema stays such that Citus could distribute it by `owner_id`."""

from importlib import resources

from tiermem_cli.server.embedded.data_folder import FORMAT

EVERYWHERE = {"migrations", "installation", "tenants", "api_keys", "users", "refusals", "sign_outs"}
"""These hold no memory, and would be copied to every node or kept on the coordinator."""
COLUMNS = """
    SELECT array_agg(a.attname::text ORDER BY k.place) FROM unnest({}) WITH ORDINALITY k (number, place)
    LEFT JOIN pg_attribute a ON a.attrelid = {} AND a.attnum = k.number"""


def rows(rig, query):
    async def fetch():
        async with rig.database.connection() as db:
            return [tuple(row) for row in await db.raw.fetch(query)]

    return rig.run(fetch())


def test_every_key_of_user_data_starts_with_the_owner(rig):
    tables = {
        name for (name,) in rows(rig, "SELECT tablename FROM pg_tables WHERE schemaname = 'tiermem'")
    } - EVERYWHERE
    keys = rows(
        rig,
        f"SELECT c.relname, ({COLUMNS.format('i.indkey::smallint[]', 'c.oid')}) FROM pg_index i"
        " JOIN pg_class c ON c.oid = i.indrelid WHERE c.relnamespace = 'tiermem'::regnamespace AND i.indisunique",
    )
    assert {table for table, _ in keys} >= tables > {"messages", "facts", "jobs"}
    assert [(table, columns) for table, columns in keys if table in tables and columns[0] != "owner_id"] == []


def test_no_foreign_key_leaves_its_owner(rig):
    links = rows(
        rig,
        f"SELECT a.relname, b.relname, ({COLUMNS.format('conkey', 'conrelid')}),"
        f" ({COLUMNS.format('confkey', 'confrelid')})"
        " FROM pg_constraint JOIN pg_class a ON a.oid = conrelid JOIN pg_class b ON b.oid = confrelid"
        " WHERE contype = 'f' AND connamespace = 'tiermem'::regnamespace",
    )
    to_user_data = [link for link in links if link[1] not in EVERYWHERE]
    assert len(to_user_data) > 5
    assert [link for link in to_user_data if link[0] in EVERYWHERE or {link[2][0], link[3][0]} != {"owner_id"}] == []


def test_erasure_reaches_every_table_of_user_data(rig):
    spared = rows(
        rig,
        "SELECT tablename FROM pg_tables WHERE schemaname = 'tiermem' EXCEPT SELECT relname FROM pg_constraint"
        " JOIN pg_class c ON c.oid = conrelid WHERE confrelid = 'tiermem.owners'::regclass AND confdeltype = 'c'",
    )
    # Erasure sees to the first three itself.
    assert {name for (name,) in spared} - EVERYWHERE == {"owners", "jobs", "requests", "audit"}


def test_the_data_folders_format_rises_with_each_migration():
    assert len(list((resources.files("fact_svc") / "migrations").iterdir())) <= FORMAT
