"""Ties what the provider stores to one user. All tenants share its key, so it would show anything to anyone."""

import hmac
import json
from dataclasses import dataclass, field

from tiermem.errors import NotFound

_MARK = "_tm"
_SIGNATURE_BYTES = 16


@dataclass(frozen=True)
class IdSigner:
    secret: str = field(repr=False)
    tenant: str
    user: str

    def sign(self, provider_id: str) -> str:
        subject = json.dumps(["provider id", self.tenant, self.user, provider_id])
        signature = hmac.digest(self.secret.encode(), subject.encode(), "sha256")[:_SIGNATURE_BYTES]
        return f"{provider_id}{_MARK}{signature.hex()}"

    def verify(self, signed: object, path: str) -> str:
        """Gives the provider's id. A bare one is refused too, or anyone could cut the signature off."""
        if isinstance(signed, str):
            provider_id = signed.rpartition(_MARK)[0]
            if hmac.compare_digest(json.dumps(signed), json.dumps(self.sign(provider_id))):  # it takes only ASCII
                return provider_id
        raise NotFound(
            f"{path} is not an id that Tiermem gave to this user. Name the same user as in the call that made it, "
            "or start without it.",
            field=path,
        )
