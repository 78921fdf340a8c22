"""Requests in Chinese."""

from language.commands.command import Command
from language.commands.message import Message
from language.zh.commands.forgetting import forget
from language.zh.commands.orders import VERB, orders_at
from language.zh.commands.remembering import remember

CUES = ("记", "記", "忘", "删", "刪", "清", "抹", "除", "存", "去掉", "擦掉")
"""Every request holds one of these, and a text with none is not searched."""

OF_THE_USER = "(?:关于|有关|对)我|我的(?![话问])|忘[了掉记]我"
OF_THE_CHAT = "上面|以上|前面|刚才|对话|聊天"
CLEAR_YES = (
    "(?:(?:是的?|对的?|嗯+|好的?|行|可以|没错|我?确[定认]|[全都]{0,2}部?(?:删[除掉了]?|清[除空掉]))[吧了啊]? ?)"
    "(?:(?:是的?|我?确[定认]|请|[全都]{0,2}部?(?:删[除掉了]?|清[除空掉]|忘[掉了])|谢谢你?|麻烦你?|拜托)[吧了啊]? ?)*"
)
MAY_BE_A_REQUEST = (
    "(?:忘掉|删|清除|抹掉|撤回).{0,20}(?:记忆|我说|告诉你|关于我)"
    "|(?:记忆|我说|告诉你).{0,20}(?:忘[掉了]|删|清除)|当我没说"
)

FICTION = "故事|小说|剧本|剧情|角色|主角|反派|章节|这一?章|续写|人设|设定"
TASK = "(?:帮我|请|再|继续)(?:写|改写|生成|翻译|设计|编)"
FOR_GOOD = "以后|今后|永远|长期"
OF_THE_TASK = "这[次篇段]|字数"


def find(message: Message) -> Command | None:
    for verb in VERB.finditer(message.plain, 0, message.own_end):
        for order in orders_at(message, verb):
            keeps = order.verb in ("remember", "dont_forget")
            if command := (remember if keeps else forget)(message, order):
                return command
    return None
