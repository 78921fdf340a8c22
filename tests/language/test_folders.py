from pathlib import Path

import language


def test_each_language_has_the_same_files():
    top = Path(language.__file__).parent
    english, chinese = (
        {path.relative_to(top / name) for path in (top / name).rglob("*") if path.suffix in (".py", ".toml")}
        for name in ("en", "zh")
    )
    assert english == chinese
