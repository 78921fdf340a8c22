"""When several people talk in one session, "I" is whoever is speaking, and none of them is taken for the user."""

from collections.abc import Sequence
from dataclasses import replace

from extractor_svc.proposals import Batch, Proposal
from svc_kit.vocabulary import ME


def attribute(proposals: Sequence[Proposal], batch: Batch) -> list[Proposal]:
    speakers = {message.seq: message.name for message in batch.messages if message.role == "user"}
    if len(set(speakers.values())) < 2:
        return list(proposals)
    return [
        replace(proposal, subject=speakers.get(proposal.seq) or ME) if proposal.subject == ME else proposal
        for proposal in proposals
    ]
