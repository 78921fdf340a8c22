"""The pages of people, events and conversations, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.gateway.fronts.console.browsing import agree, go, press, region, row, top_dialog

pytestmark = pytest.mark.slow


def names(page):
    return region(page.get_by_role("main"), "People").locator("strong")


def test_namesakes_are_told_apart_and_one_is_forgotten_with_what_the_dialog_listed(user, visit):
    user.tell("My brother Tom lives in Leeds.")
    user.tell("My colleague Tom lives in York.", session="s2")
    for identity in ("ana-1", "ana-2"):
        user.put(f"/profiles/{identity}", name="Ana")
    page = visit(user)
    go(page, "people")
    expect(names(page).filter(has_not_text="You")).to_have_text(
        ["Tom (brother)", "Tom (colleague)", "Ana (ana-1)", "Ana (ana-2)"]
    )
    press(row(page, "Tom (colleague)"), "Forget")
    dialog = top_dialog(page)
    expect(region(dialog, "People").get_by_role("listitem")).to_have_text(["Tom (colleague)"])
    expect(region(dialog, "Facts")).to_contain_text("Tom (colleague) · City York")
    expect(region(dialog, "Relationships")).to_contain_text("You → Tom · colleague")
    expect(dialog).not_to_contain_text("Leeds")
    agree(page, "Forget")
    expect(page.get_by_role("main")).not_to_contain_text("colleague")
    expect(region(page.get_by_role("main"), "Relationships")).to_contain_text("brother")


def test_person_is_renamed_by_a_button_or_by_correcting_their_name(user, visit):
    user.tell("My sister Ines lives in Porto.")
    page = visit(user)
    go(page, "people")
    press(row(page, "Ines"), "Rename")
    top_dialog(page).get_by_role("textbox").fill("Inez")
    agree(page, "Save")
    expect(names(page).filter(has_text="sister")).to_have_text("Inez (sister)")
    go(page, "memory")
    press(row(page, "· Name"), "Correct")
    top_dialog(page).get_by_role("textbox").fill("Agnes")
    agree(page, "Save")
    expect(row(page, "· City")).to_contain_text("Agnes (sister)")


def test_event_shows_its_time_as_it_was_said_and_is_found_and_forgotten(user, visit):
    said = {"created_at": "2025-06-18T09:00:00Z"}
    user.tell({"content": "I visited Kyoto last year."} | said, {"content": "I ran a marathon yesterday."} | said)
    for number in range(26):
        user.post("/events", event_type="errand", description=f"Errand {number}")
    page = visit(user)
    go(page, "people")
    for words, time in (("MARATHON", "17 Jun 2025"), ("kyoto", "2024")):
        page.get_by_label("Search events").fill(words)
        expect(region(page, "Events").locator("li .small")).to_have_text([time])
    press(row(page, "Kyoto"), "Forget")
    expect(region(top_dialog(page), "Messages")).to_contain_text("I visited Kyoto last year.")
    agree(page, "Forget")
    expect(page.get_by_text("Nothing matches")).to_be_visible()


def test_search_finds_a_person_past_the_first_page_by_what_they_are(user, visit):
    for number in range(26):
        user.put(f"/profiles/p{number}", name=f"Guest {number}")
    user.put("/profiles/last", name="Élodie", preferences={"seat": "aisle", "meals": ["vegan", "halal"]})
    user.put("/relationships/me/last", relation_type="dentist")
    page = visit(user)
    go(page, "people")
    page.get_by_label("Search people").fill("éLODIE dentist")
    expect(names(page)).to_have_text(["Élodie (dentist)"])
    expect(row(page, "Élodie")).to_contain_text("meals: vegan, halal")


def test_search_finds_a_message_in_any_conversation_and_it_is_forgotten(user, visit):
    user.say("Good morning.", "The ferry was late.", "The bus was early.")
    for number in range(26):
        user.say(f"Errand {number}", session=f"later-{number}")
    page = visit(user)
    go(page, "conversations")
    page.get_by_label("Search messages").fill("late FERRY")
    expect(page.get_by_role("blockquote")).to_have_text(["The ferry was late."])
    press(page, "Forget")
    expect(region(top_dialog(page), "Messages").get_by_role("listitem")).to_have_count(3)
    agree(page, "Cancel")
    press(page, "Read")
    press(row(top_dialog(page), "ferry"), "Forget")
    expect(page.get_by_role("dialog")).to_have_count(2)
    agree(page, "Forget")
    expect(page.get_by_text("The ferry was late.")).to_have_count(0)
    assert user.stored() == ["Good morning.", "The bus was early."]

    toast = page.get_by_role("status", include_hidden=True)  # it is inert under a dialog, but painted over it
    expect(toast).to_have_text("Forgotten.")
    assert toast.evaluate("toasts => toasts.matches(':popover-open')")
