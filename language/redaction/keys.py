"""Keys, passwords and codes that their own form, or a fixed one around them, gives away."""

import re
from collections.abc import Iterator

from language.redaction.shadow import Kind, Secret

_TAIL = "[A-Za-z0-9_-]"
_ISSUED_KEYS = {
    "OpenAI, Anthropic, DeepSeek and others": rf"sk-(?={_TAIL}{{0,20}}[0-9A-Z]|{_TAIL}{{20}}){_TAIL}{{6,}}",
    "Stripe": rf"(?:[srp]k_(?:live|test)|whsec)_{_TAIL}{{8,}}",
    "GitHub": rf"(?:gh[pousr]|github_pat)_{_TAIL}{{16,}}",
    "GitLab": rf"gl(?:pat|rt|dt|ptt)-{_TAIL}{{16,}}",
    "Slack": rf"(?:xox[abeprs]|xapp)-{_TAIL}{{10,}}",
    "AWS": "(?:AKIA|ASIA)[A-Z0-9]{16,}",
    "Google": rf"(?:AIza|GOCSPX-|ya29\.){_TAIL}{{20,}}",
    "Alibaba Cloud, Tencent Cloud": "(?:LTAI|AKID)[A-Za-z0-9]{12,}",
    "Hugging Face, npm, Groq, Replicate, Shopify and others": (
        "(?:hf|npm|gsk|r8|sk|shpat|shpss|dop_v1|lin_api|ntn|sbp)_[A-Za-z0-9]{20,}"
    ),
    "PyPI, xAI, Perplexity, NVIDIA": rf"(?:pypi|xai|pplx|nvapi)-{_TAIL}{{32,}}",
    "SendGrid": rf"SG\.{_TAIL}{{16,64}}\.{_TAIL}{{16,}}",
    "Telegram": rf"\d{{8,10}}:AA{_TAIL}{{30,}}",
    "JSON Web Token": rf"eyJ{_TAIL}{{8,}}(?:\.{_TAIL}+){{1,4}}",
}
_ISSUED = re.compile(rf"(?<!{_TAIL})(?P<secret>{'|'.join(_ISSUED_KEYS.values())})")
_LONG_TOKEN = re.compile(r"[A-Za-z0-9_-]{9}")

# A block that was cut off has no last line, and ends with its base64.
_PEM = r"""(?P<secret>-----BEGIN[A-Z0-9 ]{1,20}PRIVATE[ ]KEY(?:[ ]BLOCK)?-----
    (?: (?:[^-]|-(?!----))*+ -----END[A-Z0-9 ]{0,40}----- | (?:(?:\s|\\n)*+[A-Za-z0-9+/=]{16,}+)*+ ))"""

_PASSWORD_FLAGS = {
    "p": "login sshpass mongo mongosh mongodump mongorestore mariadb 7z unrar influx cypher-shell",
    "P": "sqlcmd zip unzip ipmitool mosquitto_pub mosquitto_sub",
    "a": "redis-cli",
    "w": "ldapsearch ldapadd ldapmodify",
}
_ARGUMENT = r"""['"]?(?P<secret>(?![$<{*-])[!#-&(-~]{3,128})"""
_SQL_TEXT = r"""['"](?P<secret>(?![$<{*%])[^'"\s]{3,128})['"]"""
_SECRET_NAME = (
    r"(?:salt|pepper|secret|token|[_.-]key|auth|credentials?|sess(?:ion)?_?id|[_.]sid|jwt|signature|pass(?!w))\w{0,12}"
)
# Letters and digits, as no word and no name in code has them, and not a UUID.
_SETTING = (
    r"(?P<secret>(?![0-9a-f]{8}-[0-9a-f]{4}-)"
    r"(?=[\w%+/.~-]{0,40}\d[a-zA-Z][\w%+/.~-]{0,40}\d)[\w%+/.~-]{12,}=*)(?![\w(])"
)

# Each pattern is tried only on a text that holds its cue.
_FORMS: tuple[tuple[str, Kind, re.Pattern[str]], ...] = (
    ("PRIVATE KEY", "key", re.compile(_PEM, re.VERBOSE)),
    (
        "://",
        "password",
        re.compile(r"://[^\s:/@]{0,128}:(?P<secret>(?![$<{*]|\d{1,5}/)[!#-&(-~]{1,128})@(?=[\w\[])"),
    ),
    ("://", "key", re.compile(r"://(?P<secret>[A-Za-z0-9_-]{24,128})@")),
    (
        "://",
        "key",
        re.compile(r"[?&](?:sig|signature|Signature|X-Amz-Signature|auth)=(?P<secret>[\w%+/=-]{16,})", re.A),
    ),
    ("hooks", "key", re.compile(r"(?:hooks\.slack\.com/services|/api/webhooks)/(?P<secret>[\w/-]{20,})", re.A)),
    ("earer ", "key", re.compile(r"[Bb]earer (?P<secret>(?=[\w.~+/-]{0,64}\d)[\w.~+/-]{7,}[\w=]=*)", re.A)),
    ("uthorization", "key", re.compile(r"uthorization\W{1,4}(?:Basic|Token|Bearer) (?P<secret>[\w.+/=-]{8,})", re.A)),
    (" to ", "code", re.compile(r"(?:se|nter|ype) (?P<secret>\d{4,8}) to (?:log ?in|sign in|verify|unlock)\b")),
    ("curl ", "password", re.compile(r" (?:-u|--user) ['\"]?[\w.@-]{1,64}:(?P<secret>(?!\$)[!#-&(-~]+)", re.A)),
    *(
        (command, "password", re.compile(rf"{command}\b[^\n|;&]{{0,120}}? -{flag}[ =]?{_ARGUMENT}"))
        for flag, commands in _PASSWORD_FLAGS.items()
        for command in commands.split()
    ),
    (
        "value",
        "password",
        re.compile(
            rf"(?i:name['\"]?: ['\"]?\w*(?:passw|secret|token|_key)\w*)['\"]?,?\s+['\"]?value['\"]?: {_ARGUMENT}"
        ),
    ),
    (
        "(",
        "password",
        re.compile(r"(?i:login|auth\w{0,12})=? ?\(['\"][^'\"\n]{1,64}['\"], ?['\"](?P<secret>[^'\"\n]{4,128})['\"]"),
    ),
    (
        "/",
        "password",
        re.compile(r"(?<![\w/])(?:root|admin|sa) ?/ ?(?P<secret>(?=[!-.0-~]*[\d#@!$])[!-.0-~]{6,64})(?![!-~])", re.A),
    ),
    (
        "passw",
        "password",
        re.compile(r"\buse (?P<secret>(?=\S*\d)(?=\S*[a-zA-Z])\S{6,64}) (?:for|as) (?:\w+ ){0,3}passw"),
    ),
    ("授权码", "password", re.compile(r"授权码[是为:： ]{0,2}(?P<secret>[a-z]{16})\b", re.A)),
    ("htpasswd", "password", re.compile(rf"htpasswd -\w*b\w* \S+ \S+ {_ARGUMENT}")),
    ("pass:", "password", re.compile(rf"-pass(?:in|out)? pass:{_ARGUMENT}")),
    ("chpasswd", "password", re.compile(r"echo ['\"]?\w+:(?P<secret>[^\s'\"$]{3,})['\"]? ?\| ?(?:sudo )?chpasswd")),
    *(
        (cue, "password", re.compile(rf"(?i:identified (?:with \w+ )?by|password ?\(?) ?{_SQL_TEXT}"))
        for cue in ("IDENTIFIED", "identified", "PASSWORD")
    ),
    ("IDENTIFIED BY", "password", re.compile(r"IDENTIFIED BY (?P<secret>(?![A-Z]+\b)[\w#$]{4,})")),
    ("ookie", "key", re.compile(rf"[Cc]ookies?['\"]?[:= ][^\n]{{0,400}}?\w={_SETTING}", re.A)),
    *((sign, "key", re.compile(rf"(?i:{_SECRET_NAME})['\"]? ?{sign} ?['\"]?{_SETTING}", re.A)) for sign in "=:"),
    ("mysql", "password", re.compile(r"mysql[^\n]{0,80}? -p(?P<secret>(?!\$)[!-~]{3,})")),
)


def find_keys(text: str) -> Iterator[Secret]:
    if _LONG_TOKEN.search(text):
        for found in _ISSUED.finditer(text):
            yield Secret(*found.span("secret"), "key")
    for cue, kind, pattern in _FORMS:
        if cue in text:
            for found in pattern.finditer(text):
                yield Secret(*found.span("secret"), kind)
