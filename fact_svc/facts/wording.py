"""Changes how facts and people are written, where nothing changes in what holds."""

from fact_svc.facts.queries import find_fact
from fact_svc.facts.sentences import sentence
from fact_svc.facts.stored_fact import StoredFact
from fact_svc.people.profiles import change_profile, find_profile
from fact_svc.store.writer import Writer
from svc_kit.memory.vocabulary import ME


async def respell(writer: Writer, fact: StoredFact, value: str) -> None:
    """ "New York" is the same value as "new york", so the fact keeps its id, its dates and its evidence."""
    if value != fact.value:
        await writer.db.run("respell_statements", fact_seq=fact.seq, value=value)
        await _reword(writer, fact, value)
        writer.log("fact", fact.id, "value", fact.value, value)


async def name_its_subject(writer: Writer, fact_id: str) -> None:
    """For a fact that was given or corrected by hand. If it is a name that holds, the person goes by it."""
    fact = await find_fact(writer.db, fact_id)
    if fact.predicate != "name" or fact.status_at(writer.now) != "active" or fact.valid_from > writer.now:
        return
    profile = await find_profile(writer.db, fact.subject)
    if profile["name"] != fact.value and (profile["name"] or fact.subject != ME):
        await change_profile(writer, fact.subject, {"name": fact.value})
        await writer.db.run("drop_sources_of", seqs=[profile["seq"]])  # it now rests on the fact, and on no message
        await reword_facts_about(writer, fact.subject)


async def reword_facts_about(writer: Writer, identity: str) -> None:
    """After a change of name. The fact of an earlier name would make no sense under the new one."""
    for fact in map(StoredFact.of, await writer.db.rows("facts_about", identity=identity) if identity != ME else ()):
        if fact.predicate != "name" or fact.value == fact.subject_name:
            await _reword(writer, fact, fact.value)


async def _reword(writer: Writer, fact: StoredFact, value: str) -> None:
    who = ME if fact.subject == ME else fact.subject_name or fact.subject
    text = sentence(who, writer.vocabulary[fact.predicate], value, fact.text)
    await writer.db.run("reword_fact", seq=fact.seq, value=value, text=text, version=writer.next())
