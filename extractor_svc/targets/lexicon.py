"""The words by which people name what is remembered of them. Entries are lower case, and may be small patterns."""

from typing import NamedTuple


class Cue(NamedTuple):
    """Words that name a kind of fact rather than its value."""

    phrases: str
    means: str
    """The predicates that they name on their own. `favorite` stands for every `favorite_…`."""
    allows: str = ""
    """The predicates that they fit when the value is named too."""


_OPEN = "note habit constraint goal"

CUES = (
    Cue(
        r"""liv(?:e|es|ed|ing)(?= (?:in|at|on|near|now|and|these)\b|\W*$|,)
        resid(?:e|es|ing|ence), (?<!mail )address, city, town
        location, located, based in, moved? to, home(?=\W*$| is| and), whereabouts
        居?住(?![院宿手房])[在址]?, (?<![箱件])地址, 家庭[住地]址, 城市, 所在地, 位置
        搬[到去], 定居, (?<!老)家在, 生活在""",
        "city",
        "note",
    ),
    Cue(
        r"""home ?town, (?:come|comes|came|am|is|i'm|originally) from, from(?=\W*$), grew up, birthplace, place of birth
        where(?= (?:\w+ ){1,3}born), 老家, 家乡, 故乡, 籍贯, 来自, 哪[里儿]?人, 出生地, 长大""",
        "hometown",
        "note",
    ),
    Cue("born, 出生", "birthday hometown", "age note"),
    Cue(r"birthday, birth ?date, date of birth, dob, when(?= (?:\w+ ){1,3}born), 生日, 出生日期", "birthday", "note"),
    Cue("age, aged, how old, years? old, 年龄, 年纪, 多大, 几岁, 岁数?", "age"),
    Cue(
        "(?:first |last |full |sur|nick)?name, named, called, 名字, 姓名, 名叫, 叫, 称呼, 昵称",
        "name",
        "pet family note",
    ),
    Cue(
        r"""employer, company, workplace, employed, where(?= (?:\w+ ){1,3}works?\b), works? (?:at|for)
        工作单位, 单位, 公司, 雇主, 在哪[里儿]?(?:工作|上班), 上班, 就职, 任职""",
        "employer",
        "occupation note",
    ),
    Cue(
        """occupation, profession, career, job title, works? as, for a living
        职业, 职位, 做什么工作, 做什么的, 干什么的""",
        "occupation",
        "note",
    ),
    Cue("job, work(?:s|ed|ing)?(?! out), 工作", "occupation employer", _OPEN),
    Cue(
        """education, degree, stud(?:y|ied|ies|ying), graduated, school, university, college
        学历, 学位, 毕业, 学校, 教育背景, 专业""",
        "education",
        f"skill {_OPEN}",
    ),
    Cue("marital status, relationship status, 婚姻状[况态], 感情状[况态], 婚姻", "marital_status"),
    Cue(
        """diet, dietary(?: (?:restriction|preference|requirement|need)s?)?, eating habits
        饮食(?:习惯|偏好|限制)?, 忌口""",
        "diet",
        "constraint",
    ),
    Cue(
        """(?:reply|response|answer|writing) (?:style|format|preferences?), replies, answers, responses
        reply, respond, answer, (?:回复|回答)(?:方式|风格)?""",
        "reply_style",
        "likes dislikes note",
    ),
    Cue("budget, spending limit, 预算", "budget", "constraint note"),
    Cue("risk (?:tolerance|appetite|profile|preference), 风险(?:偏好|承受能力)", "risk_tolerance"),
    Cue(
        """(?:don't|doesn't|do not|does not|dont) (?:really )?(?:like|enjoy|love), dislikes?, hates?
        can't stand, not a fan, 不太?喜欢, 不爱, 讨厌, 受不了""",
        "dislikes",
        f"diet reply_style {_OPEN}",
    ),
    Cue(
        "(?:don't|doesn't|do not|can't|cannot|never) (?:eat|drink), avoids?, 不能?[吃喝]",
        "",
        f"dislikes diet allergy {_OPEN}",
    ),
    Cue("favou?rites?, 最喜欢, 最爱", "favorite", "likes note"),
    Cue(
        """likes?, liked, liking, loves?, loved, enjoys?, prefers?, preferences?, fan of, fond of, i'm into
        hobby, hobbies, interests?, interested, taste in
        喜欢, 喜爱, 热爱, 爱好, (?<![可恋])爱(?![人情尔好]), 偏好, 喜好, 兴趣""",
        "likes",
        f"favorite reply_style risk_tolerance diet {_OPEN}",
    ),
    Cue("allerg(?:y|ies|ic|ens?), intoleran(?:t|ce), 过敏[原源史]?, 不耐受", "allergy", "health constraint note"),
    Cue(
        """(?:health|medical)(?: (?:condition|issue|problem|history|matter)s?)?, condition, illness, disease
        diagnos(?:is|ed), suffers? from, 健康(?:状况|问题)?, 身体状况, 病[史情], 疾病, (?<=的)病, 患有""",
        "health",
        "allergy constraint note",
    ),
    Cue("pets?, 宠物", "pet", "note"),
    Cue("(?<![营培保修])养(?![老生成])", "pet", f"owns {_OPEN}"),
    Cue("family, relatives, 家人, 家庭", "family", "note"),
    Cue("owns?, bought, 拥有, 买了", "owns", "pet note"),
    Cue("skills?, good at, 擅长, 技能, 特长", "skill", "note"),
    Cue("habits?, routine, 习惯", "habit", "note"),
    Cue("goals?, plans?, planning, aim, dream, wants? to, 目标, 计划, 打算, 梦想, 想要?", "goal", _OPEN),
    Cue("constraints?, restrictions?, 限制", "constraint", "diet allergy"),
)

# Each line is one thing, under all its names.
SYNONYMS = (
    "salary income earn earnings wage paycheck 工资 薪水 收入 月薪 年薪",
    "trip travel vacation holiday 旅行 旅游",
    "car vehicle 汽车",
    "bike bicycle 自行车 单车",
    "dog puppy",
    "cat kitten",
    "flat apartment",
    "movie film 电影",
    "color colour 颜色",
    "food dish meal cuisine 食物 菜 美食",
    "book novel 书",
    "song 歌 歌曲",
    "music 音乐",
    "sport 运动",
    "drink beverage 饮料",
    "animal 动物",
    "season 季节",
    "fruit 水果",
    "medication medicine meds pill 药",
    "married marriage 已婚 结婚",
    "divorce divorced 离婚 离异",
    "pregnant pregnancy 怀孕",
    "diabetes diabetic",
    "afraid scared fear phobia 害怕 怕",
    "phone mobile cellphone telephone 电话 手机号 手机号码 电话号码",
    "email mail 邮箱",
)

PAST = "used to, old, former, previous, previously, 以前, 之前, 原来, 过去, 曾经, 旧"
NEGATIONS = r"not, never, no longer, cannot, \w+n't, 不(?![错过少]), 没有?"
FIRST_PERSON = "i, my, me, mine, we, our, 我, 咱"
THIRD_PERSON = "he, she, they, his, her, their, 他, 她"
SUPPOSES = "if, suppose, imagine, pretend, wish, translate, 如果, 假如, 要是, 假设, 翻译"

# "I have a cat" is not about liking cats.
POSSESSES = "i have, i've got, i had, 我有"
# These tie a place to the user's own life: "my flat in Lyon", unlike "I flew to Lyon".
BELONGS = r"(?:my|our) \w+ (?:here )?(?:in|at), here (?:in|at), 我家, 我们?这[里边儿]"

STOP_WORDS = """
    a an the i me my mine myself we us our you your he she it its they his her their this that these those user
    am is are was were be been being have has had having do does did got get gets will would can could s m d ve ll re t
    of to in on at by for with from into about as and or but so than what where when which who whom how why there here
    very really quite much lot just also too still now currently current actually always usually all any some kind sort
    thing things stuff fact facts info information detail details memory note said say told tell mentioned mention
    regarding earlier please exact hi hello hey
    我 我们 咱 你 他 她 它 的 地 得 了 着 过 是 在 有 对 和 跟 与 把 被 给 也 都 就 还 很 挺 非常 特别 比较
    一个 一只 一条 一辆 一台 一名 个 只 这 那 这个 那个 哪 哪里 哪儿 哪个 什么 啥 谁 多少 几 吗 呢 吧 啊
    事 事情 信息 内容 记忆 记录 关于 有关 相关 说 说过 提到 现在 目前 用户 东西 自己 已经 正在 今年 所在
    时候 哪天 情况 地方 会 要 人
"""
# Verbs that a value may be given with or without: "I like drinking tea" is likes=tea.
LIGHT_VERBS = "eat drink play watch listen go use take drive speak keep make 吃 喝 打 玩 看 听 去 用 开 做 踢 弹"
# And nouns: "I like jazz music" is likes=jazz.
CATEGORIES = "music food cuisine movie film book game sport language 音乐 电影 游戏 运动 理财 投资 产品"
