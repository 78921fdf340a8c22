"""Lets the diets, reply styles and second jobs hold again that were ended when each slot had one value.

It runs for each user after the migration, in a background job or at their next call. A restored value keeps its id,
evidence and change log, and the log gets entries whose `trigger_method` is `upgrade`. A value stays ended if an app
replaced it, if it was said again later (the later fact holds), or if the message that replaced it has been deleted.
An older export imports as the facts that it had, since its statements lack `adds`.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fact_svc.facts.slots import rederive
from fact_svc.facts.statement import Slot, Statement
from fact_svc.facts.stored_fact import StoredFact, without_owner
from fact_svc.store.writer import Writer
from language.values.conflicts import conflict, keywords_in
from language.values.keys import key_of
from language.values.purposes import BUDGET
from language.values.second_jobs import is_second_job
from svc_kit.memory.vocabulary import JOBS, Vocabulary

_LATEST_JOBS = 10  # of one person: those that an "also" may add to


async def upgrade(writer: Writer) -> None:
    db = writer.db.bind(
        predicates=[each.name for each in writer.vocabulary if each.adds != "never" and each.name != BUDGET]
    )
    stored = [Statement(**without_owner(row)) for row in await db.rows("statements_of_predicates")]
    texts = {row["seq"]: row["content"] for row in await db.rows("messages_stating", stated=list(JOBS))}
    revised = {each.seq: each for each in _as_if_said_now(stored, texts, writer.vocabulary)}
    changed = [revised[each.seq] for each in stored if revised[each.seq] != each]
    latest_first = [StoredFact.of(row) for row in await db.rows("facts_of_predicates")]
    endings = [_ending(writer, fact, ender) for fact, ender in _lasting_replacements(latest_first, revised)]
    await db.run_each("revise_statement", map(vars, changed))
    await db.run_each("add_statement", map(vars, endings))
    writer.set_reason(
        "upgrade", "Tiermem", "let values add up", "A value is now replaced only by one that conflicts with it."
    )
    await rederive(writer, [*changed, *endings])


def _as_if_said_now(
    stored: Sequence[Statement], texts: Mapping[int, str], vocabulary: Vocabulary
) -> Iterator[Statement]:
    jobs: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_LATEST_JOBS))
    retractions = Counter((each.message_seq, each.slot) for each in stored if each.kind == "retract")
    for each in stored:
        predicate = vocabulary[each.predicate]
        if each.kind == "assert" and predicate.adds == "when_said":
            text = texts.get(each.message_seq or 0, "")
            yield replace(each, adds=each.adds or is_second_job(text, each.value, jobs[each.subject]))
            jobs[each.subject].append(each.value)
        elif each.kind == "assert":
            yield replace(each, adds=True)
        elif each.kind == "retract" and each.message_seq and predicate.adds == "always":
            # "I eat meat again" was stored as the end of every diet. A statement can name one matter only, and a
            # message may not retract a value twice, so in other cases it goes on ending them all.
            named = [] if each.value else keywords_in(predicate.name, each.excerpt)
            value = named[0] if len(named) == retractions[each.message_seq, each.slot] == 1 else each.value
            yield replace(each, adds=True, value=value, value_key=key_of(value, predicate))
        else:
            yield each


def _lasting_replacements(
    latest_first: Sequence[StoredFact], statements: Mapping[int, Statement]
) -> Iterator[tuple[StoredFact, Statement]]:
    """Those that must stay, and that the new rule would not make.

    An app that wrote a value meant to replace the one that held, and its own earlier ones. And a value that was said
    again later is a second fact by now, which would lose its id and its log if the first went on holding.
    """
    by_app = {each.fact_seq for each in statements.values() if each.message_seq is None}
    adding = {each.fact_seq for each in statements.values() if each.adds}
    written_later: set[Slot] = set()
    said_later: set[tuple[Slot, str]] = set()
    for fact in latest_first:
        ender = statements.get(fact.ended_by or 0)
        if ender and ender.kind == "assert" and (ender.adds or fact.seq in adding):
            replaced_by_app = ender.message_seq is None or (fact.seq in by_app and fact.slot in written_later)
            must_stay = replaced_by_app or (fact.slot, fact.value_key) in said_later
            if must_stay and not conflict(fact.predicate, fact.value, ender.value):
                yield fact, ender
        if fact.admitted and fact.seq in by_app:
            written_later.add(fact.slot)
        if fact.admitted or fact.decide_by:
            said_later.add((fact.slot, fact.value_key))


def _ending(writer: Writer, fact: StoredFact, ender: Statement) -> Statement:
    """It counts under the same policies as the statement that it spells out."""
    shared = ("said_at", "arrival", "stored_at", "candidate", "decision", "hearsay")
    return Statement(
        seq=writer.next(),
        **fact.slot._asdict(),
        kind="replace",
        value=fact.value,
        value_key=fact.value_key,
        successor_key=ender.value_key,
        **{name: getattr(ender, name) for name in shared},
    )
