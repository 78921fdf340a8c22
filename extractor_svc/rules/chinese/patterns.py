"""What each way of speaking states. The first pattern that fits a clause wins; `templates` explains the notation."""

from dataclasses import dataclass
from typing import Any, Literal

from extractor_svc.rules.chinese import grammar, lexicon
from extractor_svc.rules.chinese.templates import Template
from extractor_svc.rules.chinese.words import Lexicon

UNNAMED = "_"
"""In place of a predicate: the slot states nothing by itself."""
NESTED = "clause"
"""In place of a predicate: the slot is a clause about the same person."""

CLASSES = {
    "a": grammar.ARTICLES,
    "ailing": lexicon.PASSING_AILMENTS,
    "body": lexicon.BODY_PARTS,
    "degree": lexicon.DEGREES,
    "diet": lexicon.DIETS,
    "grade": lexicon.SCHOOL_YEARS,
    "kin": lexicon.KIN,
    "language": lexicon.LANGUAGES,
    "marital": lexicon.MARITAL_STATES,
    "particular": lexicon.PARTICULARS,
    "relation": lexicon.RELATIONS,
    "risk": lexicon.RISK_LEVELS,
    "about": Lexicon("""
        大概 大约 差不多 只有 有 就 最多 不超过 不能超过 上限 控制 一般 也就 只 提高到 涨到 降到 加到 改到
    """),
    "at": Lexicon("在 是 是在 就在 位于 也在 也是 :"),
    "called": Lexicon("叫 叫做 叫作 名叫 名字叫 名字是 名为 名称是"),
    "choose": Lexicon("买 做 投 选 倾向于 倾向 偏向 考虑"),
    "hate": Lexicon("讨厌 厌恶 反感 痛恨 受不了 吃不惯 喝不惯 不待见"),
    "home": Lexicon("家 家里 家中 家的 家里的 养的"),
    "intend": Lexicon("打算 计划 准备 想 想要 希望 希望能 要 决定 立志 争取 决心 在考虑"),
    "investing": Lexicon("投资 理财 投资理财 炒股 买基金 投资风格 理财风格 投资偏好"),
    "is": Lexicon("是 就是 为 : 是: 也是 还是 其实是 现在是 应该是 改成 改为 改成了 变成了"),
    "keep": Lexicon("养 养了 养着 养有 领养了 收养了 新养了"),
    "like": Lexicon("""
        喜欢 喜爱 热爱 酷爱 偏爱 偏好 钟爱 爱好 痴迷 痴迷于 沉迷 沉迷于 热衷 热衷于 钟情于 中意 可喜欢 爱死
    """),
    "live": Lexicon("长住 住在 住 改住在 家住 家住在 居住在 居住于 定居在 定居于 定居 常住 常驻 现居 坐标"),
    "moved": Lexicon("搬到 搬去 搬来 搬回 搬家到 移居 移居到 迁到 移民到 搬回到"),
    "quit": Lexicon("辞职 离职 被裁 被裁员 被开除 被辞退 失业 裸辞 下岗"),
    "serve": Lexicon("做 当 干 担任 任 从事 搞 是"),
    "someone": Lexicon("人 女生 男生 女孩 男孩 姑娘 小伙 年轻人 中年人 老人 上班族 宝妈 普通人"),
    "take": Lexicon("接受 能接受 能承受 可以接受 可以承受 能承担 愿意承担 追求"),
    "there": Lexicon("那边 这边 那儿 那里 一带 附近 市区 市中心 郊区"),
    "tolerance": Lexicon("风险偏好 风险承受能力 风险承受力 风险等级 抗风险能力"),
    "very": Lexicon("""
        很 挺 比较 非常 特别 超 偏 较 有点 有些 相对 十分 一直 一向 偏向 属于 还是 也 都 严重 极度 轻微 最 蛮
    """),
    "work": Lexicon("工作 上班 任职 就职 供职 打工 实习 干活"),
    "workplace": Lexicon("公司 单位 雇主 东家"),
}  # fmt: skip


@dataclass(frozen=True)
class Pattern:
    template: Template
    whole: str = ""
    """A predicate whose value is all the words that the template matched."""
    ends: str = ""
    """A predicate that loses whatever value it has."""
    echoes: str = ""
    """A predicate whose value is left out, as it is that of the clause before: 我也喜欢."""
    subject: Literal["optional", "carried", "said", "user", "inside"] = "carried"
    """Whom it may be about. `optional`: the user, even if no clause names anyone. `carried`: someone from this clause
    or an earlier one. `said`: someone in this clause. `user`: the user, unless this clause names another. `inside`: the
    user, whom the template itself names."""
    negated: Literal["retracts", "dislikes", "ends", "nothing"] = "retracts"
    change: bool = False
    """It tells of a change, whose result holds however long ago it came."""
    needs_le: bool = False
    """Without 了 or a time past, the change is only intended."""
    forward: bool = False
    """It is about the future, so a time to come does not make it passing."""
    names_relative: bool = False
    """The name in it is that of the relative whom it brings in."""
    lasting: bool = True
    confidence: float = 0.9


def group(templates: str, **options: Any) -> list[Pattern]:
    """A pattern for each line."""
    return [Pattern(Template(line, CLASSES), **options) for line in templates.strip().splitlines()]


_CHANGE: dict[str, Any] = {"change": True, "negated": "nothing"}
_DONE: dict[str, Any] = _CHANGE | {"needs_le": True}

# fmt: off
_NAMES = [
    *group("""
        名字|姓名|全名|真名|本名|大名|中文名 @is|叫|叫做 {name:given_name}
        名字|姓名 不是|不叫 {-name:given_name}
        名叫|改名叫|改名为 {name:given_name}
        叫|叫做 {name:name}
    """),
    *group("""
        你|您|大家|朋友们? 可以|就|请|以后|直接|都? 就|都|请? 叫我|喊我|称呼我 {name:name} 就行|就好|就可以|好|即可?
    """, subject="inside", negated="nothing"),
    *group("免贵 {note:surname}", negated="nothing", subject="optional"),
    *group("{note:surname}", negated="nothing"),
]

_AGES = [
    *group("""
        是|有|满|年满? {age:age}
        年龄|年纪|岁数 @is|有? {age:age}
        年龄|年纪|岁数 @is? {age:years}
        今年 都|已经|刚|才? {age:years}
        过? 生日|出生日期 @is|@at? 每年|每年的? {birthday:date} 那天|这天?
        {birthday:date} 出生|生|过生日|生日|的生日
        出生于|生于|出生在 {birthday:date}
    """),
    *group("{birthday:date} 是 我 的? 生日", subject="inside"),
    *group("""
        是? <year> 出生|生|生人
        是 <year>
        出生于|生于 <year>
    """, whole="note", negated="nothing"),
]

_HOMES = [
    *group("""
        @live :? {city:locality} @there?
        @live {city:place} 的 @a? <dwelling>
        @live {city:place} 的 <place>
        @live {city:place} <street>
        在 {city:locality} 定居|安家
    """, subject="optional"),
    *group("""
        生活在 {city:place}
        在 {city:locality} @there? 住|居住|生活|住着|租房|租房住|工作生活|生活和工作|工作和生活
        家 在|就在 {city:place} @there?
        住址|居住地|所在城市|城市|住的地方|所在的城市 @at {city:locality}
    """),
    *group("""
        家? @moved 了? 老家? {city:locality} 来|去|住|生活|定居|工作?
        从 <any> @moved 了? {city:locality} 来|去|住|生活|定居|工作?
        来|到|回 {city:place} 定居
    """, subject="optional", **_CHANGE),
    *group("""
        搬离|搬出 了? {-city:place}
        从 {-city:place} 搬走
    """, **_CHANGE),
    *group("""
        老家|家乡|故乡|籍贯|祖籍 @at? {hometown:locality} @there|人?
        是|@a? @a? 土生土长的|地道的|地地道道的? {hometown:place} 人|本地人
        来自|来自于|出生在|出生于|生于 {hometown:place}
        家|家里 是|是在 {hometown:place} @there? 的
        在 {hometown:place} 长大|出生|出生长大
        是 从? {hometown:place} 来的
    """),
    *group("{hometown:place} 是 我 的? 老家|家乡|故乡", subject="inside"),
    *group("住在|住|家住 <dwelling>", whole="note"),
]

_WORK = [
    *group("""
        在 <place> 的? @a {employer:organisation} 里? @work
        在 <place> 的 {employer:employer} 里? @work
        在 @a? {employer:employer} 里? @work
        就职于|任职于|供职于|受雇于|效力于 @a? {employer:employer}
        在 <place> 的? @a {employer:organisation} 里? @serve @a? {occupation:trade} 工作|的工作?
        在 @a? {employer:organisation} 里? @serve @a? {occupation:trade} 工作|的工作?
        在 @a? {employer:organisation} 里? {occupation:livelihood}
        在 @a? {employer:employer} 里? 做|当|担任|任 @a? {occupation:title}
        工作|上班|所在|就职|任职|那个? 的? @workplace 的? 名字|名称? @called|@is {employer:employer}
        工作|上班 的? 地方 @called|@is {employer:organisation}
        是 {employer:organisation} 的? 员工|职员|职工
        是 @a? {employer:organisation} 的 @a? {occupation:job}
        是 {employer:firm} 的
        在 {employer:company} 干|待|呆 了
        在 <noun> 里? @serve @a? {occupation:title}
        在 <place> @serve {occupation:trade}
        是 <noun> 里的|的 @a {occupation:title}
        是 公司|单位|部门|团队|学校|医院 里? 的 {occupation:title}
        是|作为|身为 @a? {education:@degree|@grade}
        是|作为|身为 @a? {education:@grade} 学生|的学生|新生
        是|作为|身为 @a? {occupation:title}
        是|作为|身为 @a {clause:phrase} 的 {occupation:title}
        是|作为|身为 @a {clause:phrase} 的 @someone
        是 @a? 做|干|搞|当|从事 {occupation:trade} 这|这个|这一? 行|工作|职位|职业|行业|方面?
        是 @a? {occupation:前端|后端|翻译|编辑|策划|测试|开发|审计|采购|前端开发|后端开发|软件开发}
        是 @a? {occupation:livelihood} 的
        当|担任|做|干 @a? {occupation:title}
        做|干|搞 {occupation:trade} 的|工作|这行|这一行|行业
        在 做|干|搞 {occupation:trade} 工作|这行|这一行|行业
        从事 {occupation:noun} 工作|行业|相关工作|方面的工作|的工作?
        职业|职位|岗位|职务|职称|本职工作 @is @a? {occupation:vocation}
        工作 上? @is @a|做? {occupation:trade}
        工作 @is {occupation:livelihood}
        做|当|干 了 <noun> 年 的? {occupation:trade}
    """),
    *group("""
        入职|跳槽到|跳槽去|跳到|跳去 了? @a? {employer:employer}
        加入|进|进入|去 了 @a? {employer:organisation} @work
        加入|进 了 {employer:company}
        加入 了 @a? {employer:organisation}
        从 <any> 跳槽到|跳到|跳槽去 了? {employer:employer}
        入职|跳槽到|跳槽去|加入 了? {employer:organisation} @serve {occupation:trade}
        转行|改行|转岗 做|当|成|干|去做|到 了? {occupation:trade}
        升|升为|升任|晋升为|升职为|升职成|升成|当上|被提拔为|成 了? @a? {occupation:title}
    """, **_CHANGE),
    *group("""
        从 {-employer:employer} @quit
        不 做|干 {-occupation:trade}
        不在 {-city:place} 住|生活?
        不在 {-employer:employer} @work|干|做?
        离开 了? {-employer:organisation}
        被 {-employer:organisation} 裁|裁员|开除|辞退
    """, **_DONE),
    *group("""
        在 {-employer:employer} 干|做
        在 {-employer:company}
    """, negated="ends"),
    *group("""
        @quit
        把 工作 辞
        不在 原来|之前|以前? 的? 那家|那个 公司|单位
        辞 了|掉了 工作
        {occupation:退休}
    """, ends="employer", **_DONE),
    # Where someone works is not always where they live, so it must not replace their city.
    *group("""
        在 <place> @there? @work|上学|读书|念书|上大学|读大学|留学|读研|读博
        在家|远程 办公|工作|上班
    """, whole="note"),
    *group("工作|上班|办公 的? 地方|地点|地|地儿|城市 @at {note:place}"),
]

_SCHOOLING = [
    *group("""
        学历|最高学历|学位|文化程度 @is|只有|有? {education:@degree}
        是|有? @a? {education:@degree} 学历|学位|文凭|在读|文化
        读|念|上 的是 {education:@degree}
        在读|读|念|上|在上|在念 {education:schooling}
        {education:@grade} 学生|的学生|在读|新生?
        在 {education:school} 读书|上学|念书|就读|读研|读博
        在 {education:school} 读|学|念 <noun>
        就读于 {education:school}
        是 {education:school} 的? 学生
    """),
    *group("""
        是? @a? {education:@degree} 毕业
        读|念|上 到|了|完|完了 {education:@degree} 毕业?
        拿到|获得|取得 了? {education:@degree} 学位
        毕业于 {education:school}
        从? {education:school} 毕业
        考上 了? {education:school}
    """, **_CHANGE),
    *group("""
        是 学 <noun> 专业? 的
        大学|本科|研究生? 学的是|主修 <noun>
        是 <noun> 专业
    """, whole="note", negated="nothing"),
]

_MONEY = [
    *group("""
        <purpose>? 的? 预算 @about? @is|在|@about? @about? {budget:money} 之间?
        {budget:periodic_budget}
        最多|只|顶多 能|想|打算? 花|出 {budget:money}
        有 {budget:money} 的? 预算
    """, subject="user", negated="nothing"),
    *group("""
        在? @investing|@tolerance 上|方面|的时候|时? @is? @very? @very? {risk_tolerance:@risk}
        @tolerance @is? {risk_tolerance:level}
        是|属于 @a? @very? {risk_tolerance:@risk} 的? 投资者|投资人
        是|属于 {risk_tolerance:保守型|稳健型|激进型|进取型|平衡型|风险厌恶型}
        @investing? 只? @like|@take|@choose @very? {risk_tolerance:@risk} 一点|些? 的? <investment>
        @investing? 只? @like|@take {risk_tolerance:低风险|中风险|高风险|中等风险|中低风险|中高风险}
    """),
    *group("""
        不想|不愿|不愿意|不喜欢|不敢|厌恶|讨厌 冒|承担|承受? 太大|太多|太高|任何|高? 的? 风险 的? <investment>?
        风险厌恶
        不想|不愿意|怕 亏本|亏钱|亏损
        @take 最多|最大? <percentage> 以内|左右? 的? 亏损|回撤|波动|损失
    """, whole="risk_tolerance", negated="nothing"),
]

_HEALTH = [
    *group("""
        对 {-allergy:allergen+} 也|都|并|已经? 不|不再|没有|不会 过敏
        对 {allergy:allergen+} @very|会|是|有? @very? 过敏|过敏反应 这件事|得厉害|很严重|特别严重? 很重要?
        吃|喝|碰|碰到|接触|用|打|一吃|一喝|一碰|吃了|喝了 {allergy:allergen+} 会|就|就会|容易|都会? 过敏|起疹子
        过敏原|过敏源|过敏史|过敏 @is|有 {allergy:allergen+}
    """, subject="optional"),
    *group("""
        有 {allergy:allergen+} 过敏|过敏史|过敏症
        对? {-allergy:allergen} 的? 过敏 已经? 好了|治好了
        {-allergy:allergen+} 也|都? 不 过敏
        {allergy:allergen+} @very? 过敏
        {-health:ailment} 已经? 好了|治好了|痊愈|康复
        有|患有|患|是 点|些|轻度|轻微的|严重的|很严重的|多年的? {health:ailment+} 患者|病人|病史|的毛病?
        是|作为 @a {health:ailment} 患者|病人
        {health:ailment}
        {health:怀孕} <noun>?
        是 {health:过敏体质|孕妇}
    """),
    *group("""
        被? 确诊|确诊了|确诊为|查出|查出了|查出有|查出来|诊断为|诊断出 {health:ailment+}
        得了|患上了|患了 {health:ailment+}
    """, change=True),
    *group("@body @very? 不好|不太好|高|低|差|有伤|受过伤|做过手术|有问题", whole="health"),
    *group("""
        在|要|需要? 吃|服用|打 <medicine>
        经常|总是 失眠|头痛|偏头痛|胃疼|胃痛|腰疼
    """, whole="health"),
    *group("{allergy:topic+} 我 一吃|吃了|吃|碰了 会|就|就会 过敏", subject="inside"),
    *group("吃了|一吃? 会|就会|就? 过敏", echoes="allergy", negated="nothing"),
    *group("{health:@ailing}", lasting=False, negated="nothing"),
]

_HOUSEHOLD = [
    *group("""
        {marital_status:@marital|没结婚|没有结婚} 状态|人士|狗?
        婚姻状况 @is {marital_status:@marital}
    """),
    *group("{marital_status:结婚|离婚|订婚|再婚|领证|结了婚|离了婚}", **_DONE),
    *group("和|跟 我? {-family:男朋友|女朋友|男友|女友|对象} 分手", **_DONE),
    *group("""
        @home? 还? 有|有了 {pet:companion+}
        @home? 还? @keep|有 <count>? @called <given_name> 的 {pet:animal}
        @home? 还? @keep {pet:animal+}
        @home? 还? @keep|有 <count> <noun> 的 {pet:animal}
        宠物 @is {pet:animal+}
        @home? {pet:animal} 的? @called <given_name>
        @home? 还? 有|生了 <count>? <age> 的 {family:@kin}
        @home? 还? 有 <count> <age> 的 {family:@kin} 和|、 <count> <age> 的 {family:@kin}
        @home? 还? 有|生了|有了 {family:kin+}
        是 个|一个? <count>? <age>? {family:孩子|娃|宝宝|女儿|儿子} 的? 妈|妈妈|爸|爸爸|母亲|父亲
    """, change=True),
    *group("""
        @home? {-pet:animal} <noun>? 去世|死|没|送人|过世|走
        把 {-pet:animal} 送人|送走
        把? {-owns:belonging} 卖|卖掉
        卖了|卖掉了 {-owns:belonging+}
    """, **_DONE),
    *group("""
        有 <count> {family:@kin} @called {name:name}
        有 <count> {_:@relation} @called {name:name}
        有 <count> {_:@relation}
    """, negated="nothing", names_relative=True),
    *group("""
        有 {owns:车|房} 有 {owns:车|房}
        @home? 有|拥有 {owns:belonging+}
        开|骑|用 的是 {owns:belonging+}
        开|用|骑 <count>? {owns:make}
        车|手机|电脑|笔记本|相机 @is|用的是 {owns:belonging+}
    """),
    *group("""
        新? 买了|入手了|换了|提了|开了 <count>? 新? {owns:belonging}
        在 <place> 买了|有|开了 <count>? {owns:belonging}
    """, **_CHANGE),
]

_EATING = [
    *group("""
        是|作为 @a? 严格的? {diet:@diet}
        做|当 了 <noun> 年 的? {diet:@diet}
        {diet:吃素|吃斋|吃全素|吃纯素}
        吃|坚持|在吃|改吃 {diet:@diet|素} 饮食|食品|餐?
        在|在做|坚持|遵循|采用? {diet:@diet} 饮食
        饮食|饮食习惯 @is {diet:@diet}
    """, negated="ends"),
    *group("{diet:不吃肉|不吃荤}", negated="nothing"),
    *group("开始|恢复|重新|又 吃 肉|荤", ends="diet", **_DONE),
    *group("不 {-goal:减肥|考研|考公|备孕|创业|出国|买房}", **_DONE),
    *group("""
        戒 了|掉了|掉? {-habit,-likes:thing}
        把? {-habit,-likes:thing} 给|已经|我? 戒|戒掉
        不 {-habit,-likes:抽烟|吸烟|喝酒|熬夜} 了
        能|可以 吃|喝 {-dislikes:thing+}
    """, **_DONE),
    *group("""
        不能|不太能|不可以|没法|不敢 吃|喝|碰 <thing>
        吃不了|喝不了|忌口|忌 <thing>
        不吃 猪肉|牛肉|羊肉|牛羊肉|红肉
        不喝酒|滴酒不沾|不碰酒
        不能|无法|没法|不 接受|承受 <thing>
        接受不了|承受不了 <thing>
        不能 久坐|久站|熬夜|剧烈运动|做剧烈运动|开车|跑步|爬山|爬楼梯|坐飞机|坐船|提重物|晒太阳|出差|加班
        只能 吃|喝 <thing>
    """, whole="constraint", negated="nothing"),
    *group("{habit:不抽烟|不吸烟|抽烟|吸烟|喝酒|熬夜}"),
    *group("吃|喝 {_:thing+}", negated="dislikes"),
]

_TASTES = [
    *(
        pattern
        for kind, nouns in lexicon.FAVORITE_KINDS.items()
        for pattern in group(
            f"最喜欢|最爱|最喜爱 吃|喝|看|听|玩|读? 的 {'|'.join(nouns)} @is {{favorite_{kind}:thing}}",
            negated="nothing",
        )
    ),
    *group("""
        爱好|兴趣|兴趣爱好|业余爱好|最大的爱好 @is|有|包括 {likes:thing+}
        @like|爱 吃|喝|看|听|玩|做? 的 <noun>? @is|有 {likes:thing+}
        对 {likes:thing+} @very? 感兴趣|有兴趣|着迷|情有独钟|上瘾
        是 @a? {likes:noun} 爱好者|迷|发烧友|控|的粉丝|的球迷|球迷|的铁粉
    """, negated="dislikes"),
    *group("喜欢上了|爱上了|爱上|迷上了|迷上 {likes:thing+}", **_CHANGE),
    *group("""
        对 {dislikes:thing+} @very? 不感兴趣|没兴趣|没有兴趣|没什么兴趣|无感|反感
        @hate 吃|喝? 的 <noun>? @is {dislikes:thing+}
        @hate {dislikes:thing+}
    """),
    *group("""
        @like {likes:thing+} 胜过|多过|而不是|不是 <any>
        @like {likes:thing+} 的感觉|的那种感觉?
    """, negated="dislikes", subject="optional"),
    *group("爱 {likes:thing+}", negated="dislikes"),
    *group("""
        比起|相比 <thing> 我 更|还是更 @like|爱 {likes:thing+}
        {likes:thing+} 是 我 的? 最爱|爱好|心头好
        {likes:topic+} 我 @very? @very? @like|爱吃|爱喝
        {dislikes:topic+} 我 是|从来|一点都|一点也|@very? 不喜欢|不爱吃|不吃|不喝|不太喜欢|@hate
    """, subject="inside", negated="nothing"),
    *group("@like|爱 吃|喝|看|听|玩?", echoes="likes", negated="dislikes"),
    *group("怕|害怕 狗|猫|蛇|虫子|老鼠|蜘蛛|蟑螂|黑|冷|热|高|水|辣|打针|坐飞机", whole="note"),
]

_DOINGS = [
    *group("""
        擅长|精通|善于|熟练掌握 {skill:thing+}
        会|懂|能|熟悉 说|讲|弹|拉|写|用|下|打? 一点|一点点|一些|点|流利的? {skill:skill+}
        学了|练了|弹了 <noun> 年 的? {skill:skill}
        主要 写|用 {skill:skill+}
        特长 @is {skill:thing+}
        {skill:skill} 说得|弹得? @very? 不错|流利|很好|熟练
    """),
    *group("""
        <frequency> <pastime>
        早上|晚上? <hour> 起床|睡觉|睡|起|下班|上班
    """, whole="habit"),
    *group("""
        习惯|习惯于|坚持|习惯了 {habit:pastime}
        习惯 @is {habit:phrase}
        有 {habit:phrase} 的习惯
        {habit:早睡早起|早起|早睡|晚睡}
    """),
    *group("""
        目标|梦想|理想|愿望|心愿|新年目标|长期目标|人生目标 @is {goal:phrase}
        在|正在 {goal:减肥|减脂|增肌|备孕|考研|考公|找工作|换工作|创业|戒烟}
        @intend {goal:ambition}
        在|正在 准备|备考|备战 {goal:ambition}
        在|正在 备考|备战 {goal:noun}
        在|正在 {goal:saving}
        在|正在|想|打算|计划|准备|决定|开始 {goal:study}
    """, forward=True),
]

_PARTICULARS = [
    *group("""
        身高|体重|个子|个头|净身高 @is|@about? <measure>
        月薪|年薪|月收入|年收入|工资|房租|房贷|月供 @is|@about? <money>
        @particular @is|在|叫 <phrase>
        穿 <measure> 的? 鞋?
        @language 水平|口语? @very? 不好|不太好|一般|差|不行
        护照|签证|驾照|合同|租约|保险 <phrase> 到期
        属 鼠|牛|虎|兔|龙|蛇|马|羊|猴|鸡|狗|猪
        信 佛|佛教|基督教|天主教|伊斯兰教|道教
        车|钥匙|备用钥匙|护照|证件 一般|都|平时? 停在|放在 <phrase>
    """, whole="note"),
    *group("""
        @a? {note:trait}
        有? {note:height}
        是 {hometown:place} @there? 的
    """),
    *group("""
        是 {name:self_name}
        {hometown:place} 的
    """, subject="said", confidence=0.75),
    *group("<possession> 是|叫 <detail>", whole="note", subject="said", negated="nothing", confidence=0.65),
]

PATTERNS = (
    *_NAMES, *_AGES, *_HOMES, *_WORK, *_SCHOOLING, *_MONEY, *_HEALTH, *_HOUSEHOLD, *_EATING, *_TASTES, *_DOINGS,
    *_PARTICULARS,
)

# In a row of particulars about someone (我叫陆遥，28，程序员) the verbs are left out.
FRAGMENTS = tuple(group("""
    @a? {education:@degree}
    @a? {occupation:title} 一枚|一个|一名?
    {age:years}
""", confidence=0.75))

# After 预算不多, a bare sum is the budget.
AFTER_BUDGET_TALK = tuple(group("@about? @about? {budget:money}", subject="user"))

AFTER_EMPLOYER = tuple(group("做|当|干|搞|负责 {occupation:trade}"))

# After talk of a new job, 在小米 is about the job and not about where one stands.
AFTER_JOB_NEWS = tuple(group("""
    在|去了|到了 @a? {employer:organisation}
    新? 公司|单位|东家 @is|@called {employer:employer}
"""))
# fmt: on
