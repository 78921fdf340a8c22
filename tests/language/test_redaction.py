"""In the tables, «kind:text» is a secret: the text goes in, and that kind's marker must come out."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.redaction import Redactor, redact, redact_json, words
from language.redaction.conversation import Marks, Turn, redact_conversation

SECRET = re.compile(r"«(\w+):(.*?)»", re.DOTALL)
# Put together here, so that no scanner takes this file for a leak.
RANDOM = "q7Zr2LmX9vKd4TbN8wYc" + "3HfJ6sPa1GeU5oRi"
PEM = "-----BEGIN RSA " + "PRIVATE KEY-----\n" + RANDOM + "\n" + RANDOM

PASSWORDS = [
    "My password is «password:Wint3r#Oak» and I play the oboe.",
    "my password is «password:marigold»",
    "my password is «password:marigold» I think",
    "Wi-Fi: Attic, password «password:marigold»",
    f"password=«password:{RANDOM * 10}» then restart",
    "my password is «password:butterfly», don't tell",
    "The wifi password is «password:purple monkey dishwasher».",
    "My passphrase is «password:correct lantern river stapler»",
    'The password is "«password:open the gate»", by the way.',
    "password: «password:s3cret!»",
    "**Password:** «password:s3cret9»",
    "Password:\n«password:Zx81-spectrum»",
    "pw «password:kettle99»",
    "The password for my work laptop is «password:Blue_Heron».",
    "The password I use for Gmail is «password:tulip77».",
    "My password's «password:tulip77»",
    "My password is now «password:481516».",
    "I changed my password to «password:marigold» yesterday.",
    "I changed my password from «password:apple123» to «password:Pear4567».",
    "I reset the password on my router to «password:n3tw0rk».",
    "I changed my password yesterday, and now it's «password:Moss4ever».",
    "Here is my password, don't share it: «password:Moss4ever»",
    "«password:Moss4ever» is my password",
    "Use «password:Moss4ever» as the admin password.",
    "user ana, pass «password:Moss4ever»",
    "My login is ana@example.com / «password:Moss4ever»",
    "DB_PASSWORD=«password:marigold»\nDB_PORT=5432",
    '{"user": "ana", "dbPassword": "«password:weak»"}',
    "Server=db;Uid=ana;Pwd=«password:abc!def»;Database=shop",
    "postgres://ana:«password:p@ss:w0rd»@db.example.com:5432/shop",
    "redis://:«password:marigold»@cache",
    "curl -u ana:«password:marigold» https://example.com",
    "mysql -u root -p«password:marigold» shop",
    "我的密码是«password:Qw12!@er»，我住在宁波",
    "密码«password:abc12345»别告诉别人",
    "WiFi密码：«password:８８８８６６６６»。",
    "我把密码改成了«password:lanhua2020»",
    "银行卡密码为«password:305172»",
    "支付密码是«password:三零五一七二»",
    "密码是«password:芝麻开门»",
    "密码是“«password:天王盖地虎»”",
    "邮箱密码我改了，新的是«password:Lan2020hua»",
    "«password:lanhua2020»是我的密码",
    "我的password是«password:lanhua»",
]
CODES = [
    "My PIN is «code:4821».",
    "my pin is «code:1987» and my dog is Rex",
    "The PIN for my debit card is «code:0042»",
    "pin «code:4821»",
    "My PIN is «code:four eight two one».",
    "Your verification code is «code:482 913». It expires in 10 minutes.",
    "«code:G-482913» is your Google verification code.",
    "The code is «code:482913»",
    "The code they texted me is «code:482913».",
    "OTP: «code:A7K2Q9»",
    "CVV «code:737», expires 04/29",
    "The safe combination is «code:12-34-56».",
    "Backup codes: «code:4821-9930», «code:1177-2093»",
    "验证码«code:482913»，5分钟内有效",
    "【银行】您的验证码为：«code:４８２９１３»",
    "«code:482913»是您的登录验证码",
    "«code:482913»（动态验证码），请勿泄露",
    "PIN码是«code:4821»",
]
KEYS = [
    f"Use «key:sk-proj-{RANDOM}» for now.",
    f"我的key是«key:sk-{RANDOM}»别外传",
    f"«key:ghp_{RANDOM}»",
    f"«key:xoxb-1234-{RANDOM}»",
    f"id «key:AKIA{RANDOM[:16].upper()}», region eu-west-1",
    f"aws_secret_access_key = «key:{RANDOM}/x+Y»",
    f"It returned «key:eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{RANDOM}».",
    f"Authorization: Bearer «key:{RANDOM}»",
    "Authorization: Basic «key:YW5hOm1hcmlnb2xk»",
    f"https://example.com/v1?token=«key:{RANDOM}»&page=2",
    "My API key is «key:9f8e7d6c5b4a».",
    f"my Mapbox key is «key:{RANDOM}»",
    f"Here:\n«key:{PEM}\n-----END RSA PRIVATE KEY-----»\nIs it valid?",
    f"«key:{PEM}»\nIt was cut off.",
    "My seed phrase is «key:oak river lamp tiger cloud piano seven glass honey wolf paper stone».",
    "密钥：«key:9f8e7d6c5b4a»",
]
NUMBERS = [
    "Call me on «phone:+44 20 7946 0958» after 6.",
    "«phone:+33 6 12 34 56 78»",
    "«phone:+14155550132»",
    "It's «phone:+1 (415) 555-0132».",
    "Dana («phone:415-555-0132») has the keys",
    "Try «phone:(415) 555-0132» or «phone:415.555.0133».",
    "My number is «phone:5550132».",
    "Text Dana at «phone:4155550132»",
    "my mobile is «phone:07700 900123»",
    "She's on «phone:020 7946 0958» today",
    "«phone:91234567» is my phone number",
    "有事找«phone:15912345678»就行",
    "手机«phone:１５９１２３４５６７８»",
    "«phone:159 1234 5678» «phone:159-1234-5679»",
    "«phone:+86 159 1234 5678»是我的",
    "座机«phone:0571-87654321»",
    "电话是«phone:幺五九一二三四五六七八»",
    "2024-05-01 «phone:15912345678»",
    "订单号20240501123456，电话«phone:15912345678»",
    "tel«phone:15912345678»",
    "«card:5555 5555 5555 4444» 04/29",
    "Pay with «card:5555-5555-5555-4444».",
    "«card:378282246310005»",
    "«card:3782 822463 10005»",
    "My card number is «card:1234 5678 9012 3456».",
    "卡号«card:6222021234567890123»，开户行在杭州",
    "«card:５５５５　５５５５　５５５５　４４４４»",
    "It is «id:219-09-9999».",
    "My SSN is «id:219099999»",
    "social security number: «id:219 09 9999»",
    "我是«id:33010219880214351X»，住杭州",
    "«id:330102 19880214 3517»",
    "My passport number is «id:X4471902», and it expires in 2031.",
    "护照号«id:E44719023»",
    "My national insurance number is «id:QQ 12 34 56 C».",
    "Send it to «id:DE89 3704 0044 0532 0130 00» by May.",
    "«id:BE68 5390 0754 7034» from now on",
    "IBAN «id:GB82WEST12345698765432»",
]
ORDINARY = [
    "I forgot my password.",
    "My password is too weak",
    "my password is wrong again",
    "My password is expiring tomorrow.",
    "My password is driving me mad",
    "The password is case sensitive.",
    "My password is stored in 1Password.",
    "My password is 12 characters long.",
    "My password is my dog's name.",
    "A good password is gold.",
    "My password manager is Bitwarden.",
    "I last changed my password in 2019.",
    "I forgot my password, and my username is ana1990.",
    "I need to reset my password to log in.",
    "I changed my password to something longer.",
    "What is the password for room 1204?",
    "Password: required",
    'password = input("Password: ")',
    "def login(user: str, password: str): ...",
    "connect(password=password)",
    'api_key = os.environ["API_KEY"]',
    "API_KEY=<your key>",
    "My API key is invalid.",
    "The key is practice, and the secret is patience.",
    "The token limit is 128000.",
    "max_tokens=100000",
    "I use sk-learn and scikit-image.",
    "My zip code is 94110 and the error code is 50012.",
    "The code is 404.",
    "Use code SAVE2024 at checkout.",
    "Wire the LED to pin 13.",
    "The spin is 4821 rpm",
    "My passport expires 2031-05-04.",
    "My bank account has 250000 in it.",
    "I was born on 1988-02-14, and studied 2006-2010.",
    "2019 2020 2021 2022",
    "It costs $4,111,111.11, or 15912345678 won.",
    "My order number is 15912345678.",
    "Order #112-4455667-1234567 is late.",
    "Tracking: 9400 1000 0000 0000 0000 00",
    "1Z999AA10123456784",
    "The PW23049 kettle, item 02004001702",
    "The primary key is customer_id_2024.",
    "ISBN 978-0-306-40615-7",
    "My card ends in 4444.",
    "I park in space 1204 on level B3.",
    "My phone has 1200000 photos.",
    "Call me on 2025-03-04 at 10.",
    "The server is 192.168.100.200:5432.",
    "pi is 3.141592653589793",
    "550e8400-e29b-41d4-a716-446655440000",
    "It was 1717171717171 in milliseconds.",
    "Sales rose by +1500000.",
    "我忘记密码了",
    "密码是多少？",
    "我的密码是我的生日",
    "密码是6位数字",
    "密码太简单了，2020年设的",
    "验证码一直收不到",
    "验证码5分钟内有效",
    "订单号是15912345678",
    "快递单号SF1591234567890",
    "银行卡尾号4444",
    "手机花了5999元",
    "去年营收15912345678元",
    "我的车位是B3-1204",
    "邮编310000",
    "İstanbul is lovely",
    "",
]
ANSWERS = [
    ("What's your password?", "«password:kettle99»"),
    ("What's your password?", "«password:marigold»"),
    ("Please enter your password.", "Sure, it's «password:kettle99». I live in Graz."),
    ("Here is my password:", "«password:kettle99»"),
    ("Password?", "«password:marigold»"),
    ("Your password seems to be wrong.", "«password:kettle99»"),
    ("What's your password?", "I forgot it"),
    ("What's your password?", "Nope"),
    ("What's your password?", "My username is ana1990"),
    ("Did you reset your password?", "Twice"),
    ("When did you last change your password?", "2019"),
    ("Which password manager do you use?", "Bitwarden"),
    ("What is the PIN for your card?", "«code:1987»"),
    ("We sent you a code. What is it?", "«code:482913»"),
    ("What's your zip code?", "94110"),
    ("What's your phone number?", "«phone:5550132»"),
    ("What's your order number?", "«card:5555 5555 5555 4444»"),
    ("I need a new password", "Certainly!"),
    ("What's your order number?", "15912345678"),
    ("What are the last four digits of your card?", "4444"),
    ("May I have your passport number?", "«id:X4471902»"),
    ("How many steps did you take?", "482913"),
    ("请输入验证码", "«code:482913»"),
    ("验证码是多少？", "好的，是«code:482913»"),
    ("请告诉我您的密码", "«password:lanhua2020»"),
    ("请告诉我您的密码", "忘记了"),
    ("请提供订单号", "15912345678"),
]


def typed(case):
    return SECRET.sub(r"\2", case)


def stored(case):
    return SECRET.sub(r"[REDACTED:\1]", case)


@pytest.mark.parametrize("case", PASSWORDS + CODES + KEYS + NUMBERS)
def test_a_secret_goes_and_the_rest_of_its_sentence_stays(case):
    assert redact(typed(case)) == stored(case)


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_numbers_and_talk_about_secrets_stay(text):
    assert redact(text) == text


def conversation(*texts):
    """The user and the assistant take turns, and the user has the last."""
    turns = [Turn(text, by_user=(len(texts) - at) % 2 == 1) for at, text in enumerate(texts)]
    return redact_conversation([], turns, Marks(str.encode), redact)


def answer(text, asked):
    return conversation(asked, text)[-1]


@pytest.mark.parametrize(
    "cases",
    [
        ["my db password is «password:Oak#5521»", "Type «password:Oak#5521» when asked.", "«password:Oak#5521» fails"],
        ["I'll send you my password in a sec", "Go ahead.", "«password:Elm!90210»"],
        ["«password:Fir77lake»", "What is «password:Fir77lake»?", "oops that was my password"],
        ["«password:lanhua2020»", "这是什么？", "发错了，那个是我的密码"],
        ["How about «password:Tr0ut&Lime»?", "ok my password is now «password:Tr0ut&Lime»"],
        ["Route66 is long", "It is.", "that was my password manager's fault"],
        ["my pin is «code:4417»", "Noted.", "order 144170 is late"],
    ],
)
def test_a_secret_is_known_by_the_messages_around_it(cases):
    assert conversation(*map(typed, cases)) == [*map(stored, cases)]


@pytest.mark.parametrize(
    "case",
    [
        "redis://:«password:a/b?c9Zq»@cache.example:6379/0 is refused",
        "see https://example.com:8443/team/@ana for more",
        "sshpass -p «password:hunter22» ssh root@host",
        "redis-cli -h db -a '«password:Zq81mmPa»' ping",
        "sqlcmd -S db -U sa -P «password:Pa55.word»",
        "docker run -p 8080:80 nginx && mkdir -p build/out",
        "ALTER ROLE app WITH PASSWORD '«password:moss-and-fern»';",
        "create user a identified with caching_sha2_password by '«password:quietriver»';",
        "Cookie: theme=dark; sessionid=«key:a8f3k2m9q1z7x5c4»",
        "HASH_PEPPER: «key:9fQ2xL7vB1nM4kZ8»",
        "if password == repeatedPassword or password != '«password:letmein»':",
        "cache_key = user_profile_v2_cache",
        "| user | password |\n|---|---|\n| ana | «password:marigold» |\n| bo | «password:x9!kq» |",
        "name,pin,city\nAna,«code:4417»,Graz",
        "back up: «key:ripple lunar velvet orbit tiger canyon maple window pepper salmon echo timber» ok?",
        "try «key:q7Rt2LmZ9xKw4VbN8cYp1HdS» instead",
        "order 4F7K2M9Q1Z7X5C4B8N3D and id 3f2b8c1e-9a4d-4e7b-8c2f-1d5e6a7b9c0d",
        "call getUserProfileById2AndCache on cus_Nf8Kq2ZrT6vYp1NwX3bLm",
        "https://docs.example.com/d/1Bx9MVs0XRA5nFMdKvBdBZjgmUUqptlbs74/edit",
    ],
)
def test_secrets_in_commands_settings_and_tables_go_and_ids_stay(case):
    assert redact(typed(case)) == stored(case)


def test_phone_numbers_can_be_kept():
    kept = Redactor(keeps_phones=True)("call me on +44 20 7946 0958, pin 4417")
    assert kept == "call me on +44 20 7946 0958, pin [REDACTED:code]"


@pytest.mark.parametrize(("asked", "case"), ANSWERS)
def test_a_bare_answer_is_judged_by_what_was_asked(asked, case):
    assert answer(typed(case), asked) == stored(case)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"password": "weak", "user": "ana"}, {"password": "[REDACTED:password]", "user": "ana"}),
        ({"a": [{"accessToken": "abc"}]}, {"a": [{"accessToken": "[REDACTED:key]"}]}),
        ({"X-Api-Key": ["a", "b"]}, {"X-Api-Key": ["[REDACTED:key]", "[REDACTED:key]"]}),
        ({"password": {"old": "a", "set": True}}, {"password": {"old": "[REDACTED:password]", "set": True}}),
        ({"pin": 4821, "密码": "甲"}, {"pin": "[REDACTED:code]", "密码": "[REDACTED:password]"}),
        ({"phone_number": 5550132, "phone": "Pixel 9"}, {"phone_number": "[REDACTED:phone]", "phone": "Pixel 9"}),
        ({"passport": "X4471902"}, {"passport": "[REDACTED:id]"}),
        ([5555555555554444, 15912345678.0], ["[REDACTED:card]", "[REDACTED:phone]"]),
        ({"15912345678": 1, "15912345679": 2}, {"[REDACTED:phone]": 1, "[REDACTED:phone] (2)": 2}),
        ("my pin is 4821", "my pin is [REDACTED:code]"),
    ],
)
def test_json_loses_its_secrets(value, expected):
    assert redact_json(value) == expected


@pytest.mark.parametrize(
    "value",
    [
        {"max_tokens": 4096, "token_count": 12, "key": "theme", "code": "EUR", "password_updated_at": "2024-05-01"},
        {"order_id": 15912345678, "created": 1717171717171, "price": 19.99, "ratio": float("inf")},
        {"password": None, "token": "", "pin": True, "text": "1234567"},
        None,
    ],
)
def test_ordinary_json_stays(value):
    assert redact_json(value) == value


def test_json_of_any_depth_is_redacted_and_the_original_is_untouched():
    innermost = value = {"token": "abc"}
    for _ in range(5000):
        value = [value]
    result = redact_json(value)
    for _ in range(5000):
        result = result[0]
    assert (result, innermost) == ({"token": "[REDACTED:key]"}, {"token": "abc"})


def test_every_label_holds_a_cue_so_none_is_skipped():
    cues = words.ENGLISH_CUES + words.CHINESE_CUES
    labels = [label for table in (words.LABELS, words.LOOSE_LABELS) for each in table.values() for label in each]
    assert [label for label in labels if not any(cue in label for cue in cues)] == []


CASES = [typed(case) for case in PASSWORDS + CODES + KEYS + NUMBERS + ORDINARY]
PIECES = sorted({piece for case in CASES for piece in re.split(r"([ ，:=])", case)} | {"[REDACTED:password]"})
TEXTS = st.lists(
    st.tuples(st.sampled_from(CASES) | st.sampled_from(PIECES) | st.text(max_size=3), st.sampled_from(["", " ", ", "])),
    max_size=8,
).map(lambda pairs: "".join(piece + gap for piece, gap in pairs))


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS, st.sampled_from(["", *(asked for asked, _ in ANSWERS)]))
def test_redacting_twice_changes_nothing_more(text, asked):
    once = answer(text, asked)
    assert answer(once, asked) == once


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.recursive(TEXTS | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=5))
def test_redacting_json_twice_changes_nothing_more(value):
    once = redact_json(value)
    assert redact_json(once) == once


def test_a_secret_at_the_end_of_a_long_text_is_found():
    filler = "password is the 1 2 3 key " * 3800
    assert redact(filler + "\nMy PIN is 4821") == filler + "\nMy PIN is [REDACTED:code]"
