"""What a sentence of a wordy message must have, or must not, for a doubtful value to be a fact."""

NEEDED = {
    "health": "[有得患病症炎药痛疼医诊伤癌敏孕], 血[压糖脂], 确诊, 手术, 不好, 失眠, 焦虑, 抑郁, 哮喘, 突出, 近视",
    "employer": "工作, 上班, [入任就在离]职, 公司, 单位, 跳槽, 同事, 老板, 领导, 实习, [当做干教是进]",
    "city": "[住搬家在来到居], 本地, 这边, 坐标",
    "name": "[叫名姓称喊是好], 本人",
    "budget": "预算, [花控], 最多, 以内, 不超过, 上限, 封顶, 只有, 生活费",
    "risk_tolerance": "风险, 投资, 理财, [股基钱亏], 型",
    "skill": "[会懂学能练], 擅长, 经验, 熟, 精通, 年, [级证]",
    "constraint": "[不没别只无], 必须, 得, 要, 轮椅",
}
"""By predicate."""
_NOT_YET = "在考虑, 想问, 请问, 能不能, 有没有"
RULES_OUT = {"goal": _NOT_YET, "likes": _NOT_YET}
"""By predicate, and before the value in its clause."""
CUT_OFF = "[和跟或把]$"
"""The end of a value that the reader has left in the middle."""
SAYS_NOTHING = "新的?|每[天周月年]|东西|周[一二三四五六日末]"
"""A whole value that names no thing."""
