"""Memory's part in one completion: obey and recall before the model is called, and store the turn after."""

from collections.abc import Sequence
from contextlib import suppress

from gateway.fronts.openai.conversation import Conversation, in_pieces
from gateway.fronts.openai.headers import MemoryOptions, report
from gateway.fronts.openai.idempotency import RequestFingerprint
from gateway.handlers import commands
from gateway.handlers.build_context import Recalled, recall
from gateway.handlers.system_prompt import instructions
from gateway.prompt.summary_line import Split
from gateway.request_context import RequestContext
from svc_kit.memory.recording import Recorder, message_id
from tiermem.errors import AlreadyExists, TiermemError
from tiermem.v1.memory_pb2 import ROLE_ASSISTANT, ROLE_USER, Context, Forgotten, Message
from tiermem.v1.memory_service_pb2 import BuildContextRequest

DEFAULT_SESSION = "default"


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
        self._uses_session = bool(options.session_id) and not conversation.keeps_own_history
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

    @property
    def headers(self) -> dict[str, str]:
        return report(self._recalled.context, self._recorder.degraded)

    @property
    def degraded(self) -> set[str]:
        return {*self._recalled.context.degraded, *self._recorder.degraded}

    async def begin(self) -> str:
        """Gives what to add to the system prompt."""
        ctx, options, conversation = self._ctx, self._options, self._conversation
        if options.mode == "on":
            self._parsed = await commands.read(self._questions)
        if any(parsed.may_forget for parsed in self._parsed) and not conversation.after_tools:
            await self._forget()
            ctx = await ctx.reopened()
        asking = BuildContextRequest(
            message=conversation.query,
            session_id=options.session_id if self._uses_session else "",
            scope=options.scope,
            time_zone=options.time_zone,
            max_tokens=options.max_tokens,
        )
        self._recalled = await recall(ctx, asking, conversation.history)
        self._recalled.context.recall.short_term &= self._uses_session
        return instructions(ctx, asking.message, self._recalled, self._forgotten, self.wants_summary)

    async def finish(self, answer: Split) -> None:
        """A reply that only calls tools has no words to store, and one to a request to forget may repeat what went."""
        if not self._stores or self._forgets:
            return
        questions = [] if self._conversation.after_tools else self._questions
        replies = [Message(role=ROLE_ASSISTANT, content=piece) for piece in in_pieces(answer.reply)]
        used = self._recalled.used_by(answer.reply)
        with suppress(AlreadyExists):  # a retry: the first reply stays
            await self._recorder.record_turn(await self._with_ids([*questions, *replies]), used, answer.summary)
        if questions and any(parsed.remembers for parsed in self._parsed):
            try:
                await commands.remember(self._ctx, self._recorder)
            except TiermemError:  # the turn is stored, and its job goes on
                self._recorder.degraded.add("remember")

    @property
    def _forgets(self) -> bool:
        return self._forgotten is not None or any(parsed.surely_forgets for parsed in self._parsed)

    async def _forget(self) -> None:
        """If none of them turns out to ask for anything, they are stored with the reply, as any turn is."""
        waiting: list[Message] = []
        for question, parsed in zip(await self._with_ids(self._questions), self._parsed, strict=True):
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

    async def _with_ids(self, messages: list[Message]) -> list[Message]:
        """As late as can be, so that a first try which was still running is seen."""
        origin = self._origin if isinstance(self._origin, str) else await self._origin.origin(self._recorder)
        for position, message in enumerate(messages):
            message.id = message_id(origin, position)
        return messages
