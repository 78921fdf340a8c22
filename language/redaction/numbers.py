"""Whole phone, card and ID numbers, told from other numbers by their shape and by the label beside them.

phonenumbers and stdnum are imported when first needed: they take 100 ms, and few messages hold a long number.
"""

import re
from collections.abc import Iterator
from typing import Literal

from language.redaction.shadow import Kind, Secret
from language.redaction.words import LINKS, NUMBER_LABELS, ORDINARY_LABELS, UNITS, any_of

Label = Kind | Literal["ordinary"]

_REACH = 60  # characters between a label and its number
_LEAD_IN = 16  # characters before an answer, as in "Sure, it's"
_LENGTHS: dict[Label, range] = {"phone": range(7, 16), "card": range(12, 20), "id": range(6, 21)}
_REGIONS = ("US", "CN", "GB", "FR", "AU", "IN", "JP", "TW")

_ENOUGH_DIGITS = re.compile(r"[0-9](?:[ .()-]{0,3}[0-9]){4}")
_RUN = re.compile(
    r"(?:\(?\+ ?|\((?=[0-9]{1,5}\)))?[0-9]++(?:(?: - |\) ?-?| ?\((?=[0-9]{1,5}\))|  ?|[.-])[0-9]++)*+(?:x(?![a-z0-9]))?"
)
_CHUNK = re.compile("[^ ]+")
_NOT_DIGITS = re.compile("[^0-9]")

_NAMED = "|".join(
    f"(?P<{name}>{any_of(labels)})" for name, labels in (*NUMBER_LABELS.items(), ("ordinary", ORDINARY_LABELS))
)
_LABEL = re.compile(f"(?:(?<![a-z])|(?![a-z]))(?:{_NAMED})")
_LINK = re.compile(rf"(?:[\s:=#.,，'\"*(_-]|{any_of(LINKS)})*+")
_LINK_BY_NAME = re.compile(r"(?: number)? (?:(?:for|of|at)(?: [a-z']+){1,3} is|(?:[a-z']+ ){1,3}(?:at|on)):? ")
_LABEL_FOLLOWS = re.compile(r" ?(?:is|这?是) ?(?:(?:my|his|her|our|the) (?:new )?|[我他她]的?)")
_QUANTITY = re.compile(f" ?{any_of(UNITS)}")
_GLUED_BEFORE = re.compile(r"(?:[a-z_][-_]?|[$€£¥￥] ?)\Z")
_GLUED_AFTER = re.compile(r"-?(?!x[0-9]|ext)[a-z_]")
_DATE = re.compile(
    r"(?:19|20)\d\d([.-])\d\d?\1\d\d?(?!\d)|\d\d?([.-])\d\d?\2(?:19|20)\d\d(?!\d)|(?:19|20)\d\d-(?:19|20)\d\d$"
)
_DECIMAL = re.compile(r"\d+\.\d+|\d{1,3}(?:\.\d{1,3}){3}")

_SHAPES: dict[str, tuple[Kind, str]] = {
    "Chinese resident ID": ("id", r"[1-8]\d{5}[ -]?(?:19|20)\d\d[ -]?(?:0[1-9]|1[0-2])[0-3]\d[ -]?\d{3}[\dx]"),
    "US social security": ("id", r"(?!000|666)\d{3}-\d\d-\d{4}"),
    "Chinese mobile": ("phone", r"(?:\(?(?:\+|00)?86\)?[ -]?)?1[3-9]\d(?:(?:[ .-]{0,3}\d{4}){2}|\d[ -]\d{3}[ -]\d{4})"),
    "Chinese landline": ("phone", r"(?:\(0\d{2,3}\) ?|0(?:10|2\d|[3-9]\d\d)[ -])[2-9]\d{2,3}[ -]?\d{4}"),
    "North American": ("phone", r"(?:1[ .-]?)?(?:\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}[.-]\d{3}[.-])\d{4}"),
}
_KIND_OF_SHAPE = [(re.compile(shape), kind) for kind, shape in _SHAPES.values()]
_CARD_LAYOUT = re.compile(r"\d{13,19}|\d{4}(?:[ .-]{1,3}\d{4}){3}(?:[ -]\d{3})?|\d{4}[ -]\d{6}[ -]\d{4,5}|\d{6} \d{13}")
_CARD_ISSUERS = re.compile(
    r"""4\d{15} | (?:5[0-8]|2[2-7]|35|6\d)\d{14}  # Visa; Mastercard, Maestro, JCB, Discover, UnionPay
      | 3[47]\d{13} | 3[068]\d{12} | 62\d{15,17}  # American Express; Diners Club; UnionPay debit
    """,
    re.VERBOSE,
)
_SPACED_AMERICAN = re.compile(r"(?:1 )?\d{3} \d{3}[ -]\d{4}")
_TRUNK_LAYOUT = re.compile(r"\(?0\d{1,4}\)?(?:[ .-]\d{2,4}){2,4}|\(?0\d{3,4}\)? \d{6,8}|07\d{9}")
_LEADS_TO_PHONE = re.compile(r"\b(?:at|on|it's|try) \Z")
_UNIX_TIME = re.compile(r"1[5-9]\d{8}")
_IBAN = re.compile(r"(?<![a-z0-9])[a-z]{2}[0-9]{2}(?:[ -]?[a-z0-9]{4}){2,7}(?:[ -]?[a-z0-9]{1,3})?(?![a-z0-9])")
_MOST_CHUNKS = 6  # as in "+33 6 12 34 56 78"


def find_numbers(text: str, expected: Label | None = None) -> Iterator[Secret]:
    """`expected` is what a number with no label of its own is taken for: the question's subject, or a JSON key."""
    if not _ENOUGH_DIGITS.search(text):
        return
    yield from _find_ibans(text)
    for run in _RUN.finditer(text):
        if len(run[0]) >= min(_LENGTHS["id"]):
            yield from _find_in_run(text, run.start(), run.end(), expected)


def last_label(text: str) -> tuple[Label, int] | None:
    """The last label for a number in a text, and where it ends."""
    labels: dict[str | None, Label] = {"phone": "phone", "card": "card"}
    found = [(labels.get(label.lastgroup, "ordinary"), label.end()) for label in _LABEL.finditer(text)]
    return found[-1] if found else None


def _find_in_run(text: str, start: int, end: int, expected: Label | None) -> Iterator[Secret]:
    """A run is groups of digits. It may be one number, or several with spaces between them."""
    before = text[max(0, start - _REACH) : start]
    label, nearby = _label_of(before, text[end : end + _REACH])
    chunks = [chunk.span() for chunk in _CHUNK.finditer(text, start, end)]
    if label == "ordinary" or (label is None and _GLUED_BEFORE.search(before[-2:])):
        # Only a number that is complete in its first group is set apart from the next by a space.
        chunks = chunks[1:] if chunks[0][1] - start > 5 or label is None else []
        label = None
    else:
        label = label or expected
    if label == "ordinary":
        if start <= _LEAD_IN and text[start:end].isdigit():
            return
        label = None  # The answer to a question about an order may hold a card or a phone number too.
    if _GLUED_AFTER.match(text, end) or (label is None and _QUANTITY.match(text, end)):
        chunks = chunks[:-1]

    follows_a_lead = bool(_LEADS_TO_PHONE.search(before[-6:])) and not _UNIX_TIME.fullmatch(text, start, end)
    phone_is_near = nearby == "phone" or (nearby is None and follows_a_lead)
    found = list(_find_shapes(text, chunks, phone_is_near))
    whole = text[chunks[0][0] : chunks[-1][1]] if chunks else ""
    if label and _fits(label, whole) and not _QUANTITY.match(text, end) and not (found and found[0].start == start):
        yield Secret(chunks[0][0], chunks[-1][1], label)
    yield from found


def _label_of(before: str, after: str) -> tuple[Label | None, Label | None]:
    """The label that the number belongs to, and the nearest one, even if other words come between."""
    nearby = None
    if last := last_label(before):
        nearby, end = last
        if _LINK.fullmatch(before, end) or (nearby != "ordinary" and _LINK_BY_NAME.fullmatch(before, end)):
            return nearby, nearby
    if (link := _LABEL_FOLLOWS.match(after)) and (following := last_label(after[: link.end() + 12])):
        return following[0], following[0]
    return None, nearby


def _fits(label: Label, number: str) -> bool:
    is_other = _DATE.match(number) or _DECIMAL.fullmatch(number)
    return len(_NOT_DIGITS.sub("", number)) in _LENGTHS.get(label, ()) and not is_other


def _find_shapes(text: str, chunks: list[tuple[int, int]], phone_is_near: bool) -> Iterator[Secret]:
    done = 0
    for first, (start, first_end) in enumerate(chunks):
        if start < done or (first and first_end - start < 3):
            continue
        for _, end in reversed(chunks[first : first + _MOST_CHUNKS]):
            if not 8 <= end - start <= 28:
                continue
            number = text[start:end]
            alone = first == 0 and end == chunks[-1][1]
            if kind := _kind_by_shape(number, alone) or ("phone" if _is_phone(number, alone, phone_is_near) else None):
                yield Secret(start, end, kind)
                done = end
                break


def _kind_by_shape(number: str, alone: bool) -> Kind | None:
    for shape, kind in _KIND_OF_SHAPE:
        if shape.fullmatch(number):
            return kind
    if _CARD_LAYOUT.fullmatch(number) and _CARD_ISSUERS.fullmatch(digits := _NOT_DIGITS.sub("", number)):
        from stdnum import luhn

        # Laid out as a card, it is one even with a digit mistyped.
        if (alone and digits != number and digits[0] != "2") or luhn.is_valid(digits):
            return "card"
    return None


def _is_phone(number: str, alone: bool, phone_is_near: bool) -> bool:
    if _DATE.match(number) or _DECIMAL.fullmatch(number):
        return False
    if "+" in number[:2]:
        return _can_be_dialled(number, None, exactly=not alone)
    if not alone or not 10 <= len(_NOT_DIGITS.sub("", number)) <= 14:
        return False
    if _SPACED_AMERICAN.fullmatch(number) and _can_be_dialled(number, "US", exactly=True):
        return True
    has_trunk_prefix = _TRUNK_LAYOUT.fullmatch(number) is not None
    # Nearly any digits make a German number, so it is tried only for those that are laid out as one.
    regions = (*_REGIONS, "DE") if has_trunk_prefix else _REGIONS if phone_is_near else ()
    return any(_can_be_dialled(number, region, exactly=True) for region in regions)


def _can_be_dialled(number: str, region: str | None, *, exactly: bool) -> bool:
    """With `exactly`, it must be in a range that is in use; without, the right length is enough."""
    import phonenumbers

    try:
        parsed = phonenumbers.parse(number, region)
    except phonenumbers.NumberParseException:
        return False
    if phonenumbers.is_possible_number_with_reason(parsed) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return False
    return phonenumbers.is_valid_number(parsed) or (not exactly and not number[1:].isdigit())


def _find_ibans(text: str) -> Iterator[Secret]:
    for found in _IBAN.finditer(text):
        from stdnum import iban

        # The pattern may have run on into short words that follow the number.
        groups = found[0].split(" ")
        for count in range(len(groups), max(0, len(groups) - 4), -1):
            if iban.is_valid(number := " ".join(groups[:count]), check_country=False):
                yield Secret(found.start(), found.start() + len(number), "id")
                break
