"""The phrases of a request, as expressions over plain text: lower case, simplified, with ASCII punctuation."""

import re

from language import relations
from language.text import HAN

_AMOUNT = r"(?<![\d.])(\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,2})?)"
_MONEY = r"(?:dollars?|bucks|euros?|yuan|rmb|usd|eur|元|块钱|块|[$€£¥])"
_NO_UNIT = (
    r"(?![.,]?\d| ?(?:[%'\"]|(?:oz|ounces?|lbs?|pounds?|k?g|grams?|mg|m?l|lit[er]+s?|cal\w*|kcal|[cm]?m"
    r"|inch\w*|ft|[gt]b|w|mah|years?|months?|minutes?|count|ct|packs?|pieces?)\b"
    r"|[寸岁克斤升米码瓦度个件人年月卡只包瓶厘毫公英]))"
)
_PRICE = rf"[$€£¥]? ?{_AMOUNT} ?{_MONEY}?{_NO_UNIT}"
_SURELY_PRICE = rf"(?=[$€£¥]|[\d,.]{{1,20}}+ ?{_MONEY}){_PRICE}"

PRICE_RANGE = re.compile(
    rf"\bbetween {_PRICE} ?and {_PRICE}|(?:\bfrom |价格)?{_PRICE} ?(?:to|[-~到至]) ?{_SURELY_PRICE}(?:之间)?的?"
)
PRICE_AT_MOST = re.compile(
    r"(?:\b(?:for )?(?:under|below|less than|cheaper than|no more than|not more than|not over|at most|up to|within|max"
    rf"|(?:with a |my )?budget(?: of| is)?)|不超过|不要超过|低于|不到|少于|最多|预算)\s*{_PRICE}(?:以内|以下|左右)?的?"
    rf"|(?:价格)?{_PRICE} ?(?:以内|以下|之内|or less|or under)的?"
)
PRICE_AT_LEAST = re.compile(
    rf"(?:\b(?:over|above|more than|at least)|高于|超过|至少)\s*{_SURELY_PRICE}的?|{_SURELY_PRICE} ?(?:以上|or more)的?"
)
PRICE_ABOUT = re.compile(rf"\b(?:around|about) {_SURELY_PRICE}|(?:价格)?{_PRICE} ?(?:左右|上下)的?")

_THEN = r"(?:last \w+|before|earlier|previously|recently|yesterday|the other day|\w+ \w+ ago)"
BOUGHT = re.compile(
    rf"\b(?:like )?(?:the ones? |what )?(?:that |which )?(?:i|we)(?:'ve| have)? (?:usually |always |last |just )?"
    rf"(?:(?:bought|ordered|purchased|buy|order|got|had)(?: her| him| them)? {_THEN}"
    r"|(?:bought|ordered|purchased|(?<=usually )buy|(?<=always )buy)(?= *(?:[,.!?]|$|for |but |in |again|with)))"
    r"|\b(?:as|like|from) (?:last time|before)\b|\b(?:re-?order|rebuy|my usual|the usual|last time(?:'s)?)\b"
    r"|\b(?:buy|order|get)(?: it| that)? again\b|\bagain *(?=[,.!?]|$)|\b(?:my )?(?:last|previous) (?:order|purchase)\b"
    r"|[和跟像]?(?:我?(?:上次|上回|上一次|之前|以前|前几天|昨天|上周|上个?月|去年|最近|常|经常)我?(?:买|订|购买|下单)过?"
    r"|我?(?:买|订|购买)过)(?:的(?:一样|类似|差不多)?)?的?|再(?:买|来|订)(?:一?[份个件次瓶盒箱双])?|回购"
    r"|[和跟]?(?:上次|上回)(?:一样)?的?"
)

AGE = re.compile(
    rf"\b\w+[- ](?:year|month)[- ]old (?={relations.ENGLISH})|\w{{1,2}}(?:岁|个月)的?(?={relations.CHINESE})"
)
GIFT_TALK = re.compile(
    r"\b(?:for )?(?:her|him|his|them|their)\b|[送买]?(?:点|些)?(?:什么|啥)|(?:比较)?(?:合适|好)(?=[呢啊?]|$)|给?[她他]"
)
"""What goes with a recipient, and says no more."""
RECIPIENT = re.compile(
    rf"(?:\b(?P<for>for|to give(?: to)?) (?:(?P<my>my|our) |an? |the )?|\b(?:my|our) )(?P<en>{relations.ENGLISH})"
    rf"(?:'s)?|(?<![a-z])(?P<first>{relations.ENGLISH})(?:'s)?(?= (?:birthday )?(?:gift|present))"
    rf"|(?:(?:送给|买给|[送给为帮]|适合)(?:我的?|我家)?|我的?|我家|(?<![{HAN}]))(?P<zh>{relations.CHINESE})"
    r"(?:(?:买|送|挑|选)[个点些]?的?|[用吃穿喝玩戴]?的|(?=[,.!? ]|$|过?生日|礼物|[送买]|[很最]?喜欢|对|不|讨厌))"
)

_THEY = r"(?:i|we|she|he|they|who)"
LIKES = re.compile(
    rf"(?:\b{_THEY} |(?<=\t) ?)(?:really |absolutely |just |also |usually )?"
    r"(?:loves?|likes?|enjoys?|adores?|prefers?|(?:am|is|are) (?:into|a fan of))(?! to\b) (?P<en>[^,.;!?\t]+?)"
    r"(?=[,.;!?\t]|$| (?:so|but|(?:and )?(?:show|find|i|can|what))\b)"
    r"|(?:[我她他]们?|(?<=\t))(?:很|超|最|特别|比较|非常|平时)*(?:喜欢|爱)[吃喝用穿戴]?(?P<zh>[^,.;!?。\t的][^,.;!?。\t]*?)"
    r"(?=[,.;!?。\t]|$|推荐|给我|帮我|有没有)"
)

_ITEM = r"(?:(?! (?:for|in|but|please|that|so|with|and (?:i|show|find|with))\b)[^,.;!?\t]){1,80}"
_ANOTHER_REQUEST = r"(?! *(?:i|show|find|any|please|but|what|can|need|give)\b)"
_LIST = rf"{_ITEM}(?:(?:,{_ANOTHER_REQUEST}(?: ?[a-z-]++){{1,2}}){{0,20}}?,? (?:or|and|nor) {_ANOTHER_REQUEST}{_ITEM})?"
_ZH_LIST = r"[^,.;!?。\t的 ]{1,120}"
ALLERGY = re.compile(
    rf"(?:\b(?:{_THEY}(?:'m|'re|'s| am| is| are) |is )?(?:\w+ly )?allergic to) (?P<en>{_LIST})"
    rf"|\b(?:{_THEY} (?:have|has) |has )?(?:an? )?(?P<before>[a-z]+) allergy\b(?= *(?:[,.;!?\t]|$))"
    rf"|[我她他]?[对吃](?P<zh>{_ZH_LIST}?)会?过敏的?"
    rf"|(?<![{HAN}])我?(?P<bare>(?![抗防])[{HAN}、]{{1,12}}?)过敏(?=[,.;!?。\t ]|$)"
)
EXCLUSION = re.compile(
    r"(?:\b(?:but |and |with |that (?:is|are|has|have) |(?:it |they )?must be )?"
    rf"(?:(?:{_THEY} |that )?(?:(?:do|does|can|should|must)(?:n'?t| not)|can'?t|cannot) "
    r"(?:have|contain|include|want|like|eat|drink|stand|be)"
    rf"|(?:{_THEY} |(?<=\t) ?)(?:hates?|dislikes?)|without|w/o|except(?: for)?|excluding|exclude|other than|apart from"
    r"|besides|(?:anything|everything) but|(?:nothing|none|not) (?:with|containing)|not made (?:of|from|with)|minus"
    r"|hold the|free (?:of|from)|avoid(?:ing)?|instead of|nothing|no(?! ?\.? ?\d)|not)"
    rf" (?P<en>{_LIST}))"
    rf"|除了?(?P<apart>[^,.;!?。\t的]+?)(?:之外|以外)的?|除了(?P<short>{_ZH_LIST}?)(?:外的?|都|(?=[,.;!?。\t的 ]|$))"
    r"|(?:但是?|也)?[我她他]?(?:不想要|不要[有带含]?|不含有?|不包[含括]|不带|不加|不放|(?<!有)没有|别给我|别要|别放|别带"
    rf"|不能[吃喝有]|不爱[吃喝]|不[吃喝]|不喜欢[吃喝]?|讨厌|去掉|排除|(?<!是)不是) ?(?P<zh>{_ZH_LIST})的?"
    rf"|(?<![^,.;!?。\t ])(?P<after>{_ZH_LIST}?)的?(?:除外|就不要了|不要了?)(?=[,.;!?。\t ]|$)"
    rf"|(?<![{HAN}])不太?(?P<taste>[辣甜咸酸苦油])的?"
)
FREE_OF = re.compile(r"\b(?P<en>[a-z]+)(?:[- ]free|less)\b|\bnon[- ](?P<non>[a-z]+)|[无非](?P<zh>[^,.;!?。\t的 ]{1,4})")

LIST_JOINT = re.compile(
    r",|、|/|;|\b(?:and|or|nor|no|without)\b|(?<=.)(?:以及|或者|还有|也?不要|也?不[含吃]|[和与或跟及])(?=.)"
)
AROUND_ITEM = re.compile(
    r"^(?:\s|(?:any|the|a|an|too|very|added|eating|drinking|anything|made of|made with)\b|任何|含有?|[太很带有吃喝])+"
    r"|(?:\s|\b(?:please|ones?|stuff|foods?|things|flavou?r(?:s|ed)?|either|at all|added|in it|in them)"
    r"|[了吧啊呀哦的]|口味|味道?|食品|食物|东西|之类|材质)++$"
)

_LEAD_INS = (
    r"please|pls|hi|hello|hey|ok|okay|so|now|also|just|but|and|then|actually|maybe|only|remember that"
    r"|(?:can|could|would|will) (?:you|i|we)|(?:i|we)(?:'d| would) (?:like|love|prefer)|i(?:'m| am)|we(?:'re| are)"
    r"|(?:i |we )?(?:want|need|wanna)|(?:looking|look|search|searching|shopping|shop) for|help me|(?:what|how) about"
    r"|(?:show|find|get|give|buy|order|recommend|suggest|search)(?: me| us)?|do you (?:have|sell|carry)|have you got"
    r"|what(?:'s| is| are| should i| can i)?|which|(?:is|are) there|to|some|any|an?|the|my|that|those|this|same|another"
    r"|more|(?:kind|sort|type)s? of|(?:a )?(?:few|couple of|pair of|bottle of|pack of|bag of|box of|can of)"
    r"|good|nice|best|make it|got|in|with|for"
)
LEAD_IN = re.compile(
    rf"^(?:\s|(?:{_LEAD_INS})(?![\w'-])|你好|请问|请|麻烦|能不能|可以|我们|我|想要|想[买找吃喝]?|需要|要买?"
    r"|帮我|给我|帮忙|推荐|找找?|搜索?|看看|买|送给?|适合|有没有|有什么|有哪些|有啥|来[点些个份瓶]|换成|换个|还是|其他|其它"
    r"|别的|什么|同款|一下|一点|一些|点(?![心读钞火烟])|些|的|[一几那这][个件款种双条瓶盒份台只套包本]"
    r"|个(?![人性护]))+"
)
TAIL = re.compile(
    r"(?:\s|\b(?:please|pls|thanks|thank you|too|instead|ones?|for me|for us|for her|for him|do you have|should i buy"
    r"|should i get|ideas?|recommendations?|suggestions?|for|with|and|but|that)"
    r"|推荐一下|推荐|有哪些|有什么|有吗|都行|都可以|可以|就行|就好|什么好|什么|谢谢|一下|[吗呢吧啊呀哦的])++$"
)
NEED = re.compile(
    r"^(?:something|anything|stuff|things?|products?)\b(?: (?:to|for|that|which|i can|can|helps?|will)\b)*"
    r"|^(?:用来|用于|能|可以)|用?的?(?:东西|好物)$"
)
FILLER = re.compile(r"的|(?<![^ ])(?:an?|my|our|some) (?=[a-z])")
CLAUSE_END = re.compile(r"[,;!?。\t\n]|\.(?!\d)")
