from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svc_kit.settings import LOCAL_EMBEDDING_MODEL
from tiermem.errors import Unavailable
from vector_svc.embedding import unit_rows
from vector_svc.embedding.calibration import REFERENCE, Calibrator, calibration_of, measure
from vector_svc.embedding.local import LocalEmbedder
from vector_svc.embedding.remote import RemoteEmbedder


def test_reference_is_what_the_default_model_measures(cache_dir):
    measured = Calibrator(LocalEmbedder(LOCAL_EMBEDDING_MODEL, cache_dir)).measures()
    assert measured == {name: pytest.approx(figures, abs=0.005) for name, figures in REFERENCE.items()}
    assert calibration_of(measured).unread == []


def test_e5_gives_an_unrelated_text_a_low_cosine_and_is_known_not_to_read_chinese(cache_dir):
    e5 = LocalEmbedder("intfloat/e5-small-v2", cache_dir)
    calibration, question = calibration_of(Calibrator(e5).measures()), ["Where was my violin made?"]
    texts = e5.encode(["My violin comes from a workshop in Cremona.", "The plumber is due on Monday."])
    (query,) = calibration.embedded(question, e5.encode(question, "query"))
    related, unrelated = query.cosines(texts)
    assert (min(texts @ query.vector) > 0.65, related > 0.4 > 0.2 > unrelated) == (True, True)
    assert calibration.unread == ["zh"]


@given(st.integers(0, 1000), st.floats(0, 3))
def test_calibrated_cosines_do_not_depend_on_what_all_vectors_share(seed, shared):
    random = np.random.default_rng(seed)
    questions = unit_rows(random.normal(size=(16, 64)))
    messages = unit_rows(questions + unit_rows(random.normal(size=(16, 64))))

    def calibrated(extra):
        ours, theirs = (
            unit_rows(np.pad(rows, [(0, 0), (0, 1)], constant_values=extra)) for rows in (questions, messages)
        )
        return calibration_of({"en": measure(ours, theirs)}).scales["en"].of_query(ours @ theirs.T)

    assert np.allclose(calibrated(shared), calibrated(0), atol=1e-3)


def test_model_that_gives_every_text_one_vector_finds_nothing_related():
    same = unit_rows(np.ones((8, 4), np.float32))
    calibration = calibration_of({"en": measure(same, same)})
    assert calibration.scales["en"].of_query(same @ same.T).max() < 0.1
    assert calibration.unread == ["en"]


def test_calibration_that_a_provider_cuts_short_goes_on_where_it_stopped(model):
    with closing(RemoteEmbedder("any", model.base_url, None)) as embedder:
        calibrator = Calibrator(embedder)
        model.refuses_to_embed = lambda text: len(model.requests) > 10
        with pytest.raises(Unavailable):
            calibrator.measures()
        model.will()
        resumed, calls = calibrator.measures(), len(model.requests)
        assert resumed == Calibrator(embedder).measures()
    assert calls < len(model.requests) - calls
