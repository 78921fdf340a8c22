"""Memory around a call to Anthropic's Messages API."""

import os
import uuid

from anthropic import Anthropic

from tiermem import Client

memory, model = Client(), Anthropic()

for message in ["The spare key is under the blue flowerpot.", "Where did I leave the spare key?"]:
    with memory.turn("flo", str(uuid.uuid4()), message) as turn:  # a new session each
        response = model.messages.create(
            model=os.environ["MODEL"],
            max_tokens=1024,
            system=f"You help around the house.\n\n{turn.prompt}",
            messages=[{"role": "user", "content": message}],
        )
        turn.reply = "".join(block.text for block in response.content if block.type == "text")
    print(f"> {message}\n{turn.reply}")
