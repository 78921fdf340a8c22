import pytest

from gateway.fronts.openai.responses.request import ResponseRequest

ASKED, AGAIN = {"role": "user", "content": "Asked"}, {"role": "user", "content": "Again"}
SYSTEM = {"role": "developer", "content": "Rules"}
CALL = {"type": "function_call", "call_id": "c1", "name": "weather", "arguments": "{}"}
RESULT = {"type": "function_call_output", "call_id": "c1", "output": "Dry"}
REASONING = {"type": "reasoning", "id": "rs_1", "summary": []}


@pytest.mark.parametrize(
    ("body", "turn", "after_tools", "keeps_own_history"),
    [
        ({"input": "Asked"}, ["Asked"], False, False),
        ({"input": [SYSTEM, ASKED, AGAIN]}, ["Asked", "Again"], False, False),
        ({"input": [{"type": "additional_tools", "role": "developer"}, ASKED]}, ["Asked"], False, False),
        ({"input": [ASKED, {"type": "item_reference", "id": "msg_1"}, AGAIN]}, ["Again"], False, True),
        ({"input": [ASKED, {"id": "msg_1"}, AGAIN]}, ["Again"], False, True),
        ({"input": [{"type": "compaction", "encrypted_content": "x"}, AGAIN]}, ["Again"], False, True),
        ({"input": [ASKED, REASONING, CALL, RESULT]}, ["Asked"], True, False),
        (
            {"input": [ASKED, {"type": "mcp_approval_request"}, {"type": "mcp_approval_response"}]},
            ["Asked"],
            True,
            False,
        ),
        ({"input": "Again", "previous_response_id": "resp_1"}, ["Again"], False, True),
        ({"input": [RESULT], "conversation": {"id": "conv_1"}}, [], True, True),
        ({"prompt": {"id": "pmpt_1"}, "previous_response_id": None}, [], False, False),
    ],
)
def test_new_turn_is_found_among_the_items(body, turn, after_tools, keeps_own_history):
    read = ResponseRequest(body).read_conversation()
    assert [said.text for said in read.turn] == turn
    assert (read.after_tools, read.keeps_own_history) == (after_tools, keeps_own_history)


@pytest.mark.parametrize(
    ("item", "results"),
    [
        (RESULT, [("weather", "Dry")]),
        (RESULT | {"call_id": "c2"}, [("", "Dry")]),
        (RESULT | {"output": [{"type": "input_image"}, {"type": "input_text", "text": "Dry"}]}, [("weather", "Dry")]),
        ({"type": "custom_tool_call_output", "name": "sql", "output": "3 rows\0"}, [("sql", "3 rows\ufffd")]),
        ({"type": "shell_call_output", "output": [{"stdout": "a", "stderr": ""}, {"stderr": "b"}]}, [("", "a\nb")]),
        ({"type": "program_output", "result": "7"}, [("", "7")]),
        ({"type": "computer_call_output", "output": {"type": "computer_screenshot"}}, []),
        (RESULT | {"output": 7, "call_id": []}, []),
    ],
)
def test_result_is_its_text_under_its_tools_name(item, results):
    read = ResponseRequest({"input": [ASKED, CALL, item]}).read_conversation()
    assert [(each.name, each.text) for each in read.results] == results


@pytest.mark.parametrize(
    ("body", "changed"),
    [
        ({"input": "Asked", "instructions": "Rules"}, {"instructions": "Rules\n\nMemory"}),
        ({"input": [SYSTEM, ASKED]}, {"instructions": "Memory"}),
        ({"input": [SYSTEM, ASKED], "store": False, "conversation": "conv_1"}, {"instructions": "Memory"}),
        ({"input": [ASKED], "store": False}, {"instructions": "Memory"}),
        ({"input": [SYSTEM, ASKED], "store": False}, {"input": [SYSTEM | {"content": "Rules\n\nMemory"}, ASKED]}),
    ],
)
def test_memory_goes_into_nothing_that_the_provider_hands_on(body, changed):
    request = ResponseRequest(dict(body))
    request.add_memory("Memory")
    assert request.body == body | changed
