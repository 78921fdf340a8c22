"""How Chinese tells of events and plans, in simplified characters. `|` stands for the words of a clause's date."""

import re

from language.phrases import any_of, matcher
from language.relations import CHINESE
from language.text import HAN

_PERSON = rf"(?:我们?的?|俺)?家?{CHINESE}"
_APPOINTMENT = any_of("""
    预约, 复诊, 复查, 体检, 产检, 手术, 拔牙, 看牙, 牙医, 看病, 挂号, 面试, 笔试, 考试, 考科目., 答辩, 开庭, 开会, 会议
    汇报, 述职, 截止, 航班, 飞机, 机票, 高铁, 火车, 出差, 婚礼, 结婚, 领证, 聚会, 聚餐, 演唱会, 演出, 比赛, 搬家, 看房
    入职, 报到, 开学, 面签, 家长会, 夜班, 签合同, 交房, 提车, 疫苗
""")

CLAUSE_END = re.compile(rf"[,。!?;]\s*|(?<=[{HAN}\d])\s+(?=[{HAN}])(?![点号日])|(?=帮我|该怎么|请问|要带什么|要注意)")
LEAD = re.compile(r"(?:对了|另外|还有|然后|不过|[唉哦嗯]|[\s,])*")
DATE_LEAD = "[在于]?"
DATE_TAIL = "(?:的时候|那天|[早晚]上|[上中下]午|(?<=[早晚])上)?"
PERSON = re.compile(_PERSON)

_DEED = r".*?(?:[^为除罢好对算行坏死极多够]了|[结订离]的婚|出生|入职|毕业|去世)"
DID = re.compile(rf"(?:\|,?)?(?=我|俺|[和跟带陪]?{CHINESE}|刚|去|买|搬){_DEED}")
NAMED_DID = re.compile(_DEED)
NOT_WHEN = re.compile(r"[到至从比]\||\|(?:的|[之以]?[前后]|[到至]\d)")
UNREAL = re.compile("[不没吗呢你?每]|如果|假如|要是|差点|可能|也许|好像|听说|什么|怎么|[几哪咋啥谁]")
UNDONE = re.compile("[太很要想岁]|打算|准备|计划|觉得|开始|以来|[年月周天]了|有点|越来越")
TAKES_PART = re.compile(rf"^(?!(?:\|,?)?{_PERSON})(?:\|,?)?[我俺刚去买搬和跟带陪]|.我(?!的)")
MILESTONE = re.compile("[结订离]的?婚|婚礼|出生|去世|毕业|升|退休|搬|入职|辞职|离职|手术|分手|领证")

PAST = re.compile("^[^要就]*[过完了]|生日|以来")
PLANS = re.compile(
    r"(?!.*(?:帮|推荐|查一?下|写|订个|安排一|提醒|攻略|天气|想))"
    rf"(?:.*{_APPOINTMENT}|(?:\|,?)?(?:我们?|俺|{_PERSON})?\|?(?:[就还]?[要得]|准备|打算)?[去飞回来到][^来去])"
)
OWN_APPOINTMENT = re.compile(rf"我\|(?:要|有个?|的)[^,|]{{0,4}}{_APPOINTMENT}")
DOUBTS = re.compile("如果|假如|要是|取消")
BOOKS = re.compile(r"[约定订](?:[在到好]了?|了)\||\|(?:约了|有.{1,4}课|[跟和].{1,4}吃饭)")
MOVES = re.compile(r".*(?:[改推挪延调换][迟期签]?|提前)(?:[到至]|[成为在])了?\||.*改\||(?:应该|其实)?是\|$")
CORRECTS = re.compile("[记说看搞]错|其实是|应该是|更正")
CANCELS = re.compile("取消了|取消掉?啦|黄了|泡汤了|不去了")
OBJECT = re.compile("[把将](?P<words>.*)")
FILLER = matcher(r"""
    ([改推挪延调换][迟期签]?|提前)[到至成为在]?, 取消掉?, 黄了, 泡汤, [约定订][在到好]?, 不去, [说记]错, 应该, 其实
    开(?=会), (?<=会)议
    那边, 时间, 日期, 通知
    他们, 临时, [早晚]上, [上中下]午, [\d一二两三四五六七八九十:]+点半?, 准备, 打算, 已经
    [我俺们的了啦要得], [去有个是在把给], [被又就它做], 说
""")
ANY_PLAN = matcher("预约")

BEGINS = "入职|报到|到岗|开始|起|搬[去到]|跳槽|加入|调[去到]|去"
"""A job or a home."""
BEGAN = re.compile("了|以来|已经|刚|的$")
