"""Whether some words can be a place, a name, a job and so on: the kinds that patterns ask of their slots."""

import re
from collections.abc import Callable

from extractor_svc.rules.chinese import grammar, lexicon
from extractor_svc.rules.chinese.grammar import NUMBER
from extractor_svc.rules.chinese.words import Lexicon, boundaries, in_dictionary, tagged
from language.text import has_han

_LATIN_NAME = re.compile(r"[A-Za-z][A-Za-z'.-]*(?: [A-Z][A-Za-z'.-]*){0,2}")
_TITLE = re.compile("《[^《》]+》|“[^“”]+”")
_WORDS = re.compile(r"[\w+#.·'&%/:@、《》“” -]+")
_DAY = f"(?:农历|阴历|阳历|公历)?(?:{NUMBER}年)?(?:{NUMBER}|正|腊|冬)月份?(?:[初廿]?{NUMBER}[日号]?)?"
_SUM = f"(?:[0-9][0-9.,]*|{NUMBER})[多来]?[十百千万亿kKwW]{{0,2}}[0-9一二三四五六七八九]?"
_TRAITS = (
    "(?:白羊|金牛|双子|巨蟹|狮子|处女|天秤|天蝎|射手|摩羯|水瓶|双鱼)座|(?:A|B|O|AB)型血|[IE][NS][TF][JP]|左撇子|[男女][生性]?"
    "|独生[子女]|[回满藏苗壮]族|蒙古族|回民|穆斯林|基督徒|佛教徒|[油干]皮|敏感肌|夜猫子"
)
_MAKELESS = Lexicon("车 手机 电脑 店 公司 房 网约车 出租车 货车 公交车")
_ERRANDS = Lexicon("""
    知道 了解 问 查 咨询 推荐 食谱 看看 看一 听 写一 一份 一篇 一些 让 给 找个 找一 讨论 聊 流程 费用 条件 模板 文案
    祝福 公式 方案 会员 技巧 经验
""")
_NOT_IN_NAMES = Lexicon("""
    了 的 你 您 我 他 她 它 们 个 这 那 不 没 啥 什 吗 呢 吧 啊 是 去 在 过 就 很 也 都 有 外卖 车 醒 秘密 滴滴 代驾
    快递 跑腿
""")
_NOT_FIRST = Lexicon("的 了 着 得 过 是 这 那 此 它 他 她 我 就 也 都 不 没 吗 呢 啊 到 死")
_NOT_LAST = Lexicon("和 跟 与 在 把 被 给 对 是 很 也 都 就 不 没 还 又 太 最 但 、 时候 的话 一下")
_NOT_THINGS = Lexicon("""
    亏 消 力 惊 道歉 现实 东西 事情 一个 一点 一些 人 一个人 上 吃 喝 看 听 玩 做 用 有 好 多 很多 风格 感觉 样子 结果
    名字 其他 别的
""")
_CLAUSE_WORDS = Lexicon("""
    在 是 有 想 要 会 能 给 让 被 把 对 找 当 做 请 叫 问 去 来 跟 和 为 像 喜欢 需要 成为 求 推荐 咨询一下
""")


def _plain(text: str, longest: int) -> bool:
    """Short, and only words: no placeholder, question word or stray punctuation."""
    return len(text) <= longest and text == text.strip() and _WORDS.fullmatch(text) is not None


def _nominal(text: str, longest: int = 20) -> bool:
    """A compound noun. Verbs pass, as most also modify nouns, but not the words that make a clause."""
    return _plain(text, longest) and not any(
        word.tag in ("r", "uj", "ul", "y", "ug") or word.text in _CLAUSE_WORDS or word.text in ("不", "不是", "没")
        for word in tagged(text)
    )


def is_thing(text: str) -> bool:
    if _TITLE.fullmatch(text):
        return "[" not in text
    if (
        not _plain(text, 30 if text.isascii() else 18)
        or text in _NOT_THINGS
        or re.fullmatch("[A-Z0-9]", text)
        or grammar.POINTERS.within(text)
    ):
        return False
    words = tagged(text)
    return not (
        words[0].text in _NOT_FIRST
        or text[0] in "的这那我他她它"
        or _NOT_LAST.ending(text) == words[-1].text
        or (re.match("一?[个位](?![人性])|第[一二三四五1-9]", text) and not text.startswith("一个人"))
        or (words[-1].tag == "r" and words[-1].text != "自己")
        or any(word.text in ("是", "了", "就是") for word in words)
    )


def is_place(text: str) -> bool:
    if text in lexicon.PLACES or (_LATIN_NAME.fullmatch(text) and text[0].isupper() and not text.isupper()):
        return True
    if len(text) < 2 or not _nominal(text, 14) or lexicon.NOT_PLACES.ending(text) or text[-1] in "人话菜里边":
        return False
    if known := lexicon.PLACES.at(text):
        rest = text[len(known) :].lstrip("省市")
        if not rest or is_place(rest) or lexicon.PLACE_ENDINGS.ending(rest):
            return True
    words = tagged(text)
    if lexicon.ORGANISATION_ENDINGS.ending(text) and len(words) > 1:
        return False
    if lexicon.PLACE_ENDINGS.ending(text) and len(text) <= 5:
        return words[0].tag[0] == "n"
    return all(word.tag == "ns" and len(word.text) > 1 for word in words)


def is_locality(text: str) -> bool:
    """Where one lives or moves to, which the verb already marks as a place: the tagger takes many towns for names."""
    if is_place(text):
        return True
    if lexicon.NOT_PLACES.ending(text) or lexicon.ORGANISATION_ENDINGS.ending(text) or not _nominal(text, 8):
        return False
    known = lexicon.PLACES.at(text)
    words = tagged(text[len(known) :])
    if known:
        return len(text) - len(known) in (2, 3) and all(word.tag[0] in "ns" for word in words)
    return len(words) == 1 and words[0].tag in ("nr", "nrt", "nz") and text not in lexicon.RELATIONS


def is_name(text: str) -> bool:
    """Whatever could be a name, where the clause says that it is one."""
    if _LATIN_NAME.fullmatch(text):
        return True
    if not 2 <= len(text) <= (10 if "·" in text else 4) or not text.replace("·", "").isalpha():
        return False
    if _NOT_IN_NAMES.within(text) or text in lexicon.RELATIONS or text in lexicon.JOBS:
        return False
    words = tagged(text)
    if lexicon.SURNAMES.at(text) and len(text) <= 3:
        return not (words[0].tag in ("t", "c", "r", "m", "f") and in_dictionary(text))
    if text[0] in "小阿老大" or text[0] == text[1] or any(word.tag.startswith("nr") for word in words):
        return len(text) <= 3 or "·" in text or words[0].tag.startswith("nr")
    return len(text) == 2 and not in_dictionary(text)


def _holds_title(text: str) -> bool:
    return is_job(text) or text[1:] in lexicon.JOBS


def is_evident_name(text: str) -> bool:
    """What is a name by its form alone."""
    if not is_name(text) or text in lexicon.STOCK_NAMES or text in lexicon.PLACES or _holds_title(text):
        return False
    if text.isascii():
        return text.istitle()
    if len(text) == 2 and text[0] in "小老阿":
        return text[1] in lexicon.SURNAMES or not in_dictionary(text)
    words = tagged(text)
    return (
        bool(lexicon.SURNAMES.at(text))
        and len(words) == 1
        and words[0].tag.startswith("nr")
        and text[-1] not in "人座族"
    )


def is_job(text: str) -> bool:
    if (
        not _plain(text, 20)
        or lexicon.NOT_JOBS.ending(text)
        or (grammar.ARTICLES.at(text) not in ("", "家") and text not in lexicon.JOBS)
    ):
        return False
    head = lexicon.JOBS.ending(text) or lexicon.JOB_ENDINGS.ending(text[1:])
    if text not in lexicon.JOBS and (text[0] in "想说问找等叫要来去当然看" or "是" in text):
        return False
    if not head or text == "管理员" or (text[0] in lexicon.SURNAMES and text[1:] in lexicon.JOBS):
        return False
    return text == head or _nominal(text.removesuffix(head))


def is_title(text: str) -> bool:
    """A job that names a person. 做测试 is as often a chore as a living."""
    return is_job(text) and not _ACTIVITIES.ending(text)


_ACTIVITIES = Lexicon("产品 开发 测试 算法 设计 翻译 策划 文案 编辑 采购 审计 前端 后端 代表")


def is_employer(text: str) -> bool:
    """Whatever could be one, where the clause says that somebody works there."""
    return (
        len(text) > 1
        and _plain(text, 30)
        and text not in lexicon.NOT_ORGANISATIONS
        and not grammar.ARTICLES.at(text)
        and (text in lexicon.COMPANIES or text.isascii() or not is_place(text))
        and text[-1] not in "里上的"
        and not grammar.POINTERS.within(text)
        and (text in lexicon.COMPANIES or not _is_manner(text))
        and (_nominal(text, 30) or (bool(lexicon.ORGANISATION_ENDINGS.ending(text)) and _is_proper(text)))
    )


def _is_manner(text: str) -> bool:
    """In 在继续工作, 在 marks the progressive and names no place."""
    return in_dictionary(text) and tagged(text)[0].tag[0] in "vadb"


def _is_proper(text: str) -> bool:
    """The tagger finds function words inside coined names, but none of these."""
    return len(text) > 5 and not any(character in text for character in "的了我他她这那在是")


def is_organisation(text: str) -> bool:
    known = text in lexicon.COMPANIES or lexicon.ORGANISATION_ENDINGS.ending(text) or _LATIN_NAME.fullmatch(text)
    return bool(known) and is_employer(text)


def is_ailment(text: str) -> bool:
    known = lexicon.AILMENTS.ending(text) or (len(text) > 1 and lexicon.AILMENT_ENDINGS.ending(text))
    if not known or lexicon.NOT_AILMENTS.ending(text):
        return False
    return text in lexicon.AILMENTS or (_nominal(text, 12) and tagged(text)[0].tag not in ("v", "d", "zg"))


def is_allergen(text: str) -> bool:
    return (
        is_thing(text)
        and _nominal(text, 14)
        and text not in _ALLERGY_SITES
        and text not in grammar.MODIFIERS
        and grammar.MODIFIERS.ending(text) not in ("也", "都", "不", "严重", "有点", "容易")
        and text[0] != "吃"
        and "对" not in text.replace("对虾", "")
    )


_ALLERGY_SITES = Lexicon("皮肤 脸 脸上 眼睛 鼻子 全身 身上 容易 经常 换季 季节性 食物 药物 会 总 老是")


def _ends_in(heads: Lexicon, longest: int = 12) -> Callable[[str], bool]:
    return lambda text: bool(heads.ending(text)) and (text in heads or _nominal(text, longest))


def _mentions(words: Lexicon) -> Callable[[str], bool]:
    return lambda text: words.within(text) and is_phrase(text) and not is_relative(text)


def _form(expression: str) -> Callable[[str], bool]:
    form = re.compile(expression)
    return lambda text: form.fullmatch(text) is not None


def is_phrase(text: str) -> bool:
    return _plain(text, 30) and not grammar.POINTERS.within(text) and text[0] not in "的了"


def is_relative(text: str) -> bool:
    """It goes on to say something else of what it began with: 跑步的时候膝盖疼."""
    return any(marker in text for marker in ("的时候", "的人", "的话", "一下", "关于", "方法", "计划", "资料", "攻略"))


def is_belonging(text: str) -> bool:
    if text.isascii():
        return bool(lexicon.DEVICES.at(text.lower())) and _plain(text, 24)
    brand = lexicon.BELONGINGS.at(text)
    is_model = len(brand) > 1 and text[len(brand) :].isascii() and _plain(text, 20)
    return is_model or _ends_in(lexicon.BELONGINGS, 16)(text)


def is_possession(text: str) -> bool:
    """Something of the user's life, and not of the task at hand."""
    is_noun = _nominal(text, 6) and has_han(text) and tagged(text)[-1].tag[0] == "n" and tagged(text)[0].tag[0] in "nb"
    return is_noun and len(text) > 1 and not lexicon.OF_THE_MOMENT.within(text) and not lexicon.RELATIONS.within(text)


def is_ambition(text: str) -> bool:
    return _mentions(lexicon.AMBITIONS)(text) and not _ERRANDS.within(text) and _names_an_ambition(text)


def _names_an_ambition(text: str) -> bool:
    """Not the 买车 of 买车票, nor the 考研 of 考研的资料."""
    edges = boundaries(text)
    return any(
        (found.end() in edges or text.endswith("考试")) and not text.startswith(("的", "用的"), found.end())
        for found in lexicon.AMBITIONS.find_all(text)
    )


def is_skill(text: str) -> bool:
    return text.upper() != "OK" and (
        _ends_in(lexicon.SKILLS)(text)
        or text in lexicon.SKILLS
        or _form(r"[写用]?[A-Za-z][A-Za-z0-9+#. ]{0,19}(?<! )")(text)
    )


def is_study(text: str) -> bool:
    subject = re.sub("^(?:自学|学习|学)[弹拉]?", "", text)
    return subject != text and is_skill(subject.strip())


KINDS: dict[str, Callable[[str], bool]] = {
    "age": _form(
        f"(?:1[01][0-9]|[0-9]{{1,2}}|[一二两三四五六七八九十]{{1,3}})多? ?周?岁[半多]?|[二三四五六]十出头"
        f"|{NUMBER}个月大"
    ),
    "ailment": is_ailment,
    "allergen": is_allergen,
    "ambition": is_ambition,
    "animal": _ends_in(lexicon.ANIMALS, 8),
    "any": lambda text: "[" not in text,
    "belonging": is_belonging,
    "companion": lambda text: _ends_in(lexicon.ANIMALS, 8)(text) and text not in lexicon.LIVESTOCK,
    "company": lambda text: text in lexicon.COMPANIES,
    "count": _form(f"(?:{NUMBER})?[个只条辆台套部架把间位对窝群缸家]|[俩仨]"),
    "date": _form(f"{_DAY}|(?:[0-9]{{4}}[-/.])?[0-9]{{1,2}}[-/.][0-9]{{1,2}}"),
    "detail": lambda text: is_phrase(text) and _nominal(text, 16) and tagged(text)[-1].tag[0] not in "avd",
    "dwelling": _ends_in(lexicon.DWELLINGS, 16),
    "employer": is_employer,
    "firm": lambda text: text in lexicon.COMPANIES and text not in lexicon.BELONGINGS and text != "苹果",
    "frequency": _form(f"每(?:天|晚|周|星期|个?月|年|个?周末|个星期)|天天|经常|常常|一(?:周|天){NUMBER}次"),
    "given_name": lambda text: (
        is_name(text) or (2 <= len(text) <= 4 and text.isalpha() and not _NOT_IN_NAMES.within(text))
    ),
    "height": _form("[12][0-9]{2} ?(?i:cm|厘米|公分)|[1一]米[0-9一二三四五六七八九]{1,2}"),
    "hour": _form(f"{NUMBER}点[半多]?(?:左右)?就?"),
    "investment": _ends_in(lexicon.INVESTMENTS),
    "job": is_job,
    "kin": lambda text: text.removeprefix("双胞胎") in lexicon.KIN or text in lexicon.KIN,
    "level": _form("(?:比较|很|非常|偏|较|不|不太|不算)?(?:[高低强弱]|中等|一般|适中|中等偏[上下高低])|[CR][1-5]"),
    "livelihood": _form(
        "教(?:小朋友|孩子)?(?:书|画画|跳舞|[语数英物化历地生政体美音][文学语理史物治育术乐]|钢琴|瑜伽)|开(?:出租车?|网约车|滴滴|货车|店)|卖(?:保险|房子?|车|衣服|水果|菜)|送(?:外卖|快递)|写代码|种地"
    ),
    "locality": is_locality,
    "make": lambda text: is_belonging(text) and text not in _MAKELESS,
    "measure": _form(
        f"(?:[0-9.]+|{NUMBER}) ?(?i:cm|kg|m|厘米|公分|公斤|千克|斤|米[0-9一二三四五六七八九]{{0,2}}|码)|1[0-9]{{2}}"
    ),
    "medicine": lambda text: len(text) > 2 and "感冒" not in text and _ends_in(lexicon.MEDICINES)(text),
    "money": _form(
        f"(?:每个?月|每年|每天|人均)?[¥$]?{_SUM}(?:[-~到至]{_SUM})? ?"
        "(?:块钱|块|元|美元|美金|欧元|日元|港币|人民币)?(?:以内|以下|之内|内|左右|上下)?"
    ),
    "name": is_name,
    "noun": lambda text: (
        _nominal(text, 12) and not grammar.POINTERS.within(text) and not re.search("很|^人[都也就们]|^人$", text)
    ),
    "organisation": is_organisation,
    "pastime": _mentions(lexicon.PASTIMES),
    "percentage": _form(f"{NUMBER}(?:%|个点|成)|百分之{NUMBER}"),
    "periodic_budget": _form(f"每(?:个?月|年|周|天)的?.{{0,4}}预算[是有]?{_SUM}[块元]?"),
    "phrase": is_phrase,
    "place": is_place,
    "possession": is_possession,
    "purpose": lambda text: _nominal(text, 8) and not lexicon.ORGANISATION_ENDINGS.ending(text) and "项目" not in text,
    "saving": lambda text: text.startswith(("存钱", "攒钱", "攒首付")) and is_phrase(text),
    "school": lambda text: text not in lexicon.DEGREES and _ends_in(lexicon.SCHOOL_ENDINGS, 16)(text),
    "schooling": lambda text: text in lexicon.DEGREES or text.removeprefix("小学") in lexicon.SCHOOL_YEARS,
    "self_name": lambda text: is_evident_name(text) and not (len(text) == 2 and text[0] in lexicon.WORDLIKE_SURNAMES),
    "skill": is_skill,
    "street": _form(r"\w{1,10}(?:路|街|大道|巷|小区|花园|公寓)[\w-]{0,12}"),
    "study": is_study,
    "surname": lambda text: text[0] == "姓" and text[1:] in lexicon.SURNAMES,
    "thing": is_thing,
    "title": is_title,
    "topic": lambda text: is_thing(text) and _nominal(text.removesuffix("的"), 8) and text not in grammar.MODIFIERS,
    "trade": lambda text: is_job(text) or _ends_in(lexicon.TRADES)(text),
    "trait": _form(_TRAITS),
    "vocation": lambda text: _nominal(text, 12) and text not in ("秘密", "保密") and tagged(text)[-1].tag[0] != "a",
    "year": _form("(?:19|20)?[0-9]{2}年|[0-9]0后"),
    "years": _form("[1-9][0-9]|[二三四五六七八九]?十[一二三四五六七八九]?"),
}
