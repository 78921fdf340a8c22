from gateway.fronts.openai.messages import with_instructions


def test_instructions_join_the_last_leading_system_message():
    cached = {"type": "text", "text": "Rules", "cache_control": {"type": "ephemeral"}}
    first, user = {"role": "system", "content": "First"}, {"role": "user", "content": "Hi"}
    messages = [first, {"role": "developer", "content": [cached]}, user, {"role": "system", "content": "Late"}]
    assert with_instructions(messages, "Memory", "text") == [
        first,
        {"role": "developer", "content": [cached, {"type": "text", "text": "\n\nMemory"}]},
        *messages[2:],
    ]
    assert with_instructions([user], "Memory", "text") == [{"role": "system", "content": "Memory"}, user]
