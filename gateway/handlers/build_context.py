"""What a message needs from memory: classify, read the two tiers side by side, and fit them into the budget."""

import asyncio
import time
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import partial

from gateway.handlers.compression import compress
from gateway.handlers.search import find, get_ready
from gateway.handlers.stopwatch import Stopwatch
from gateway.prompt.context import ContextInput, SharedMemory, pack
from gateway.prompt.forgotten import matches_without
from gateway.prompt.matching import is_given_away
from gateway.prompt.merging import best_first, on_one_scale
from gateway.prompt.selection import Needed
from gateway.prompt.templates import templates_for
from gateway.prompt.tokens import count_tokens
from gateway.request_context import RequestContext
from language.dates import zone_named
from language.stems import search_form
from language.words import roots
from svc_kit.memory.recall import GATED_KINDS, recent_turns
from svc_kit.memory.turns import as_turns
from tiermem.errors import TiermemError
from tiermem.internal.v1.fact_pb2 import UserProfile
from tiermem.internal.v1.recall_pb2 import ClassifyRequest, ClassifyResponse
from tiermem.internal.v1.session_pb2 import RecentMessage
from tiermem.internal.v1.vector_pb2 import FindRequest, FindResponse, Match
from tiermem.v1.memory_pb2 import KIND_EPISODE, ROLE_USER, Context, Forgotten, Recall
from tiermem.v1.memory_service_pb2 import BuildContextRequest, ChatRequest, ExplainTurnRequest, SearchRequest

ContextRequest = BuildContextRequest | ChatRequest | ExplainTurnRequest

DEFAULT_MAX_TOKENS = 1000
_TOKENS_A_HIT = 16  # a short one, so that there are enough to choose from
_FEWEST_HITS, _MOST_HITS = 30, 200
_FRAME_TOKENS = 50
# The classifier asks whether a message is about the user. "What is the wifi called?" is not, and a team may know.
_OF_SHARED = ClassifyResponse(recall=Recall(long_term=True), episodes=True, constraints=True)


@dataclass(frozen=True)
class Recalled:
    context: Context
    used: Sequence[Match] = ()
    """The user's own memories in it that bear on the message."""
    background: Sequence[Match] = ()
    """The rest of the profile. Being in most prompts neither keeps it from fading nor ties it to every reply."""
    found: Sequence[Match] = ()
    """What the search gave."""

    def used_by(self, reply: str) -> list[int]:
        """The memories that a reply may give away, and so must be forgotten with."""
        words = search_form(reply) if self.background else ""
        terms = roots(words)
        given_away = [match for match in self.background if is_given_away(match.hit, words, terms)]
        return [match.seq for match in (*self.used, *given_away)]


@dataclass(frozen=True)
class History:
    """What a prompt holds already, where the app keeps the conversation itself."""

    texts: Set[str] = frozenset()
    turn_before: str = ""
    has_newest_turn: bool = False
    """An earlier call of the same tool loop has stored the turn that the prompt ends with."""


_NO_HISTORY = History()


async def recall(ctx: RequestContext, request: ContextRequest, history: History = _NO_HISTORY) -> Recalled:
    recalled = await look_up(ctx, request, Stopwatch(), history)
    ctx.services.usage.note(ctx.owner_id, recalled.used)
    return recalled


async def look_up(
    ctx: RequestContext,
    request: ContextRequest,
    stopwatch: Stopwatch,
    history: History = _NO_HISTORY,
    forgotten: Forgotten | None = None,
) -> Recalled:
    """A recall that does not count as a use, and so holds off no fact's decay. `forgotten` is a dry run's."""
    services, degraded = ctx.services, list[str]()
    max_tokens = request.max_tokens if request.HasField("max_tokens") else DEFAULT_MAX_TOKENS
    with stopwatch.timing("classify"):
        needs = _overruled(await _classify(ctx, request.message, degraded), request)
    if not ctx.policy.recall_long_term:
        needs.recall.long_term = False
    seconds = services.settings.recall_timeout_ms / 1000
    shared = ctx.shared if ctx.policy.recall_long_term and _may_recall(request) else []

    def search_all(turn_before: str, seconds: float) -> asyncio.Future[list[FindResponse]]:
        search = partial(_long_term, request=request, max_tokens=max_tokens, earlier_turn=turn_before, seconds=seconds)
        return asyncio.gather(
            search(ctx, needs=needs, session_id=request.session_id, stopwatch=stopwatch),
            # A shared memory has no part in the session, and its time is not shown.
            *(search(each, needs=_OF_SHARED, session_id="", stopwatch=Stopwatch()) for each in shared),
        )

    if needs.follow_up:  # its search needs the session, which must leave it some of the time
        end = time.monotonic() + seconds
        recent = await _recent(ctx, request, needs, seconds / 2, degraded, stopwatch)
        turn_before = history.turn_before or _turn_before(recent, request.message)
        searches = await search_all(turn_before, max(end - time.monotonic(), seconds / 2))
    else:
        recent, searches = await asyncio.gather(
            _recent(ctx, request, needs, seconds, degraded, stopwatch), search_all("", seconds)
        )
    if forgotten is not None:
        staying = list(matches_without(searches[0].matches, forgotten))
        del searches[0].matches[:]
        searches[0].matches.extend(staying)
    on_one_scale([each.matches for each in searches])
    found, *found_in_shared = searches
    long_term = needs.recall.long_term
    material = ContextInput(
        request.message,
        Needed(needs.constraints, hits=long_term, profile=long_term and ctx.policy.recall_profile, past=needs.past),
        ctx.opened.profile,
        found=[each for each in found.matches if each.hit.kind != KIND_EPISODE or each.hit.text not in history.texts],
        people=found.people,
        looks_back=found.looks_back,
        session_id=request.session_id,
        turns=_turns_to_show(recent, history)[-services.settings.session_turns :] if needs.recall.short_term else (),
        shared=[_shared(each, hits, needs) for each, hits in zip(shared, found_in_shared, strict=True)],
    )
    with stopwatch.timing("pack"):
        templates, zone = templates_for(request.message, ctx.policy), zone_named(ctx.time_zone(request.time_zone))
        packed = pack(material, max_tokens, templates, zone, services.clock())
        text = packed.text()
    if packed.left_out_standing:
        degraded.append("budget")
    if ctx.policy.compress_context and packed.episodes:
        try:
            with stopwatch.timing("compress"):
                text = await compress(services.model, packed, request.message)
        except TiermemError:
            degraded.append("compression")
    own = [match for match in packed.matches if match.hit.user == ctx.opened.user]
    context = Context(
        text=text,
        tokens=count_tokens(text),
        recall=needs.recall,
        memories=[match.hit for match in packed.matches],
        degraded=dict.fromkeys([*degraded, *(tier for each in searches for tier in each.degraded)]),
    )
    return Recalled(
        context,
        used=[match for match in own if match.seq not in packed.background],
        background=[match for match in own if match.seq in packed.background],
        found=best_first([each.matches for each in searches]),
    )


def _may_recall(request: ContextRequest) -> bool:
    return request.long_term or not request.HasField("long_term")


def _shared(ctx: RequestContext, found: FindResponse, needs: ClassifyResponse) -> SharedMemory:
    """What was pinned there, as a project's conventions are, is shown even where the rest of its profile is not."""
    profile = ctx.opened.profile
    if not needs.recall.long_term:
        kept = [each for each in profile.facts if each.pinned or each.standing]
        profile = UserProfile(facts=kept, ended=profile.ended, standing_cut=profile.standing_cut)
    wanted = Needed(constraints=True, hits=True, profile=ctx.policy.recall_profile, past=needs.past)
    return SharedMemory(ctx.opened.user, wanted, profile, found.matches, found.people)


def _turns_to_show(recent: Sequence[RecentMessage], history: History) -> list[list[RecentMessage]]:
    turns = as_turns(recent)
    if history.has_newest_turn and turns and turns[-1][0].content in history.texts:
        turns.pop()
        while turns and len(turns[-1]) == 1 and turns[-1][0].content in history.texts:  # it came as several messages
            turns.pop()
    return turns


async def _classify(ctx: RequestContext, message: str, degraded: list[str]) -> ClassifyResponse:
    settings = ctx.services.settings
    seconds = settings.recall_timeout_ms / 1000
    if settings.classifier == "llm":
        seconds += settings.classifier_llm_timeout_seconds
    classifying = ctx.services.recall.Classify(ClassifyRequest(message=message), timeout=seconds)
    try:
        # The local classifier is over in a millisecond, which is not worth a paid call that may be needless.
        if settings.classifier == "llm" and settings.embedding_base_url and ctx.policy.recall_long_term:
            return (await asyncio.gather(classifying, get_ready(ctx, message, settings.recall_timeout_ms / 1000)))[0]
        return await classifying
    except TiermemError:
        degraded.append("recall")
        both = Recall(long_term=True, short_term=True, reason="the classifier did not answer")
        return ClassifyResponse(recall=both, episodes=True, constraints=True)


def _overruled(needs: ClassifyResponse, request: ContextRequest) -> ClassifyResponse:
    if request.HasField("long_term"):
        needs.recall.long_term = needs.episodes = needs.constraints = request.long_term
    if request.HasField("short_term"):
        needs.recall.short_term = request.short_term
    if request.HasField("long_term") or request.HasField("short_term"):
        needs.recall.reason = "set by the request"
    return needs


async def _recent(
    ctx: RequestContext,
    request: ContextRequest,
    needs: ClassifyResponse,
    seconds: float,
    degraded: list[str],
    stopwatch: Stopwatch,
) -> list[RecentMessage]:
    if not (needs.recall.short_term or needs.follow_up):
        return []
    with stopwatch.timing("session"):
        return await recent_turns(ctx, request.session_id, request.scope, seconds, degraded)


def _turn_before(recent: Sequence[RecentMessage], message: str) -> str:
    """An app may have stored the message before it asks for its context."""
    said = [each.content for each in recent if each.role == ROLE_USER and each.content != message]
    return said[-1] if said else ""


async def _long_term(
    ctx: RequestContext,
    request: ContextRequest,
    needs: ClassifyResponse,
    max_tokens: int,
    earlier_turn: str,
    seconds: float,
    session_id: str,
    stopwatch: Stopwatch,
) -> FindResponse:
    must_choose = _must_choose_standing(ctx, needs, max_tokens)
    if not max_tokens or not (needs.recall.long_term or must_choose):
        return FindResponse()
    search = SearchRequest(
        query=request.message,
        limit=min(max(max_tokens // _TOKENS_A_HIT, _FEWEST_HITS), _MOST_HITS),
        kinds=() if needs.episodes and needs.recall.long_term else GATED_KINDS,
        scope=request.scope,
        time_zone=request.time_zone,
    )
    wanted = FindRequest(
        search=search,
        earlier_turn=earlier_turn,
        strong_only=True,
        nearest_constraints=must_choose,
        session_id=session_id,
    )
    with stopwatch.timing("long_term"):
        return await find(ctx, wanted, seconds)


def _must_choose_standing(ctx: RequestContext, needs: ClassifyResponse, max_tokens: int) -> bool:
    """If they may not all fit, it takes a search to tell that satay calls for the peanut allergy."""
    profile = ctx.opened.profile
    tokens = [count_tokens(each.match.hit.value) + 1 for each in profile.facts if each.standing and needs.constraints]
    return len(tokens) > 1 and (profile.standing_cut or sum(tokens) + _FRAME_TOKENS > max_tokens / 2)
