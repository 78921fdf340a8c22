"""`tiermem migrate` and `tiermem fetch`: what the services would do at their first start, done ahead of it."""

from svc_kit.settings import require
from svc_kit.telemetry.logs import configure_logging, log
from tiermem_cli.environment import read_settings
from tiermem_cli.stopping import Stopper


def migrate(stopper: Stopper) -> None:
    from fact_svc.store.database import SCHEMA as FACT_SCHEMA
    from shop_svc.catalog.store import SCHEMA as SHOP_SCHEMA
    from svc_kit.postgres import migrations
    from svc_kit.postgres.connections import Postgres

    settings = read_settings()
    configure_logging(settings.log_level)
    url = require(settings.postgres_url, "POSTGRES_URL", "the PostgreSQL to migrate")

    async def each_schema() -> None:
        for package, schema in (("fact_svc", FACT_SCHEMA), ("shop_svc", SHOP_SCHEMA)):
            async with Postgres(package, url, pooled=settings.postgres_pooled) as database:
                await migrations.migrate(database, schema)
            log.info("the schema is up to date", schema=schema)

    stopper.run(each_schema())


def fetch() -> None:
    from vector_svc.embedding.conversion import converted_model

    settings = read_settings()
    configure_logging(settings.log_level)
    if not settings.embedding_base_url:
        converted_model(settings.embedding_model, settings.cache_dir, settings.model_hub_url)
    log.info("the model is in the cache", folder=str(settings.cache_dir))
