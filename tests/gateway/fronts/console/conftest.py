"""One Chromium for all the console's tests, with a fresh profile for each person."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 15_000  # for a loaded machine; nothing here is timed
NAMES = ("chromium", "chromium-browser", "google-chrome")
MISSING = "The console's tests need Chromium. Install it (apt-get install chromium), or set CHROMIUM to its path."


@pytest.fixture(scope="module")  # no longer: Playwright holds this thread's event loop, which async tests need
def browser(cluster):
    program = next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES))), None)
    if not program:
        pytest.fail(MISSING, pytrace=False)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        arguments = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
        with playwright.chromium.launch(executable_path=program, args=arguments) as running:
            yield running


@pytest.fixture
def visit(cluster, browser):
    """`visit(who)` opens a link made for a user or a key. A script's error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and "the server responded with a status of 4" not in message.text:
            faults.append(message.text)

    def open_page(who, **options):
        contexts.append(browser.new_context(base_url=str(cluster.http.base_url), **{"locale": "en-GB"} | options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(who if isinstance(who, str) else who.post("/links")["path"])
        page.wait_for_selector("main")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
