"""What a row means in a plain table, in Shopify's export, and in WooCommerce's."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from language.text import fold
from tiermem_cli.files.catalog.columns import columns_of
from tiermem_cli.files.catalog.listing import Listing, Offer
from tiermem_cli.files.catalog.prices import written_in
from tiermem_cli.files.catalog.rows import Row
from tiermem_cli.files.markup import as_text
from tiermem_cli.files.memories.fields import InvalidRecord, text_in, time_in

_Fields = Mapping[str, Any]

_OFF_SALE = {
    word: reason
    for reason, words in {
        "draft": "draft, pending, future, 草稿, 待上架, 未上架",
        "archived": "archived, discontinued, deleted, trash, 已归档, 已删除, 停售, 已停售, 停产",
        "unpublished": "unpublished, inactive, disabled, 下架, 已下架, 仓库中",
        "hidden": "hidden, unlisted, private, 隐藏",
    }.items()
    for word in words.split(", ")
}
_NO = frozenset(["false", "no", "n", "0", "否", "假", "falsch", "faux", "falso"])  # a spreadsheet translates FALSE
_WOO_PUBLISHED = {"-1": "draft", "2": "draft"}
_WOO_TYPES = frozenset(["simple", "variable", "variation", "grouped", "external", "virtual", "downloadable"])
_WOO_LIST_JOINT = re.compile(r"(?<!\\),")
_WOO_ESCAPE = re.compile(r"^'(?=[-=+@])")  # so that a spreadsheet sees no formula
_WOO_NEW_LINE = re.compile(r"(?<!\\)\\n")
_SHORTCODE = re.compile(r"\[(?:/[\w-]+|[a-z]+_\w+|[\w-]+ [\w-]+=[^\[\]]*)\]")
_WHOLE_NUMBER = re.compile(r"^(-?\d+)\.0$")  # as a data frame writes one
_GROUPED = re.compile(r"\d{1,3}(?:[\xa0\u202f]\d{3})+")  # as a spreadsheet shows thousands
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")
_TOTAL = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|[合总小共]计):?")


def listing_of(row: Row, now: datetime) -> Listing:
    if row.layout == "woocommerce":
        fields = {
            name: _WOO_ESCAPE.sub("", each) if isinstance(each, str) else each for name, each in row.fields.items()
        }
        return _woocommerce(row.place, fields, now)
    return (_shopify if row.layout == "shopify" else _plain)(row.place, row.fields)


def _plain(place: str, fields: _Fields) -> Listing:
    id_, title = _id(fields, "id"), as_text(_text(fields, "title"))
    if not id_ and _TOTAL.fullmatch(fold(title)):
        raise InvalidRecord("It is a total, and no product.")
    if not id_ and not any(map(str.isalnum, title)):  # a rule of dashes, say
        raise InvalidRecord("It has no title.")
    offers = _nested_offers(fields) or (_plain_offer(fields),)
    if _GROUPED.fullmatch(id_):
        id_, offers = "".join(id_.split()), tuple(replace(each, former_ids=(id_,)) for each in offers)
    contents = [f"{name.title()}: {text}" for name in ("ingredients", "allergens") if (text := _listed(fields, name))]
    return Listing(
        place,
        offers,
        id=id_,
        title=title,
        category=as_text(_listed(fields, "category", " / ")),
        description=_lines(as_text(_text(fields, "description")), *contents),
        off_sale=_off_sale(fields),
    )


def _plain_offer(fields: _Fields) -> Offer:
    sale_price = written_in(fields, "sale_price")
    is_unset = "price" in fields and not str(sale_price).strip("0.,")  # where none is on, tables often say 0
    return Offer(written_in(fields, "price"), None if is_unset else sale_price)


def _nested_offers(fields: _Fields) -> tuple[Offer, ...]:
    """A product in JSON may hold its variants."""
    variants = fields.get("variants")
    offers = []
    for variant in variants if isinstance(variants, list) else ():
        if isinstance(variant, dict):
            values = list(variant.values())
            offers.append(_plain_offer({name: values[at] for name, at in columns_of(tuple(variant)).places.items()}))
    return tuple(each for each in offers if each.price is not None)


def _shopify(place: str, fields: _Fields) -> Listing:
    """A product's first row describes it. Each further row with its handle is a variant, or only a picture."""
    handle, kind = _id(fields, "id"), as_text(_text(fields, "type"))
    levels = [each.strip() for each in _text(fields, "category").split(">") if fold(each) not in ("", "uncategorized")]
    is_counted = _text(fields, "tracker") and _word(fields, "oversells") in ("deny", *_NO)
    offer = Offer(
        written_in(fields, "price"),
        in_stock=not (is_counted and re.fullmatch(r"0|-\d+", _word(fields, "quantity"))),
        options=tuple(each for each in _options(fields) if fold(each) != "default title"),
        former_ids=_present(_word_as_typed(fields, "sku"), _word_as_typed(fields, "number")),
    )
    return Listing(
        place,
        (offer, *_nested_offers(fields)),
        id=handle,
        title=as_text(_text(fields, "title")),
        category=" > ".join(levels if not kind or fold(kind) in map(fold, levels[-1:]) else [*levels, kind]),
        description=as_text(_text(fields, "description")),
        tags=_present(*_listed(fields, "tags").split(",")),
        off_sale=_off_sale(fields),
        names=_present(handle),
        parent=handle,
    )


def _woocommerce(place: str, fields: _Fields, now: datetime) -> Listing:
    """A variation names its parent, which may stand anywhere in the file, by its SKU or as `id:40`."""
    number = _id(fields, "id")
    sku = _word_as_typed(fields, "sku") if number else _id(fields, "sku")
    types = set(re.findall(r"\w+", _word(fields, "type")))
    parent = _word_as_typed(fields, "parent") if "variation" in types or not types else ""
    if "variation" in types and not parent:
        raise InvalidRecord("It is a variation, and names no parent. Export the column Parent too.")
    off_sale = _WOO_PUBLISHED.get(_word(fields, "published")) or _off_sale(fields)
    offer = Offer(
        written_in(fields, "price"),
        written_in(fields, "sale_price") if _is_in_sale(fields, now) else None,
        in_stock=_word(fields, "in_stock") not in _NO,
        is_enabled=not (parent and off_sale not in ("", "hidden")),
        options=tuple(value for each in _options(fields) for value in _woo_list(each)),
        former_ids=_present(number, "" if number and sku.isdigit() else sku),  # it could be another product's number
    )
    if parent:
        return Listing(place, (offer,), parent=re.sub(r"(?i)^id: ?", "id:", parent))
    shelves = [as_text(each) for each in _woo_list(_listed(fields, "category")) if fold(each) != "uncategorized"]
    category = max(shelves, key=lambda each: each.count(">"), default="")
    texts = (
        _WOO_NEW_LINE.sub("\n", _text(fields, name)).replace("\\\\n", "\\n") for name in ("summary", "description")
    )
    return Listing(
        place,
        (offer,),
        id=number or sku,
        title=as_text(_text(fields, "title")),
        category=category or ("" if types & _WOO_TYPES else _text(fields, "type")),
        description=_lines(*(as_text(_SHORTCODE.sub(" ", text)) for text in texts)),
        tags=_present(
            *(each.rpartition(">")[2] for each in shelves if not category.startswith(each)),
            *map(as_text, _woo_list(_listed(fields, "tags"))),
        ),
        off_sale=off_sale,
        names=_present(sku, number and f"id:{number}"),
        members=_woo_list(_text(fields, "members")),
    )


def _is_in_sale(fields: _Fields, now: datetime) -> bool:
    """The shop's time zone is not in the file, so its dates are taken to be in UTC."""
    if written_in(fields, "sale_price") is None:
        return False
    starts, ends = (time_in(dict(fields), name) for name in ("sale_starts", "sale_ends"))
    if ends and ends.time() == datetime.min.time():  # a date alone means all of that day
        return (starts or now) <= now and now - timedelta(days=1) < ends
    return (starts or now) <= now <= (ends or now)


def _off_sale(fields: _Fields) -> str:
    """A word that is not known takes nothing off sale: `status` may as well be "new" or "used"."""
    words = [_word(fields, name) for name in ("status", "visibility", "published")]
    return next((_OFF_SALE[word] for word in words if word in _OFF_SALE), "unpublished" if words[-1] in _NO else "")


def _text(fields: _Fields, name: str) -> str:
    value = fields.get(name)
    return value.strip() if isinstance(value, str) else text_in({name: value}, name)


def _word_as_typed(fields: _Fields, name: str) -> str:
    value = fields.get(name)
    return "" if value is None else _WHOLE_NUMBER.sub(r"\1", str(value).strip())


def _word(fields: _Fields, name: str) -> str:
    return fold(_word_as_typed(fields, name))


def _id(fields: _Fields, name: str) -> str:
    if _ROUNDED.fullmatch(id_ := _text(fields, name)):
        raise InvalidRecord(f"{name} is {id_}, as a spreadsheet rounds a long number. Format that column as text.")
    return _WHOLE_NUMBER.sub(r"\1", id_)


def _listed(fields: _Fields, name: str, joint: str = ", ") -> str:
    """In JSON it may be a list of names, or of objects that have one."""
    if not isinstance(items := fields.get(name), list):
        return _text(fields, name)
    return joint.join(_text({name: each.get("name") if isinstance(each, dict) else each}, name) for each in items)


def _options(fields: _Fields) -> tuple[str, ...]:
    return _present(*(_word_as_typed(fields, name) for name in fields if name.startswith("option")))


def _woo_list(text: str) -> tuple[str, ...]:
    return _present(*(each.replace("\\,", ",") for each in _WOO_LIST_JOINT.split(text)))


def _present(*texts: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, texts))))


def _lines(*texts: str) -> str:
    return "\n".join(_present(*texts))
