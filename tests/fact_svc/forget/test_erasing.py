import pytest

from tiermem.internal.v1 import fact_pb2, work_pb2


@pytest.mark.parametrize("said", ["I like rowing. It rains.", "Hello! I like rowing.", "Nothing beats rowing"])
def test_deleted_fact_does_not_come_back_from_an_extraction_that_was_under_way_or_failed(rig, said):
    caller = rig.new_caller()
    rig.store(caller, "m1", said)
    fact = rig.call("CreateFact", fact_pb2.Call(caller=caller, create_fact={"predicate": "likes", "value": "rowing"}))
    (lease,) = rig.claim(work_pb2.JOB_KIND_EXTRACT, caller.owner_id).leases
    (message,) = rig.waiting(lease)
    rig.call("Remove", fact_pb2.RemoveRequest(caller=caller, fact_ids=[fact.fact.id]))

    commit = work_pb2.CommitExtractionRequest(lease=lease, session_id="s", through_seq=message.seq)
    commit.findings.add(message_seq=message.seq, predicate="likes", value="rowing", confidence=0.9, excerpt=said)
    rig.call("CommitExtraction", commit)
    assert list(rig.call("ListFacts", fact_pb2.Call(caller=caller, list_facts={})).facts) == []
