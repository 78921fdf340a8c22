"""Random histories, run on PostgreSQL and on a small model of the rules, must leave the same facts."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from svc_kit.clock import to_timestamp
from tiermem.internal.v1.fact_pb2 import Call, RemoveRequest
from tiermem.internal.v1.work_pb2 import ReadFeedRequest
from tiermem.v1.memory_pb2 import FACT_STATUS_ACTIVE, KIND_EPISODE, MessageRef
from tiermem.v1.memory_service_pb2 import ListFactsRequest

START = datetime(2020, 1, 1, tzinfo=UTC)
CLAIMS = st.sampled_from([(predicate, value) for predicate in ("city", "skill") for value in ("aaa", "bbb", "ccc")])


@dataclass(eq=False)
class Said:
    id: str
    day: int
    predicate: str
    value: str
    retracts: bool
    stored: bool = True

    @property
    def content(self):
        return f"{'not ' if self.retracts else ''}{self.predicate} {self.value}"


@dataclass(eq=False)
class Held:
    predicate: str
    value: str
    evidence: list = field(default_factory=list)
    ended_by: Said | None = None

    @property
    def outline(self):
        return (self.predicate, self.value, self.evidence[0].day, self.ended_by and self.ended_by.day)


class Model:
    """`told` is what counts, in the order of arrival. What is forgotten still ends the values that it ended."""

    def __init__(self):
        self.told, self.forgotten = [], set()

    def facts(self):
        facts = []
        for said in sorted(self.told, key=lambda said: said.day):
            current = [fact for fact in facts if fact.predicate == said.predicate and not fact.ended_by]
            same = [fact for fact in current if fact.value == said.value]
            for fact in same if said.retracts else current if said.predicate == "city" and not same else ():
                fact.ended_by = said
            if not said.retracts:
                facts += [] if same else [Held(said.predicate, said.value)]
                (same[0] if same else facts[-1]).evidence.append(said)
        return facts

    def forget(self, fact):
        """With its older versions, and every retraction that names one of their values."""
        facts, start = self.facts(), fact.evidence[0].day
        going = [
            old
            for old in facts
            if old.outline == fact.outline
            or (
                (old.predicate == fact.predicate and old.ended_by and old.ended_by.day <= start)
                and (fact.predicate == "city" or old.value == fact.value)
            )
        ]
        claims = {(old.predicate, old.value) for old in going}
        self.forgotten |= {old.value for old in going}
        sources = [said for old in going for said in old.evidence]
        sources += [old.ended_by for old in going if old.ended_by and old.ended_by.retracts]
        naming = [said for said in self.told if said.retracts and (said.predicate, said.value) in claims]
        self._drop(sources, naming, [kept for kept in facts if kept not in going])

    def delete(self, said):
        facts = self.facts()
        claims = {(fact.predicate, fact.value) for fact in facts if fact.evidence == [said]}
        naming = [other for other in self.told if other.retracts and (other.predicate, other.value) in claims]
        self._drop([said], naming, [fact for fact in facts if fact.evidence != [said]])

    def _drop(self, messages, retractions, kept):
        for said in messages:
            said.stored = False
        ended = {fact.ended_by: fact for fact in kept}
        self.told = [
            said if said not in messages + retractions else Said("", said.day, said.predicate, ended[said].value, True)
            for said in self.told
            if said not in messages + retractions or said in ended
        ]


def machine(rig):
    class Histories(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.caller, self.model, self.sent, self.today = rig.new_caller(), Model(), [], 1000
            self.mirror, self.cursor = {}, 0

        def send(self, said):
            rig.store(self.caller, said.id, said.content, created_at=to_timestamp(START + timedelta(days=said.day)))
            rig.extract(self.caller)

        def tell(self, day, predicate, value, retracts=False):
            self.sent.append(said := Said(f"m{len(self.sent)}", day, predicate, value, retracts))
            self.model.told.append(said)
            self.send(said)

        @rule(claim=CLAIMS, retracts=st.sampled_from([False, False, True]))
        def say_or_retract(self, claim, retracts):
            self.today += 1
            self.tell(self.today, *claim, retracts)

        @precondition(lambda self: self.sent)
        @rule(data=st.data())
        def repeat(self, data):
            said = data.draw(st.sampled_from(self.sent))
            self.today += 1
            self.tell(self.today, said.predicate, said.value, said.retracts)

        @rule(claim=CLAIMS, retracts=st.booleans(), back=st.integers(0, 12))
        def arrive_late(self, claim, retracts, back):
            self.today += 2  # leaves days free to arrive on
            day = next(day for day in range(self.today - back, 0, -1) if all(said.day != day for said in self.sent))
            self.tell(day, *claim, retracts)

        @precondition(lambda self: self.sent)
        @rule(data=st.data())
        def replay(self, data):
            self.send(data.draw(st.sampled_from(self.sent)))

        @precondition(lambda self: self.model.facts())
        @rule(data=st.data())
        def forget(self, data):
            fact = data.draw(st.sampled_from(self.model.facts()))
            (fact_id,) = [stored.id for stored in self.stored_facts() if outline(stored) == fact.outline]
            rig.call("Remove", RemoveRequest(caller=self.caller, fact_ids=[fact_id]))
            self.model.forget(fact)

        @precondition(lambda self: any(said.stored for said in self.sent))
        @rule(data=st.data())
        def delete_message(self, data):
            said = data.draw(st.sampled_from([said for said in self.sent if said.stored]))
            rig.call(
                "Remove", RemoveRequest(caller=self.caller, messages=[MessageRef(session_id="s", message_id=said.id)])
            )
            self.model.delete(said)

        def stored_facts(self):
            return rig.call(
                "ListFacts", Call(caller=self.caller, list_facts=ListFactsRequest(include_expired=True))
            ).facts

        @invariant()
        def facts_and_feed_agree_with_the_model(self):
            facts = self.stored_facts()
            assert {outline(fact): {each.message_id for each in fact.evidence} for fact in facts} == {
                fact.outline: {said.id for said in fact.evidence} for fact in self.model.facts()
            }
            assert all((fact.status == FACT_STATUS_ACTIVE) != fact.HasField("valid_to") for fact in facts)

            page = rig.call("ReadFeed", ReadFeedRequest(owner_id=self.caller.owner_id, after_version=self.cursor))
            self.mirror, self.cursor = self.mirror | {item.seq: item for item in page.items}, page.version
            live = [item for item in self.mirror.values() if not item.gone]
            episodes = {item.hit.message_id for item in live if item.hit.kind == KIND_EPISODE}
            stored = [said for said in self.sent if said.stored]
            untouched = {said.id for said in stored if said.value not in self.model.forgotten}
            evidence = {said.id for fact in self.model.facts() for said in fact.evidence}
            assert untouched | evidence <= episodes <= {said.id for said in stored}
            assert {(item.hit.id, item.fact.valid_to.seconds) for item in live if item.hit.kind != KIND_EPISODE} == {
                (fact.id, fact.valid_to.seconds) for fact in facts
            }

    return Histories


def outline(fact):
    start, end = ((time.ToDatetime(UTC) - START).days for time in (fact.valid_from, fact.valid_to))
    return (fact.predicate, fact.value, start, end if fact.HasField("valid_to") else None)


def test_random_histories_leave_the_facts_that_the_rules_give(rig):
    # Shrinking against a database takes minutes, and a history of 20 steps can be read as it is.
    quick = settings(max_examples=25, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(machine(rig), settings=quick)
