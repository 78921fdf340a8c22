import pytest

from language.values.second_jobs import is_second_job


@pytest.mark.parametrize(
    ("message", "is_second"),
    [
        ("I also work at Birch", True),
        ("i work at birch too lol", True),
        ("I work at Birch as well.", True),
        ("Besides Alder, I work at Birch.", True),
        ("On weekends, I work at Birch.", True),
        ("My second job is at Birch", True),
        ("我也在Birch上班", True),
        ("我同時也在Birch工作", True),
        ("我在Birch兼职", True),
        ("I work at Birch", False),
        ("Also, I started at Birch.", False),
        ("I got a dog and I also started at Birch", False),
        ("I quit Alder, and I also have a new job at Birch", False),
        ("Noor works at Birch. I work at Birch too.", False),
        ("I work at Birch and I also like chess", False),
        ("My day job is at Birch", False),
        ("我跳槽了，现在也在Birch上班", False),
        ("我在Birch上班，也喜欢下棋", False),
    ],
)
def test_job_is_a_second_one_only_if_it_is_said_to_be(message, is_second):
    assert is_second_job(message, "Birch", ["Alder"]) == is_second


def test_also_needs_a_job_to_add_to():
    assert not is_second_job("I also work at Birch", "Birch", [])
    assert is_second_job("I work at Birch on the side", "Birch", [])
