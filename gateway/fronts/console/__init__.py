"""The web console, at /console: static pages, and a way for them to call the public API with a cookie."""

from gateway.fronts.console.front import ConsoleFront

__all__ = ["ConsoleFront"]
