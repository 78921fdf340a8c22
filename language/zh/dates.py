"""How Chinese names days, in simplified characters."""

MONTHS: dict[str, int] = {}
WEEKDAYS = {name: number for number, name in enumerate("一二三四五六日")} | {"天": 6}
SEASONS = {"春": 3, "夏": 6, "秋": 9, "冬": 12}
NUMBERS = {digit: number for number, digit in enumerate("零一二三四五六七八九十")} | {"〇": 0, "两": 2}
VAGUE_NUMBERS = {"几": 3}
UNITS = {"天": "day", "周": "week", "星期": "week", "礼拜": "week", "周末": "weekend", "月": "month", "年": "year"}
STEPS = {
    "大前": -3,
    "前": -2,
    "上上": -2,
    "上": -1,
    "昨": -1,
    "去": -1,
    "下": 1,
    "明": 1,
    "后": 2,
    "下下": 2,
    "大后": 3,
}

PUT_OFF = r"(?:(?:[改推挪延调换][迟期]?|提前)(?:[到至]|[成为在])|[约定订][在到]?)了?\|"
AHEAD = "[要将得]|打算|准备|计划|截止"
BEHIND = "[了过]|生日|以来|觉得|记得"

_NUMBER = r"\d{1,2}|[一二三四五六七八九十]{1,3}"
_COUNT = r"(?P<count>\d{1,3}|[一二两三四五六七八九十]{1,3}|几)个?(?P<unit>天|周|星期|礼拜|(?<=个)月|年)"
_YEAR = r"(?:(?P<year>(?:19|20)\d\d|[一二][九零〇][零〇一二三四五六七八九]{2}) ?|(?P<year_step>[前去今明]))年"
_DAY_END = r"(?: ?[日号]|(?<=\d)(?![\d.万千百元块个次天年%]))"
_STEP = "(?<![马晚早加一])(?P<step>上上|下下|[上这本下])一?个?"
_WEEKDAY = "(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])"

RULES = {
    "[天日晚早周期拜月年号]": [
        (rf"(?:最近|过去|近|这){_COUNT}", "lately"),
        (rf"{_COUNT}[以之]?前", "ago"),
        (rf"{_COUNT}[以之]?后", "later"),
        (r"前(?P<count>[几两])个?(?P<unit>天|周|月|年)", "lately"),
        (rf"{_STEP}月的?(?P<day>{_NUMBER})[日号]", "day of month"),
        (rf"(?:{_YEAR}的?)? ?(?P<month>{_NUMBER}) ?月份?(?: ?(?P<day>{_NUMBER}){_DAY_END})?", "calendar"),
        (rf"{_YEAR}(?:的?(?P<season>[春夏秋冬])[天季])?", "calendar"),
        (rf"{_STEP}{_WEEKDAY}", "day of week"),
        (rf"{_STEP}(?P<unit>周末|周|星期|礼拜|月)", "stepped"),
        (r"(?<![之以目提然最如])(?P<step>大[前后]|[前昨今明后])(?:天|(?<!后)[日晚早])", "stepped"),
        (rf"(?<![每逢个一两三几\d]){_WEEKDAY}(?![次遍天])", "weekday"),
        (rf"(?:(?<=[到在是至成])|^|(?<=[ ,我]))(?P<day>{_NUMBER})号(?![线楼房门床位院电机窗球码])", "day of month"),
    ],
}
