"""The project's Markdown pages, parsed."""

from pathlib import Path

from markdown_it import MarkdownIt

CHECKOUT = Path(__file__).parents[2]
GUIDES = sorted(CHECKOUT.glob("docs/guides/*.md"))
PAGES = sorted({*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md")})


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page):
    """Each fenced block, as its language and its text."""
    return [(token.info, token.content) for token in tokens(page) if token.type == "fence"]


def name_of(page):
    return str(page.relative_to(CHECKOUT))
