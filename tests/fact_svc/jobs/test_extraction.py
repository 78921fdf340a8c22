"""A worker's commit is checked again, whatever the gateway and the worker let through."""

import pytest

from tiermem.errors import Aborted, NotFound, PermissionDenied
from tiermem.internal.v1 import work_pb2
from tiermem.internal.v1.fact_pb2 import Call
from tiermem.internal.v1.work_pb2 import JOB_KIND_EXTRACT


def claimed(rig, caller):
    (lease,) = rig.claim(JOB_KIND_EXTRACT, caller.owner_id).leases
    return lease, rig.waiting(lease)


def facts(rig, caller):
    return [line.fact for line in rig.export(caller) if line.HasField("fact")]


def test_job_delivered_twice_leaves_one_piece_of_evidence(rig):
    caller = rig.new_caller()
    rig.call("UpdateTenant", Call(caller={"tenant": "default"}, update_tenant={"policy": {"activation": 3}}))
    rig.store(caller, "m1", "city Tartu")
    lease, messages = claimed(rig, caller)
    rig.commit(lease, messages)
    rig.commit(lease, messages)
    assert [(fact.value, len(fact.evidence), fact.confidence) for fact in facts(rig, caller)] == [("Tartu", 1, 0.8)]


def test_guest_has_no_stored_message_and_no_job_to_commit(rig):
    guest, other = rig.new_caller("guest"), rig.new_caller()
    rig.store(guest, "m1", "city Tartu")
    rig.store(other, "m1", "city Riga")
    assert rig.claim(JOB_KIND_EXTRACT, guest.owner_id).leases == []
    lease, messages = claimed(rig, other)
    lease.owner_id = guest.owner_id
    with pytest.raises(Aborted):
        rig.commit(lease, messages)
    assert len(rig.export(guest)) == 1


def test_work_on_a_message_that_the_user_has_not_stored_is_refused(rig):
    """Such as another user's, or one sent with `learn: false`."""
    caller = rig.new_caller()
    rig.store(caller, "m1", "city Tartu")
    lease, messages = claimed(rig, caller)
    with pytest.raises(PermissionDenied):
        rig.commit(lease, [work_pb2.Item(seq=999, hit={"text": "city Riga"}), *messages])
    assert facts(rig, caller) == []


def test_work_under_way_writes_nothing_once_consent_is_off(rig):
    caller = rig.new_caller("ada")
    rig.store(caller, "m1", "city Tartu")
    lease, messages = claimed(rig, caller)
    rig.call("SetConsent", Call(caller=caller, set_consent={"user": "ada", "long_term": False}))
    assert rig.commit(lease, messages, summary="Lives in Tartu.") == []
    rig.store(caller, "m2", "city Riga")
    assert [line.WhichOneof("record") for line in rig.export(caller)] == ["tiermem_export", "episode", "audit"]


def test_work_under_way_is_refused_after_erasure(rig):
    caller = rig.new_caller("ada")
    rig.store(caller, "m1", "city Tartu")
    lease, messages = claimed(rig, caller)
    rig.call("EraseUser", Call(caller=caller, erase_user={"user": "ada"}))
    with pytest.raises(NotFound):
        rig.commit(lease, messages)
