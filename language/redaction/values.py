"""Judges whether the text at a position is a secret's value, given that a label or a question points there."""

import re
from enum import IntEnum

from language.redaction import words
from language.redaction.shadow import GONE, Kind, Shadow
from language.text import HAN

Span = tuple[int, int]


class Pointer(IntEnum):
    """How firmly the words before a value say that it is the secret. The firmer, the plainer the value may be."""

    FAINT = 0  # "the key is …", "I changed my password, and now it's …"
    ADJACENT = 1  # "password …"
    STATED = 2  # "my password is …"
    ASSIGNED = 3  # "password=…"


_JUDGED = 100  # A token is judged by this many characters, so that one full of labels is not read again for each.
_TOKEN = re.compile(r"[!-~¡-ɏ€]++")
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
_DIGIT_OR_SYMBOL = re.compile(r"[\d@#$%^&*+]")
_QUOTED = re.compile(rf"""(["'`]|\*\*)(?P<value>[^\s{GONE}](?:[^\n{GONE}]{{0,200}}?\S)??)\1(?![a-z0-9])""")
_NEXT_FIELD = re.compile(r"[&;,][a-z_]{2,20}[=:]|[\"'`][,;)}\]>]|</|\\n")
_TOKEN_REST = re.compile(r"[.:=]*+[a-z0-9_+/-][a-z0-9_+/=.:-]*(?<![.:])")
_PLACEHOLDER = re.compile(
    r"""[*x•.#_?-]+ | <.*> | \{.*\} | \[.*\] | \$\{.* | \$[a-z]+_[a-z_]+ | %s
      | [a-z_]+_(?:password|passwd|pwd|secret|token|hash|input) | (?:password|pwd)_[a-z_]+
      | (?:your|my)[_ -].*(?:key|token|password|here)
      | (?:os|process|self|this|env|config|settings|request|req|args|user|form|data)\.[a-z_].*
      | [a-z_.]{3,}[(\[](?:["'].*|[a-z_.]*[)\]]?)
      | https?://.* | [\w.+-]+@[a-z0-9-]+\.[a-z.]{2,} | [~.]?/[a-z.]+/.*
    """,
    re.VERBOSE,
)
_QUANTITY = re.compile(rf"\d{{1,4}}\+? ?{words.any_of(words.UNITS)}")
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]+(?:['/-][a-z]+)*|[A-Z]+")
_PLAIN_WORDS = re.compile(r"[a-z][a-z'-]{0,40}+(?: [a-z0-9][a-z0-9'-]{0,40}+){0,23}")
_CLAUSE_END = re.compile(
    r" ?(?:$|[^ a-z0-9]|(?:and|but|so|if|for|with|on|in|btw|lol|now|please|because|by"
    r"|yesterday|today|ok|okay|thanks|i|what|how|can|could|should|is|do|don't)\b)"
)
_CHINESE_WORDS = re.compile(rf"[{HAN}]{{2,10}}+[a-z0-9]{{0,20}}+(?![{HAN}])")
_CHINESE_DESCRIPTION = re.compile(words.any_of(words.CHINESE_DESCRIPTIONS))
_DIGIT_NAME = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
_DIGIT_GROUPS = re.compile(
    rf"(?:\d{{1,4}}(?:[ -]\d{{1,4}}){{1,7}}|\d{{3,10}}|{_DIGIT_NAME}(?:[ ,-]{{1,2}}{_DIGIT_NAME}){{3,9}})"
    r"#?(?![a-z0-9]|[.:/-][a-z0-9])"
)
_MIXED_CODE = re.compile(r"(?=[a-z-]{0,12}\d)[a-z0-9]{1,12}(?:-[a-z0-9]{2,8}){0,5}(?![a-z0-9(])")
_ID = re.compile(
    r"(?:[a-z]{1,5}-?|[a-z]{2} )?\d[a-z0-9]{0,30}(?:[ -]\d[\dx]{0,12}){0,7}"
    r"(?: [a-d](?! ?[a-z])|\([0-9a]\))?(?![a-z0-9]|[./,]\d)"
)
_DATE = re.compile(r"\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4}|(?:19|20)\d\d[ -](?:19|20)\d\d")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SEED_WORDS = 12


def value_at(shadow: Shadow, at: int, kind: Kind, pointer: Pointer) -> Span | None:
    text = shadow.lower
    if _QUANTITY.match(text, at):
        return None
    if quoted := _QUOTED.match(text, at):
        start, end = quoted.span("value")
        if _PLACEHOLDER.fullmatch(quoted["value"]):
            return None
        if kind in ("password", "key") and pointer >= Pointer.STATED:
            return None if quoted["value"] in words.DESCRIPTIONS and pointer < Pointer.ASSIGNED else (start, end)
        at = start
    if kind == "code":
        return _code_at(text, at, pointer)
    if kind == "id":
        return _id_at(text, at)
    span = (_password_at if kind == "password" else _key_at)(shadow, at, pointer)
    if span and span[1] - at > _JUDGED // 2 and (rest := _TOKEN_REST.match(text, span[1])):
        return at, rest.end()
    return span


def _token_at(text: str, at: int) -> str:
    """The characters up to the next space, less the sentence's own punctuation."""
    if not (found := _TOKEN.match(text, at, at + _JUDGED)):
        return ""
    token = found[0]
    if next_field := _NEXT_FIELD.search(token):
        token = token[: next_field.start()]
    token = token.rstrip(".,;:?\"'`")
    if "(" not in token:
        token = token.rstrip(")")
    return "" if _PLACEHOLDER.fullmatch(token) else token


def _is_mixed(token: str) -> bool:
    """It has letters, and digits or symbols among them, as no word does."""
    return bool(_DIGIT_OR_SYMBOL.search(token) and _LETTER.search(token))


def _password_at(shadow: Shadow, at: int, pointer: Pointer) -> Span | None:
    text = shadow.lower
    token = _token_at(text, at)
    if not token:
        chinese = _CHINESE_WORDS.match(text, at) if pointer >= Pointer.STATED else None
        return chinese.span() if chinese and not _CHINESE_DESCRIPTION.search(chinese[0]) else None
    whole = at, at + len(token)
    bare = token.rstrip("!")
    if len(bare) < 3 or not any(map(str.isalnum, bare)) or words.TECHNICAL_TERMS.fullmatch(bare):
        return _code_at(text, at, pointer) if bare.isdigit() else None
    if bare.isdigit():
        return _code_at(text, at, pointer) or (whole if pointer >= Pointer.STATED or len(bare) > 10 else None)
    if _is_mixed(bare):
        return whole if len(token) >= (6 if pointer == Pointer.FAINT else 4) else None
    is_argument = text.endswith(f"{bare}=", 0, at) and text.startswith((",", ")"), whole[1])
    if pointer < Pointer.STATED or is_argument:
        return None
    if not _PLAIN_WORD.fullmatch(shadow.cased, at, at + len(bare)):
        return whole
    if pointer == Pointer.ASSIGNED:
        return None if bare in words.DESCRIPTIONS or bare in words.FUNCTION_WORDS else whole
    span = _plain_words_at(text, at)
    return whole if span == (at, at + len(bare)) else span  # A "!" may be part of it.


def _plain_words_at(text: str, at: int) -> Span | None:
    """Tells "sunflower" and "purple monkey dishwasher" from "too weak" and "getting old"."""
    found = _PLAIN_WORDS.match(text, at)
    taken: list[str] = []
    for word in found[0].split(" ") if found else ():
        if word in words.FUNCTION_WORDS:
            break
        taken.append(word)
    end = at + len(" ".join(taken))
    if not taken or not _CLAUSE_END.match(text, end):
        return None
    describing = [word in words.DESCRIPTIONS or word.endswith(words.DESCRIPTION_ENDINGS) for word in taken]
    if len(taken) >= 4:
        is_prose = taken[0].endswith("ing") or (describing[0] and any(word.endswith("ing") for word in taken))
        return None if is_prose or sum(describing) > len(taken) // 3 else (at, end)
    leads_on = taken[0].endswith(("ing", "ly")) and text[at + len(taken[0]) :][:1] == " "
    return None if describing[0] or describing[-1] or (leads_on and not text.startswith(" and", end)) else (at, end)


def _key_at(shadow: Shadow, at: int, pointer: Pointer) -> Span | None:
    token = _token_at(shadow.lower, at).rstrip("!")
    if words.TECHNICAL_TERMS.fullmatch(token):
        return None
    cased = shadow.cased[at : at + len(token)]
    is_random = len(token) >= 20 and token.isalpha() and sum(map(str.isupper, cased)) > len(token) // 4
    has_digit = _DIGIT.search(token) is not None
    if pointer == Pointer.FAINT:
        is_key = is_random or (has_digit and _is_mixed(token) and len(token) >= 10)
    else:
        is_word = _PLAIN_WORD.fullmatch(cased) and len(token) < 16
        is_key = is_random or (has_digit and len(token) >= 6)
        is_key = is_key or (pointer >= Pointer.STATED and len(token) >= 8 and not is_word and "key" not in token[-4:])
    if is_key:
        return at, at + len(token)
    phrase = _plain_words_at(shadow.lower, at) if pointer >= Pointer.STATED else None
    return phrase if phrase and shadow.lower.count(" ", *phrase) + 1 >= _SEED_WORDS else None


def _code_at(text: str, at: int, pointer: Pointer) -> Span | None:
    if found := _DIGIT_GROUPS.match(text, at):
        length = len(found[0].replace(" ", ""))
        is_year = _YEAR.fullmatch(found[0]) and (pointer == Pointer.FAINT or not _CLAUSE_END.match(text, found.end()))
        if length < (4 if pointer == Pointer.FAINT else 3) or _DATE.fullmatch(found[0]):
            return None
        return (
            None
            if (is_year and pointer < Pointer.STATED) or words.TECHNICAL_TERMS.fullmatch(found[0])
            else found.span()
        )
    found = _MIXED_CODE.match(text, at)
    if found and len(found[0]) >= (4 if pointer >= Pointer.STATED else 6) and not _DATE.fullmatch(found[0]):
        return None if words.TECHNICAL_TERMS.fullmatch(found[0]) else found.span()
    return None


def _id_at(text: str, at: int) -> Span | None:
    found = _ID.match(text, at)
    if not found or sum(map(str.isdigit, found[0])) < 6 or _DATE.fullmatch(found[0]):
        return None
    is_amount = _QUANTITY.match(text, found.end() - 1)
    return None if is_amount or found[0].partition(" ")[0] in words.FUNCTION_WORDS else found.span()
