# Made from the protos by `make generate`. Do not edit.
"""The clients."""

from collections.abc import AsyncGenerator, AsyncIterator, Generator, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from tiermem._calling import AsyncCaller, Caller
from tiermem._messages import SdkMessage
from tiermem._rpc import Rpc
from tiermem._types import (
    AddMessagesResponse,
    AuditEntry,
    Change,
    ChangeDict,
    ChangeEntry,
    ChatResponse,
    Consent,
    Context,
    CountReviewQueueResponse,
    CreateTokenResponse,
    Decision,
    DeleteProductsResponse,
    EndSessionResponse,
    EntityType,
    EraseUserResponse,
    Event,
    ExclusionGroup,
    ExclusionGroupDict,
    ExplainTurnResponse,
    ExportResponse,
    ExportResponseDict,
    Fact,
    FactType,
    FlushResponse,
    Forgotten,
    GetBacklogResponse,
    Identity,
    ImportRecordsResponse,
    Key,
    KeyRole,
    Kind,
    Message,
    MessageDict,
    Occasion,
    OccasionDict,
    ParkedJob,
    Policy,
    PolicyDict,
    Product,
    ProductDict,
    Profile,
    PutProductsResponse,
    RedeemLinkResponse,
    ReindexResponse,
    Relationship,
    RelationshipVersion,
    RetryParkedJobsResponse,
    SearchFilter,
    SearchFilterDict,
    SearchProductsResponse,
    SearchResponse,
    Session,
    ShopKnowledge,
    SignInLink,
    SignOutResponse,
    Snapshot,
    SourceType,
    StreamChatResponse,
    SwitchTenantResponse,
    Synonyms,
    SynonymsDict,
    Tenant,
    User,
    Verdict,
)
from tiermem.v1 import (
    admin_service_pb2,
    memory_service_pb2,
    people_service_pb2,
    review_service_pb2,
    shop_service_pb2,
    user_service_pb2,
)

__all__ = ["AsyncClient", "Client"]
_ADD_MESSAGES = Rpc[AddMessagesResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "AddMessages")
_BUILD_CONTEXT = Rpc[Context](memory_service_pb2.DESCRIPTOR, "MemoryService", "BuildContext", "context")
_EXPLAIN_TURN = Rpc[ExplainTurnResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "ExplainTurn")
_SEARCH = Rpc[SearchResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "Search")
_CHAT = Rpc[ChatResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "Chat")
_STREAM_CHAT = Rpc[StreamChatResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "StreamChat")
_FLUSH = Rpc[FlushResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "Flush")
_CREATE_FACT = Rpc[Fact](memory_service_pb2.DESCRIPTOR, "MemoryService", "CreateFact", "fact")
_LIST_FACTS = Rpc[Fact](memory_service_pb2.DESCRIPTOR, "MemoryService", "ListFacts", "facts")
_GET_FACT = Rpc[Fact](memory_service_pb2.DESCRIPTOR, "MemoryService", "GetFact", "fact")
_UPDATE_FACT = Rpc[Fact](memory_service_pb2.DESCRIPTOR, "MemoryService", "UpdateFact", "fact")
_DELETE_FACT = Rpc[Forgotten](memory_service_pb2.DESCRIPTOR, "MemoryService", "DeleteFact", "forgotten")
_FORGET = Rpc[Forgotten](memory_service_pb2.DESCRIPTOR, "MemoryService", "Forget", "forgotten")
_LIST_USERS = Rpc[User](memory_service_pb2.DESCRIPTOR, "MemoryService", "ListUsers", "users")
_LIST_SESSIONS = Rpc[Session](memory_service_pb2.DESCRIPTOR, "MemoryService", "ListSessions", "sessions")
_LIST_MESSAGES = Rpc[Message](memory_service_pb2.DESCRIPTOR, "MemoryService", "ListMessages", "messages")
_DELETE_SESSION = Rpc[Forgotten](memory_service_pb2.DESCRIPTOR, "MemoryService", "DeleteSession", "forgotten")
_DELETE_MESSAGE = Rpc[Forgotten](memory_service_pb2.DESCRIPTOR, "MemoryService", "DeleteMessage", "forgotten")
_END_SESSION = Rpc[EndSessionResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "EndSession")
_LIST_CHANGES = Rpc[ChangeEntry](memory_service_pb2.DESCRIPTOR, "MemoryService", "ListChanges", "changes")
_EXPORT = Rpc[ExportResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "Export")
_IMPORT_RECORDS = Rpc[ImportRecordsResponse](memory_service_pb2.DESCRIPTOR, "MemoryService", "ImportRecords")
_CREATE_TENANT = Rpc[Tenant](admin_service_pb2.DESCRIPTOR, "AdminService", "CreateTenant", "tenant")
_LIST_TENANTS = Rpc[Tenant](admin_service_pb2.DESCRIPTOR, "AdminService", "ListTenants", "tenants")
_GET_TENANT = Rpc[Tenant](admin_service_pb2.DESCRIPTOR, "AdminService", "GetTenant", "tenant")
_UPDATE_TENANT = Rpc[Tenant](admin_service_pb2.DESCRIPTOR, "AdminService", "UpdateTenant", "tenant")
_GET_DEFAULT_POLICY = Rpc[Policy](admin_service_pb2.DESCRIPTOR, "AdminService", "GetDefaultPolicy", "policy")
_CREATE_KEY = Rpc[Key](admin_service_pb2.DESCRIPTOR, "AdminService", "CreateKey", "key")
_LIST_KEYS = Rpc[Key](admin_service_pb2.DESCRIPTOR, "AdminService", "ListKeys", "keys")
_REVOKE_KEY = Rpc[Key](admin_service_pb2.DESCRIPTOR, "AdminService", "RevokeKey", "key")
_GET_IDENTITY = Rpc[Identity](admin_service_pb2.DESCRIPTOR, "AdminService", "GetIdentity", "identity")
_CREATE_KEY_LINK = Rpc[SignInLink](admin_service_pb2.DESCRIPTOR, "AdminService", "CreateKeyLink", "link")
_REDEEM_LINK = Rpc[RedeemLinkResponse](admin_service_pb2.DESCRIPTOR, "AdminService", "RedeemLink")
_SIGN_OUT = Rpc[SignOutResponse](admin_service_pb2.DESCRIPTOR, "AdminService", "SignOut")
_SWITCH_TENANT = Rpc[SwitchTenantResponse](admin_service_pb2.DESCRIPTOR, "AdminService", "SwitchTenant")
_LIST_AUDIT = Rpc[AuditEntry](admin_service_pb2.DESCRIPTOR, "AdminService", "ListAudit", "entries")
_LIST_PARKED_JOBS = Rpc[ParkedJob](admin_service_pb2.DESCRIPTOR, "AdminService", "ListParkedJobs", "jobs")
_RETRY_PARKED_JOBS = Rpc[RetryParkedJobsResponse](admin_service_pb2.DESCRIPTOR, "AdminService", "RetryParkedJobs")
_REINDEX = Rpc[ReindexResponse](admin_service_pb2.DESCRIPTOR, "AdminService", "Reindex")
_GET_BACKLOG = Rpc[GetBacklogResponse](admin_service_pb2.DESCRIPTOR, "AdminService", "GetBacklog")
_PUT_PROFILE = Rpc[Profile](people_service_pb2.DESCRIPTOR, "PeopleService", "PutProfile", "profile")
_GET_PROFILE = Rpc[Profile](people_service_pb2.DESCRIPTOR, "PeopleService", "GetProfile", "profile")
_LIST_PROFILES = Rpc[Profile](people_service_pb2.DESCRIPTOR, "PeopleService", "ListProfiles", "profiles")
_MERGE_PROFILE = Rpc[Profile](people_service_pb2.DESCRIPTOR, "PeopleService", "MergeProfile", "profile")
_DELETE_PROFILE = Rpc[Forgotten](people_service_pb2.DESCRIPTOR, "PeopleService", "DeleteProfile", "forgotten")
_PUT_RELATIONSHIP = Rpc[Relationship](people_service_pb2.DESCRIPTOR, "PeopleService", "PutRelationship", "relationship")
_LIST_RELATIONSHIPS = Rpc[Relationship](
    people_service_pb2.DESCRIPTOR, "PeopleService", "ListRelationships", "relationships"
)
_LIST_RELATIONSHIP_HISTORY = Rpc[RelationshipVersion](
    people_service_pb2.DESCRIPTOR, "PeopleService", "ListRelationshipHistory", "history"
)
_DELETE_RELATIONSHIP = Rpc[Forgotten](people_service_pb2.DESCRIPTOR, "PeopleService", "DeleteRelationship", "forgotten")
_CREATE_EVENT = Rpc[Event](people_service_pb2.DESCRIPTOR, "PeopleService", "CreateEvent", "event")
_LIST_EVENTS = Rpc[Event](people_service_pb2.DESCRIPTOR, "PeopleService", "ListEvents", "events")
_DELETE_EVENT = Rpc[Forgotten](people_service_pb2.DESCRIPTOR, "PeopleService", "DeleteEvent", "forgotten")
_LIST_CANDIDATES = Rpc[Fact](review_service_pb2.DESCRIPTOR, "ReviewService", "ListCandidates", "candidates")
_DECIDE_CANDIDATE = Rpc[Fact](review_service_pb2.DESCRIPTOR, "ReviewService", "DecideCandidate", "fact")
_LIST_REVIEW_QUEUE = Rpc[Fact](review_service_pb2.DESCRIPTOR, "ReviewService", "ListReviewQueue", "candidates")
_COUNT_REVIEW_QUEUE = Rpc[CountReviewQueueResponse](review_service_pb2.DESCRIPTOR, "ReviewService", "CountReviewQueue")
_REVIEW_CANDIDATE = Rpc[Fact](review_service_pb2.DESCRIPTOR, "ReviewService", "ReviewCandidate", "fact")
_LIST_SNAPSHOTS = Rpc[Snapshot](review_service_pb2.DESCRIPTOR, "ReviewService", "ListSnapshots", "snapshots")
_CREATE_TOKEN = Rpc[CreateTokenResponse](user_service_pb2.DESCRIPTOR, "UserService", "CreateToken")
_CREATE_USER_LINK = Rpc[SignInLink](user_service_pb2.DESCRIPTOR, "UserService", "CreateUserLink", "link")
_GET_CONSENT = Rpc[Consent](user_service_pb2.DESCRIPTOR, "UserService", "GetConsent", "consent")
_SET_CONSENT = Rpc[Consent](user_service_pb2.DESCRIPTOR, "UserService", "SetConsent", "consent")
_ERASE_USER = Rpc[EraseUserResponse](user_service_pb2.DESCRIPTOR, "UserService", "EraseUser")
_SEARCH_PRODUCTS = Rpc[SearchProductsResponse](shop_service_pb2.DESCRIPTOR, "ShopService", "SearchProducts")
_PUT_PRODUCTS = Rpc[PutProductsResponse](shop_service_pb2.DESCRIPTOR, "ShopService", "PutProducts")
_LIST_PRODUCTS = Rpc[Product](shop_service_pb2.DESCRIPTOR, "ShopService", "ListProducts", "products")
_DELETE_PRODUCTS = Rpc[DeleteProductsResponse](shop_service_pb2.DESCRIPTOR, "ShopService", "DeleteProducts")
_GET_SHOP_KNOWLEDGE = Rpc[ShopKnowledge](shop_service_pb2.DESCRIPTOR, "ShopService", "GetShopKnowledge", "knowledge")
_PUT_SHOP_KNOWLEDGE = Rpc[ShopKnowledge](shop_service_pb2.DESCRIPTOR, "ShopService", "PutShopKnowledge", "knowledge")


class Client(Caller):
    """Calls a Tiermem, and blocks. Threads may share one."""

    def add_messages(
        self,
        user: str,
        session_id: str,
        messages: Sequence[Message | MessageDict | Mapping[str, Any] | SdkMessage],
        *,
        scope: str | None = None,
        learn: bool | None = None,
        time_zone: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> AddMessagesResponse:
        """Stores messages, and adds them to their session. They are searchable on return; facts follow in the
        background. A request to remember or forget among them is obeyed before the reply.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            messages: Up to 500 items.
            scope: What is learned from them is seen in this scope alone. Up to 256 bytes.
            learn: False keeps them to the session. Default: true.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _ADD_MESSAGES,
            {
                "user": user,
                "session_id": session_id,
                "messages": messages,
                "scope": scope,
                "learn": learn,
                "time_zone": time_zone,
                "request_id": request_id,
            },
            timeout,
        )

    def build_context(
        self,
        user: str,
        message: str,
        *,
        session_id: str | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> Context:
        """Recalls what a message needs, as text for a system prompt. Stores no message.

        Args:
            user: Up to 256 bytes.
            message: What the user has just said. Not blank, up to 100 KB.
            session_id: Without it there are no recent turns. Up to 256 bytes.
            max_tokens: The most that the context may take. Default: 1,000. From 0 up to 200,000.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return self._call(
            _BUILD_CONTEXT,
            {
                "user": user,
                "message": message,
                "session_id": session_id,
                "max_tokens": max_tokens,
                "scope": scope,
                "long_term": long_term,
                "short_term": short_term,
                "time_zone": time_zone,
                "also_read": also_read,
            },
            timeout,
        )

    def explain_turn(
        self,
        user: str,
        message: str,
        *,
        session_id: str | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        system: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> ExplainTurnResponse:
        """Shows what a chat turn would send to the model, and how long each step of its recall took. It calls no chat
        model unless the policy compresses contexts, stores nothing, and does not count as a use of the memories.

        Args:
            user: Up to 256 bytes.
            message: What the user has just said. Not blank, up to 100 KB.
            session_id: Without it there are no recent turns. Up to 256 bytes.
            max_tokens: The most that the context may take. Default: 1,000. From 0 up to 200,000.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            system: The app's own system prompt, which stays first. Up to 100 KB.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return self._call(
            _EXPLAIN_TURN,
            {
                "user": user,
                "message": message,
                "session_id": session_id,
                "max_tokens": max_tokens,
                "scope": scope,
                "long_term": long_term,
                "short_term": short_term,
                "time_zone": time_zone,
                "system": system,
                "also_read": also_read,
            },
            timeout,
        )

    def search(
        self,
        user: str,
        query: str,
        *,
        limit: int | None = None,
        kinds: Sequence[Kind] | None = None,
        scope: str | None = None,
        scope_only: bool | None = None,
        as_of: datetime | str | None = None,
        filter: SearchFilter | SearchFilterDict | None = None,
        time_zone: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> SearchResponse:
        """Finds facts, episodes, events, profiles and relationships, by keywords and by meaning.

        Args:
            user: Up to 256 bytes.
            query: Not blank, up to 100 KB.
            limit: Default: 10. From 1 up to 200.
            kinds: Default: all. Up to 10 items.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            scope_only: Leave unscoped memories out.
            as_of: Facts that held then, and what had been said by then.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return self._call(
            _SEARCH,
            {
                "user": user,
                "query": query,
                "limit": limit,
                "kinds": kinds,
                "scope": scope,
                "scope_only": scope_only,
                "as_of": as_of,
                "filter": filter,
                "time_zone": time_zone,
                "also_read": also_read,
            },
            timeout,
        )

    def chat(
        self,
        user: str,
        session_id: str,
        message: str,
        *,
        system: str | None = None,
        model: str | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        request_id: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> ChatResponse:
        """Runs a whole turn: recalls, calls the model, and stores the message with its reply.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            message: Not blank, up to 100 KB.
            system: The app's own system prompt, which stays first. Up to 100 KB.
            model: Default: the server's chat model. Up to 256 bytes.
            max_tokens: The most that the context may take. Default: 1,000. From 0 up to 200,000.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return self._call(
            _CHAT,
            {
                "user": user,
                "session_id": session_id,
                "message": message,
                "system": system,
                "model": model,
                "max_tokens": max_tokens,
                "scope": scope,
                "long_term": long_term,
                "short_term": short_term,
                "time_zone": time_zone,
                "request_id": request_id,
                "also_read": also_read,
            },
            timeout,
        )

    def stream_chat(
        self,
        user: str,
        session_id: str,
        message: str,
        *,
        system: str | None = None,
        model: str | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        request_id: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> Generator[StreamChatResponse, None, None]:
        """The same turn, with the reply sent as it comes.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            message: Not blank, up to 100 KB.
            system: The app's own system prompt, which stays first. Up to 100 KB.
            model: Default: the server's chat model. Up to 256 bytes.
            max_tokens: The most that the context may take. Default: 1,000. From 0 up to 200,000.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return self._stream(
            _STREAM_CHAT,
            {
                "user": user,
                "session_id": session_id,
                "message": message,
                "system": system,
                "model": model,
                "max_tokens": max_tokens,
                "scope": scope,
                "long_term": long_term,
                "short_term": short_term,
                "time_zone": time_zone,
                "request_id": request_id,
                "also_read": also_read,
            },
            timeout,
        )

    def flush(self, user: str, *, request_id: str | None = None, timeout: float | None = None) -> FlushResponse:
        """Runs the user's waiting extraction and indexing now, and returns when they are done or at its deadline. It
        reports what is learned from those messages, even if it is a fact already.

        Args:
            user: Up to 256 bytes.
            request_id: Taken like any write's. A message is extracted only once, and a repeat does not list its
                facts again. Default: a new one, which this call's retries share.
        """
        return self._call(_FLUSH, {"user": user, "request_id": request_id}, timeout)

    def create_fact(
        self,
        user: str,
        value: str,
        *,
        predicate: str | None = None,
        subject: str | None = None,
        valid_from: datetime | str | None = None,
        valid_to: datetime | str | None = None,
        type: FactType | None = None,
        topic: str | None = None,
        scope: str | None = None,
        confidence: float | None = None,
        verified: bool | None = None,
        pinned: bool | None = None,
        source_type: SourceType | None = None,
        source_id: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Fact:
        """States a fact. A value that already holds gains confidence, and a new single value replaces the old. A diet
        or a reply style replaces only those that it conflicts with. In a tenant that confirms or reviews, a new
        value is a candidate. Once active, a `name` renames that person.

        Args:
            user: Up to 256 bytes.
            value: Not blank, up to 8 KB.
            predicate: Default: `note`. One outside the vocabulary holds one value at a time. Up to 64 bytes, one
                word, such as favorite_color.
            subject: A profile's identity. One not seen before gets an empty profile. Default: `me`. Up to 256
                bytes.
            valid_from: Default: now.
            type: Default: the predicate's.
            topic: Up to 256 bytes.
            scope: It is seen in this scope alone. Up to 256 bytes.
            confidence: Default: 1. From 0 up to 1.
            pinned: It never fades.
            source_id: Up to 1 KB.
            metadata: Up to 16 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _CREATE_FACT,
            {
                "user": user,
                "value": value,
                "predicate": predicate,
                "subject": subject,
                "valid_from": valid_from,
                "valid_to": valid_to,
                "type": type,
                "topic": topic,
                "scope": scope,
                "confidence": confidence,
                "verified": verified,
                "pinned": pinned,
                "source_type": source_type,
                "source_id": source_id,
                "metadata": metadata,
                "change": change,
                "request_id": request_id,
            },
            timeout,
        )

    def list_facts(
        self,
        user: str,
        *,
        subject: str | None = None,
        predicate: str | None = None,
        include_expired: bool | None = None,
        as_of: datetime | str | None = None,
        page_size: int | None = None,
        contains: str | None = None,
        newest_first: bool | None = None,
        query: str | None = None,
        include_upcoming: bool | None = None,
        timeout: float | None = None,
    ) -> Iterator[Fact]:
        """Lists the active facts, of every subject and scope.

        Args:
            user: Up to 256 bytes.
            subject: Up to 256 bytes.
            predicate: Up to 64 bytes.
            include_expired: Also those that were once active.
            as_of: Those that held at this time.
            page_size: Default: 100. From 0 up to 1,000.
            contains: Those whose `text` or `predicate` holds this, in upper or lower case. Up to 256 bytes.
            query: Words that must all be in its text, person, scope, evidence or predicate, in any order and case.
                A predicate is also found by its Chinese name. Up to 256 bytes.
            include_upcoming: Also those that are yet to begin.
        """
        return self._pages(
            _LIST_FACTS,
            {
                "user": user,
                "subject": subject,
                "predicate": predicate,
                "include_expired": include_expired,
                "as_of": as_of,
                "page_size": page_size,
                "contains": contains,
                "newest_first": newest_first,
                "query": query,
                "include_upcoming": include_upcoming,
            },
            timeout,
        )

    def get_fact(self, user: str, id: str, *, timeout: float | None = None) -> Fact:
        """Gives one fact, whatever its status.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
        """
        return self._call(_GET_FACT, {"user": user, "id": id}, timeout)

    def update_fact(
        self,
        user: str,
        id: str,
        *,
        value: str | None = None,
        valid_to: datetime | str | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Fact:
        """Corrects or ends an active fact, and keeps its history. A person's profile follows their corrected `name`.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
            value: Makes a new fact, which supersedes this one. Another spelling of the same value, such as `New
                York` for `new york`, changes this one instead. Not blank, up to 8 KB.
            valid_to: Ends the fact then.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _UPDATE_FACT,
            {"user": user, "id": id, "value": value, "valid_to": valid_to, "change": change, "request_id": request_id},
            timeout,
        )

    def delete_fact(
        self,
        user: str,
        id: str,
        *,
        dry_run: bool | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a fact, its older versions, and the sentences of messages and replies that give it away.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
            dry_run: Say what would go, and change nothing.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(_DELETE_FACT, {"user": user, "id": id, "dry_run": dry_run, "request_id": request_id}, timeout)

    def forget(
        self,
        user: str,
        query: str,
        *,
        dry_run: bool | None = None,
        scope: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets the memory, or the whole topic, that a description names. If two fit equally, nothing goes.

        Args:
            user: Up to 256 bytes.
            query: What to forget, such as "where I live". Not blank, up to 8 KB.
            dry_run: Say what would go, and change nothing.
            scope: Look only among unscoped memories and those of this scope. Default: every scope. Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _FORGET,
            {"user": user, "query": query, "dry_run": dry_run, "scope": scope, "request_id": request_id},
            timeout,
        )

    def list_users(
        self,
        *,
        page_size: int | None = None,
        prefix: str | None = None,
        query: str | None = None,
        timeout: float | None = None,
    ) -> Iterator[User]:
        """Lists the tenant's users.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
            prefix: Those whose id begins with this. Up to 256 bytes.
            query: Words that must all be in the id, in any order and case. Up to 256 bytes.
        """
        return self._pages(_LIST_USERS, {"page_size": page_size, "prefix": prefix, "query": query}, timeout)

    def list_sessions(
        self, user: str, *, page_size: int | None = None, query: str | None = None, timeout: float | None = None
    ) -> Iterator[Session]:
        """Lists the user's sessions that have stored messages.

        Args:
            user: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            query: Words that must all be in its id, or in one of its messages, in any order and case. Up to 256
                bytes.
        """
        return self._pages(_LIST_SESSIONS, {"user": user, "page_size": page_size, "query": query}, timeout)

    def list_messages(
        self,
        user: str,
        session_id: str,
        *,
        page_size: int | None = None,
        query: str | None = None,
        timeout: float | None = None,
    ) -> Iterator[Message]:
        """Lists a session's stored messages.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            query: Words that must all be in its content or its speaker's name, in any order and case. Up to 256
                bytes.
        """
        return self._pages(
            _LIST_MESSAGES, {"user": user, "session_id": session_id, "page_size": page_size, "query": query}, timeout
        )

    def delete_session(
        self,
        user: str,
        session_id: str,
        *,
        request_id: str | None = None,
        dry_run: bool | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a session, and the facts that rest on it alone.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            dry_run: Say what would go, and change nothing.
        """
        return self._call(
            _DELETE_SESSION,
            {"user": user, "session_id": session_id, "request_id": request_id, "dry_run": dry_run},
            timeout,
        )

    def delete_message(
        self,
        user: str,
        session_id: str,
        message_id: str,
        *,
        request_id: str | None = None,
        dry_run: bool | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a message, the replies that answered or used it, and the facts that rest on it alone.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            message_id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            dry_run: Say what would go, and change nothing.
        """
        return self._call(
            _DELETE_MESSAGE,
            {
                "user": user,
                "session_id": session_id,
                "message_id": message_id,
                "request_id": request_id,
                "dry_run": dry_run,
            },
            timeout,
        )

    def end_session(
        self, user: str, session_id: str, *, request_id: str | None = None, timeout: float | None = None
    ) -> EndSessionResponse:
        """Starts the session's extraction, and clears its recent turns.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(_END_SESSION, {"user": user, "session_id": session_id, "request_id": request_id}, timeout)

    def list_changes(
        self,
        user: str,
        *,
        entity_type: EntityType | None = None,
        entity_id: str | None = None,
        page_size: int | None = None,
        timeout: float | None = None,
    ) -> Iterator[ChangeEntry]:
        """Lists the user's change log. A fact that replaces another appears as a change of `value`.

        Args:
            user: Up to 256 bytes.
            entity_id: Up to 1 KB.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(
            _LIST_CHANGES,
            {"user": user, "entity_type": entity_type, "entity_id": entity_id, "page_size": page_size},
            timeout,
        )

    def export(self, user: str, *, timeout: float | None = None) -> Generator[ExportResponse, None, None]:
        """Gives everything long-term about the user, also while their consent is off.

        Args:
            user: Up to 256 bytes.
        """
        return self._stream(_EXPORT, {"user": user}, timeout)

    def import_records(
        self,
        user: str,
        records: Sequence[ExportResponse | ExportResponseDict],
        *,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> ImportRecordsResponse:
        """Merges records of an export into the user's memory, in one transaction. It deletes nothing, obeys no request
        to forget, and brings back nothing that was forgotten. It fails while the user's consent is off.

        Args:
            user: Up to 256 bytes.
            records: In the order of the export, but for its header: send that last, since it may turn consent off.
                Up to 500 items.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(_IMPORT_RECORDS, {"user": user, "records": records, "request_id": request_id}, timeout)

    def create_tenant(
        self,
        id: str,
        *,
        policy: Policy | PolicyDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Tenant:
        """Makes a tenant. It has no keys yet.

        Args:
            id: Up to 63 bytes, lower-case letters, digits and hyphens.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(_CREATE_TENANT, {"id": id, "policy": policy, "request_id": request_id}, timeout)

    def list_tenants(self, *, page_size: int | None = None, timeout: float | None = None) -> Iterator[Tenant]:
        """Lists every tenant.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_TENANTS, {"page_size": page_size}, timeout)

    def get_tenant(self, id: str, *, timeout: float | None = None) -> Tenant:
        """Gives a tenant.

        Args:
            id: Up to 63 bytes.
        """
        return self._call(_GET_TENANT, {"id": id}, timeout)

    def update_tenant(
        self, id: str, policy: Policy | PolicyDict, *, request_id: str | None = None, timeout: float | None = None
    ) -> Tenant:
        """Changes a tenant's policy. Tightening `activation` turns facts that did not go that way into candidates.

        Args:
            id: Up to 63 bytes.
            policy: Each field that is present replaces the old one whole. The rest are kept.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(_UPDATE_TENANT, {"id": id, "policy": policy, "request_id": request_id}, timeout)

    def get_default_policy(self, *, timeout: float | None = None) -> Policy:
        """Gives the policy of a tenant that has chosen nothing, with the built-in templates."""
        return self._call(_GET_DEFAULT_POLICY, {}, timeout)

    def create_key(
        self,
        role: KeyRole,
        *,
        tenant: str | None = None,
        name: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Key:
        """Makes a key. Only a hash of its secret is kept.

        Args:
            tenant: Default: the caller's. Up to 63 bytes.
            name: Who or what holds it. Up to 256 bytes.
            request_id: A repeat with the same id makes no second key, and gives the first without its secret.
                Default: a new one, which this call's retries share.
        """
        return self._call(
            _CREATE_KEY, {"tenant": tenant, "role": role, "name": name, "request_id": request_id}, timeout
        )

    def list_keys(
        self, *, tenant: str | None = None, page_size: int | None = None, timeout: float | None = None
    ) -> Iterator[Key]:
        """Lists a tenant's keys, the revoked ones too.

        Args:
            tenant: Default: the caller's. Up to 63 bytes.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_KEYS, {"tenant": tenant, "page_size": page_size}, timeout)

    def revoke_key(self, id: str, *, request_id: str | None = None, timeout: float | None = None) -> Key:
        """Stops a key, and the tokens that it made, at once.

        Args:
            id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(_REVOKE_KEY, {"id": id, "request_id": request_id}, timeout)

    def get_identity(self, *, timeout: float | None = None) -> Identity:
        """Says whom the credential stands for."""
        return self._call(_GET_IDENTITY, {}, timeout)

    def create_key_link(
        self,
        *,
        ttl_seconds: int | None = None,
        request_id: str | None = None,
        all_tenants: bool | None = None,
        timeout: float | None = None,
    ) -> SignInLink:
        """Makes a link that signs in to the console with this key's role. The bootstrap key's gives an admin of
        `default`, or with `all_tenants` of any.

        Args:
            ttl_seconds: How long the link may wait to be opened. Default: 300. From 1 up to 3,600.
            request_id: Taken like any write's. No link is stored, so a repeat gives another. Default: a new one,
                which this call's retries share.
            all_tenants: With the bootstrap key, the session may also make tenants and switch to any. It is always a
                browser's session.
        """
        return self._call(
            _CREATE_KEY_LINK,
            {"ttl_seconds": ttl_seconds, "request_id": request_id, "all_tenants": all_tenants},
            timeout,
        )

    def redeem_link(
        self, *, request_id: str | None = None, for_browser: bool | None = None, timeout: float | None = None
    ) -> RedeemLinkResponse:
        """Spends a link's code, sent as the credential, and gives a token for the user or the key that the link was
        made for.

        Args:
            request_id: Taken like any write's. A code works once, so a repeat is refused. Default: a new one, which
                this call's retries share.
            for_browser: The token is a browser's session, which can't make keys. The console always asks for this.
        """
        return self._call(_REDEEM_LINK, {"request_id": request_id, "for_browser": for_browser}, timeout)

    def sign_out(
        self, *, request_id: str | None = None, keep_links: bool | None = None, timeout: float | None = None
    ) -> SignOutResponse:
        """Ends the token that makes the call, and the tokens and links that it made, at once and on every replica.

        Args:
            request_id: Taken like any write's. The token is dead afterwards, so a repeat is refused. Default: a new
                one, which this call's retries share.
            keep_links: Leave the tokens and links that it made to run out.
        """
        return self._call(_SIGN_OUT, {"request_id": request_id, "keep_links": keep_links}, timeout)

    def switch_tenant(
        self, tenant: str, *, request_id: str | None = None, timeout: float | None = None
    ) -> SwitchTenantResponse:
        """Gives a token for the same session in another tenant. The two expire, and are signed out, together.

        Args:
            tenant: Up to 63 bytes.
            request_id: Taken like any write's. No token is stored, so a repeat gives another. Default: a new one,
                which this call's retries share.
        """
        return self._call(_SWITCH_TENANT, {"tenant": tenant, "request_id": request_id}, timeout)

    def list_audit(
        self,
        *,
        tenant: str | None = None,
        only_user: str | None = None,
        page_size: int | None = None,
        only_key: str | None = None,
        only_action: str | None = None,
        start: datetime | str | None = None,
        end: datetime | str | None = None,
        timeout: float | None = None,
    ) -> Iterator[AuditEntry]:
        """Lists decisions, consent, exports, erasures, sign-ins, and changes of keys and policy.

        Args:
            tenant: Default: the caller's. Up to 63 bytes.
            only_user: It finds an erased user's entries too. Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            only_key: The id of a key. It finds what was done with the key's tokens and links too. Up to 256 bytes.
            only_action: An action, such as `key.revoked`, or all of a kind, such as `key`. Up to 64 bytes.
            start: From this time on.
            end: Before this time.
        """
        return self._pages(
            _LIST_AUDIT,
            {
                "tenant": tenant,
                "only_user": only_user,
                "page_size": page_size,
                "only_key": only_key,
                "only_action": only_action,
                "start": start,
                "end": end,
            },
            timeout,
        )

    def list_parked_jobs(self, *, page_size: int | None = None, timeout: float | None = None) -> Iterator[ParkedJob]:
        """Lists the tenant's jobs that kept failing.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_PARKED_JOBS, {"page_size": page_size}, timeout)

    def retry_parked_jobs(
        self, *, only_user: str | None = None, request_id: str | None = None, timeout: float | None = None
    ) -> RetryParkedJobsResponse:
        """Queues parked jobs again.

        Args:
            only_user: Default: every user's. Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(_RETRY_PARKED_JOBS, {"only_user": only_user, "request_id": request_id}, timeout)

    def reindex(self, *, request_id: str | None = None, timeout: float | None = None) -> ReindexResponse:
        """Drops every vector and the graph, and queues their rebuilding from PostgreSQL. Search by keywords works
        meanwhile.

        Args:
            request_id: Taken like any write's. A repeat starts the rebuilding again, to the same result. Default: a
                new one, which this call's retries share.
        """
        return self._call(_REINDEX, {"request_id": request_id}, timeout)

    def get_backlog(self, *, timeout: float | None = None) -> GetBacklogResponse:
        """Counts the background work that is waiting, in all tenants."""
        return self._call(_GET_BACKLOG, {}, timeout)

    def put_profile(
        self,
        user: str,
        identity: str,
        *,
        name: str | None = None,
        bio: str | None = None,
        avatar_hash: str | None = None,
        preferences: Mapping[str, Any] | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Profile:
        """Makes or changes a profile. Fields that are left out are kept.

        Args:
            user: Up to 256 bytes.
            identity: Not blank, up to 256 bytes.
            name: Up to 256 bytes.
            bio: Up to 8 KB.
            avatar_hash: Up to 256 bytes.
            preferences: It replaces the old object whole. Up to 16 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _PUT_PROFILE,
            {
                "user": user,
                "identity": identity,
                "name": name,
                "bio": bio,
                "avatar_hash": avatar_hash,
                "preferences": preferences,
                "change": change,
                "request_id": request_id,
            },
            timeout,
        )

    def get_profile(self, user: str, identity: str, *, timeout: float | None = None) -> Profile:
        """Gives one profile.

        Args:
            user: Up to 256 bytes.
            identity: Not blank, up to 256 bytes.
        """
        return self._call(_GET_PROFILE, {"user": user, "identity": identity}, timeout)

    def list_profiles(
        self, user: str, *, page_size: int | None = None, query: str | None = None, timeout: float | None = None
    ) -> Iterator[Profile]:
        """Lists the profiles.

        Args:
            user: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            query: Words that must all be in its identity, names, bio, preferences or relations, in any order and
                case. Up to 256 bytes.
        """
        return self._pages(_LIST_PROFILES, {"user": user, "page_size": page_size, "query": query}, timeout)

    def merge_profile(
        self,
        user: str,
        identity: str,
        into: str,
        *,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Profile:
        """Makes two profiles one. This one's facts, relationships and events go to the other, and fill in its blanks.

        Args:
            user: Up to 256 bytes.
            identity: Not blank, up to 256 bytes.
            into: The identity of the profile that stays. Not blank, up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _MERGE_PROFILE,
            {"user": user, "identity": identity, "into": into, "change": change, "request_id": request_id},
            timeout,
        )

    def delete_profile(
        self,
        user: str,
        identity: str,
        *,
        dry_run: bool | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a person: their facts and relationships, the events learned about them, and the sentences behind
        those.

        Args:
            user: Up to 256 bytes.
            identity: Not blank, up to 256 bytes.
            dry_run: Say what would go, and change nothing.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _DELETE_PROFILE, {"user": user, "identity": identity, "dry_run": dry_run, "request_id": request_id}, timeout
        )

    def put_relationship(
        self,
        user: str,
        from_identity: str,
        to_identity: str,
        relation_type: str,
        *,
        strength: float | None = None,
        note: str | None = None,
        scope: str | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Relationship:
        """Says what the second person is to the first. Fields that are left out are kept.

        Args:
            user: Up to 256 bytes.
            from_identity: Not blank, up to 256 bytes.
            to_identity: Not blank, up to 256 bytes.
            relation_type: Free text, such as `sister` or `同事`. Not blank, up to 256 bytes.
            strength: Default: 0.5. From 0 up to 1.
            note: Up to 4 KB.
            scope: It is seen in this scope alone. Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _PUT_RELATIONSHIP,
            {
                "user": user,
                "from_identity": from_identity,
                "to_identity": to_identity,
                "relation_type": relation_type,
                "strength": strength,
                "note": note,
                "scope": scope,
                "change": change,
                "request_id": request_id,
            },
            timeout,
        )

    def list_relationships(
        self, user: str, *, identity: str | None = None, page_size: int | None = None, timeout: float | None = None
    ) -> Iterator[Relationship]:
        """Lists the relationships as they stand.

        Args:
            user: Up to 256 bytes.
            identity: Those from or to this person. Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_RELATIONSHIPS, {"user": user, "identity": identity, "page_size": page_size}, timeout)

    def list_relationship_history(
        self,
        user: str,
        from_identity: str,
        to_identity: str,
        *,
        scope: str | None = None,
        page_size: int | None = None,
        timeout: float | None = None,
    ) -> Iterator[RelationshipVersion]:
        """Lists a relationship as it stood after each write that changed it.

        Args:
            user: Up to 256 bytes.
            from_identity: Not blank, up to 256 bytes.
            to_identity: Not blank, up to 256 bytes.
            scope: The relationship's own. Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(
            _LIST_RELATIONSHIP_HISTORY,
            {
                "user": user,
                "from_identity": from_identity,
                "to_identity": to_identity,
                "scope": scope,
                "page_size": page_size,
            },
            timeout,
        )

    def delete_relationship(
        self,
        user: str,
        from_identity: str,
        to_identity: str,
        *,
        scope: str | None = None,
        request_id: str | None = None,
        dry_run: bool | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a relationship, its history, and the sentences that it came from.

        Args:
            user: Up to 256 bytes.
            from_identity: Not blank, up to 256 bytes.
            to_identity: Not blank, up to 256 bytes.
            scope: The relationship's own. Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            dry_run: Say what would go, and change nothing.
        """
        return self._call(
            _DELETE_RELATIONSHIP,
            {
                "user": user,
                "from_identity": from_identity,
                "to_identity": to_identity,
                "scope": scope,
                "request_id": request_id,
                "dry_run": dry_run,
            },
            timeout,
        )

    def create_event(
        self,
        user: str,
        event_type: str,
        description: str,
        *,
        occurred_at: datetime | str | None = None,
        participant_ids: Sequence[str] | None = None,
        importance: float | None = None,
        scene_hash: str | None = None,
        scope: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Event:
        """Records something that happened.

        Args:
            user: Up to 256 bytes.
            event_type: Free text, such as `meeting`. Not blank, up to 256 bytes.
            description: Not blank, up to 8 KB.
            occurred_at: Default: now.
            participant_ids: The identities of their profiles. Not blank, up to 500 items, up to 256 bytes.
            importance: Default: 0.5. From 0 up to 1.
            scene_hash: Up to 256 bytes.
            scope: It is seen in this scope alone. Up to 256 bytes.
            metadata: Up to 16 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _CREATE_EVENT,
            {
                "user": user,
                "occurred_at": occurred_at,
                "participant_ids": participant_ids,
                "event_type": event_type,
                "description": description,
                "importance": importance,
                "scene_hash": scene_hash,
                "scope": scope,
                "metadata": metadata,
                "change": change,
                "request_id": request_id,
            },
            timeout,
        )

    def list_events(
        self,
        user: str,
        *,
        start: datetime | str | None = None,
        end: datetime | str | None = None,
        last_hours: float | None = None,
        participant: str | None = None,
        event_type: str | None = None,
        page_size: int | None = None,
        query: str | None = None,
        timeout: float | None = None,
    ) -> Iterator[Event]:
        """Lists events, of every scope.

        Args:
            user: Up to 256 bytes.
            start: From this time on.
            end: Before this time.
            last_hours: Within so many hours before now. From 0 up to 1,000,000.
            participant: An identity. Up to 256 bytes.
            event_type: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            query: Words that must all be in its description, type, scope or participants' names, in any order and
                case. Up to 256 bytes.
        """
        return self._pages(
            _LIST_EVENTS,
            {
                "user": user,
                "start": start,
                "end": end,
                "last_hours": last_hours,
                "participant": participant,
                "event_type": event_type,
                "page_size": page_size,
                "query": query,
            },
            timeout,
        )

    def delete_event(
        self,
        user: str,
        id: str,
        *,
        request_id: str | None = None,
        dry_run: bool | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets an event, and the sentences that told of it. A session's summary goes alone.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            dry_run: Say what would go, and change nothing.
        """
        return self._call(
            _DELETE_EVENT, {"user": user, "id": id, "request_id": request_id, "dry_run": dry_run}, timeout
        )

    def list_candidates(
        self, user: str, *, page_size: int | None = None, turned_down: bool | None = None, timeout: float | None = None
    ) -> Iterator[Fact]:
        """Lists the user's facts that are `candidate` or `verified`, or else those that were turned down.

        Args:
            user: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            turned_down: List those that are `rejected` or `withdrawn` instead, newest first.
        """
        return self._pages(
            _LIST_CANDIDATES, {"user": user, "page_size": page_size, "turned_down": turned_down}, timeout
        )

    def decide_candidate(
        self,
        user: str,
        id: str,
        decision: Decision,
        *,
        reason: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Fact:
        """Confirms or rejects a `candidate`, or withdraws one that is `candidate` or `verified`. With the activation
        `confirmed`, an `active` fact can be withdrawn too, and the value that it replaced then holds again.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
            reason: For the change log. The audit list keeps no text. Up to 4 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(
            _DECIDE_CANDIDATE,
            {"user": user, "id": id, "decision": decision, "reason": reason, "request_id": request_id},
            timeout,
        )

    def list_review_queue(
        self,
        *,
        page_size: int | None = None,
        only_user: str | None = None,
        group_by_user: bool | None = None,
        timeout: float | None = None,
    ) -> Iterator[Fact]:
        """Lists the `verified` candidates of all the tenant's users.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
            only_user: Default: every user's. Up to 256 bytes.
            group_by_user: Put each user's candidates together, where the first to expire would stand. A decision
                can move the rest further on.
        """
        return self._pages(
            _LIST_REVIEW_QUEUE,
            {"page_size": page_size, "only_user": only_user, "group_by_user": group_by_user},
            timeout,
        )

    def count_review_queue(self, *, timeout: float | None = None) -> CountReviewQueueResponse:
        """Counts what ListReviewQueue lists."""
        return self._call(_COUNT_REVIEW_QUEUE, {}, timeout)

    def review_candidate(
        self,
        id: str,
        decision: Verdict,
        *,
        reason: str | None = None,
        request_id: str | None = None,
        of_user: str | None = None,
        timeout: float | None = None,
    ) -> Fact:
        """Approves or rejects a `verified` candidate. Of two reviewers at once, one decides and the other is refused.

        Args:
            id: Up to 256 bytes.
            reason: For the change log. The audit list keeps no text. Up to 4 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            of_user: Whose it is. Needed only if an import has given several users a fact with that id. Up to 256
                bytes.
        """
        return self._call(
            _REVIEW_CANDIDATE,
            {"id": id, "decision": decision, "reason": reason, "request_id": request_id, "of_user": of_user},
            timeout,
        )

    def list_snapshots(
        self, user: str, *, page_size: int | None = None, timeout: float | None = None
    ) -> Iterator[Snapshot]:
        """Lists the user's active facts as they stood after each decision that made one active.

        Args:
            user: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_SNAPSHOTS, {"user": user, "page_size": page_size}, timeout)

    def create_token(
        self,
        user: str,
        *,
        ttl_seconds: int | None = None,
        request_id: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> CreateTokenResponse:
        """Makes a token that reaches this user alone, and reads those in `also_read`. It stops working when it expires
        or is signed out, when the key that made it is revoked, and when the user is erased. One that a signed-in
        admin makes acts as that admin, and ends with their session.

        Args:
            user: Up to 256 bytes.
            ttl_seconds: Default: 900, or the policy's `token_max_seconds` if that is less. From 1 up to 86,400.
            request_id: Taken like any write's. No token is stored, so a repeat gives another. Default: a new one,
                which this call's retries share.
            also_read: The only other users whom the token may name in `also_read`. Not blank, up to 4 items, up to
                256 bytes.
        """
        return self._call(
            _CREATE_TOKEN,
            {"user": user, "ttl_seconds": ttl_seconds, "request_id": request_id, "also_read": also_read},
            timeout,
        )

    def create_user_link(
        self,
        user: str,
        *,
        ttl_seconds: int | None = None,
        request_id: str | None = None,
        on_behalf: bool | None = None,
        timeout: float | None = None,
    ) -> SignInLink:
        """Makes a link to the console's page "My memory", for this user alone.

        Args:
            user: Up to 256 bytes.
            ttl_seconds: How long the link may wait to be opened. Default: 300. From 1 up to 3,600.
            request_id: Taken like any write's. No link is stored, so a repeat gives another. Default: a new one,
                which this call's retries share.
            on_behalf: The link is for the caller and not the user, so what is done with it is logged as the
                caller's. A signed-in admin's always is, and ends with their session.
        """
        return self._call(
            _CREATE_USER_LINK,
            {"user": user, "ttl_seconds": ttl_seconds, "request_id": request_id, "on_behalf": on_behalf},
            timeout,
        )

    def get_consent(self, user: str, *, timeout: float | None = None) -> Consent:
        """Says whether the user may have long-term memory.

        Args:
            user: Up to 256 bytes.
        """
        return self._call(_GET_CONSENT, {"user": user}, timeout)

    def set_consent(
        self, user: str, long_term: bool, *, request_id: str | None = None, timeout: float | None = None
    ) -> Consent:
        """With consent off, messages go to the session alone, and older memories are hidden but not deleted.

        Args:
            user: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return self._call(_SET_CONSENT, {"user": user, "long_term": long_term, "request_id": request_id}, timeout)

    def erase_user(
        self, user: str, *, request_id: str | None = None, timeout: float | None = None
    ) -> EraseUserResponse:
        """Removes the user from every store. A refusal of consent is kept, under a keyed hash of the id.

        Args:
            user: Up to 256 bytes.
            request_id: A repeat with the same id spares what was stored since, and tries the pending stores again.
                Default: a new one, which this call's retries share.
        """
        return self._call(_ERASE_USER, {"user": user, "request_id": request_id}, timeout)

    def search_products(
        self,
        user: str,
        query: str,
        *,
        limit: int | None = None,
        session_id: str | None = None,
        language: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> SearchProductsResponse:
        """Finds products for a request in plain words, and stores the request as a message in the scope `shopping`.

        Args:
            user: Up to 256 bytes.
            query: Not blank, up to 2 KB.
            limit: Default: 10. From 1 up to 100.
            session_id: With it, a request may lean on those before it, as "in red" does. Without it, the message is
                stored in the session `shopping`. Up to 256 bytes.
            language: Of `message`. Default: the query's. Up to 35 bytes, en or zh.
            request_id: A repeat searches again, and stores no second message. Default: a new one, which this call's
                retries share.
        """
        return self._call(
            _SEARCH_PRODUCTS,
            {
                "user": user,
                "query": query,
                "limit": limit,
                "session_id": session_id,
                "language": language,
                "request_id": request_id,
            },
            timeout,
        )

    def put_products(
        self, products: Sequence[Product | ProductDict], *, request_id: str | None = None, timeout: float | None = None
    ) -> PutProductsResponse:
        """Adds products, and replaces those whose ids are known. They are searchable on return.

        Args:
            products: Of two with one id, the later counts. Up to 500 items.
            request_id:  Default: a new one, which this call's retries share.
        """
        return self._call(_PUT_PRODUCTS, {"products": products, "request_id": request_id}, timeout)

    def list_products(self, *, page_size: int | None = None, timeout: float | None = None) -> Iterator[Product]:
        """Lists the catalogue.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_PRODUCTS, {"page_size": page_size}, timeout)

    def delete_products(
        self, ids: Sequence[str], *, request_id: str | None = None, timeout: float | None = None
    ) -> DeleteProductsResponse:
        """Removes products. An id that is not known is passed over.

        Args:
            ids: Up to 500 items, up to 256 bytes.
            request_id:  Default: a new one, which this call's retries share.
        """
        return self._call(_DELETE_PRODUCTS, {"ids": ids, "request_id": request_id}, timeout)

    def get_shop_knowledge(self, *, timeout: float | None = None) -> ShopKnowledge:
        """Gives what the search knows of occasions, exclusions and synonyms: the tenant's own lists, or the built-in
        ones.
        """
        return self._call(_GET_SHOP_KNOWLEDGE, {}, timeout)

    def put_shop_knowledge(
        self,
        *,
        occasions: Sequence[Occasion | OccasionDict] | None = None,
        groups: Sequence[ExclusionGroup | ExclusionGroupDict] | None = None,
        synonyms: Sequence[Synonyms | SynonymsDict] | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> ShopKnowledge:
        """Replaces it. For a list that is left empty, the built-in one applies.

        Args:
            occasions: Up to 500 items.
            groups: Up to 200 items.
            synonyms: Up to 2,000 items.
            request_id:  Default: a new one, which this call's retries share.
        """
        return self._call(
            _PUT_SHOP_KNOWLEDGE,
            {"occasions": occasions, "groups": groups, "synonyms": synonyms, "request_id": request_id},
            timeout,
        )


class AsyncClient(AsyncCaller):
    """Calls a Tiermem with asyncio. Tasks may share one."""

    async def add_messages(
        self,
        user: str,
        session_id: str,
        messages: Sequence[Message | MessageDict | Mapping[str, Any] | SdkMessage],
        *,
        scope: str | None = None,
        learn: bool | None = None,
        time_zone: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> AddMessagesResponse:
        """Stores messages, and adds them to their session. They are searchable on return; facts follow in the
        background. A request to remember or forget among them is obeyed before the reply.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            messages: Up to 500 items.
            scope: What is learned from them is seen in this scope alone. Up to 256 bytes.
            learn: False keeps them to the session. Default: true.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _ADD_MESSAGES,
            {
                "user": user,
                "session_id": session_id,
                "messages": messages,
                "scope": scope,
                "learn": learn,
                "time_zone": time_zone,
                "request_id": request_id,
            },
            timeout,
        )

    async def build_context(
        self,
        user: str,
        message: str,
        *,
        session_id: str | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> Context:
        """Recalls what a message needs, as text for a system prompt. Stores no message.

        Args:
            user: Up to 256 bytes.
            message: What the user has just said. Not blank, up to 100 KB.
            session_id: Without it there are no recent turns. Up to 256 bytes.
            max_tokens: The most that the context may take. Default: 1,000. From 0 up to 200,000.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return await self._call(
            _BUILD_CONTEXT,
            {
                "user": user,
                "message": message,
                "session_id": session_id,
                "max_tokens": max_tokens,
                "scope": scope,
                "long_term": long_term,
                "short_term": short_term,
                "time_zone": time_zone,
                "also_read": also_read,
            },
            timeout,
        )

    async def explain_turn(
        self,
        user: str,
        message: str,
        *,
        session_id: str | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        system: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> ExplainTurnResponse:
        """Shows what a chat turn would send to the model, and how long each step of its recall took. It calls no chat
        model unless the policy compresses contexts, stores nothing, and does not count as a use of the memories.

        Args:
            user: Up to 256 bytes.
            message: What the user has just said. Not blank, up to 100 KB.
            session_id: Without it there are no recent turns. Up to 256 bytes.
            max_tokens: The most that the context may take. Default: 1,000. From 0 up to 200,000.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            system: The app's own system prompt, which stays first. Up to 100 KB.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return await self._call(
            _EXPLAIN_TURN,
            {
                "user": user,
                "message": message,
                "session_id": session_id,
                "max_tokens": max_tokens,
                "scope": scope,
                "long_term": long_term,
                "short_term": short_term,
                "time_zone": time_zone,
                "system": system,
                "also_read": also_read,
            },
            timeout,
        )

    async def search(
        self,
        user: str,
        query: str,
        *,
        limit: int | None = None,
        kinds: Sequence[Kind] | None = None,
        scope: str | None = None,
        scope_only: bool | None = None,
        as_of: datetime | str | None = None,
        filter: SearchFilter | SearchFilterDict | None = None,
        time_zone: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> SearchResponse:
        """Finds facts, episodes, events, profiles and relationships, by keywords and by meaning.

        Args:
            user: Up to 256 bytes.
            query: Not blank, up to 100 KB.
            limit: Default: 10. From 1 up to 200.
            kinds: Default: all. Up to 10 items.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            scope_only: Leave unscoped memories out.
            as_of: Facts that held then, and what had been said by then.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return await self._call(
            _SEARCH,
            {
                "user": user,
                "query": query,
                "limit": limit,
                "kinds": kinds,
                "scope": scope,
                "scope_only": scope_only,
                "as_of": as_of,
                "filter": filter,
                "time_zone": time_zone,
                "also_read": also_read,
            },
            timeout,
        )

    async def chat(
        self,
        user: str,
        session_id: str,
        message: str,
        *,
        system: str | None = None,
        model: str | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        request_id: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> ChatResponse:
        """Runs a whole turn: recalls, calls the model, and stores the message with its reply.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            message: Not blank, up to 100 KB.
            system: The app's own system prompt, which stays first. Up to 100 KB.
            model: Default: the server's chat model. Up to 256 bytes.
            max_tokens: The most that the context may take. Default: 1,000. From 0 up to 200,000.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return await self._call(
            _CHAT,
            {
                "user": user,
                "session_id": session_id,
                "message": message,
                "system": system,
                "model": model,
                "max_tokens": max_tokens,
                "scope": scope,
                "long_term": long_term,
                "short_term": short_term,
                "time_zone": time_zone,
                "request_id": request_id,
                "also_read": also_read,
            },
            timeout,
        )

    def stream_chat(
        self,
        user: str,
        session_id: str,
        message: str,
        *,
        system: str | None = None,
        model: str | None = None,
        max_tokens: int | None = None,
        scope: str | None = None,
        long_term: bool | None = None,
        short_term: bool | None = None,
        time_zone: str | None = None,
        request_id: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> AsyncGenerator[StreamChatResponse, None]:
        """The same turn, with the reply sent as it comes.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            message: Not blank, up to 100 KB.
            system: The app's own system prompt, which stays first. Up to 100 KB.
            model: Default: the server's chat model. Up to 256 bytes.
            max_tokens: The most that the context may take. Default: 1,000. From 0 up to 200,000.
            scope: It sees unscoped memories and those of this scope. Up to 256 bytes.
            long_term: Overrules the classifier.
            short_term: Overrules the classifier.
            time_zone: For relative and shown dates. Default: the tenant's, else UTC. Up to 64 bytes, an IANA time
                zone.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            also_read: Other users of the tenant, such as a team or a project, whose memory is read too and never
                written. Not blank, up to 4 items, up to 256 bytes.
        """
        return self._stream(
            _STREAM_CHAT,
            {
                "user": user,
                "session_id": session_id,
                "message": message,
                "system": system,
                "model": model,
                "max_tokens": max_tokens,
                "scope": scope,
                "long_term": long_term,
                "short_term": short_term,
                "time_zone": time_zone,
                "request_id": request_id,
                "also_read": also_read,
            },
            timeout,
        )

    async def flush(self, user: str, *, request_id: str | None = None, timeout: float | None = None) -> FlushResponse:
        """Runs the user's waiting extraction and indexing now, and returns when they are done or at its deadline. It
        reports what is learned from those messages, even if it is a fact already.

        Args:
            user: Up to 256 bytes.
            request_id: Taken like any write's. A message is extracted only once, and a repeat does not list its
                facts again. Default: a new one, which this call's retries share.
        """
        return await self._call(_FLUSH, {"user": user, "request_id": request_id}, timeout)

    async def create_fact(
        self,
        user: str,
        value: str,
        *,
        predicate: str | None = None,
        subject: str | None = None,
        valid_from: datetime | str | None = None,
        valid_to: datetime | str | None = None,
        type: FactType | None = None,
        topic: str | None = None,
        scope: str | None = None,
        confidence: float | None = None,
        verified: bool | None = None,
        pinned: bool | None = None,
        source_type: SourceType | None = None,
        source_id: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Fact:
        """States a fact. A value that already holds gains confidence, and a new single value replaces the old. A diet
        or a reply style replaces only those that it conflicts with. In a tenant that confirms or reviews, a new
        value is a candidate. Once active, a `name` renames that person.

        Args:
            user: Up to 256 bytes.
            value: Not blank, up to 8 KB.
            predicate: Default: `note`. One outside the vocabulary holds one value at a time. Up to 64 bytes, one
                word, such as favorite_color.
            subject: A profile's identity. One not seen before gets an empty profile. Default: `me`. Up to 256
                bytes.
            valid_from: Default: now.
            type: Default: the predicate's.
            topic: Up to 256 bytes.
            scope: It is seen in this scope alone. Up to 256 bytes.
            confidence: Default: 1. From 0 up to 1.
            pinned: It never fades.
            source_id: Up to 1 KB.
            metadata: Up to 16 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _CREATE_FACT,
            {
                "user": user,
                "value": value,
                "predicate": predicate,
                "subject": subject,
                "valid_from": valid_from,
                "valid_to": valid_to,
                "type": type,
                "topic": topic,
                "scope": scope,
                "confidence": confidence,
                "verified": verified,
                "pinned": pinned,
                "source_type": source_type,
                "source_id": source_id,
                "metadata": metadata,
                "change": change,
                "request_id": request_id,
            },
            timeout,
        )

    def list_facts(
        self,
        user: str,
        *,
        subject: str | None = None,
        predicate: str | None = None,
        include_expired: bool | None = None,
        as_of: datetime | str | None = None,
        page_size: int | None = None,
        contains: str | None = None,
        newest_first: bool | None = None,
        query: str | None = None,
        include_upcoming: bool | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[Fact]:
        """Lists the active facts, of every subject and scope.

        Args:
            user: Up to 256 bytes.
            subject: Up to 256 bytes.
            predicate: Up to 64 bytes.
            include_expired: Also those that were once active.
            as_of: Those that held at this time.
            page_size: Default: 100. From 0 up to 1,000.
            contains: Those whose `text` or `predicate` holds this, in upper or lower case. Up to 256 bytes.
            query: Words that must all be in its text, person, scope, evidence or predicate, in any order and case.
                A predicate is also found by its Chinese name. Up to 256 bytes.
            include_upcoming: Also those that are yet to begin.
        """
        return self._pages(
            _LIST_FACTS,
            {
                "user": user,
                "subject": subject,
                "predicate": predicate,
                "include_expired": include_expired,
                "as_of": as_of,
                "page_size": page_size,
                "contains": contains,
                "newest_first": newest_first,
                "query": query,
                "include_upcoming": include_upcoming,
            },
            timeout,
        )

    async def get_fact(self, user: str, id: str, *, timeout: float | None = None) -> Fact:
        """Gives one fact, whatever its status.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
        """
        return await self._call(_GET_FACT, {"user": user, "id": id}, timeout)

    async def update_fact(
        self,
        user: str,
        id: str,
        *,
        value: str | None = None,
        valid_to: datetime | str | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Fact:
        """Corrects or ends an active fact, and keeps its history. A person's profile follows their corrected `name`.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
            value: Makes a new fact, which supersedes this one. Another spelling of the same value, such as `New
                York` for `new york`, changes this one instead. Not blank, up to 8 KB.
            valid_to: Ends the fact then.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _UPDATE_FACT,
            {"user": user, "id": id, "value": value, "valid_to": valid_to, "change": change, "request_id": request_id},
            timeout,
        )

    async def delete_fact(
        self,
        user: str,
        id: str,
        *,
        dry_run: bool | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a fact, its older versions, and the sentences of messages and replies that give it away.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
            dry_run: Say what would go, and change nothing.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _DELETE_FACT, {"user": user, "id": id, "dry_run": dry_run, "request_id": request_id}, timeout
        )

    async def forget(
        self,
        user: str,
        query: str,
        *,
        dry_run: bool | None = None,
        scope: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets the memory, or the whole topic, that a description names. If two fit equally, nothing goes.

        Args:
            user: Up to 256 bytes.
            query: What to forget, such as "where I live". Not blank, up to 8 KB.
            dry_run: Say what would go, and change nothing.
            scope: Look only among unscoped memories and those of this scope. Default: every scope. Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _FORGET,
            {"user": user, "query": query, "dry_run": dry_run, "scope": scope, "request_id": request_id},
            timeout,
        )

    def list_users(
        self,
        *,
        page_size: int | None = None,
        prefix: str | None = None,
        query: str | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[User]:
        """Lists the tenant's users.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
            prefix: Those whose id begins with this. Up to 256 bytes.
            query: Words that must all be in the id, in any order and case. Up to 256 bytes.
        """
        return self._pages(_LIST_USERS, {"page_size": page_size, "prefix": prefix, "query": query}, timeout)

    def list_sessions(
        self, user: str, *, page_size: int | None = None, query: str | None = None, timeout: float | None = None
    ) -> AsyncIterator[Session]:
        """Lists the user's sessions that have stored messages.

        Args:
            user: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            query: Words that must all be in its id, or in one of its messages, in any order and case. Up to 256
                bytes.
        """
        return self._pages(_LIST_SESSIONS, {"user": user, "page_size": page_size, "query": query}, timeout)

    def list_messages(
        self,
        user: str,
        session_id: str,
        *,
        page_size: int | None = None,
        query: str | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[Message]:
        """Lists a session's stored messages.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            query: Words that must all be in its content or its speaker's name, in any order and case. Up to 256
                bytes.
        """
        return self._pages(
            _LIST_MESSAGES, {"user": user, "session_id": session_id, "page_size": page_size, "query": query}, timeout
        )

    async def delete_session(
        self,
        user: str,
        session_id: str,
        *,
        request_id: str | None = None,
        dry_run: bool | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a session, and the facts that rest on it alone.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            dry_run: Say what would go, and change nothing.
        """
        return await self._call(
            _DELETE_SESSION,
            {"user": user, "session_id": session_id, "request_id": request_id, "dry_run": dry_run},
            timeout,
        )

    async def delete_message(
        self,
        user: str,
        session_id: str,
        message_id: str,
        *,
        request_id: str | None = None,
        dry_run: bool | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a message, the replies that answered or used it, and the facts that rest on it alone.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            message_id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            dry_run: Say what would go, and change nothing.
        """
        return await self._call(
            _DELETE_MESSAGE,
            {
                "user": user,
                "session_id": session_id,
                "message_id": message_id,
                "request_id": request_id,
                "dry_run": dry_run,
            },
            timeout,
        )

    async def end_session(
        self, user: str, session_id: str, *, request_id: str | None = None, timeout: float | None = None
    ) -> EndSessionResponse:
        """Starts the session's extraction, and clears its recent turns.

        Args:
            user: Up to 256 bytes.
            session_id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _END_SESSION, {"user": user, "session_id": session_id, "request_id": request_id}, timeout
        )

    def list_changes(
        self,
        user: str,
        *,
        entity_type: EntityType | None = None,
        entity_id: str | None = None,
        page_size: int | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[ChangeEntry]:
        """Lists the user's change log. A fact that replaces another appears as a change of `value`.

        Args:
            user: Up to 256 bytes.
            entity_id: Up to 1 KB.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(
            _LIST_CHANGES,
            {"user": user, "entity_type": entity_type, "entity_id": entity_id, "page_size": page_size},
            timeout,
        )

    def export(self, user: str, *, timeout: float | None = None) -> AsyncGenerator[ExportResponse, None]:
        """Gives everything long-term about the user, also while their consent is off.

        Args:
            user: Up to 256 bytes.
        """
        return self._stream(_EXPORT, {"user": user}, timeout)

    async def import_records(
        self,
        user: str,
        records: Sequence[ExportResponse | ExportResponseDict],
        *,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> ImportRecordsResponse:
        """Merges records of an export into the user's memory, in one transaction. It deletes nothing, obeys no request
        to forget, and brings back nothing that was forgotten. It fails while the user's consent is off.

        Args:
            user: Up to 256 bytes.
            records: In the order of the export, but for its header: send that last, since it may turn consent off.
                Up to 500 items.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(_IMPORT_RECORDS, {"user": user, "records": records, "request_id": request_id}, timeout)

    async def create_tenant(
        self,
        id: str,
        *,
        policy: Policy | PolicyDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Tenant:
        """Makes a tenant. It has no keys yet.

        Args:
            id: Up to 63 bytes, lower-case letters, digits and hyphens.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(_CREATE_TENANT, {"id": id, "policy": policy, "request_id": request_id}, timeout)

    def list_tenants(self, *, page_size: int | None = None, timeout: float | None = None) -> AsyncIterator[Tenant]:
        """Lists every tenant.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_TENANTS, {"page_size": page_size}, timeout)

    async def get_tenant(self, id: str, *, timeout: float | None = None) -> Tenant:
        """Gives a tenant.

        Args:
            id: Up to 63 bytes.
        """
        return await self._call(_GET_TENANT, {"id": id}, timeout)

    async def update_tenant(
        self, id: str, policy: Policy | PolicyDict, *, request_id: str | None = None, timeout: float | None = None
    ) -> Tenant:
        """Changes a tenant's policy. Tightening `activation` turns facts that did not go that way into candidates.

        Args:
            id: Up to 63 bytes.
            policy: Each field that is present replaces the old one whole. The rest are kept.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(_UPDATE_TENANT, {"id": id, "policy": policy, "request_id": request_id}, timeout)

    async def get_default_policy(self, *, timeout: float | None = None) -> Policy:
        """Gives the policy of a tenant that has chosen nothing, with the built-in templates."""
        return await self._call(_GET_DEFAULT_POLICY, {}, timeout)

    async def create_key(
        self,
        role: KeyRole,
        *,
        tenant: str | None = None,
        name: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Key:
        """Makes a key. Only a hash of its secret is kept.

        Args:
            tenant: Default: the caller's. Up to 63 bytes.
            name: Who or what holds it. Up to 256 bytes.
            request_id: A repeat with the same id makes no second key, and gives the first without its secret.
                Default: a new one, which this call's retries share.
        """
        return await self._call(
            _CREATE_KEY, {"tenant": tenant, "role": role, "name": name, "request_id": request_id}, timeout
        )

    def list_keys(
        self, *, tenant: str | None = None, page_size: int | None = None, timeout: float | None = None
    ) -> AsyncIterator[Key]:
        """Lists a tenant's keys, the revoked ones too.

        Args:
            tenant: Default: the caller's. Up to 63 bytes.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_KEYS, {"tenant": tenant, "page_size": page_size}, timeout)

    async def revoke_key(self, id: str, *, request_id: str | None = None, timeout: float | None = None) -> Key:
        """Stops a key, and the tokens that it made, at once.

        Args:
            id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(_REVOKE_KEY, {"id": id, "request_id": request_id}, timeout)

    async def get_identity(self, *, timeout: float | None = None) -> Identity:
        """Says whom the credential stands for."""
        return await self._call(_GET_IDENTITY, {}, timeout)

    async def create_key_link(
        self,
        *,
        ttl_seconds: int | None = None,
        request_id: str | None = None,
        all_tenants: bool | None = None,
        timeout: float | None = None,
    ) -> SignInLink:
        """Makes a link that signs in to the console with this key's role. The bootstrap key's gives an admin of
        `default`, or with `all_tenants` of any.

        Args:
            ttl_seconds: How long the link may wait to be opened. Default: 300. From 1 up to 3,600.
            request_id: Taken like any write's. No link is stored, so a repeat gives another. Default: a new one,
                which this call's retries share.
            all_tenants: With the bootstrap key, the session may also make tenants and switch to any. It is always a
                browser's session.
        """
        return await self._call(
            _CREATE_KEY_LINK,
            {"ttl_seconds": ttl_seconds, "request_id": request_id, "all_tenants": all_tenants},
            timeout,
        )

    async def redeem_link(
        self, *, request_id: str | None = None, for_browser: bool | None = None, timeout: float | None = None
    ) -> RedeemLinkResponse:
        """Spends a link's code, sent as the credential, and gives a token for the user or the key that the link was
        made for.

        Args:
            request_id: Taken like any write's. A code works once, so a repeat is refused. Default: a new one, which
                this call's retries share.
            for_browser: The token is a browser's session, which can't make keys. The console always asks for this.
        """
        return await self._call(_REDEEM_LINK, {"request_id": request_id, "for_browser": for_browser}, timeout)

    async def sign_out(
        self, *, request_id: str | None = None, keep_links: bool | None = None, timeout: float | None = None
    ) -> SignOutResponse:
        """Ends the token that makes the call, and the tokens and links that it made, at once and on every replica.

        Args:
            request_id: Taken like any write's. The token is dead afterwards, so a repeat is refused. Default: a new
                one, which this call's retries share.
            keep_links: Leave the tokens and links that it made to run out.
        """
        return await self._call(_SIGN_OUT, {"request_id": request_id, "keep_links": keep_links}, timeout)

    async def switch_tenant(
        self, tenant: str, *, request_id: str | None = None, timeout: float | None = None
    ) -> SwitchTenantResponse:
        """Gives a token for the same session in another tenant. The two expire, and are signed out, together.

        Args:
            tenant: Up to 63 bytes.
            request_id: Taken like any write's. No token is stored, so a repeat gives another. Default: a new one,
                which this call's retries share.
        """
        return await self._call(_SWITCH_TENANT, {"tenant": tenant, "request_id": request_id}, timeout)

    def list_audit(
        self,
        *,
        tenant: str | None = None,
        only_user: str | None = None,
        page_size: int | None = None,
        only_key: str | None = None,
        only_action: str | None = None,
        start: datetime | str | None = None,
        end: datetime | str | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[AuditEntry]:
        """Lists decisions, consent, exports, erasures, sign-ins, and changes of keys and policy.

        Args:
            tenant: Default: the caller's. Up to 63 bytes.
            only_user: It finds an erased user's entries too. Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            only_key: The id of a key. It finds what was done with the key's tokens and links too. Up to 256 bytes.
            only_action: An action, such as `key.revoked`, or all of a kind, such as `key`. Up to 64 bytes.
            start: From this time on.
            end: Before this time.
        """
        return self._pages(
            _LIST_AUDIT,
            {
                "tenant": tenant,
                "only_user": only_user,
                "page_size": page_size,
                "only_key": only_key,
                "only_action": only_action,
                "start": start,
                "end": end,
            },
            timeout,
        )

    def list_parked_jobs(
        self, *, page_size: int | None = None, timeout: float | None = None
    ) -> AsyncIterator[ParkedJob]:
        """Lists the tenant's jobs that kept failing.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_PARKED_JOBS, {"page_size": page_size}, timeout)

    async def retry_parked_jobs(
        self, *, only_user: str | None = None, request_id: str | None = None, timeout: float | None = None
    ) -> RetryParkedJobsResponse:
        """Queues parked jobs again.

        Args:
            only_user: Default: every user's. Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(_RETRY_PARKED_JOBS, {"only_user": only_user, "request_id": request_id}, timeout)

    async def reindex(self, *, request_id: str | None = None, timeout: float | None = None) -> ReindexResponse:
        """Drops every vector and the graph, and queues their rebuilding from PostgreSQL. Search by keywords works
        meanwhile.

        Args:
            request_id: Taken like any write's. A repeat starts the rebuilding again, to the same result. Default: a
                new one, which this call's retries share.
        """
        return await self._call(_REINDEX, {"request_id": request_id}, timeout)

    async def get_backlog(self, *, timeout: float | None = None) -> GetBacklogResponse:
        """Counts the background work that is waiting, in all tenants."""
        return await self._call(_GET_BACKLOG, {}, timeout)

    async def put_profile(
        self,
        user: str,
        identity: str,
        *,
        name: str | None = None,
        bio: str | None = None,
        avatar_hash: str | None = None,
        preferences: Mapping[str, Any] | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Profile:
        """Makes or changes a profile. Fields that are left out are kept.

        Args:
            user: Up to 256 bytes.
            identity: Not blank, up to 256 bytes.
            name: Up to 256 bytes.
            bio: Up to 8 KB.
            avatar_hash: Up to 256 bytes.
            preferences: It replaces the old object whole. Up to 16 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _PUT_PROFILE,
            {
                "user": user,
                "identity": identity,
                "name": name,
                "bio": bio,
                "avatar_hash": avatar_hash,
                "preferences": preferences,
                "change": change,
                "request_id": request_id,
            },
            timeout,
        )

    async def get_profile(self, user: str, identity: str, *, timeout: float | None = None) -> Profile:
        """Gives one profile.

        Args:
            user: Up to 256 bytes.
            identity: Not blank, up to 256 bytes.
        """
        return await self._call(_GET_PROFILE, {"user": user, "identity": identity}, timeout)

    def list_profiles(
        self, user: str, *, page_size: int | None = None, query: str | None = None, timeout: float | None = None
    ) -> AsyncIterator[Profile]:
        """Lists the profiles.

        Args:
            user: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            query: Words that must all be in its identity, names, bio, preferences or relations, in any order and
                case. Up to 256 bytes.
        """
        return self._pages(_LIST_PROFILES, {"user": user, "page_size": page_size, "query": query}, timeout)

    async def merge_profile(
        self,
        user: str,
        identity: str,
        into: str,
        *,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Profile:
        """Makes two profiles one. This one's facts, relationships and events go to the other, and fill in its blanks.

        Args:
            user: Up to 256 bytes.
            identity: Not blank, up to 256 bytes.
            into: The identity of the profile that stays. Not blank, up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _MERGE_PROFILE,
            {"user": user, "identity": identity, "into": into, "change": change, "request_id": request_id},
            timeout,
        )

    async def delete_profile(
        self,
        user: str,
        identity: str,
        *,
        dry_run: bool | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a person: their facts and relationships, the events learned about them, and the sentences behind
        those.

        Args:
            user: Up to 256 bytes.
            identity: Not blank, up to 256 bytes.
            dry_run: Say what would go, and change nothing.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _DELETE_PROFILE, {"user": user, "identity": identity, "dry_run": dry_run, "request_id": request_id}, timeout
        )

    async def put_relationship(
        self,
        user: str,
        from_identity: str,
        to_identity: str,
        relation_type: str,
        *,
        strength: float | None = None,
        note: str | None = None,
        scope: str | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Relationship:
        """Says what the second person is to the first. Fields that are left out are kept.

        Args:
            user: Up to 256 bytes.
            from_identity: Not blank, up to 256 bytes.
            to_identity: Not blank, up to 256 bytes.
            relation_type: Free text, such as `sister` or `同事`. Not blank, up to 256 bytes.
            strength: Default: 0.5. From 0 up to 1.
            note: Up to 4 KB.
            scope: It is seen in this scope alone. Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _PUT_RELATIONSHIP,
            {
                "user": user,
                "from_identity": from_identity,
                "to_identity": to_identity,
                "relation_type": relation_type,
                "strength": strength,
                "note": note,
                "scope": scope,
                "change": change,
                "request_id": request_id,
            },
            timeout,
        )

    def list_relationships(
        self, user: str, *, identity: str | None = None, page_size: int | None = None, timeout: float | None = None
    ) -> AsyncIterator[Relationship]:
        """Lists the relationships as they stand.

        Args:
            user: Up to 256 bytes.
            identity: Those from or to this person. Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_RELATIONSHIPS, {"user": user, "identity": identity, "page_size": page_size}, timeout)

    def list_relationship_history(
        self,
        user: str,
        from_identity: str,
        to_identity: str,
        *,
        scope: str | None = None,
        page_size: int | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[RelationshipVersion]:
        """Lists a relationship as it stood after each write that changed it.

        Args:
            user: Up to 256 bytes.
            from_identity: Not blank, up to 256 bytes.
            to_identity: Not blank, up to 256 bytes.
            scope: The relationship's own. Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(
            _LIST_RELATIONSHIP_HISTORY,
            {
                "user": user,
                "from_identity": from_identity,
                "to_identity": to_identity,
                "scope": scope,
                "page_size": page_size,
            },
            timeout,
        )

    async def delete_relationship(
        self,
        user: str,
        from_identity: str,
        to_identity: str,
        *,
        scope: str | None = None,
        request_id: str | None = None,
        dry_run: bool | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets a relationship, its history, and the sentences that it came from.

        Args:
            user: Up to 256 bytes.
            from_identity: Not blank, up to 256 bytes.
            to_identity: Not blank, up to 256 bytes.
            scope: The relationship's own. Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            dry_run: Say what would go, and change nothing.
        """
        return await self._call(
            _DELETE_RELATIONSHIP,
            {
                "user": user,
                "from_identity": from_identity,
                "to_identity": to_identity,
                "scope": scope,
                "request_id": request_id,
                "dry_run": dry_run,
            },
            timeout,
        )

    async def create_event(
        self,
        user: str,
        event_type: str,
        description: str,
        *,
        occurred_at: datetime | str | None = None,
        participant_ids: Sequence[str] | None = None,
        importance: float | None = None,
        scene_hash: str | None = None,
        scope: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        change: Change | ChangeDict | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Event:
        """Records something that happened.

        Args:
            user: Up to 256 bytes.
            event_type: Free text, such as `meeting`. Not blank, up to 256 bytes.
            description: Not blank, up to 8 KB.
            occurred_at: Default: now.
            participant_ids: The identities of their profiles. Not blank, up to 500 items, up to 256 bytes.
            importance: Default: 0.5. From 0 up to 1.
            scene_hash: Up to 256 bytes.
            scope: It is seen in this scope alone. Up to 256 bytes.
            metadata: Up to 16 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _CREATE_EVENT,
            {
                "user": user,
                "occurred_at": occurred_at,
                "participant_ids": participant_ids,
                "event_type": event_type,
                "description": description,
                "importance": importance,
                "scene_hash": scene_hash,
                "scope": scope,
                "metadata": metadata,
                "change": change,
                "request_id": request_id,
            },
            timeout,
        )

    def list_events(
        self,
        user: str,
        *,
        start: datetime | str | None = None,
        end: datetime | str | None = None,
        last_hours: float | None = None,
        participant: str | None = None,
        event_type: str | None = None,
        page_size: int | None = None,
        query: str | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[Event]:
        """Lists events, of every scope.

        Args:
            user: Up to 256 bytes.
            start: From this time on.
            end: Before this time.
            last_hours: Within so many hours before now. From 0 up to 1,000,000.
            participant: An identity. Up to 256 bytes.
            event_type: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            query: Words that must all be in its description, type, scope or participants' names, in any order and
                case. Up to 256 bytes.
        """
        return self._pages(
            _LIST_EVENTS,
            {
                "user": user,
                "start": start,
                "end": end,
                "last_hours": last_hours,
                "participant": participant,
                "event_type": event_type,
                "page_size": page_size,
                "query": query,
            },
            timeout,
        )

    async def delete_event(
        self,
        user: str,
        id: str,
        *,
        request_id: str | None = None,
        dry_run: bool | None = None,
        timeout: float | None = None,
    ) -> Forgotten:
        """Forgets an event, and the sentences that told of it. A session's summary goes alone.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            dry_run: Say what would go, and change nothing.
        """
        return await self._call(
            _DELETE_EVENT, {"user": user, "id": id, "request_id": request_id, "dry_run": dry_run}, timeout
        )

    def list_candidates(
        self, user: str, *, page_size: int | None = None, turned_down: bool | None = None, timeout: float | None = None
    ) -> AsyncIterator[Fact]:
        """Lists the user's facts that are `candidate` or `verified`, or else those that were turned down.

        Args:
            user: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
            turned_down: List those that are `rejected` or `withdrawn` instead, newest first.
        """
        return self._pages(
            _LIST_CANDIDATES, {"user": user, "page_size": page_size, "turned_down": turned_down}, timeout
        )

    async def decide_candidate(
        self,
        user: str,
        id: str,
        decision: Decision,
        *,
        reason: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> Fact:
        """Confirms or rejects a `candidate`, or withdraws one that is `candidate` or `verified`. With the activation
        `confirmed`, an `active` fact can be withdrawn too, and the value that it replaced then holds again.

        Args:
            user: Up to 256 bytes.
            id: Up to 256 bytes.
            reason: For the change log. The audit list keeps no text. Up to 4 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(
            _DECIDE_CANDIDATE,
            {"user": user, "id": id, "decision": decision, "reason": reason, "request_id": request_id},
            timeout,
        )

    def list_review_queue(
        self,
        *,
        page_size: int | None = None,
        only_user: str | None = None,
        group_by_user: bool | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[Fact]:
        """Lists the `verified` candidates of all the tenant's users.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
            only_user: Default: every user's. Up to 256 bytes.
            group_by_user: Put each user's candidates together, where the first to expire would stand. A decision
                can move the rest further on.
        """
        return self._pages(
            _LIST_REVIEW_QUEUE,
            {"page_size": page_size, "only_user": only_user, "group_by_user": group_by_user},
            timeout,
        )

    async def count_review_queue(self, *, timeout: float | None = None) -> CountReviewQueueResponse:
        """Counts what ListReviewQueue lists."""
        return await self._call(_COUNT_REVIEW_QUEUE, {}, timeout)

    async def review_candidate(
        self,
        id: str,
        decision: Verdict,
        *,
        reason: str | None = None,
        request_id: str | None = None,
        of_user: str | None = None,
        timeout: float | None = None,
    ) -> Fact:
        """Approves or rejects a `verified` candidate. Of two reviewers at once, one decides and the other is refused.

        Args:
            id: Up to 256 bytes.
            reason: For the change log. The audit list keeps no text. Up to 4 KB.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
            of_user: Whose it is. Needed only if an import has given several users a fact with that id. Up to 256
                bytes.
        """
        return await self._call(
            _REVIEW_CANDIDATE,
            {"id": id, "decision": decision, "reason": reason, "request_id": request_id, "of_user": of_user},
            timeout,
        )

    def list_snapshots(
        self, user: str, *, page_size: int | None = None, timeout: float | None = None
    ) -> AsyncIterator[Snapshot]:
        """Lists the user's active facts as they stood after each decision that made one active.

        Args:
            user: Up to 256 bytes.
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_SNAPSHOTS, {"user": user, "page_size": page_size}, timeout)

    async def create_token(
        self,
        user: str,
        *,
        ttl_seconds: int | None = None,
        request_id: str | None = None,
        also_read: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> CreateTokenResponse:
        """Makes a token that reaches this user alone, and reads those in `also_read`. It stops working when it expires
        or is signed out, when the key that made it is revoked, and when the user is erased. One that a signed-in
        admin makes acts as that admin, and ends with their session.

        Args:
            user: Up to 256 bytes.
            ttl_seconds: Default: 900, or the policy's `token_max_seconds` if that is less. From 1 up to 86,400.
            request_id: Taken like any write's. No token is stored, so a repeat gives another. Default: a new one,
                which this call's retries share.
            also_read: The only other users whom the token may name in `also_read`. Not blank, up to 4 items, up to
                256 bytes.
        """
        return await self._call(
            _CREATE_TOKEN,
            {"user": user, "ttl_seconds": ttl_seconds, "request_id": request_id, "also_read": also_read},
            timeout,
        )

    async def create_user_link(
        self,
        user: str,
        *,
        ttl_seconds: int | None = None,
        request_id: str | None = None,
        on_behalf: bool | None = None,
        timeout: float | None = None,
    ) -> SignInLink:
        """Makes a link to the console's page "My memory", for this user alone.

        Args:
            user: Up to 256 bytes.
            ttl_seconds: How long the link may wait to be opened. Default: 300. From 1 up to 3,600.
            request_id: Taken like any write's. No link is stored, so a repeat gives another. Default: a new one,
                which this call's retries share.
            on_behalf: The link is for the caller and not the user, so what is done with it is logged as the
                caller's. A signed-in admin's always is, and ends with their session.
        """
        return await self._call(
            _CREATE_USER_LINK,
            {"user": user, "ttl_seconds": ttl_seconds, "request_id": request_id, "on_behalf": on_behalf},
            timeout,
        )

    async def get_consent(self, user: str, *, timeout: float | None = None) -> Consent:
        """Says whether the user may have long-term memory.

        Args:
            user: Up to 256 bytes.
        """
        return await self._call(_GET_CONSENT, {"user": user}, timeout)

    async def set_consent(
        self, user: str, long_term: bool, *, request_id: str | None = None, timeout: float | None = None
    ) -> Consent:
        """With consent off, messages go to the session alone, and older memories are hidden but not deleted.

        Args:
            user: Up to 256 bytes.
            request_id: A repeat with the same id changes nothing, and gets the same reply. Default: a new one,
                which this call's retries share.
        """
        return await self._call(_SET_CONSENT, {"user": user, "long_term": long_term, "request_id": request_id}, timeout)

    async def erase_user(
        self, user: str, *, request_id: str | None = None, timeout: float | None = None
    ) -> EraseUserResponse:
        """Removes the user from every store. A refusal of consent is kept, under a keyed hash of the id.

        Args:
            user: Up to 256 bytes.
            request_id: A repeat with the same id spares what was stored since, and tries the pending stores again.
                Default: a new one, which this call's retries share.
        """
        return await self._call(_ERASE_USER, {"user": user, "request_id": request_id}, timeout)

    async def search_products(
        self,
        user: str,
        query: str,
        *,
        limit: int | None = None,
        session_id: str | None = None,
        language: str | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> SearchProductsResponse:
        """Finds products for a request in plain words, and stores the request as a message in the scope `shopping`.

        Args:
            user: Up to 256 bytes.
            query: Not blank, up to 2 KB.
            limit: Default: 10. From 1 up to 100.
            session_id: With it, a request may lean on those before it, as "in red" does. Without it, the message is
                stored in the session `shopping`. Up to 256 bytes.
            language: Of `message`. Default: the query's. Up to 35 bytes, en or zh.
            request_id: A repeat searches again, and stores no second message. Default: a new one, which this call's
                retries share.
        """
        return await self._call(
            _SEARCH_PRODUCTS,
            {
                "user": user,
                "query": query,
                "limit": limit,
                "session_id": session_id,
                "language": language,
                "request_id": request_id,
            },
            timeout,
        )

    async def put_products(
        self, products: Sequence[Product | ProductDict], *, request_id: str | None = None, timeout: float | None = None
    ) -> PutProductsResponse:
        """Adds products, and replaces those whose ids are known. They are searchable on return.

        Args:
            products: Of two with one id, the later counts. Up to 500 items.
            request_id:  Default: a new one, which this call's retries share.
        """
        return await self._call(_PUT_PRODUCTS, {"products": products, "request_id": request_id}, timeout)

    def list_products(self, *, page_size: int | None = None, timeout: float | None = None) -> AsyncIterator[Product]:
        """Lists the catalogue.

        Args:
            page_size: Default: 100. From 0 up to 1,000.
        """
        return self._pages(_LIST_PRODUCTS, {"page_size": page_size}, timeout)

    async def delete_products(
        self, ids: Sequence[str], *, request_id: str | None = None, timeout: float | None = None
    ) -> DeleteProductsResponse:
        """Removes products. An id that is not known is passed over.

        Args:
            ids: Up to 500 items, up to 256 bytes.
            request_id:  Default: a new one, which this call's retries share.
        """
        return await self._call(_DELETE_PRODUCTS, {"ids": ids, "request_id": request_id}, timeout)

    async def get_shop_knowledge(self, *, timeout: float | None = None) -> ShopKnowledge:
        """Gives what the search knows of occasions, exclusions and synonyms: the tenant's own lists, or the built-in
        ones.
        """
        return await self._call(_GET_SHOP_KNOWLEDGE, {}, timeout)

    async def put_shop_knowledge(
        self,
        *,
        occasions: Sequence[Occasion | OccasionDict] | None = None,
        groups: Sequence[ExclusionGroup | ExclusionGroupDict] | None = None,
        synonyms: Sequence[Synonyms | SynonymsDict] | None = None,
        request_id: str | None = None,
        timeout: float | None = None,
    ) -> ShopKnowledge:
        """Replaces it. For a list that is left empty, the built-in one applies.

        Args:
            occasions: Up to 500 items.
            groups: Up to 200 items.
            synonyms: Up to 2,000 items.
            request_id:  Default: a new one, which this call's retries share.
        """
        return await self._call(
            _PUT_SHOP_KNOWLEDGE,
            {"occasions": occasions, "groups": groups, "synonyms": synonyms, "request_id": request_id},
            timeout,
        )
