"""Notes about a user, as memory products write them: 用户对花生过敏."""

import re

_THE_USER = re.compile(r"^[该这]?[位个]?(?:用户|客户)|(?<=[，；。])用户")


def in_first_person(sentence: str) -> str:
    return _THE_USER.sub("我", sentence)
