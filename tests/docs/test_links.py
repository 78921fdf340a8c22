import re
from collections import Counter
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.pages import CHECKOUT, PAGES, name_of, tokens

PACKAGES = "|".join(re.escape(path.name) for path in CHECKOUT.iterdir() if path.is_dir() and path.name != "dist")


def inline(page):
    return [child for token in tokens(page) for child in token.children or ()]


def links(page):
    return [urlsplit(target) for each in inline(page) if (target := each.attrGet("href") or each.attrGet("src"))]


@cache
def anchors(page):
    """As GitHub makes them: a repeated heading gets a number."""
    parsed, seen, found = tokens(page), Counter(), set()
    for opening, heading in pairwise(parsed):
        if opening.type == "heading_open":
            slug = re.sub(r"[^\w\- ]", "", "".join(each.content for each in heading.children).lower()).replace(" ", "-")
            found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return found


def target_of(page, link):
    return (page.parent / unquote(link.path)).resolve() if link.path else page


def broken_links(page):
    return [
        link.geturl()
        for link in links(page)
        if not link.scheme
        and not (
            (target := target_of(page, link)).exists()
            and (not link.fragment or unquote(link.fragment) in anchors(target))
        )
    ]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b`, c\n\n[1](#a-b-c) [2](#d) [3](other.md) ![4](page.md)\n\n|x|\n|-|\n|[5](gone.png)|\n")
    assert broken_links(page) == ["#d", "other.md", "gone.png"]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_source_file_that_a_page_names_exists(page):
    code = [each.content for each in inline(page) if each.type == "code_inline"]
    paths = [each for each in code if re.fullmatch(rf"(?:{PACKAGES})/[a-z\d_/*.-]*\.\w+", each)]
    assert [path for path in paths if not any(CHECKOUT.glob(path))] == []


def test_the_readme_leads_to_every_page():
    readme = CHECKOUT / "README.md"
    assert set(PAGES) - {target_of(readme, link) for link in links(readme)} <= {readme}
