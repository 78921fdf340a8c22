"""Memory around a run of the OpenAI Agents SDK. The agent may also search memory as a tool."""

import asyncio
import os
import uuid

from agents import Agent, RunContextWrapper, Runner, function_tool

from tiermem import AsyncClient

memory = AsyncClient()


# The user comes from the run, so the model can't be talked into reading another's memory.
@function_tool
async def search_memory(run: RunContextWrapper[str], query: str) -> list[str]:
    """Search what the user has said before."""
    return [hit.text for hit in (await memory.search(run.context, query, limit=5)).results]


agent = Agent[str](name="Planner", model=os.environ["MODEL"], tools=[search_memory])


async def main(user: str) -> None:
    async with memory:
        for message in ["Night trains make me sick.", "Should I take the night train to Vienna?"]:
            async with memory.turn(user, str(uuid.uuid4()), message) as turn:  # a new session each
                informed = agent.clone(instructions=f"You plan trips.\n\n{turn.prompt}")
                turn.reply = (await Runner.run(informed, message, context=user)).final_output
            print(f"> {message}\n{turn.reply}")


asyncio.run(main("gus"))
