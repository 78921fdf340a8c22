import pytest

from gateway.fronts.mcp.ended_notes import outdated_by
from tiermem.v1.memory_pb2 import FACT_STATUS_ACTIVE, FACT_STATUS_SUPERSEDED, Fact, Hit

BEFORE, CORRECTED, AFTER = ({"seconds": each} for each in (1, 2, 3))


@pytest.mark.parametrize(
    ("old", "new", "message", "said_at", "is_outdated"),
    [
        ("We use pnpm.", "We use bun", "Careful, we use PNPM in this repo.", BEFORE, True),
        ("我们用pnpm", "我们用bun", "注意，我们用 pnpm 装依赖", BEFORE, True),
        ("We use pnpm", "We use bun", "We use pnpm again.", AFTER, False),
        ("We use pnpm", "We use bun", "Is pnpm fast?", BEFORE, False),
        ("We use Java", "We use Go", "We use JavaScript.", BEFORE, False),
        ("We use pnpm", "We use pnpm 9", "We use pnpm.", BEFORE, False),
        ("👍", "We use bun", "We use pnpm.", BEFORE, False),
    ],
)
def test_message_is_outdated_if_it_said_what_a_note_did_while_that_held(old, new, message, said_at, is_outdated):
    notes = [
        Fact(value=old, status=FACT_STATUS_SUPERSEDED, valid_to=CORRECTED),
        Fact(value=new, status=FACT_STATUS_ACTIVE),
    ]
    assert bool(outdated_by(notes, [Hit(text=message, created_at=said_at)])) == is_outdated
