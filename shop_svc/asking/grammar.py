"""The phrases of a request, as expressions over plain text: lower case, simplified, with ASCII punctuation."""

import re
from functools import lru_cache

from language import relations
from language.text import HAN

GAP = "\t"
"""It stands where a phrase was taken out."""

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
_IS = r"(?:'?m|'?re|'s| am| is| are)"
LIKES = re.compile(
    rf"(?:\b{_THEY} |(?<=\t) ?)(?:really |absolutely |just |also |usually )?"
    r"(?:loves?|likes?|enjoys?|adores?|prefers?|(?:am|is|are) (?:into|a fan of))(?! to\b) (?P<en>[^,.;!?\t]+?)"
    r"(?=[,.;!?\t]|$| (?:so|but|(?:and )?(?:show|find|i|can|what))\b)"
    r"|(?:[我她他]们?|(?<=\t))(?:很|超|最|特别|比较|非常|平时)*(?:喜欢|爱)[吃喝用穿戴]?(?P<zh>[^,.;!?。\t的][^,.;!?。\t]*?)"
    r"(?=[,.;!?。\t]|$|推荐|给我|帮我|有没有)"
)

_ITEM = r"(?:(?! (?:for|in|but|please|that|so|with|and (?:i|show|find|with|need|want))\b)[^,.;!?\t]){1,80}"
_ANOTHER_REQUEST = r"(?! *(?:i|show|find|any|please|but|what|can|need|give)\b)"
_LIST = (
    rf"{_ITEM}(?:(?:,{_ANOTHER_REQUEST}(?: ?[a-z-]++){{1,2}}){{0,20}}?,? (?:or|and|nor) "
    rf"(?:{_ANOTHER_REQUEST}{_ITEM}|(?=\t)))?"
)
_ZH_LIST = r"[^,.;!?。\t的 ]{1,120}"
ALLERGY = re.compile(
    rf"(?:\b(?:{_THEY}{_IS} |is )?(?:\w+ly )?allergic to) (?P<en>{_LIST})"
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
    r"|(?:that |which )?(?:is|are)(?:n'?t| not)|hold the|free (?:of|from)|avoid(?:ing)?"
    r"|instead of|nothing|no(?! ?\.? ?\d)|(?<!-)not)"
    rf" (?P<en>{_LIST}))"
    rf"|除了?(?P<apart>[^,.;!?。\t的]+?)(?:之外|以外)的?|除了(?P<short>{_ZH_LIST}?)(?:外的?|都|(?=[,.;!?。\t的 ]|$))"
    r"|(?:但是?|也)?[我她他]?(?:不想要|不要[有带含]?|不(?:可以|能)?含有?|不添加|不包[含括]|不带|不加|不放|(?<!有)没有|别给我|别要|别放|别带"
    rf"|不能[吃喝有]|不爱[吃喝]|不[吃喝]|不喜欢[吃喝]?|讨厌|去掉|排除|(?<!是)不是) ?(?P<zh>{_ZH_LIST})的?"
    rf"|(?<![^,.;!?。\t ])(?P<after>{_ZH_LIST}?)的?(?:除外|就不要了|不要了?)(?=[,.;!?。\t ]|$)"
    rf"|(?<![{HAN}])不太?(?P<taste>[辣甜咸酸苦油])的?"
)
INTOLERANCE = re.compile(
    rf"(?:\b{_THEY}{_IS} |\bis )?(?:\w+ly )?\bintolerant (?:to|of) (?P<en>{_LIST})"
    rf"|(?:\b{_THEY}{_IS} |\bis |\b(?:{_THEY} )?(?:have|has) (?:an? )?)?\b(?P<before>[a-z]+)[- ]intoleran(?:t|ce)\b"
    r"(?: people| person)?"
    r"|[我她他]?有?对?(?P<zh>乳糖|麸质|牛奶|酒精|咖啡因)不耐受?(?:人群|者|的人)?(?:[能可]以?[吃喝])?的?"
)
FREE_OF = re.compile(
    r"\b(?P<en>(?:(?!free\b)[a-z]+(?:-?, ?|-? |[-/])(?:& )?){0,8}?[a-z]+?)(?P<joint>[- ]?)free\b"
    r"(?![- ](?:range|roam|run|ship|deliver|standing|(?:and|&) (?:clear|gentle)))"
    r"|\b(?P<less>[a-z]+)less\b|\b(?:non[- ]?|zero[- ])(?P<non>[a-z]+)"
    r"|(?:[无零]添加|未添加|(?<!\d)0添加|[无非零免]|(?<!\d)0)(?P<zh>[^,.;!?。\t的 无非零免0]{1,6})"
)
FREE_OF_JOINT = re.compile(r"(?:, ?|/|,? (?:and|or|&) )$")
ENDS_IN_DENIAL = re.compile(r"(?:\b(?:no|not|without) |不要|不是)$")
ENDS_IN_ARTICLE = re.compile(r"\b(?:my|our|an?) $")
OPENS_LIST = re.compile(r"\b(?:no|not|without|except|allergic|intolerant|hates?|free)\b|n't|不[要含吃加]|除了")
LAST_WORDS = re.compile(r"\b(?:[a-z]+[- ])?(?P<word>[a-z]+)-?$")
NO_INGREDIENT = re.compile(
    "hands?|cage|crate|cruelty|wrinkle|crease|iron|tangle|tears?|stress|hassle|worry|guilt|mess|pain|frost|streak|lint"
    "|wire|tools?|maintenance|duty|tax|slip|leak|drip|flicker"
)
"""Before "-free", each names a feature, which only a product that says so has."""
ANY_FOOD = re.compile(r"(?:foods?|options?|items?|choices?|to eat|eat|食品|食物|产品|商品|吃)?")
CUES = frozenset(
    ["without", "except", "excluding", "allergic", "allergy", "intolerant", "free", "contain", "under", "below"]
)
"""A typo in one of these would turn a limit into a keyword."""
SET_ASIDE = re.compile(r"(?:^|(?<=[,.;!?。]))(?: ?(?:forget (?!me not)|never ?mind)[^,.;!?]*(?=[,.;!?]|$)|算了)")


@lru_cache(maxsize=200)
def diet_phrase(names: str) -> re.Pattern[str]:
    """`names` is an expression for the diets."""
    return re.compile(
        r"(?:(?P<own>\b(?:(?:i'?m|i am|we'?re|we are|as)(?: on)?|(?:i|we) (?:only )?(?:eat|keep|follow|have)) "
        r"|我们?(?:平时|一直|现在)?(?:是个?|只?吃(?!素)|有|在)?(?!想))"
        r"|(?P<is>(?:\b(?:she|he|they|who|that|which|it)(?:'s|'re| is| are)|\bis|\bare) |[她他]?是个?)"
        r"|(?P<for>\b(?:(?:suitable|safe|good|ok|okay|fit|fine) for|(?:must|should|has to|needs to) be"
        rf"|for(?= (?:an? )?(?:{names})(?: diet)? *(?:[,.;!?\t]|$))) |适合|(?<![不想需])要(?!非)))?"
        r"(?:\b(?:no|nothing|without) non[- ]?|不要非"
        r"|(?P<not>(?:(?:does|do)(?:n'?t| not) (?:have|need) to be |\b(?:not|no longer|no) |\bnon[- ]?)"
        r"|不[是要再]?|非))?"
        r"(?:(?:(?<=not )|(?<=longer )|(?(own)|(?(is)|(?(for)|(?!)))))an? )?(?:\b(?:strict(?:ly)?|certified|fully) )?"
        rf"(?P<name>{names})"
        r"(?:[- ](?:friendly|diet|disease|certified|safe|people|person)\b"
        r"|(?:(?<=素)食(?![品物]))?(?:主义)?(?:者|人士|人群|患者|病?人(?![参造]))?"
        r"(?:认证|饮食)?(?:(?:可以|能)?[吃喝](?=的)|专用)?的?)"
    )


LIST_JOINT = re.compile(
    r",|、|/|;|\b(?:and|or|nor|no|without)\b|(?<=.)(?:以及|或者|还有|也?不要|也?不[含吃]|[和与或跟及])(?=.)"
)
AROUND_ITEM = re.compile(
    r"^(?:\s|(?:any|the|a|an|too|very|added|eating|drinking|anything|made of|made with)\b|任何|含有?|[太很带有吃喝])+"
    r"|(?:\s|\b(?:please|ones?|stuff|foods?|things|flavou?r(?:s|ed)?|either|at all|added|in it|in them)"
    r"|[了吧啊呀哦的]|口味|味道?|食品|食物|东西|之类|材质)++$"
)

_LEAD_INS = (
    r"please|pls|hi|hello|hey|ok|okay|so|now|also|just|but|and|or|then|actually|maybe|only|remember that"
    r"|(?:can|could|would|will) (?:you|i|we)|(?:i|we)(?:'d| would) (?:like|love|prefer)|i(?:'m| am)|we(?:'re| are)"
    r"|(?:i |we )?(?:want|need|wanna)|(?:looking|look|search|searching|shopping|shop) for|help me|(?:what|how) about"
    r"|(?:show|find|get|give|buy|order|recommend|suggest|search)(?: me| us)?|do you (?:have|sell|carry)|have you got"
    r"|what(?:'s| is| are| should i| can i)?|which|(?:is|are) there|to|some|any|an?|the|my|that|those|this|same|another"
    r"|more|(?:kind|sort|type)s? of|(?:a )?(?:few|couple of|pair of|bottle of|pack of|bag of|box of|can of)"
    r"|(?:(?:\d{1,2}|two|three|four|five|six) (?:pair|bottle|pack|bag|boxe|can|jar)s of)|(?:half a )?dozen|is this"
    r"|(?:(?:ran|run|running) )?(?:out of|low on)"
    r"|good|nice|best|make it|got|in|with|for"
)
LEAD_IN = re.compile(
    rf"^(?:\s|(?:{_LEAD_INS})(?![\w'-])|你好|请问|请|麻烦|能不能|可以|我们|我|想要|想[买找吃喝]?|需要|要买?"
    r"|帮我|给我|帮忙|推荐|找找?|搜索?|看看|买|送给?|适合|有没有|有什么|有哪些|有啥|来[点些个份瓶]|换成|换个|还是|其他|其它"
    r"|你们(?:店里?|这里?)?(?:有卖|有没有|[有卖])|家里(?:没|缺)|有(?=[^机线色氧].*吗)|好[吃喝用看]的|(?:来|再来)(?=[一两三几])"
    r"|别的|什么|同款|一下|一点|一些|点(?![心读钞火烟])|些|的|[一两几那这](?:[个件款种双条瓶盒份台只包本箱袋罐斤](?!套)|套)"
    r"|个(?![人性护]))+"
)
TAIL = re.compile(
    r"(?:\s|\b(?:please|pls|thanks|thank you|too|instead|ones?|for me|for us|for her|for him|do you have|should i buy"
    r"|should i get|ideas?|recommendations?|suggestions?|for|with|and|or|but|that|which|is|are)"
    r"|[吃喝穿用]什么好?|(?<=..)(?:没|用完|吃完|喝完)?了|推荐一下|推荐|有哪些|有什么|有吗|都行|都可以|可以|就行|就好|什么好|什么|谢谢|一下|[吗呢吧啊呀哦的])++$"
)
NEED = re.compile(
    r"^(?:something|anything|stuff|things?|products?)\b(?: (?:to|for|that|which|i can|can|helps?|will)\b)*"
    r"|^(?:用来|用于|能|可以)|用?的?(?:东西|好物)$"
)
CHEAP = re.compile(
    r"\b(?:(?:something|anything) )?(?:cheap(?:er|est)?|inexpensive|affordable"
    r"|(?:less|not too|not|nothing too) expensive)\b"
    r"|(?:[最再更]|比较)?(?:便宜|实惠)(?:一?[点些])?的?|[不别]要?太?贵的?"
)
FOR_A_TASK = re.compile(r"(?<=..)用的(?=[,.;!?。\t]|$)")
"""洗碗用的 leaves out the 东西."""
TO_DRINK = re.compile(r"喝点(?:东西|什么|啥)|喝的(?:东西)?(?=[,.;!?。吗]|$)")
FILLER = re.compile(r"(?<=..)[穿戴]的|的|(?<![^ ])(?:an?|my|our|some) (?=[a-z])")
CLAUSE_END = re.compile(r"[,;!?。\t\n]|\.(?!\d)")
