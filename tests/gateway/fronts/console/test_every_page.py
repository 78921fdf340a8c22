"""What must hold on every page, with much data and long ids: it fits, and in Chinese it has no English."""

import re

import pytest

from tests.gateway.fronts.console import crowded

pytestmark = pytest.mark.slow

NOT_ENGLISH = re.compile(
    r"Tiermem|tiermem [a-z ]+(?:FILE)?|English|ID|API|JSON Lines|UTC|{\w+}|tenant-\w+|\b[0-9a-f-]{8,}\b"
)
"""Names, commands, a template's blanks, and generated ids."""

WORDS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [document.title];
    const counts = element => !element.closest("pre, code, .id, noscript, body [lang=en]");
    while (walker.nextNode()) if (counts(walker.currentNode.parentElement)) texts.push(walker.currentNode.data);
    for (const each of document.querySelectorAll("[aria-label], [placeholder]"))
        texts.push(each.getAttribute("aria-label") ?? "", each.getAttribute("placeholder") ?? "");
    return texts;
}"""
FAULTS = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    const lines = element => {
        const range = document.createRange();
        range.selectNodeContents(element);
        return new Set([...range.getClientRects()].map(box => Math.round(box.bottom / 8))).size;
    };
    const labels = all(".graph .label, .graph circle").map(each => [each, each.getBoundingClientRect()]);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const found = {
        "too wide": [document.documentElement, ...all("dialog, .card")]
            .filter(each => each.scrollWidth > each.clientWidth + 1),
        broken: all("button:not(.span, .chip), .id").filter(each => !each.children.length && lines(each) > 1),
        covered: labels.filter(([one, a]) => labels.some(([other, b]) => one !== other && meet(a, b)))
            .map(([one]) => one),
        JSON: all("main p, .value").filter(each => /[{[]"/.test(each.textContent)),
    };
    return Object.entries(found)
        .flatMap(([fault, each]) => each.map(one => `${fault}: ${one.textContent.slice(0, 40)}`));
}"""


@pytest.mark.parametrize(("locale", "width"), [("zh-CN", 390), ("en-GB", 1280)])
def test_every_page_fits_and_in_chinese_has_no_english(cluster, visit, locale, width):
    tenant, faults = cluster.new_tenant(store_tool_results=True), set()
    user, viewport = crowded.fill(tenant, cluster.clock()), {"width": width, "height": 800}
    for name, page in crowded.walk(tenant, user, visit, locale=locale, viewport=viewport):
        faults |= {(name, fault) for fault in page.evaluate(FAULTS)}
        if locale == "zh-CN":
            faults |= {
                (name, text) for text in page.evaluate(WORDS) if re.search("[A-Za-z]{2}", NOT_ENGLISH.sub("", text))
            }
    assert not faults, "\n".join(map(str, sorted(faults)))
