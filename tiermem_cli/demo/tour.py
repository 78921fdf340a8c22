"""What `tiermem demo --serve` adds, so that each page of the console has something to show, and the links to them."""

from datetime import UTC, datetime, timedelta

from tiermem import AsyncClient
from tiermem_cli.server.up import Serving, console_command

_SAM = {  # by how many days ago he said it
    900: "I live in Leeds. I work at Northwind.",
    700: "My sister Ines lives in Porto. I'm allergic to peanuts.",
    520: "I moved to Bristol.",
    400: "My colleague Tom is vegetarian. I love hiking.",
    250: "I work at Contoso now.",
    120: "My wife Priya is a doctor. I have a cat named Miso.",
    60: "I moved to Edinburgh.",
    9: "I had dinner with Ines yesterday.",
}
_CUSTOMERS = {  # what a reviewer has approved, and what waits for one
    "Noor": ("I live in Leeds.", "I moved to Manchester."),
    "老周": ("我住在成都。", "我对花生过敏。"),
}
_LINK_SECONDS = 900
_TOUR = """
The demo's data stays up until Ctrl-C, with a longer history for Sam, and a tenant that reviews.
Each link works once, within 15 minutes, and a browser holds one sign-in at a time.
  Inspect and playground  {admin}
  Sam's own memory        {user}
  A reviewer's queue      {reviewer}
For another: {command} [--user Sam]
"""


async def prepare(serving: Serving, timeout: float) -> str:
    async with AsyncClient(serving.grpc, serving.key, timeout=timeout) as client:
        await _tell_of_sam(client)
        await client.create_tenant("bank", policy={"activation": "reviewed"})
        admin, reviewer = (
            await client.create_key("admin", tenant="bank"),
            await client.create_key("reviewer", tenant="bank"),
        )
        async with AsyncClient(serving.grpc, admin.secret, timeout=timeout) as bank:
            await _fill_queue(bank)
        async with AsyncClient(serving.grpc, reviewer.secret) as reviewing:
            links = {
                "admin": await client.create_key_link(ttl_seconds=_LINK_SECONDS, all_tenants=True),
                "user": await client.create_user_link("Sam", ttl_seconds=_LINK_SECONDS),
                "reviewer": await reviewing.create_key_link(ttl_seconds=_LINK_SECONDS),
            }
    addresses = {role: f"http://{serving.http}{link.path}" for role, link in links.items()}
    return _TOUR.format(command=console_command(serving.folder), **addresses)


async def _tell_of_sam(client: AsyncClient) -> None:
    for number, (days, line) in enumerate(_SAM.items(), 1):
        said_at = datetime.now(UTC) - timedelta(days=days)
        await client.add_messages("Sam", str(number), [{"role": "user", "content": line, "created_at": said_at}])
        await client.flush("Sam")


async def _fill_queue(bank: AsyncClient) -> None:
    for user, (approved, waiting) in _CUSTOMERS.items():
        for line in (approved, waiting):
            await bank.add_messages(user, "1", [{"role": "user", "content": line}])
            await bank.flush(user)
            for fact in [each async for each in bank.list_candidates(user)]:
                await bank.decide_candidate(user, fact.id, "confirmed")
                if line == approved:
                    await bank.review_candidate(fact.id, "approved")
