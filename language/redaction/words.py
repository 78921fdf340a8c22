"""The words that tell a secret from ordinary text. All are lower case.

In a list of phrases, commas divide the entries, and a space also matches "_", "-" or nothing, as in `API_KEY`.
"""

import re
from collections.abc import Iterable

from language.redaction.shadow import Kind


def phrases(listing: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in listing.replace("\n", ",").split(",") if phrase.strip())


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def any_of(entries: Iterable[str]) -> str:
    """A pattern for the longest entry that fits. An English one must end where its word does."""
    rests: dict[str, list[str]] = {}
    for entry in sorted(entries, key=lambda entry: (-len(entry), entry)):
        rest = re.escape(entry[1:]).replace(r"\ ", "[ _-]?")
        rests.setdefault(entry[0], []).append(rest + "(?![a-z])" * ("a" <= entry[-1] <= "z"))
    # Grouped by first letter, a long list costs little more to try than a short one.
    return "(?:" + "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in rests.items()) + ")"


LABELS: dict[Kind, tuple[str, ...]] = {
    "password": phrases("""
        password, passwords, passwd, pass word, pass phrase, pasword, passwort, pwd, pw, psw, psk
        wifi key, wi fi key, wpa key, wpa2 key, network key, wifi code, wifi pass, login pass, db pass, security answer
        mima, 密码, 密碼, 口令, 密保答案
    """),
    "code": phrases("""
        pin, pins, pin code, pin number, pass code, otp, totp, 2fa, mfa, puk, cvv, cvv2, cvc
        verification code, verify code, verification number, security code, one time code, auth code, sms code
        authentication code, authorization code, authorisation code, authenticator code, 2fa code, mfa code, otp code
        two factor code, login code, sign in code, digit code, access code, reset code, unlock code, secret code
        backup code, backup codes, recovery code, recovery codes, door code, gate code, alarm code, garage code
        safe code, lock code, lockbox code, entry code, keypad code, safe combination, lock combination
        locker combination, locker code, safe combo, lock combo, locker combo
        验证码, 驗證碼, 校验码, 动态码, 安全码, 认证码, 授权码, 短信码, 里的码
        登录码, 确认码, 恢复码, 备用码, 门禁码, 解锁码, pin码
    """),
    "key": phrases("""
        api key, api keys, api token, api secret, access key, access key id, access token, auth token, auth key
        secret key, secret token, private key, client secret, app secret, app key, refresh token, bearer token
        session token, session key, session cookie, license key, licence key, product key, encryption key, signing key
        signing secret, webhook secret, master key, account key, subscription key, recovery key, ssh key
        seed phrase, recovery phrase, mnemonic phrase
        密钥, 秘钥, 私钥, 金鑰, 密鑰, 令牌, 助记词
    """),
    "id": phrases("""
        ssn, my social, my id, social security, social insurance, national insurance, ni number, national id
        id card, id number
        identity card, identity number, identification number, resident id, passport, driver's license
        driver's licence, drivers license, driver license, driving licence, driving license, tax id, taxpayer id
        tax file number, itin, nhs number, medicare number, aadhaar, nric, hkid, iban, bank account, account number
        routing number, checking account, savings account
        身份证, 身分證, 身份證, 证件号, 护照, 護照, 驾驶证, 驾照, 社保号, 社保卡, 医保卡, 通行证, 银行账号, 银行账户
    """),
}

# These name a secret only when what follows could be nothing else: "the key is practice", "the code is 404".
LOOSE_LABELS: dict[Kind, tuple[str, ...]] = {
    "password": phrases("pass, login, credentials, creds"),
    "code": phrases("code, combination, combo"),
    "key": phrases("key, token, secret"),
}

# Every label above holds one of these, and a text with none is not searched.
ENGLISH_CUES = phrases("""
    mima, pas, pw, psw, psk, key, code, security, login, cred, pin, otp, 2fa, mfa, puk, cvv, cvc, verif, comb, token
    secret
    cookie, phrase, ssn, social, national, number, id, licen, itin, aadhaar, nric, iban, account
""")
CHINESE_CUES = phrases("码, 碼, 令, 密, 钥, 鑰, 助记, 证, 證, 照, 保, 银行")

# Words before a loose "code" that leave it a possible secret. Any other makes it a zip, error or discount code.
BEFORE_SECRET_CODE = _words("""
    the my your our his her their this that a new what which with enter use got received google apple whatsapp
    telegram bank
    temporary email text phone building apartment
""")

# Words before a loose "key" that make it no secret.
BEFORE_ORDINARY_KEY = _words("primary foreign cache partition sort index object public idempotency config registry")

# After a label, these make it the name of something else: "password manager", 密码学.
COMPOUNDS = phrases("""
    manager, managers, policy, policies, hint, field, length, strength, rule, rules, requirement, requirements, hash
    hashing, media, generator, protection, protected, page, form, file, link, expiry, expiration, count
    limit, type, name, error, photo, office, fee, application, renewal, holder, balance, benefit, benefits
    payment, check
    学, 管理, 策略, 提示, 长度, 强度, 规则, 要求, 本, 箱, 框, 位数, 照片, 余额
""")

# Labels for numbers, read backwards from the number.
NUMBER_LABELS: dict[Kind, tuple[str, ...]] = {
    "phone": phrases("""
        phone, telephone, tel, mobile, mob, cell, cellphone, landline, fax, whatsapp, call, text, dial, ring, sms
        reach, reached, contact, hotline, my number, his number, her number, their number, our number, your number
        's number, new number, old number, work number, home number, office number
        电话, 電話, 手机, 手機, 座机, 传真, 联系方式, 联系, 致电, 拨打, 打给, 我的号码, 新号码, 微信, 热线
    """),
    "card": phrases("""
        card, visa, mastercard, amex, american express, unionpay, debit, cc
        卡号, 卡號, 银行卡, 信用卡, 借记卡, 储蓄卡, 工资卡, 我的卡
    """),
}
ORDINARY_LABELS = phrases("""
    order, tracking, parcel, package, shipment, waybill, invoice, receipt, ticket, booking, reservation, reference, ref
    confirmation, transaction, serial, model, part, product, item, sku, isbn, ean, upc, barcode, imei, case, claim
    policy, flight, build, version, timestamp, patent, price, cost, costs, total, amount, budget, salary, revenue
    population, balance, score, fedex, ups, usps, dhl
    订单, 单号, 快递, 运单, 物流, 发票, 流水, 交易, 编号, 序列号, 型号, 货号, 条码, 条形码, 票号, 工单, 时间戳
    价格, 金额, 预算, 总价, 余额, 人口, 营收
""")

# May stand between a label and its number.
LINKS = phrases("""
    number, numbers, num, no, nr, id, code, is, was, are, 's, now, still, new, changed, to, me, him, her, us, them
    back, at, on, it, here, details
    号码, 號碼, 号, 號, 是, 为, 為, 就, 的, 我, 他, 她, 换成, 改成, 改为, 换, 了, 现在, 如下, 打, 请
""")

# After a number, these make it a quantity.
UNITS = phrases("""
    %, percent, dollars, euros, pounds, yuan, yen, won, rupees, usd, eur, gbp, rmb, cny, people, users, views, points
    times, steps, miles, km, meters, metres, bytes, bits, bit, characters, character, chars, char, digits, digit
    letters, words, symbols, lines, tokens, ms, seconds, minutes, mins, hours, days, weeks, months, years, attempts
    元, 块, 万, 亿, 美元, 人民币, 位, 个, 次, 天, 年, 月, 分钟, 小时, 秒, 米, 公里, 字, 行, 开头, 结尾
""")

# A password in plain words ends before one of these, and never begins with one.
FUNCTION_WORDS = _words("""
    a an the my your his her its our their this that these those i you he she it we they me him us them i'm it's i'll
    i've and or but so because if when while though although then than as since until unless for of to in on at by with
    from into about like under over behind inside near without within between after before per via up down out off
    is was are were be been being am has have had do does did don't can can't could will won't would should must may
    not no never always too very quite really pretty rather just only also still already now again here there way
    what which who whose where how why something nothing anything everything none some any all both each either one
    more less most least much such kind kinda sort somewhere btw lol please thanks ok okay yes today tomorrow
    yesterday anymore anyway often sometimes usually probably definitely almost super far even
""")

# What people say of a password, rather than as one. Words in -ed and the like are known by their ending.
DESCRIPTIONS = _words("""
    weak strong wrong right correct incorrect invalid valid long short easy hard simple complex difficult tough safe
    unsafe secure insecure secret private public personal confidential good bad great fine poor terrible awful horrible
    old new same different similar identical unique random blank empty null nil true false unknown lost stolen broken
    gone forgotten written hidden shown sent kept set reset unset known given taken due ready mandatory optional
    necessary important essential crucial critical vital key enough case sensitive case-sensitive obvious common
    missing working failing expiring changing pending annoying confusing embarrassing boring stupid dumb silly funny
    weird strange crazy ridiculous tricky better best worse worst longer shorter stronger weaker easier harder safer
    temporary permanent default plain plaintext text clear numeric alphanumeric lowercase uppercase obsolete stale
    active inactive current fake real mine yours below above following follows next last first sufficient garbage trash
    rubbish solid decent lame complete incomplete absent present visible invisible stuck dead ancient lengthy
    str string int bool varchar bytes any undefined required self example xxx unchanged digits numbers letters
    pathetic problematic overdue history toast easy-to-guess awesome perfect excellent basic generic
    log sign get access regain recover protect keep make stay prevent avoid stop match meet comply fix see unlock
""")
DESCRIPTION_ENDINGS = ("ed", "able", "ible", "less", "ful", "ous", "ive", "proof")

# Names that look like passwords and come up when people talk about them.
TECHNICAL_TERMS = re.compile(
    r"(?:sha|md|aes|rsa|wpa|utf|base|argon|pbkdf|oauth|fido|win|windows|ios|iphone|office|ps|v)-?[\d.]{1,4}(?:id)?"
    r"|1password|2fa|lastpass|keepass|github|icloud|iphone|wifi|paypal|\d+(?:st|nd|rd|th|am|pm|x)"
    r"|\d+\+?-[a-z]+(?:-long)?|\d{1,2}-\d{1,2}|\d{1,2}:\d\d|\d{4}-\d\d-\d\d"
)

# Chinese that holds one of these describes a password, or asks for it.
CHINESE_DESCRIPTIONS = phrases("""
    的, 了, 吗, 呢, 吧, 啊, 不, 没, 否, 很, 太, 最, 啥, 什么, 多少, 几, 哪, 怎, 谁, 个, 位, 种, 这, 那
    我, 你, 他, 她, 在, 用, 和, 由, 错, 对, 空, 生日, 号, 名字, 数字, 字母, 拼音, 默认, 初始, 随机
    秘密, 隐私, 明文, 加密, 安全, 必, 关键, 一样, 相同, 密码, 以下
    弱, 强, 正确, 简单, 复杂, 纪念日, 日期, 指, 可以, 需要, 保护, 多久, 何
""")

# One-word replies that decline or put off a request for a password.
REPLIES = _words("""
    yeah yep yup nope nah sure hi hello hey bye sorry wait hmm hm um uh huh oh oops help cancel stop skip later done
    forgot dunno idk nevermind unsure maybe thx ty cool alright seriously pardon continue back quit exit resend retry
""")
