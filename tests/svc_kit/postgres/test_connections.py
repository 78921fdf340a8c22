import re
from collections import Counter
from importlib import resources
from pathlib import Path

import pytest


def query_files(package):
    return [file for file in Path(str(resources.files(package))).rglob("*.sql") if file.parent.name != "migrations"]


@pytest.mark.parametrize("package", ["fact_svc", "shop_svc"])
def test_no_query_hides_another_of_its_name(package):
    names = Counter(name for file in query_files(package) for name in re.findall(r"-- name: (\w+)", file.read_text()))
    assert max(names.values()) == 1, names.most_common(3)


@pytest.mark.parametrize("package", ["fact_svc", "shop_svc"])
def test_each_file_of_queries_lies_beside_its_module(package):
    alone = [file for file in query_files(package) if not file.with_suffix(".py").exists()]
    assert [file for file in alone if file.stem != file.parent.name] == []
