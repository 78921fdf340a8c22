"""The words by which a diet or a reply style takes a side, in English and Chinese. `conflicts.py` reads them.

Each entry is a regular expression over folded, simplified text. Where two match at one place, the first listed counts.
"""

Cues = dict[str, dict[str, str]]
"""By matter, then by side. The sides of one matter exclude each other; one with a single side is wanted or refused."""

_NUMBER = r"(?:\d+|one|two|three|four|five|six|ten|a single|a few|[一二两三四五六七八九十百千几]+)"
_UNIT = r"(?:words?|sentences?|lines?|paragraphs?|characters?|个?字|句话?|行|段)"
_AT_MOST = "(?:no|not|never) (?:more|longer) than|less than|fewer than|under|within|at most|up to|max(?:imum)?(?: of)?"
CAP = (
    rf"(?:{_AT_MOST}|(?:don't|do not|never) exceed|[不别]要?超过|最多|少于) ?{_NUMBER} ?{_UNIT}"
    rf"|{_NUMBER} ?{_UNIT}(?: max| or less| or fewer| at most|[以之]?内)|(?:in|to) {_NUMBER} {_UNIT}"
)
"""Two different caps on length conflict, though both are short."""

_LANGUAGES = {
    "english": "英[语文]|ingl[eé]s",
    "chinese": "mandarin|中文|汉语|普通话|国语|华语",
    "cantonese": "粤语|广东话",
    "spanish": "español|espanol|castellano|西班牙[语文]|西语",
    "french": "français|francais|法[语文]",
    "german": "deutsch|德[语文]",
    "italian": "italiano|意大利[语文]",
    "portuguese": "português|portugues|葡萄牙[语文]|葡语",
    "japanese": "日本?[语文]",
    "korean": "한국어|韩国?[语文]",
    "russian": "по-русски|русском|俄[语文]",
    "dutch": "nederlands|荷兰[语文]",
    "arabic": "阿拉伯[语文]",
    "hindi": "印地语",
    "turkish": "türkçe|土耳其[语文]",
    "polish": "polsku|波兰[语文]",
    "vietnamese": "越南[语文]",
    "thai": "泰[语文]",
    "indonesian": "印尼[语文]",
    "swedish": "svenska|瑞典[语文]",
    "ukrainian": "乌克兰[语文]",
    "greek": "希腊[语文]",
    "hebrew": "希伯来[语文]",
    "persian": "farsi|波斯[语文]",
    "tagalog": "filipino",
}
_OTHER_LANGUAGES = """
    afrikaans basque bengali bulgarian catalan croatian czech danish esperanto estonian finnish gujarati hungarian
    icelandic irish latin latvian lithuanian malay marathi norwegian punjabi romanian serbian slovak slovenian swahili
    tamil telugu urdu welsh
"""
_CODE_LANGUAGES = "python javascript typescript java kotlin swift rust golang ruby php scala haskell"

REPLY_STYLE: Cues = {
    "level": {
        "simple": r"plain (?:english|language|words|terms)|simpl(?:e|er|y)|layman'?s?|eli5|non-?technical"
        r"|like i'?m (?:five|5|a beginner)|beginner(?:-friendly|s)?|通俗|易懂|大白话|浅显|简单(?=的?[语词话])",
        "technical": r"technical(?:ly)?|jargon|expert(?:-level)?|advanced|academic|(?:专业)?术语|学术",
    },
    "length": {
        "short": rf"{CAP}|short(?:er)?|brief(?:ly|er)?|brevity|concise(?:ly)?|terse|succinct(?:ly)?|to the point"
        r"|one-liners?|minimal(?= (?:answ|repl|resp))|compact|长话短说|言简意赅|简[短洁明练要单]|精[简炼]|扼要|短",
        "long": rf"(?:at least|more than|至少|不少于) ?{_NUMBER} ?{_UNIT}|{_NUMBER}个?字以上|(?<!as )long(?:er)?"
        r"|lengthy|detailed|(?:(?<=in )|(?<=more )|(?<=of )|(?<=full )|(?<=much ))details?"
        r"|thorough(?:ly)?|verbose|in[- ]depth|elaborate|comprehensive|exhaustive|wordy"
        r"|rambl(?:e|ing)|at length|详[细尽]|细致|展开|深入|[啰罗]嗦|长篇大论|(?<![擅家成])长",
    },
    "spelling": {
        "british": r"british|uk(?= (?:english|spelling))|英式",
        "american": r"american|us(?= (?:english|spelling))|美式",
    },
    "script": {"simplified": "simplified(?= (?:chinese|characters))|简体", "traditional": "traditional|繁体|正体"},
    "language": {
        **{name: f"{name}|{words}" for name, words in _LANGUAGES.items()},
        **{name: name for name in _OTHER_LANGUAGES.split()},
        "the user's": r"(?:same|whatever|whichever) language|language (?:that )?i (?:write|use|ask)|相同的?语言",
    },
    "code language": {**{name: name for name in _CODE_LANGUAGES.split()}, "c++": r"c\+\+", "c#": "c#"},
    "layout": {
        "list": r"bullet(?:s|ed)?(?:[- ](?:points?|lists?))?|(?:numbered )?lists?|point form|分[点条]|要点|列表|条列"
        "|项目符号",
        "prose": r"prose|paragraphs?|(?:full|complete) sentences|running text|段落|[整成]段",
    },
    "markup": {"markdown": "markdown", "plain": r"plain[- ]?text|纯文[本字]"},
    "register": {
        "formal": r"formal(?:ly|ity)?|professional(?:ly)?|businesslike|正式|书面|专业|敬语",
        "casual": r"informal(?:ly)?|casual(?:ly)?|relaxed|chatty|conversational(?:ly)?|colloquial(?:ly)?|laid[- ]back"
        "|随[意便和]|口语|轻松",
    },
    "candour": {
        "blunt": r"blunt(?:ly)?|direct|brutal(?:ly)?|harsh|frank|直[接白率]|犀利|毒舌",
        "gentle": r"gentl[ey]|tactful(?:ly)?|diplomatic|sugar-?coat(?:ing)?|温[柔和]|委婉",
    },
    "humour": {
        "funny": r"funny|humou?r(?:ous)?|jok(?:es?|ing)|playful|witty|puns?|幽默|风趣|搞笑|玩笑",
        "serious": r"serious|严肃|正经",
    },
    "units": {
        "metric": r"metric|si units|kilomet(?:er|re)s|kilo(?:gram)?s|km|kg|公制|公里|公斤",
        "imperial": r"imperial|us (?:customary|units)|miles|pounds|lbs|inches|英制|英里|英寸",
    },
    "temperature": {"celsius": "celsius|centigrade|摄氏", "fahrenheit": "fahrenheit|华氏"},
    "clock": {"24": r"24[- ]?h(?:our)?|24小时", "12": r"12[- ]?h(?:our)?|am/pm|12小时"},
    "indent": {"tabs": "tabs|制表符", "spaces": "spaces|空格"},
    "emoji": {"": r"emojis?|emoticons?|smileys?|表情(?:符号|包)?|颜文字"},
    "tables": {"": r"tables?|表格"},
    "headings": {"": r"head(?:ing|er)s?|标题"},
    "bold": {"": r"bold|加粗|粗体"},
    "dashes": {"": r"(?:em[- ]?)?dash(?:es)?|破折号"},
    "examples": {"": r"examples?|举例|例子|示例"},
    "analogies": {"": r"analog(?:y|ies)|metaphors?|比喻|类比"},
    "sources": {"": r"sources?|citations?|cite|references|来源|出处|引用"},
    "steps": {"": r"step[- ]by[- ]step|steps|步骤|分步|一步一?步"},
    "summary": {"": r"summar(?:y|ies|i[sz]e)|tl;?dr|recaps?|总结|摘要"},
    "caveats": {"": r"disclaimers?|caveats?|免责声明"},
    "apologies": {"": r"apolog(?:y|ies|i[sz](?:e|ing))|道歉"},
    "questions": {"": r"(?:follow-up|clarifying) questions?|追问|反问"},
    "swearing": {"": r"swear(?:ing)?|profanity|curs(?:e|ing)|脏话|粗口"},
    "comments": {"": r"comments?|注释"},
}

PIECES = {
    "comments": r"comments?|docstrings?|注释",
    "commits": r"commits?|提交(?:信息|说明)",
    "names": r"variables?|identifiers?|变量名?",
    "emails": r"e-?mails?|letters|邮件",
    "terms": r"(?:technical )?terms(?= in)|terminology|proper nouns|(?:术语|专有名词)(?=保留|用)",
    "summaries": r"summaries|(?:总结|摘要)(?=[要用])",
}
"""A style for one of these leaves the style of the rest alone: "write comments in English", "answer in Spanish"."""

DIET: Cues = {
    "animals": {
        "vegan": r"vegan(?:ism)?|plant[- ]based|[纯全]素|严格素食|植物性",
        "pescatarian": r"pesc[ae]tarian|pesco[- ]vegetarian|鱼素|海鲜素",
        "flexitarian": r"flexitarian|semi[- ]vegetarian|弹性素|半素",
        "vegetarian": r"vegetarian(?:ism)?|veggie|蛋奶素|奶蛋素|[蛋奶]素|吃[素斋]|素食|^素$",
        "omnivore": r"omnivor(?:e|ous)|meat[- ]eater|杂食",
        "carnivore": r"carnivor(?:e|ous)|纯肉|肉食",
    },
    "carbohydrate": {
        "keto": r"keto(?:genic)?|生酮",
        "low": r"low[- ]carbs?|atkins|低碳水?",
        "high": r"high[- ]carbs?|高碳水?",
    },
    "fat": {"low": r"low[- ]fat|低脂", "high": r"high[- ]fat|高脂"},
    "protein": {"low": r"low[- ]protein|低蛋白", "high": r"high[- ]protein|高蛋白"},
    "fibre": {"low": r"low[- ](?:fib(?:er|re)|residue)|低纤维", "high": r"high[- ]fib(?:er|re)|高纤维"},
    "calories": {
        "low": r"low[- ]cal(?:orie)?|cutting|低热量|低卡|减脂",
        "high": r"high[- ]calorie|bulking|高热量|增肌",
    },
    "halal": {"": "halal|清真"},
    "kosher": {"": "kosher|洁食"},
    "red meat": {"": r"red meat|beef|steaks?|lamb|红肉|[牛羊]肉|牛排"},
    "pork": {"": r"pork|bacon|ham|猪肉"},
    "meat": {"": r"meat|chicken|poultry|鸡肉|肉|荤"},
    "fish": {"": r"fish|seafood|鱼肉?|海鲜"},
    "dairy": {"": r"dairy|lactose|milk|cheese|[乳奶]制品|乳糖|牛奶"},
    "eggs": {"": r"eggs?|鸡蛋"},
    "gluten": {"": r"gluten|wheat|麸质|小麦"},
    "sugar": {"": r"sugar|糖"},
    "carbs": {"": r"carbs|carbohydrates?|碳水|主食"},
}

MEATS = ("meat", "red meat", "pork")
LEFT_OUT = {
    ("animals", "vegan"): (*MEATS, "fish", "dairy", "eggs"),
    ("animals", "vegetarian"): (*MEATS, "fish"),
    ("animals", "pescatarian"): MEATS,
    ("carbohydrate", "keto"): ("carbs", "sugar"),
    ("carbohydrate", "low"): ("carbs",),
    ("halal", ""): ("pork",),
    ("kosher", ""): ("pork",),
}
"""The foods that a diet refuses without naming them."""
TAKEN_IN = {
    ("animals", "omnivore"): ("meat", "fish"),
    ("animals", "carnivore"): ("meat",),
    ("animals", "pescatarian"): ("fish",),
}
FOODS = frozenset({*MEATS, "fish", "dairy", "eggs", "gluten", "sugar", "carbs"})

MEATLESS = "吃[素斋]"
"""It is said of any diet without meat, so to give it up is to eat meat."""
UNRESTRICTED = (
    r"^(?:none|normal|regular|unrestricted|无|没有)$|\bno (?:special diet|(?:dietary |food )?restrictions?\b(?! on))"
    r"|\beats? (?:everything|anything)$|什么都吃|(?:没有?|不|无)忌口"
)
"""It conflicts with every diet."""
