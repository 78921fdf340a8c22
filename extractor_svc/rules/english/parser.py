"""Turns sentences into tagged and parsed words. The only module that knows spaCy."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from extractor_svc.rules.english import lexicon
from svc_kit import conda_forge

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Lemmatizer
    from spacy.tokens import Doc

_CHUNK = 64  # sentences parsed before another thread gets its turn
_PLACEHOLDER = re.compile(r"\[REDACTED[^\]\s]{0,40}\]")
_LONE_I = re.compile(r"(?<![\w./-])i(?=\s|'|m\b|ve\b)")
_SAME_LENGTH = str.maketrans("‘’ʼ“”\t\u00a0，：；", "'''\"\"  ,:;")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    norm: str
    """Lower-case, with contractions spelled out."""
    lemma: str
    tag: str
    """A Penn Treebank tag."""
    role: str
    """Its dependency label."""
    head_role: str
    start: int
    end: int
    secret: bool = False

    @property
    def capitalized(self) -> bool:
        return self.text[0].isupper() and self.norm != "i"

    @property
    def is_mark(self) -> bool:
        return not any(character.isalnum() for character in self.text) and self.text not in "$€£¥%&"


Words = Sequence[Word]


class Parser:
    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir
        self._lock = threading.Lock()
        self._nlp: Language | None = None

    def load(self) -> "Language":
        with self._lock:
            if self._nlp is None:
                import spacy

                prefix = conda_forge.install(
                    self._cache_dir, "spacy-en", ["spacy-model-en_core_web_sm 3.8.*"], with_dependencies=False
                )
                folder = next(prefix.glob("site-packages/en_core_web_sm/en_core_web_sm-*"))
                self._nlp = spacy.load(folder, exclude=["ner", "senter"])
            return self._nlp

    def parse(self, sentences: Sequence[str]) -> list[Words]:
        parsed: list[Words] = []
        for start in range(0, len(sentences), _CHUNK):
            chunk = sentences[start : start + _CHUNK]
            nlp = self.load()
            # Outside a memory zone spaCy keeps every word it has seen: a leak, and a copy that forgetting can't reach.
            with self._lock, nlp.memory_zone():
                parsed += map(_words, nlp.pipe(map(_tidy, chunk)), chunk)
                cast("Lemmatizer", nlp.get_pipe("lemmatizer")).cache.clear()
        return parsed


def _tidy(sentence: str) -> str:
    """What the model reads best, with every character in its place."""
    sentence = _PLACEHOLDER.sub(lambda found: "X" * len(found[0]), sentence.translate(_SAME_LENGTH))
    return _LONE_I.sub("I", sentence)


def _words(doc: "Doc", sentence: str) -> Words:
    secrets = [found.span() for found in _PLACEHOLDER.finditer(sentence)]
    words: list[Word] = []
    for token in doc:
        if token.is_space:
            continue
        start, end = token.idx, token.idx + len(token)
        norm = lexicon.SPELLINGS.get(
            token.lower_, token.norm_ if _is_clitic(token.text, words, start) else token.lower_
        )
        if norm == "'s" and (token.tag_ != "POS" or (words and words[-1].norm in lexicon.SUBJECT_PRONOUNS)):
            norm = "has" if doc[token.i + 1 : token.i + 2].text in ("got", "been") else "is"
        elif norm == "'s" and words and words[-1].norm in ("name", "birthday", "budget"):
            norm = "is"
        elif norm in ("m", "ve") and words and words[-1].norm == "i":
            norm = "am" if norm == "m" else "have"
        elif token.text == "n" and words and words[-1].end < start:
            norm = "and"
        elif norm in ("'d", "d") and words and words[-1].norm in lexicon.SUBJECT_PRONOUNS:
            norm = "would"
        lemma = lexicon.IRREGULAR_VERBS.get(norm, token.lemma_.lower())
        secret = any(left < end and start < right for left, right in secrets)
        words.append(
            Word(sentence[start:end], norm, lemma, token.tag_, token.dep_, token.head.dep_, start, end, secret)
        )
        if token.text == "#" and len(words) > 1 and words[-2].end == start:  # C#
            words[-2:] = [replace(words[-2], text=words[-2].text + "#", end=end)]
        if norm == "wanna":
            words[-1:] = [
                replace(words[-1], norm="want", lemma="want"),
                replace(words[-1], norm="to", lemma="to", tag="TO"),
            ]
        _join_compound(words, sentence)
        _join_quantifier(words, sentence)
        if end == len(sentence) and re.fullmatch(r"[\w&]+\.", token.text):  # "Mo." is no abbreviation here
            words[-1] = replace(words[-1], text=token.text[:-1], norm=token.lower_[:-1], end=end - 1)
    return words


def _is_clitic(text: str, before: list[Word], start: int) -> bool:
    """Either half of "can't" or "I've". spaCy's norm would also spell "Mo." as "Missouri"."""
    return text in ("ca", "Ca", "wo", "gon") or bool(before and before[-1].end == start)


def _join_quantifier(words: list[Word], sentence: str) -> None:
    """ "a lot of" is one word, and not the "a lot" that ends "I travel a lot"."""
    for size in (3, 2):
        if len(words) >= size and " ".join(word.norm for word in words[-size:]) in lexicon.QUANTIFIERS:
            start, last = words[-size].start, words[-1]
            words[-size:] = [
                replace(last, text=sentence[start : last.end], norm="many", lemma="many", tag="JJ", start=start)
            ]


def _join_compound(words: list[Word], sentence: str) -> None:
    """ "gluten-free" and "3/14" are one word each."""
    if len(words) < 3:
        return
    left, link, right = words[-3:]
    if link.text in "-/" and left.end == link.start and link.end == right.start and not (left.is_mark or right.is_mark):
        text = sentence[left.start : right.end]
        tag = right.tag if right.tag.startswith(("NN", "JJ", "CD")) else "JJ"
        lemma = f"{left.norm}{link.text}{right.lemma}"
        secret = left.secret or right.secret
        words[-3:] = [
            replace(right, text=text, norm=text.lower(), lemma=lemma, tag=tag, start=left.start, secret=secret)
        ]
