"""The app calls its own model. Tiermem recalls before the call, and stores the turn."""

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


for message in ["I'm allergic to sesame.", "Can you suggest a snack for me?"]:
    with memory.turn("cy", str(uuid.uuid4()), message) as turn:  # a new session each
        turn.reply = ask_model(f"You are a cook's assistant.\n\n{turn.prompt}", message)
    print(f"> {message}\n{turn.reply}")
    memory.flush("cy")  # an app leaves this out, and facts follow within about a second

for fact in memory.list_facts("cy"):
    print(f"Learned {fact.predicate}: {fact.value}")
