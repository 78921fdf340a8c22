"""HTML as the text that a shopper would see. Text that only looks like it, as "<5 kg" or "R&D" does, stays as it is."""

import html
import re

from selectolax.lexbor import LexborHTMLParser

from tiermem_cli.files.memories.fields import InvalidRecord

MOST_TAGS = 20_000
"""In one cell, since the time to parse grows with the square of their depth."""
_BLOCKS = """
    address article aside blockquote br caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6
    header hr li ol p pre section summary table tr ul
""".split()  # noqa: SIM905
_OPENERS = "|".join([*_BLOCKS, "b|i|em|strong|span|img|meta|script|style"])
_TAG = re.compile(rf"</[a-z][\w:-]*>|<!--|<(?:{_OPENERS}) ?/?>|<[a-z][\w:-]*\s+[\w:-]+\s*=", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z\d]{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f]")
_UNSEEN = ["script", "style", "template", "noscript", "iframe", "svg", "title"]


def as_text(value: str) -> str:
    text = value.replace("\r\n", "\n")
    for _ in range(2):  # feeds often escape their HTML once more
        if _TAG.search(text):
            text = _rendered(text)
        elif "&" in text:
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _UNPRINTED.sub("", text).replace("\xa0", " ").strip()


def _rendered(source: str) -> str:
    if source.count("<") > MOST_TAGS:
        raise InvalidRecord(f"Its HTML has over the limit of {MOST_TAGS:,} tags.")
    page = LexborHTMLParser(source)
    page.strip_tags(_UNSEEN)
    for selector, gap in ((",".join(_BLOCKS), "\n"), ("td,th,img", " ")):
        for node in page.css(selector):
            node.insert_before(gap)
            node.insert_after(gap)
    lines = (" ".join(line.split()) for line in (page.body.text() if page.body else "").splitlines())
    return "\n".join(filter(None, lines))
