"""Memory around a run of a LangGraph agent. The agent may also search memory as a tool."""

import asyncio
import json
import operator
import os
import uuid
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph
from openai import AsyncOpenAI
from openai.types.chat import ChatCompletionFunctionToolParam

from tiermem import AsyncClient

memory, model = AsyncClient(), AsyncOpenAI()

# It takes no user, so the model can't be talked into reading another's memory.
SEARCH: ChatCompletionFunctionToolParam = {
    "type": "function",
    "function": {
        "name": "search_memory",
        "description": "Search what the user has said before.",
        "parameters": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
    },
}


class State(TypedDict):
    user: str
    messages: Annotated[list[Any], operator.add]


async def think(state: State) -> dict[str, Any]:
    reply = await model.chat.completions.create(model=os.environ["MODEL"], messages=state["messages"], tools=[SEARCH])
    return {"messages": [reply.choices[0].message.to_dict()]}


async def search(state: State) -> dict[str, Any]:
    results = []
    for call in state["messages"][-1]["tool_calls"]:
        found = await memory.search(state["user"], json.loads(call["function"]["arguments"])["query"], limit=5)
        texts = json.dumps([hit.text for hit in found.results], ensure_ascii=False)
        results.append({"role": "tool", "tool_call_id": call["id"], "content": texts})
    return {"messages": results}


graph = StateGraph(State).add_node(think).add_node(search).add_edge(START, "think").add_edge("search", "think")
graph.add_conditional_edges("think", lambda state: "search" if state["messages"][-1].get("tool_calls") else END)
agent = graph.compile()


async def main(user: str) -> None:
    async with memory, model:
        for message in ["Night trains make me sick.", "Should I take the night train to Vienna?"]:
            async with memory.turn(user, str(uuid.uuid4()), message) as turn:  # a new session each
                system = {"role": "system", "content": f"You plan trips.\n\n{turn.prompt}"}
                state = await agent.ainvoke(State(user=user, messages=[system, {"role": "user", "content": message}]))
                turn.reply = state["messages"][-1].get("content")
            print(f"> {message}\n{turn.reply}")


asyncio.run(main("di"))
