"""A message as the matchers read it: in sentences, with all that is not the user's own speech blanked out."""

import re
from bisect import bisect_left, bisect_right
from string import ascii_lowercase, ascii_uppercase

from language.commands.command import Action, Command
from language.phrases import any_of
from language.text import to_simplified

BLANK = "\ufffc"
REACH = 300
"""How many characters of a sentence are read on either side of a verb. It keeps time linear."""

_PLAIN = str.maketrans(ascii_uppercase + "’，：；！？\t\r\u00a0\u3000", ascii_lowercase + "',:;!?    ")
_QUOTED = re.compile(
    r"""```(?s:.*?)(?:```|\Z) | `[^`\n]*+` | "[^"]{0,2000}+"
      | “[^“”]*+”? | 「[^「」]*+」 | 『[^『』]*+』 | 《[^《》]*+》
      | (?<![a-z0-9])['‘](?:[^'‘\n]|'(?=[a-z])){1,300}+'(?![a-z])
      | ^(?:[ ]{0,3}>|[ ]{4}|[ ]{0,3}(?:\#|//)).*
    """,
    re.VERBOSE | re.MULTILINE,
)
_TEXT_WORK = any_of("""
    translate, translation, proofread, rewrite, rephrase, paraphrase, summari[sz]e, correct, edit, classify, analy[sz]e
    grammar, how do (?:you|i) say, repeat after me, continue, lyrics?, poem, song, story, sentences?, phrases?, text
    passage, paragraph, quote, script, dialogue, transcript, e-?mail, letter, examples?, prompt, input, title, slogan
    said, says, wrote, writes, reads, replied, told me, texted(?: me)?
""")
_TEXT_WORK_ZH = any_of("""
    翻译, 翻成, 译成, 润色, 改写, 修改, 校对, 总结, 分析, 续写, 造句, 歌词, 句子, 这句, 这段
    下面, 文本, 台词, 对话, 邮件, 例如, 例子, 标题, 故事, 诗, [^我]说, 写道, 写着
""")
# All that follows is someone else's words, or text to work on.
_HANDS_OVER = re.compile(
    rf"(?:\b{_TEXT_WORK}\b|{_TEXT_WORK_ZH})[^.。!?:\n]{{0,60}}:(?![/\d])"
    r"|(?:\b(?:translate|proofread|rewrite|rephrase|summari[sz]e) (?:this|these|the following|(?:in)?to)\b"
    r"|翻译|润色|改写)[^.。!?\n]{0,60}[.。!?\n]"
    r"|\b(?:fix|check|correct) (?:the|my) (?:grammar|spelling)\b"
    r"|\b(?:this|the following|the next) (?:line|sentence)s?[.\n]"
    r"|\b(?:let's (?:role-?play|pretend)|in this role-?play)\b|角色扮演"
)
_ABOUT_MEMORY = re.compile(r"remember|forget|memory|记|忘")
# All that came before was.
_HANDS_BACK = re.compile(
    r"\b(?:translate|proofread|rewrite|rephrase) (?:this|that|it|the above)\b[^:\n]{0,40}\Z"
    r"|\bhow do (?:you|i) say (?:this|that|it)\b|\b(?:he|she|they) (?:said|whispered|replied)[.!]"
    r"|(?:翻译|翻成|译成)[^:\n]{0,8}\Z|用?[英日法德韩中][语文]怎么说|(?:这句话?|这)是什么意思"
)
_ABBREVIATIONS = ("mr", "mrs", "ms", "dr", "st", "prof", "mt", "apt", "vs", r"e\.g", r"i\.e", r"a\.m", r"p\.m", r"u\.s")
_NO_ABBREVIATION = "".join(rf"(?<!\b{abbreviation}\.)" for abbreviation in _ABBREVIATIONS)
# A line that ends in a colon runs on, and so do the items of a list.
_SENTENCE_END = re.compile(
    rf"[。!?…][。!?….]*+|\.{_NO_ABBREVIATION}\.*+(?![a-z0-9])|\n(?<!:\n)(?<!: \n)(?<!:\n\n)(?![-*•] )"
)
_EDGES = " \n,:;.。!?…~～、—–-"
_QUOTE_PAIRS = ('""', "“”", "「」", "''")


class Message:
    def __init__(self, text: str) -> None:
        self.text = text
        plain = _QUOTED.sub(lambda found: BLANK * len(found[0]), to_simplified(text).translate(_PLAIN))
        self.plain = plain
        """In lower case and simplified characters, with ASCII punctuation. Positions are those of `text`."""
        self.own_end = self._end_of_own_words()
        """A verb past this position is not the user's request."""
        ends = list(_SENTENCE_END.finditer(plain))
        self._stops = [*(end.start() for end in ends), len(plain)]
        self._starts = [0, *(end.end() for end in ends), len(plain)]

    def _end_of_own_words(self) -> int:
        if _HANDS_BACK.search(self.plain):
            return 0
        for found in _HANDS_OVER.finditer(self.plain):
            # "Remember my email: …" hands nothing over.
            if not _ABOUT_MEMORY.search(self.plain, max(0, found.start() - 20), found.start()):
                return found.start()
        return len(self.plain)

    def sentence_start(self, at: int) -> int:
        return self._starts[bisect_right(self._starts, at) - 1]

    def sentence_stop(self, at: int) -> int:
        """Where the sentence's words end, and its closing punctuation begins."""
        return self._stops[bisect_left(self._stops, at)]

    def sentence_end(self, at: int) -> int:
        return self._starts[bisect_left(self._stops, at) + 1]

    def is_question(self, at: int) -> bool:
        stop = self.sentence_stop(at)
        return "?" in self.plain[stop : stop + 3].partition(" ")[0][: self.sentence_end(at) - stop]

    def command(self, action: Action, target: tuple[int, int], start: int, end: int, sweeping: bool = False) -> Command:
        first, last = target
        words = self.plain[first:last]
        last = first + len(words.rstrip(_EDGES))
        named = self.text[first + len(words) - len(words.lstrip(_EDGES)) : last]
        if named[:1] + named[-1:] in _QUOTE_PAIRS:
            named = named[1:-1]
        named = named.strip()
        request = self.text[start:end]
        return Command(action, named, end - len(request.lstrip()), start + len(request.rstrip()), sweeping)
