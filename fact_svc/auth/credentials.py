"""The credentials: keys, which are stored hashed, and tokens and links' codes, which are signed and not stored."""

import hashlib
import hmac
import secrets
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import jwt

from fact_svc.store.database import Database
from tiermem.internal.v1.fact_pb2 import TokenTerms

THE_KEY = -1
"""In place of an owner: the token stands for its key. Not 0, which is what an unknown user's owner reads as."""
_ALGORITHM = "HS256"
_CODE_PREFIX = "tml_"


def new_secret() -> str:
    return f"tm_{secrets.token_hex(24)}"


def new_token_id() -> str:
    return secrets.token_hex(6)


def hashed(secret: str) -> bytes:
    """Keys are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).digest()


class Token(NamedTuple):
    id: str
    key_id: str
    """The key that made it, and that it goes with."""
    owner_id: int
    """Erasure retires this, so that the token can't reach a later user of the same id."""
    expires_at: float
    terms: TokenTerms
    is_link: bool = False
    """It can only be traded, once, for a token of the same key and owner."""
    also_read: Collection[str] = ()
    """The other users whose memory it may read beside its own."""

    @property
    def is_for_user(self) -> bool:
        return self.owner_id != THE_KEY


class TokenSigner:
    def __init__(self, bootstrap_key: str, salt: bytes) -> None:
        self._key = hmac.digest(salt, bootstrap_key.encode(), "sha256")

    def sign(self, token: Token) -> str:
        claims = {"jti": token.id, "key": token.key_id, "sub": str(token.owner_id), "exp": token.expires_at}
        more = {"also_read": list(token.also_read), "terms": token.terms.SerializeToString().hex()}
        return jwt.encode(claims | {name: value for name, value in more.items() if value}, self._key, _ALGORITHM)

    def sign_link(self, link: Token) -> str:
        """Not a JWT, which would make a link three lines long."""
        claims = f"{_CODE_PREFIX}{link.id}_{link.key_id}_{link.owner_id:x}_{int(link.expires_at):x}"
        if terms := link.terms.SerializeToString():
            claims += f"_{terms.hex()}"
        return f"{claims}_{self._seal(claims)}"

    def read(self, credential: str) -> Token | None:
        """None unless it is a token of ours. Its expiry is for the caller to check, by the service's clock."""
        if credential.startswith(_CODE_PREFIX):
            return self._read_link(credential)
        if "." not in credential:
            return None
        try:
            claims = jwt.decode(credential, self._key, [_ALGORITHM], {"verify_exp": False})
        except jwt.InvalidTokenError:
            return None
        terms, also_read = _terms(claims.get("terms", "")), claims.get("also_read", ())
        return Token(claims["jti"], claims["key"], int(claims["sub"]), claims["exp"], terms, also_read=also_read)

    def _read_link(self, code: str) -> Token | None:
        claims, _, seal = code.rpartition("_")
        if not hmac.compare_digest(seal.encode(), self._seal(claims).encode()):
            return None
        link_id, key_id, owner_id, expires_at, *terms = claims.removeprefix(_CODE_PREFIX).split("_")
        return Token(link_id, key_id, int(owner_id, 16), int(expires_at, 16), _terms("".join(terms)), is_link=True)

    def _seal(self, claims: str) -> str:
        return hmac.digest(self._key, claims.encode(), "sha256")[:16].hex()


def _terms(text: str) -> TokenTerms:
    return TokenTerms.FromString(bytes.fromhex(text))


async def install_bootstrap_key(database: Database, secret: str, now: datetime) -> TokenSigner:
    """It takes the place of the one before, and ends every token that was made until then."""
    async with database.transaction(now=now) as db:
        await db.run("add_default_tenant")
        await db.run("set_bootstrap_key", secret_hash=hashed(secret))
        return TokenSigner(secret, (await db.value("installation_salt")).bytes)
