"""Memory's part in one request: obey and recall before the model is called, and store the turn after."""

from collections.abc import Sequence
from contextlib import suppress

from gateway.fronts.openai.conversation import Conversation, in_pieces
from gateway.fronts.openai.formats import Reply
from gateway.fronts.openai.headers import MemoryOptions, report
from gateway.fronts.openai.idempotency import RequestFingerprint, result_id
from gateway.fronts.openai.open_turn import OpenTurn, load_open_turn, save_open_turn
from gateway.fronts.openai.stored_messages import find_stored
from gateway.handlers import commands
from gateway.handlers.build_context import Recalled, recall
from gateway.handlers.system_prompt import instructions
from gateway.request_context import RequestContext
from svc_kit.memory.recording import Recorder, message_id
from tiermem.errors import AlreadyExists, TiermemError
from tiermem.v1.memory_pb2 import ROLE_ASSISTANT, ROLE_TOOL, ROLE_USER, Context, Forgotten, Message
from tiermem.v1.memory_service_pb2 import BuildContextRequest

DEFAULT_SESSION = "default"
_MOST_CARRIED = 10
"""Of a turn's messages, so many of the last are carried through a tool loop."""


class Turn:
    def __init__(
        self, ctx: RequestContext, options: MemoryOptions, conversation: Conversation, origin: str | RequestFingerprint
    ) -> None:
        self._ctx, self._options, self._conversation, self._origin = ctx, options, conversation, origin
        self._recorder = Recorder(
            ctx,
            options.session_id or DEFAULT_SESSION,
            options.scope,
            options.time_zone,
            keeps_recent=bool(options.session_id),
        )
        self._stores = options.mode == "on" and (self._recorder.is_long_term or self._recorder.keeps_recent)
        self.wants_summary = (
            self._stores and self._uses_session and conversation.wants_free_text and ctx.policy.summary_rule
        )
        self._questions = [
            Message(role=ROLE_USER, name=said.name, content=piece)
            for said in conversation.turn
            for piece in in_pieces(said.text)
        ]
        self._parsed: Sequence[commands.ParsedMessage] = ()
        self._forgotten: Forgotten | None = None
        self._recalled = Recalled(Context())
        self._carried_ids: Sequence[str] = ()
        self._forgot_earlier = False

    @property
    def headers(self) -> dict[str, str]:
        return report(self._recalled.context, self._recorder.degraded)

    @property
    def degraded(self) -> set[str]:
        return {*self._recalled.context.degraded, *self._recorder.degraded}

    async def begin(self) -> str:
        """Gives what to add to the system prompt."""
        ctx = self._ctx
        if self._conversation.lacks_its_turn:
            await self._resume()
        if self._options.mode == "on":
            self._parsed = await commands.read(self._questions)
        if self._conversation.after_tools:
            self._forgot_earlier |= any(parsed.surely_forgets for parsed in self._parsed)
        elif any(parsed.may_forget for parsed in self._parsed):
            await self._forget()
            ctx = await ctx.reopened()
        self._recalled = await recall(ctx, self._asking(), self._conversation.history)
        self._recalled.context.recall.short_term &= self._uses_session
        message = "" if self._forgot_earlier else self._conversation.query  # or it is told that nothing was erased
        return instructions(ctx, message, self._recalled, self._forgotten, self.wants_summary)

    async def finish(self, reply: Reply) -> None:
        """The reply to a request to forget is not stored, as it may repeat what went."""
        if not self._stores:
            return
        if not self._forgets:
            await self._store(reply)
        if reply.calls and reply.history_id:
            turn = OpenTurn(self._carried_ids, self._forgets, self._conversation.keeps_own_history, reply.calls)
            await save_open_turn(self._recorder, reply.history_id, turn)

    @property
    def _uses_session(self) -> bool:
        return bool(self._options.session_id) and not self._conversation.keeps_own_history

    @property
    def _forgets(self) -> bool:
        asks = any(parsed.surely_forgets for parsed in self._parsed)
        return asks or self._forgot_earlier or self._forgotten is not None

    async def _resume(self) -> None:
        if (turn := await load_open_turn(self._recorder, self._conversation.history_id)) is None:
            return
        stored, forgotten = await find_stored(self._recorder, turn.question_ids)
        texts = {each.id: each.content for each in stored}
        self._conversation = turn.resumed(self._conversation, [texts[id_] for id_ in turn.question_ids if id_ in texts])
        self._carried_ids, self._forgot_earlier = turn.question_ids, turn.forgets or bool(forgotten)

    def _asking(self) -> BuildContextRequest:
        options, conversation = self._options, self._conversation
        asking = BuildContextRequest(
            message=conversation.query,
            session_id=options.session_id if self._uses_session else "",
            scope=options.scope,
            time_zone=options.time_zone,
            max_tokens=options.max_tokens,
            also_read=options.also_read,
        )
        if conversation.history_id and not self._uses_session:  # only the session tells what a follow-up is about
            asking.session_id, asking.short_term = options.session_id, False
        if conversation.lacks_its_turn:  # the classifier would take a tool's words for nothing to do with the user
            asking.message, asking.long_term = conversation.results_query, True
        return asking

    async def _store(self, reply: Reply) -> None:
        """A reply that only calls tools has no words to store."""
        origin, conversation = await self._find_origin(), self._conversation
        results = [
            Message(id=result_id(origin, position), role=ROLE_TOOL, name=result.name, content=result.text)
            for position, result in enumerate(conversation.results)
        ]
        questions = [] if conversation.after_tools else self._questions
        replies = [Message(role=ROLE_ASSISTANT, content=piece) for piece in in_pieces(reply.text)]
        messages = [*results, *_with_ids([*questions, *replies], origin)]
        with suppress(AlreadyExists):  # a retry: the first reply stays
            await self._recorder.record_turn(messages, self._recalled.used_by(reply.text), reply.summary)
        self._carried_ids = [each.id for each in questions[-_MOST_CARRIED:]] or self._carried_ids
        if questions and any(parsed.remembers for parsed in self._parsed):
            try:
                await commands.remember(self._ctx, self._recorder)
            except TiermemError:  # the turn is stored, and its job goes on
                self._recorder.degraded.add("remember")

    async def _forget(self) -> None:
        """If none of them turns out to ask for anything, they are stored with the reply, as any turn is."""
        waiting: list[Message] = []
        for question, parsed in zip(_with_ids(self._questions, await self._find_origin()), self._parsed, strict=True):
            if parsed.surely_forgets or parsed.sweeps:
                await self._recorder.record(waiting)
                waiting = []
            if (forgotten := await commands.forget(self._ctx, self._recorder, question, parsed)) is None:
                waiting.append(question)
            else:
                self._forgotten = self._forgotten or Forgotten()
                commands.add_up(self._forgotten, forgotten)
        if self._forgotten is not None:
            await self._recorder.record(waiting)

    async def _find_origin(self) -> str:
        """As late as can be, so that a first try which was still running is seen."""
        return self._origin if isinstance(self._origin, str) else await self._origin.origin(self._recorder)


def _with_ids(messages: list[Message], origin: str) -> list[Message]:
    for position, message in enumerate(messages):
        message.id = message_id(origin, position)
    return messages
