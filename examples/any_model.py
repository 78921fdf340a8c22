"""The app calls its own model. Tiermem gives the context before the call, and takes the turn after it."""

import os
import uuid

from openai import OpenAI

from tiermem import Client

memory, model = Client(), OpenAI()


def ask_model(system: str, message: str) -> str:
    """The only part that knows which model it is."""
    completion = model.chat.completions.create(
        model=os.environ["MODEL"],
        messages=[{"role": "system", "content": system}, {"role": "user", "content": message}],
    )
    return completion.choices[0].message.content or ""


def turn(user: str, session: str, message: str) -> str:
    context = memory.build_context(user, message, session_id=session)
    reply = ask_model(f"You are a cook's assistant.\n\n{context.text}", message)
    memory.add_messages(user, session, [{"role": "user", "content": message}, {"role": "assistant", "content": reply}])
    return reply


for message in ["I'm allergic to sesame.", "Can you suggest a snack for me?"]:
    print(f"> {message}\n{turn('cy', str(uuid.uuid4()), message)}")  # a new session each
    memory.flush("cy")  # an app leaves this out, and facts follow within about a second

for fact in memory.list_facts("cy"):
    print(f"Learned {fact.predicate}: {fact.value}")
