import pytest

from gateway.prompt.headings import heading


@pytest.mark.parametrize(
    ("predicate", "chinese"),
    [("favorite_food", "最喜欢的食物"), ("favorite_tv_show", "最喜欢的电视剧"), ("favorite_knot", "最喜欢的（knot）")],
)
def test_favourite_has_a_chinese_heading(predicate, chinese):
    assert heading(predicate, "zh") == chinese
