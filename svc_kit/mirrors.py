"""Where a download comes from, if not from its usual host."""

import base64
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote_to_bytes, urlsplit


@dataclass(frozen=True)
class Mirror:
    """A mirror's URL, with any `user:password` moved to a header: libraries quote, log and store their URLs."""

    url: str
    host: str
    headers: dict[str, str] = field(repr=False)

    @classmethod
    def at(cls, url: str, setting: str) -> Self:
        """Raises a `ValueError` that names the setting, and never quotes it."""
        try:
            parts = urlsplit(url)
            # A bare / ? or # in a password ends the host early, and the rest of the password would pass for a path.
            if not parts.hostname or parts.port == 0 or "@" in parts.path or parts.query or parts.fragment:
                raise ValueError
        except ValueError:
            raise ValueError(
                f"{setting} is not valid. Write it as https://host/path or https://user:password@host/path,"
                " and percent-encode any of /?#@[] in the password or the path."
            ) from None
        login, _, address = parts.netloc.rpartition("@")
        basic = base64.b64encode(unquote_to_bytes(f"{parts.username}:{parts.password or ''}")).decode()
        headers = {"authorization": f"Basic {basic}"} if login else {}
        return cls(f"{parts.scheme}://{address}{parts.path.rstrip('/')}", parts.hostname, headers)
