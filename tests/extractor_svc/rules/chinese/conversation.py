"""Says one Chinese message to the rules, and passes what they propose through the gate."""

from datetime import UTC, datetime

from extractor_svc.gate import judge
from extractor_svc.proposals import Batch, Said
from extractor_svc.rules.chinese import propose
from svc_kit.memory.vocabulary import ME

NOW = datetime(2025, 1, 1, tzinfo=UTC)


def judged(text, before=None, role="assistant"):
    message = Said(2, "user", text, NOW)
    previous = Said(1, role, before, NOW) if before else None
    batch = Batch([previous, message] if previous else [message])
    return [(proposal, judge(proposal, batch, 0.6)) for proposal in propose(message, previous, batch.vocabulary)]


def kept(text, before=None, role="assistant"):
    return [_written(proposal) for proposal, verdict in judged(text, before, role) if verdict.outcome == "keep"]


def _written(proposal):
    subject = "" if proposal.subject == ME else f"{proposal.subject}."
    return f"{subject}{'-' if proposal.retracts else ''}{proposal.predicate}={proposal.value}"
