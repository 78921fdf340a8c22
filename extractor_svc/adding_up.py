"""Readies either extractor's proposals for the predicates whose values can hold side by side."""

from collections.abc import Sequence
from dataclasses import replace

from extractor_svc.proposals import Batch, KnownFact, Proposal
from language.text import fold
from language.values.conflicts import keywords_in, parts_of
from language.values.second_jobs import is_second_job
from svc_kit.memory.vocabulary import JOBS, ME


def add_up(proposals: Sequence[Proposal], batch: Batch) -> list[Proposal]:
    messages = {message.seq: message for message in batch.messages}
    jobs = [fact for fact in batch.known if fact.predicate in JOBS]
    readied: list[Proposal] = []
    for proposal in proposals:
        adds, message = batch.vocabulary[proposal.predicate].adds, messages.get(proposal.seq)
        if proposal.of_known:
            readied.append(proposal)
        elif adds == "always":
            readied += _one_for_each_matter(proposal)
        elif adds == "when_said" and proposal.predicate in JOBS and message and not proposal.retracts:
            holder = fold(proposal.subject)
            names = (holder, fold(message.name)) if holder == ME else (holder,)
            held = [job.value for job in jobs if fold(job.subject) in names]
            readied.append(replace(proposal, adds=proposal.adds or is_second_job(message.text, proposal.value, held)))
            if proposal.claimed and proposal.lasting:
                jobs.append(KnownFact(proposal.subject, proposal.predicate, proposal.value))
        else:
            readied.append(proposal)
    return readied


def _one_for_each_matter(proposal: Proposal) -> list[Proposal]:
    """So that a change of language leaves "short" standing, and eating meat again leaves "gluten-free"."""
    if proposal.retracts and not proposal.value:
        return [replace(proposal, value=each) for each in keywords_in(proposal.predicate, proposal.quote) or [""]]
    first, *rest = parts_of(proposal.predicate, proposal.value)
    lead, quoted, _ = proposal.quote.partition(proposal.value)
    if not rest:
        return [proposal]
    if not quoted:  # a "yes", whose value is in the question
        return [replace(proposal, value=part) for part in (first, *rest)]
    return [replace(proposal, value=first, quote=lead + first), *(replace(proposal, value=p, quote=p) for p in rest)]
