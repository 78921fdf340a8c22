"""What each way of speaking states. The first pattern that fits a clause wins; `templates` explains the notation."""

from dataclasses import dataclass
from typing import Any, Literal

from extractor_svc.rules.chinese import grammar, lexicon
from extractor_svc.rules.chinese.templates import Template
from extractor_svc.rules.chinese.words import Lexicon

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
    "is": Lexicon("是 就是 为 : 是: 也是 还是 其实是 现在是 应该是 改成 改为 改成了 变成了"),
    "at": Lexicon("在 是 是在 就在 位于 也在 也是 :"),
    "called": Lexicon("叫 叫做 叫作 名叫 名字叫 名字是 名为 名称是"),
    "very": Lexicon(
        "很 挺 比较 非常 特别 超 偏 较 有点 有些 相对 十分 一直 一向 偏向 属于 还是 也 都 严重 极度 轻微 最 蛮"
    ),
    "like": Lexicon("喜欢 喜爱 热爱 酷爱 偏爱 偏好 钟爱 爱好 痴迷 痴迷于 沉迷 沉迷于 热衷 热衷于 钟情于 中意"),
    "hate": Lexicon("讨厌 厌恶 反感 痛恨 受不了 吃不惯 喝不惯 不待见"),
    "work": Lexicon("工作 上班 任职 就职 供职 打工 实习 干活"),
    "serve": Lexicon("做 当 干 担任 任 从事 搞 是"),
    "workplace": Lexicon("公司 单位 工作单位 雇主 东家 上班的地方 工作的地方 上班的公司 所在的公司 就职的公司"),
    "there": Lexicon("那边 这边 那儿 那里 一带 附近"),
    "moved": Lexicon("搬到 搬去 搬来 搬回 搬家到 移居 移居到 迁到 移民到 搬回到"),
    "quit": Lexicon("辞职 离职 被裁 被裁员 被开除 被辞退 失业 裸辞 下岗"),
    "intend": Lexicon("打算 计划 准备 想 想要 希望 希望能 要 决定 立志 争取 决心"),
    "investing": Lexicon(
        "投资 理财 投资理财 炒股 投资风格 理财风格 投资偏好 风险偏好 风险承受能力 风险承受力 风险等级"
    ),
    "about": Lexicon(
        "大概 大约 差不多 只有 有 就 最多 不超过 不能超过 上限 控制 一般 也就 只 提高到 涨到 降到 加到 改到"
    ),
    "vice": Lexicon("抽烟 吸烟 喝酒 熬夜"),
}


@dataclass(frozen=True)
class Pattern:
    template: Template
    whole: str = ""
    """A predicate whose value is all the words that the template matched."""
    ends: str = ""
    """A predicate that loses whatever value it has."""
    subject: Literal["optional", "carried", "said", "inside"] = "carried"
    """Who it may be about: the user even if nobody is named; also someone from an earlier clause; only someone named in
    this clause; or the user, whom the template itself names."""
    negated: Literal["retracts", "dislikes", "ends", "nothing"] = "retracts"
    change: bool = False
    """It tells of a change, whose result holds however long ago it came."""
    needs_le: bool = False
    """Without 了 or a time past, the change is only intended."""
    forward: bool = False
    """It is about the future, so a time to come does not make it passing."""
    lasting: bool = True
    confidence: float = 0.9


def _group(templates: str, **options: Any) -> list[Pattern]:
    return [Pattern(Template(line, CLASSES), **options) for line in templates.strip().splitlines()]


_NAMES = [
    *_group("""
        名字|姓名|全名|真名|本名|大名|中文名 @is|叫|叫做 {name:given_name}
        名叫|改名叫|改名为 {name:given_name}
        叫|叫做 {name:name}
    """),
    *_group(
        "你|您? 可以|就|请|以后|直接? 就|都|请? 叫我|喊我|称呼我|管我叫 {name:name} 就行|就好|就可以|好|即可?",
        subject="inside",
    ),
    *_group("姓 <noun>", whole="note", subject="said", negated="nothing"),
]

_AGES = [
    *_group("""
        是|有|满|年满? {age:age}
        年龄|年纪|岁数 @is|有? {age:age}
        年龄|年纪|岁数 @is? {age:years}
        今年 都|已经|刚|才? {age:years}
        生日|出生日期 @is|@at? 每年|每年的? {birthday:date} 那天|这天?
        是? {birthday:date} 出生|生|过生日|生日|的生日
        出生于|生于|出生在 {birthday:date}
    """),
    *_group("{birthday:date} 是 我 的? 生日", subject="inside"),
    *_group("是? <year> 出生|生|生人\n是 <year>\n出生于|生于 <year>", whole="note", negated="nothing"),
]

_HOMES = [
    *_group(
        "住在|住|家住|家住在|居住在|定居在|定居|常住|常驻|现居|坐标 :? {city:locality} @there|市区|市中心|郊区?",
        subject="optional",
    ),
    *_group("""
        住在|住|家住|家住在|居住在 {city:place} 的 <noun>
        生活在 {city:place}
        在 {city:locality} 住|居住|生活|定居|住着|安家|租房|租房住|工作生活|生活和工作|工作和生活
        家 在|就在 {city:place} @there?
        住址|居住地|所在城市|城市|住的地方|所在的城市 @at {city:locality}
    """),
    *_group(
        """
        @moved 了? {city:locality} 来|去|住|生活|定居|工作?
        从 <any> @moved 了? {city:locality} 来|去|住|生活|定居|工作?
        来|到 {city:place} 定居
        家 @moved 了? {city:locality}
    """,
        subject="optional",
        change=True,
        negated="nothing",
    ),
    *_group("搬离|搬出 了? {-city:place}\n从 {-city:place} 搬走", change=True, negated="nothing"),
    *_group("""
        老家|家乡|故乡|籍贯|祖籍 @at? {hometown:locality} @there|人?
        是? 土生土长的|地道的|个|一个? {hometown:place} 人|本地人
        来自|出生在|出生于|生于 {hometown:place}
        家|家里? 是|是在 {hometown:place} @there? 的
        是? 在 {hometown:place} 长大|出生|出生长大
        是 从? {hometown:place} 来的
    """),
    *_group("{hometown:place} 是 我 的? 老家|家乡|故乡", subject="inside"),
    *_group("住在|住|家住 <dwelling>", whole="note"),
]

_WORK = [
    *_group("""
        在 <place> 的? @a {employer:organisation} 里? @work
        在 <place> 的 {employer:employer} 里? @work
        在 @a? {employer:employer} 里? @work
        就职于|任职于|供职于|受雇于|效力于 @a? {employer:employer}
        在 <place>? 的? @a {employer:organisation} 里? @serve @a? {occupation:trade} 工作|的工作?
        在 @a? {employer:organisation} 里? @serve @a? {occupation:trade} 工作|的工作?
        在 @a? {employer:organisation} 里? 教书|上课教书
        在 @a? {employer:employer} 里? 做|当|担任|任 @a? {occupation:title}
        @workplace 的? 名字|名称? @called|@is {employer:employer}
        是 {employer:organisation} 的? 员工|职员|职工
        是 @a? {employer:organisation} 的 @a? {occupation:job}
    """),
    *_group("""
        在 <noun> 里? @serve @a? {occupation:title}
        在 <place> @serve {occupation:trade}
        是 <noun> 里的|的 @a {occupation:title}
        是 公司|单位|部门|团队|学校|医院 里? 的 {occupation:title}
        是 @a? <phrase> 经验的|多年的|毕业的|入行的|入职的|岁的 {occupation:title}
        是|作为|身为 @a? {education:@degree}
        是|作为|身为 @a? {occupation:title}
        是 @a? 做|干|搞|当|从事 {occupation:trade} 这行|这一行|工作|行业|方面?
        是 @a? {occupation:前端|后端|翻译|编辑|策划|测试|开发|审计|采购|前端开发|后端开发|软件开发}
        当|担任 @a? {occupation:title}
        做|干 {occupation:title}
        做|干|搞 {occupation:trade} 的|工作|这行|这一行|行业
        从事 {occupation:noun} 工作|行业|相关工作|方面的工作|的工作?
        职业|职位|岗位|职务|职称|本职工作 @is @a? {occupation:noun}
        工作 @is @a|做? {occupation:trade}
        做|当|干 了 <noun> 年 的? {occupation:trade}
    """),
    *_group(
        """
        入职|跳槽到|跳槽去|跳到 了? @a? {employer:employer}
        加入|进|进入|去 了 @a? {employer:organisation} @work
        加入 了 {employer:organisation}
        从 <any> 跳槽到|跳到|跳槽去 了? {employer:employer}
        入职|跳槽到|跳槽去|加入 了? {employer:organisation} @serve {occupation:trade}
        转行|改行|转岗 做|当|成|干|去做|到 了? {occupation:trade}
        升|升为|升任|晋升为|升职为|升职成|升成|当上|被提拔为|成 了? @a? {occupation:title}
    """,
        change=True,
        negated="nothing",
    ),
    *_group(
        "从 {-employer:employer} @quit\n离开 了? {-employer:organisation}",
        change=True,
        needs_le=True,
        negated="nothing",
    ),
    *_group("在 {-employer:employer} 干", negated="ends"),
    *_group("@quit\n把 工作 辞\n辞 了|掉了 工作", ends="employer", change=True, needs_le=True, negated="nothing"),
    *_group("{occupation:退休}", ends="employer", change=True, needs_le=True, negated="nothing"),
    # Where someone works is not always where they live, so it must not replace their city.
    *_group(
        """
        在 <place> @work|上学|读书|念书|上大学|读大学|留学|读研|读博
        在家|远程 办公|工作|上班
    """,
        whole="note",
    ),
    *_group("工作|上班|办公 的? 地方|地点|地|地儿|城市 @at {note:place}"),
]

_SCHOOLING = [
    *_group("""
        学历|最高学历|学位|文化程度 @is|只有|有? {education:@degree}
        是|有? @a? {education:@degree} 学历|学位|文凭|在读|文化
        读|念|上 的是 {education:@degree}
        在读|读|念|上|在上|在念 {education:@degree|@grade}
        是? {education:@grade} 学生|的学生|在读|新生?
        在 {education:school} 读书|上学|念书|就读|读研|读博|读本科|读硕士|读博士
        在 {education:school} 读|学|念 <noun>
        就读于 {education:school}
        是 {education:school} 的? 学生
    """),
    *_group(
        """
        是? {education:@degree} 毕业
        读|念|上 到|了|完|完了 {education:@degree} 毕业?
        拿到|获得|取得 了? {education:@degree} 学位
        毕业于 {education:school}
        是? 从? {education:school} 毕业
        考上 了? {education:school}
    """,
        change=True,
        negated="nothing",
    ),
    *_group("是 学 <noun> 的\n学的是 <noun>\n主修 <noun>\n是 <noun> 专业", whole="note", negated="nothing"),
]

_HOUSEHOLD = [
    *_group("是? {marital_status:@marital} 状态|人士|狗?\n婚姻状况 @is {marital_status:@marital}"),
    *_group("{marital_status:没结婚|没有结婚|未结婚}"),
    *_group("{marital_status:结婚|离婚|订婚|再婚|领证|结了婚|离了婚}", change=True, needs_le=True, negated="nothing"),
    *_group("和|跟 {-family:男朋友|女朋友|男友|女友|对象} 分手", change=True, negated="nothing"),
    *_group(
        """
        家里|家? 还? 养|养了|养着|有|领养了|收养了 <count>? @called <given_name> 的 {pet:animal}
        家里|家? 还? 养|养了|养着|有|领养了|收养了|新养了 <count>? {pet:animal+}
        家里|家? 养|养了|养着|有 <count> <noun> 的 {pet:animal}
        宠物 @is <count>? {pet:animal}
    """,
        change=True,
    ),
    *_group(
        """
        家|家里|家的|养的? {-pet:animal} <noun>? 去世|死|没|送人|过世|走
        把 {-pet:animal} 送人|送走
    """,
        change=True,
        needs_le=True,
        negated="nothing",
    ),
    *_group(
        """
        家|家的|家里的|养的? {pet:animal} 的? @called <given_name>
        家里|家? 有|生了 <count>? <age> 的 {family:@kin}
        家里|家? 有|生了|有了 <count>? {family:kin+}
        是 <count> {family:孩子|娃} 的? 妈|妈妈|爸|爸爸|母亲|父亲
    """,
        change=True,
    ),
    *_group("有 <count> {_:@relation}", negated="nothing"),
    *_group("""
        家里|家? 有|拥有 <count>? {owns:belonging+}
        开|骑|用 的是 <count>? {owns:belonging}
        开 <count> {owns:belonging}
        车|手机|电脑|笔记本|相机 @is|用的是 <count>? {owns:belonging}
    """),
    *_group(
        "新? 买了|入手了|换了|提了 <count>? 新? {owns:belonging}\n在 <place> 买了|有 <count>? {owns:房|房子}",
        change=True,
        negated="nothing",
    ),
    *_group(
        "把? {-owns:belonging} 卖|卖掉\n卖了|卖掉了 {-owns:belonging}", change=True, needs_le=True, negated="nothing"
    ),
]

_HEALTH = [
    *_group(
        """
        对 {-allergy:allergen+} 也|都|并|已经? 不|不再|没有|不会 过敏
        对 {allergy:allergen+} @very|会|是|有? @very? 过敏|过敏反应
        吃|喝|碰|用|打|一吃|一喝|一碰|吃了|喝了 {allergy:allergen+} 会|就|就会|容易|都会? 过敏|起疹子
        过敏原|过敏源 @is|有 {allergy:allergen+}
    """,
        subject="optional",
    ),
    *_group("""
        有 {allergy:allergen+} 过敏|过敏史|过敏症
        {-allergy:allergen} 过敏 已经? 好了|治好了
        是? {allergy:allergen+} @very? 过敏
        {-health:ailment} 已经? 好了|治好了|痊愈|康复
        有|患有|患|是 点|些|轻度|轻微的|严重的|多年的? {health:ailment+} 患者|病人|病史?
        是 @a {health:ailment} 患者|病人
        {health:ailment}
    """),
    *_group(
        "得了|患上了|患了|被? 确诊|确诊了|确诊为|查出|查出了|查出有|诊断为|诊断出 {health:ailment+}\n得了|患上了|患了 {health:ailment+}",
        change=True,
    ),
    *_group("@body @very? 不好|不太好|高|低|差|有伤|受过伤|做过手术|有问题\n怀孕 <noun>?\n是 过敏体质", whole="health"),
    *_group("{health:@ailing}", lasting=False, negated="nothing"),
]

_EATING = [
    *_group(
        """
        是 @a? 严格的? {diet:@diet}
        {diet:吃素|吃斋|吃全素|吃纯素}
        吃|坚持|在吃|改吃|是吃 {diet:@diet|素} 饮食|食品|餐?
        在|在做|坚持|遵循|采用? {diet:@diet} 饮食
        饮食|饮食习惯 @is {diet:@diet}
    """,
        negated="ends",
    ),
    *_group("{diet:不吃肉|不吃荤}", negated="nothing"),
    *_group(
        """
        不能|不可以|没法|不敢 吃|喝|碰 <thing>
        吃不了|喝不了|忌口|忌 <thing>
        不吃 猪肉|牛肉|羊肉|牛羊肉|红肉
        不喝酒|滴酒不沾|不碰酒
    """,
        whole="constraint",
        negated="nothing",
    ),
    *_group(
        """
        戒 了|掉了|掉? {-habit,-likes:thing}
        把? {-habit,-likes:thing} 给|已经? 戒|戒掉
    """,
        change=True,
        needs_le=True,
        negated="nothing",
    ),
    *_group("{habit:不抽烟|不吸烟}\n{habit:@vice}"),
    *_group("吃|喝 {_:thing+}", negated="dislikes"),
]

_MONEY = [
    *_group(
        """
        <noun>? 的? 预算 @about? @is|在|@about? @about? {budget:money} 之间?
        最多|只|顶多 能|想|打算? 花|出 {budget:money}
        有 {budget:money} 的? 预算
    """,
        subject="optional",
        negated="nothing",
    ),
    *_group("""
        在? @investing 上|方面|的时候|时? @is? @very? @very? {risk_tolerance:@risk}
        风险偏好|风险承受能力|风险承受力|风险等级 @is? {risk_tolerance:phrase}
        是|属于 @a? @very? {risk_tolerance:@risk} 的? 投资者|投资人
        是|属于 {risk_tolerance:保守型|稳健型|激进型|进取型|平衡型|风险厌恶型}
        @investing? 只? @like|买|做|投|接受|能接受|能承受|可以接受|可以承受|倾向于|倾向|偏向|考虑 {risk_tolerance:@risk} 的? 理财|投资|产品|理财产品|基金|资产
        @like|接受|能接受|能承受|可以接受|可以承受 {risk_tolerance:低风险|中风险|高风险|中等风险|中低风险|中高风险}
        {risk_tolerance:厌恶风险|风险厌恶|不想冒风险|不愿意冒风险|不愿承担风险|不想承担风险|不喜欢风险}
    """),
    *_group(
        """
        不能|无法|没法|不 接受|承受 <thing>
        接受不了|承受不了 <thing>
        不能 坐|做|跑|提|久坐|熬夜|剧烈运动|开车|爬 <thing>?
        只能 吃|喝|坐 <thing>
    """,
        whole="constraint",
        negated="nothing",
    ),
]

_TASTES = [
    *(
        pattern
        for kind, nouns in lexicon.FAVORITE_KINDS.items()
        for pattern in _group(
            f"最喜欢|最爱|最喜爱 吃|喝|看|听|玩|读? 的 {'|'.join(nouns)} @is {{favorite_{kind}:thing}}",
            negated="nothing",
        )
    ),
    *_group(
        """
        爱好|兴趣|兴趣爱好|业余爱好|最大的爱好 @is|有|包括 {likes:thing+}
        @like|爱 吃|喝|看|听|玩|做? 的 <noun>? @is|有 {likes:thing+}
        对 {likes:thing+} @very? 感兴趣|有兴趣|着迷|情有独钟|上瘾
        是 @a? {likes:noun} 爱好者|迷|发烧友|控|的粉丝|的球迷|球迷|的铁粉
    """,
        negated="dislikes",
    ),
    *_group("喜欢上|爱上|迷上 了 {likes:thing+}\n迷上 {likes:thing+}", change=True, negated="nothing"),
    *_group("""
        对 {dislikes:thing+} @very? 不感兴趣|没兴趣|没有兴趣|没什么兴趣|无感|反感
        @hate 的 <noun>? @is {dislikes:thing+}
        @hate {dislikes:thing+}
    """),
    *_group("@like {likes:thing+} 的感觉|的那种感觉?", negated="dislikes", subject="optional"),
    *_group("爱 {likes:thing+}\n比起|相比 <thing> 我? 更|还是更 @like|爱 {likes:thing+}", negated="dislikes"),
    *_group(
        """
        {likes:thing+} 是 我 的? 最爱|爱好|心头好
        {likes:noun} 我 @very? @very? @like|爱吃|爱喝
        {dislikes:noun} 我 是|从来|一点都|一点也|@very? 不喜欢|不爱吃|不吃|不喝|不太喜欢|@hate
    """,
        subject="inside",
        negated="nothing",
    ),
    *_group("怕|害怕 狗|猫|蛇|虫子|老鼠|蜘蛛|蟑螂|黑|冷|热|高|水|辣|打针|坐飞机", whole="note"),
]

_DOINGS = [
    *_group("""
        擅长|精通|善于|熟悉|熟练掌握 {skill:thing+}
        会|懂|能 说|讲|弹|拉|写|用|下|打? 一点|一点点|一些|点|流利的? {skill:skill+}
        特长 @is {skill:thing+}
        {skill:skill} 说得|弹得? @very? 不错|流利|很好|熟练
    """),
    *_group("<frequency> <pastime>", whole="habit"),
    *_group("""
        习惯|习惯于|坚持|习惯了 {habit:pastime}
        习惯 @is {habit:phrase}
        有 {habit:phrase} 的习惯
        {habit:早睡早起|早起|早睡|晚睡}
    """),
    *_group(
        """
        目标|梦想|理想|愿望|心愿|新年目标|长期目标|人生目标 @is {goal:phrase}
        在|正在 {goal:减肥|减脂|增肌|备孕|考研|考公|找工作|创业|戒烟}
        @intend {goal:ambition}
        在|正在 准备|备考|备战 {goal:ambition}
        在|正在 {goal:saving}
        在|正在|想|打算|计划|准备|决定|开始 {goal:study}
    """,
        forward=True,
    ),
]

_PARTICULARS = [
    *_group(
        """
        身高|体重|个子|个头|净身高 @is|@about? <measure>
        月薪|年薪|月收入|年收入|工资|房租|房贷|月供 @is|@about? <money>
        @particular @is|在|叫 <phrase>
        穿 <measure> 的? 鞋?
        属 鼠|牛|虎|兔|龙|蛇|马|羊|猴|鸡|狗|猪
        信 佛|佛教|基督教|天主教|伊斯兰教|道教
        车|钥匙|备用钥匙|护照|证件 一般|都|平时? 停在|放在 <phrase>
    """,
        whole="note",
    ),
    *_group("""
        是? @a? {note:trait}
        有? {note:height}
    """),
    *_group("是 {name:evident_name}", subject="said", confidence=0.75),
    *_group("是 {hometown:place} @there? 的"),
]

PATTERNS = (
    *_NAMES,
    *_AGES,
    *_HOMES,
    *_WORK,
    *_SCHOOLING,
    *_MONEY,
    *_HEALTH,
    *_HOUSEHOLD,
    *_EATING,
    *_TASTES,
    *_DOINGS,
    *_PARTICULARS,
)

# In a row of particulars about someone (我叫周岚，28岁，程序员) the verbs are left out.
FRAGMENTS = tuple(_group("@a? {education:@degree}\n@a? {occupation:title}\n{age:years}", confidence=0.75))
