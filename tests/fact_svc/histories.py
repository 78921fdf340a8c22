"""Random histories of one user, through every write path."""

from contextlib import suppress

from hypothesis import strategies as st

from tiermem.errors import FailedPrecondition, InvalidArgument, NotFound
from tiermem.internal.v1 import fact_pb2, work_pb2

PEOPLE = st.sampled_from(["me", "Noor", "Tom", "sister"])
WORDS = st.sampled_from(["amber", "birch", "cedar"])
PREDICATES = st.sampled_from(["city", "likes", "dislikes"])
SOME = st.integers(0, 5)
"""One of what there is."""
MENTIONS = st.fixed_dictionaries(
    {"name": st.sampled_from(["", "Noor", "Tom"]), "relation": st.sampled_from(["", "sister", "girlfriend", "wife"])}
)
CLAIM = {"who": MENTIONS, "predicate": PREDICATES, "value": WORDS, "retracts": st.booleans(), "happened": st.booleans()}
QUICK, SETTLED = work_pb2.JOB_KIND_QUICK_EXTRACT, work_pb2.JOB_KIND_EXTRACT


def step(kind, optional=None, **fields):
    return st.tuples(st.just(kind), st.fixed_dictionaries(fields, optional=optional))


STEPS = st.one_of(
    step("put_profile", {"name": WORDS, "bio": WORDS, "preferences": st.dictionaries(WORDS, WORDS)}, identity=PEOPLE),
    step(
        "put_relationship",
        {"strength": st.just(0.25), "note": WORDS},
        from_identity=PEOPLE,
        to_identity=PEOPLE,
        relation_type=WORDS,
    ),
    step("create_event", event_type=WORDS, description=WORDS, participant_ids=st.lists(PEOPLE, max_size=2)),
    step("create_fact", {"topic": WORDS, "pinned": st.just(True)}, subject=PEOPLE, predicate=PREDICATES, value=WORDS),
    step("update_fact", id=SOME, value=WORDS),
    step("merge_profile", identity=PEOPLE, into=PEOPLE),
    step("delete_profile", identity=PEOPLE),
    step("delete_relationship", from_identity=st.just("me"), to_identity=PEOPLE),
    step("decide_candidate", id=SOME, decision=st.integers(1, 3)),
    step("say", **CLAIM),
    step("say", **CLAIM, passes=st.sampled_from([[QUICK], [QUICK, SETTLED]])),
    step("forget_fact", id=SOME),
    step("forget_message", number=SOME),
    step("activation", to=st.sampled_from([1, 1, 2])),
    step("wait", days=st.sampled_from([40, 2000])),
)


class Run:
    def __init__(self, rig):
        self.rig, self.caller, self.said = rig, rig.new_caller(), 0
        self.activation(to=1)

    def take(self, kind, fields):
        if "id" in fields:
            ids = [line.fact.id for line in self.rig.export(self.caller) if line.HasField("fact")] or ["none"]
            fields = fields | {"id": ids[fields["id"] % len(ids)]}
        with suppress(FailedPrecondition, InvalidArgument, NotFound):
            if hasattr(self, kind):
                getattr(self, kind)(**fields)
            else:
                self.rig.call(kind.title().replace("_", ""), fact_pb2.Call(caller=self.caller, **{kind: fields}))

    def say(self, passes=(SETTLED,), **claim):
        """A settled pass finds this claim alone, and so withdraws what earlier quick ones left."""
        self.said += 1
        self.rig.store(self.caller, str(self.said), claim["value"])
        for kind in passes:
            for lease in self.rig.claim(kind, self.caller.owner_id).leases:
                if waiting := self.rig.waiting(lease):
                    self._commit(lease, waiting[-1].seq, **claim)
                self.rig.finish(lease)

    def _commit(self, lease, seq, who, predicate, value, retracts, happened):
        mention = who | {"excerpt": " ".join(who.values()).strip()}
        commit = work_pb2.CommitExtractionRequest(
            lease=lease, session_id="s", through_seq=seq, summary=value * happened
        )
        commit.findings.add(
            message_seq=seq, subject=mention, predicate=predicate, value=value, retracts=retracts, confidence=0.8
        )
        if happened:
            commit.events.add(
                message_seq=seq, event_type="happening", description=value, excerpt=value, participants=[mention]
            )
        self.rig.call("CommitExtraction", commit)

    def forget_fact(self, id):
        self.rig.call("Remove", fact_pb2.RemoveRequest(caller=self.caller, fact_ids=[id]))

    def delete_profile(self, identity):
        self.rig.call("Remove", fact_pb2.RemoveRequest(caller=self.caller, identity=identity))

    def forget_message(self, number):
        place = {"session_id": "s", "message_id": str(number % (self.said or 1) + 1)}
        self.rig.call("Remove", fact_pb2.RemoveRequest(caller=self.caller, messages=[place]))

    def activation(self, to):
        self.rig.call(
            "UpdateTenant", fact_pb2.Call(caller={"tenant": "default"}, update_tenant={"policy": {"activation": to}})
        )
        self.wait(days=0)

    def wait(self, days):
        self.rig.clock.advance(days=days)
        for lease in self.rig.claim(work_pb2.JOB_KIND_SWEEP, self.caller.owner_id).leases:
            self.rig.call("Sweep", work_pb2.SweepRequest(lease=lease))
            self.rig.finish(lease)
