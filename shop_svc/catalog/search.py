"""One request's view of a catalogue. Each keyword is searched for once."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, fields

from shop_svc.catalog.lexemes import Queries, indexed_part
from shop_svc.catalog.store import product_of
from shop_svc.keyword import Fit, Found, Keyword
from svc_kit.postgres.connections import Postgres
from tiermem.v1.shop_service_pb2 import Product

_FOR_ONE_KEYWORD, _FOR_EACH_OF_MANY = 60, 12  # candidates beyond the limit, to exclude from and to vary with
_FITS = [each.name for each in fields(Fit)]


@dataclass(frozen=True)
class Preferences:
    """What decides which of very many matches are looked at."""

    limit: int
    avoided: tuple[str, ...] = ()
    claimed: tuple[str, ...] = ()
    """Such as "gluten free", which has a word to avoid and is the most wanted of all."""
    liked: tuple[str, ...] = ()
    favoured_terms: frozenset[str] = frozenset()
    favoured_categories: tuple[str, ...] = ()
    min_price: float | None = None
    max_price: float | None = None


@dataclass(frozen=True)
class Probe:
    """Products that have all of some words, and any one of others."""

    all_of: tuple[str, ...]
    any_of: tuple[str, ...] = ()


@dataclass(frozen=True)
class CatalogSearch:
    database: Postgres
    catalog: int
    _found: dict[tuple[Preferences, Keyword], list[Found]] = field(default_factory=dict)

    async def find(self, keywords: Sequence[Keyword], preferences: Preferences) -> dict[Keyword, list[Found]]:
        if new := [each for each in dict.fromkeys(keywords) if (preferences, each) not in self._found]:
            for keyword, found in zip(new, await self._search(new, preferences), strict=True):
                self._found[preferences, keyword] = found
        return {keyword: self._found[preferences, keyword] for keyword in keywords}

    async def products(self, ids: Collection[str]) -> Iterable[Product]:
        if not ids:
            return []
        async with self.database.connection(catalog=self.catalog) as db:
            return map(product_of, await db.rows("products", ids=list(ids)))

    async def sample(self, probes: Sequence[Probe], most: int) -> list[list[Product]]:
        """Some products for each, whatever their price, and with as much of a description as is indexed."""
        found: list[list[Product]] = [[] for _ in probes]
        if probes:
            queries = [Queries(self.catalog).all_and_any(each.all_of, each.any_of) for each in probes]
            async with self.database.transaction(catalog=self.catalog) as db:
                await db.run("prefer_the_index")
                for row in await db.rows("sample_products", queries=queries, most=most):
                    found[row["number"] - 1].append(product := product_of(row))
                    product.description = indexed_part(product.description)
        return found

    async def _search(self, keywords: Sequence[Keyword], preferences: Preferences) -> list[list[Found]]:
        queries = Queries(self.catalog)
        each = [queries.of(keyword) for keyword in keywords]
        async with self.database.transaction(catalog=self.catalog) as db:
            await db.run("prefer_the_index")
            rows = await db.rows(
                "find_products",
                **{name: [texts[name] for texts in each] for name in ("every", *_FITS)},
                avoided=queries.any_phrase(preferences.avoided),
                claimed=queries.any_phrase(preferences.claimed),
                liked=queries.any_phrase(preferences.liked),
                favours=bool(preferences.favoured_terms),
                favoured=queries.any_term(preferences.favoured_terms, preferences.favoured_categories),
                min_price=preferences.min_price,
                max_price=preferences.max_price,
                most=preferences.limit + max(_FOR_ONE_KEYWORD // len(keywords), _FOR_EACH_OF_MANY),
            )
        found: list[list[Found]] = [[] for _ in keywords]
        for row in rows:
            found[row["number"] - 1].append(Found(product_of(row), Fit(*(row[name] for name in _FITS))))
        return found
