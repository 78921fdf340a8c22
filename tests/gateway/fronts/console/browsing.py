"""What a person does in the console."""

from playwright.sync_api import expect


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def agree(page, name):
    press(page.get_by_role("dialog").last, name)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def row(place, text):
    return place.get_by_role("listitem").filter(has_text=text)


def go(page, route):
    """Returns once the page has been drawn and its lists have loaded."""
    page.evaluate(
        "hash => location.hash === hash || new Promise(drawn => {"
        " addEventListener('hashchange', () => drawn(), {once: true}); location.hash = hash })",
        f"#/{route}",
    )
    loaded(page)


def play(page, message, button="Recall"):
    page.get_by_label("Message", exact=True).fill(message)
    with page.expect_response("**/explain"):
        press(page, button)
    expect(page.locator("[aria-disabled]")).to_have_count(0)


def loaded(page):
    expect(page.get_by_text("Loading…").or_(page.get_by_text("加载中…"))).to_have_count(0)


def top_dialog(page):
    dialog = page.get_by_role("dialog").last
    expect(dialog).to_be_visible()
    loaded(page)
    return dialog
