"""Every way to forget can say first what would go."""

import pytest


@pytest.mark.parametrize(
    "route", ["/sessions/s1", "/sessions/s1/messages/m1", "/relationships/me/Ines", "/events/{event}", "/profiles/Ines"]
)
def test_dry_run_changes_nothing_and_says_what_the_real_call_does(cluster, user, route):
    user.tell({"id": "m1", "content": "I visited Kyoto with my sister Ines last year."})
    route = route.format(event=user.get("/events")["events"][0]["id"])
    before = user.export()[1:], user.recent()
    would_go = user.delete(route, dry_run=True)
    assert ([each for each in user.export()[1:] if "audit" not in each], user.recent()) == (
        [each for each in before[0] if "audit" not in each],
        before[1],
    )
    assert [each["text"] for each in would_go["passages"]] == ["I visited Kyoto with my sister Ines last year."]
    assert user.delete(route, request_id="once") == would_go
    assert user.delete(route, request_id="once")["passages"] == []


@pytest.mark.parametrize("message", ["Forget where I live. I like tea.", "Forget that.", "Forget everything about me."])
def test_explaining_a_request_to_forget_stores_and_removes_nothing(user, message):
    user.tell("I live in Leeds.")
    assert user.post("/explain", session_id="s1", message=message)["asks_to_forget"]
    assert (user.values(), user.stored()) == (["Leeds"], ["I live in Leeds."])
    assert "tea" not in user.recent()
