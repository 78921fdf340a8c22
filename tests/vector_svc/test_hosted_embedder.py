"""How long a search waits for an endpoint's vector."""

SLOW = 0.5  # seconds, which is more than a search's own time here
OWN, WAIT = 0.3, 30


def embedded(model):
    return [each["input"] for each in model.requests]


async def test_search_waits_for_a_slow_embedder_only_if_it_is_given_time_for_that(vectors, user, model):
    await user.says("My violin was made in Cremona.")
    await user.catches_up(vectors)
    await user.finds(vectors, "violin")
    model.will_hang_on_embeddings(SLOW)
    patient = await user.finds(vectors, "violin", timeout=OWN + WAIT, embedder_wait_ms=1000 * WAIT)
    assert (patient.degraded, patient.matches[0].similarity > 0) == ([], True)
    model.will_hang_on_embeddings()
    hasty = await user.finds(vectors, "violin", timeout=2)
    assert (hasty.degraded, len(hasty.matches)) == (["meaning"], 1)


async def test_embedder_that_keeps_being_late_is_not_waited_for_until_it_recovers(vectors, user, model, eventually):
    async def degraded(wait):
        return (await user.finds(vectors, "violin", timeout=1 + wait, embedder_wait_ms=int(1000 * wait))).degraded

    await user.says("My violin was made in Cremona.")
    await user.catches_up(vectors)
    await user.finds(vectors, "violin")
    model.will_hang_on_embeddings(1.5)
    assert [await degraded(0.05) for _ in range(3)] == [["meaning"]] * 3
    assert await degraded(WAIT) == ["meaning"]  # its answer comes afterwards, and within the limit

    async def is_whole():
        return not await degraded(WAIT)

    await eventually(is_whole)


async def test_search_takes_the_vector_that_was_asked_for_ahead_of_it(vectors, user, model):
    await user.says("My violin was made in Cremona.")
    await user.catches_up(vectors)
    model.will()
    assert not (await user.finds(vectors, "violin", get_ready=True)).matches
    assert (await user.finds(vectors, "violin")).matches[0].similarity > 0
    assert embedded(model) == [["violin"]]
