import pytest

from fact_svc.jobs.job_queue import MAX_ATTEMPTS
from tiermem.errors import Aborted
from tiermem.internal.v1.fact_pb2 import Call, RemoveRequest
from tiermem.internal.v1.work_pb2 import JOB_KIND_EXTRACT, JOB_KIND_INDEX, ReadFeedRequest
from tiermem.v1.admin_service_pb2 import ListParkedJobsRequest, RetryParkedJobsRequest
from tiermem.v1.memory_pb2 import KIND_EVENT, MessageRef


@pytest.fixture
def caller(rig):
    caller = rig.new_caller()
    rig.store(caller, "m1", "city Tartu")
    return caller


def parked(rig, caller):
    return rig.call("ListParkedJobs", Call(caller=caller, list_parked_jobs=ListParkedJobsRequest())).jobs


def test_one_worker_holds_a_job_and_work_that_comes_meanwhile_queues_it_again(rig, caller):
    (lease,) = rig.claim(JOB_KIND_INDEX).leases
    rig.store(caller, "m2", "city Riga")
    assert not rig.claim(JOB_KIND_INDEX).leases
    assert rig.claim(JOB_KIND_INDEX, caller.owner_id).busy
    lease.cursor = 7
    rig.finish(lease)
    (again,) = rig.claim(JOB_KIND_INDEX).leases
    rig.finish(again)
    assert (again.cursor, list(rig.claim(JOB_KIND_INDEX).leases)) == (7, [])


def test_worker_that_lost_its_lease_commits_nothing(rig, caller):
    (stalled,) = rig.claim(JOB_KIND_EXTRACT, caller.owner_id).leases
    messages = rig.waiting(stalled)
    rig.clock.advance(minutes=6)
    (fresh,) = rig.claim(JOB_KIND_EXTRACT).leases
    with pytest.raises(Aborted):
        rig.commit(stalled, messages)
    assert [len(fact.evidence) for fact in rig.commit(fresh, rig.waiting(fresh))] == [1]


def test_nothing_is_learned_from_a_message_forgotten_while_it_was_being_read(rig, caller):
    rig.store(caller, "m2", "skill rowing")
    (lease,) = rig.claim(JOB_KIND_EXTRACT, caller.owner_id).leases
    messages = rig.waiting(lease)
    rig.call("Remove", RemoveRequest(caller=caller, messages=[MessageRef(session_id="s", message_id="m1")]))
    facts = rig.commit(lease, messages, summary="Tartu and rowing.", read_seqs=[item.seq for item in messages])
    assert [fact.value for fact in facts] == ["rowing"]
    assert KIND_EVENT not in [
        item.hit.kind for item in rig.call("ReadFeed", ReadFeedRequest(owner_id=caller.owner_id)).items
    ]


def test_failing_job_backs_off_is_parked_and_can_be_retried(rig, caller):
    for _ in range(MAX_ATTEMPTS):
        (lease,) = rig.claim(JOB_KIND_INDEX).leases
        rig.finish(lease, error="The model is broken.")
        assert not rig.claim(JOB_KIND_INDEX).leases
        rig.clock.advance(minutes=10)
    assert not rig.claim(JOB_KIND_INDEX).leases
    assert [(job.kind, job.last_error) for job in parked(rig, caller)] == [("index", "The model is broken.")]
    assert rig.call("RetryParkedJobs", Call(caller=caller, retry_parked_jobs=RetryParkedJobsRequest())).retried == 1
    assert len(rig.claim(JOB_KIND_INDEX).leases) == 1


def test_outage_never_parks_a_job(rig, caller):
    for _ in range(2 * MAX_ATTEMPTS):
        (lease,) = rig.claim(JOB_KIND_INDEX).leases
        rig.finish(lease, error="Milvus is away.", outage=True)
        rig.clock.advance(seconds=3)
    assert not parked(rig, caller)


def test_job_that_keeps_killing_its_worker_is_parked(rig, caller):
    claims = 0
    while rig.claim(JOB_KIND_INDEX).leases:
        claims += 1
        rig.clock.advance(seconds=11)
    assert (claims, [job.last_error for job in parked(rig, caller)]) == (MAX_ATTEMPTS, ["Its worker died."])
