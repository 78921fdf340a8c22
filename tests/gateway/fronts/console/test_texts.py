"""Each text of the console has its Chinese."""

import re
from importlib import resources
from pathlib import Path

SCRIPTS = Path(str(resources.files("gateway.fronts.console"))) / "static/js"
STRING = r'"((?:[^"\\]|\\.)*)"'


def table(name):
    return dict(re.findall(rf"^  {STRING}: {STRING},$", (SCRIPTS / "text" / name).read_text("utf-8"), re.MULTILINE))


def test_chinese_has_just_the_texts_in_use_with_the_same_blanks():
    used = {text for file in SCRIPTS.rglob("*.js") for text in re.findall(rf"\bt\({STRING}", file.read_text("utf-8"))}
    chinese = table("chinese.js") | table("chinese-admin.js")
    assert chinese.keys() == used
    for english, translated in chinese.items():
        assert sorted(re.findall(r"{\w+}", translated)) == sorted(re.findall(r"{\w+}", english)), english
