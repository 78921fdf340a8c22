// Made from gateway/openapi.json by `make generate`. Do not edit.

/** The person whom a fact is about. */
export type About = {
    identity: string;
    /** @description If it is known. */
    name: string;
    /** @description What they are to the user, if that is known. */
    relation: string;
};

/** The person whom a fact is about. */
export type AboutInput = {
    identity?: string;
    /** @description If it is known. */
    name?: string;
    /** @description What they are to the user, if that is known. */
    relation?: string;
};

/** How a fact becomes active.
- `automatic`: When it passes the gate.
- `confirmed`: When the user confirms it.
- `reviewed`: When the user confirms it, and a reviewer then approves it. */
export type Activation = "automatic" | "confirmed" | "reviewed";

/** Who acted. */
export type Actor = {
    role: ActorRole | null;
    /** @description The key that acted, or that made the user's token. The bootstrap key's is `bootstrap`. */
    key_id: string;
    /** @description Only an admin is told. */
    key_name: string;
};

/** Who acted. */
export type ActorInput = {
    role?: ActorRole | null;
    /** @description The key that acted, or that made the user's token. The bootstrap key's is `bootstrap`. Limits: up to 256 bytes. */
    key_id?: string;
    /** @description Only an admin is told. Limits: up to 256 bytes. */
    key_name?: string;
};

/** In what capacity someone acted.
- `user`: The user, with a token or a link of their own. */
export type ActorRole = "user" | "app" | "reviewer" | "admin";

export type AddMessagesResponse = {
    /** @description One for each message sent, in order. */
    message_ids: string[];
    /** @description `session` if they are stored but did not join the recent turns. */
    degraded: string[];
    /** @description What went, if a message asked to forget. */
    forgotten: Forgotten | null;
    /** @description What was kept, if a message asked to remember. */
    remembered: Fact[];
    /** @description What the messages held that is not kept. */
    not_stored: NotStored[];
    /** @description Why they were kept to the session alone, if they were: `guest`, `consent`, `request` for `learn: false`, or `policy` for a scope that the tenant does not learn from. */
    session_only: string;
};

/** One act that a tenant may have to account for. It holds no memory text, and outlives erasure. */
export type AuditEntry = {
    id: string;
    /** Format: date-time */
    created_at: string | null;
    /** @description `key:ID`, or `token:ID key:ID` for a token and the key that made it. */
    actor: string;
    /** @description `candidate.confirmed`, `.approved`, `.rejected` or `.withdrawn`; `consent.given` or `.refused`; `user.exported`, `.imported`, `.erased`, `.link_created` or `.signed_in`; `key.created`, `.revoked`, `.signed_in` or `.signed_out`; `tenant.created`; `policy.changed`. */
    action: string;
    /** @description Empty once the user is erased. */
    user: string;
    /** @description A keyed hash of the user's id, which stays. */
    user_hash: string;
    /** @description The id of the fact, key or tenant. */
    target: string;
    /** @description A key's role, the fields of a policy that were set, or how much was erased. */
    details: {
        [key: string]: unknown;
    };
    /** @description Who `actor` is. Unset in an export. */
    by: Actor | null;
};

/** One act that a tenant may have to account for. It holds no memory text, and outlives erasure. */
export type AuditEntryInput = {
    id?: string;
    /** Format: date-time */
    created_at?: Date | string | null;
    /** @description `key:ID`, or `token:ID key:ID` for a token and the key that made it. */
    actor?: string;
    /** @description `candidate.confirmed`, `.approved`, `.rejected` or `.withdrawn`; `consent.given` or `.refused`; `user.exported`, `.imported`, `.erased`, `.link_created` or `.signed_in`; `key.created`, `.revoked`, `.signed_in` or `.signed_out`; `tenant.created`; `policy.changed`. */
    action?: string;
    /** @description Empty once the user is erased. */
    user?: string;
    /** @description A keyed hash of the user's id, which stays. */
    user_hash?: string;
    /** @description The id of the fact, key or tenant. */
    target?: string;
    /** @description A key's role, the fields of a policy that were set, or how much was erased. */
    details?: {
        [key: string]: any;
    };
    /** @description Who `actor` is. Unset in an export. */
    by?: ActorInput | null;
};

/** One entry of the change log. Forgetting blanks its values and words, and leaves the entry. */
export type ChangeEntry = {
    entity_type: EntityType | null;
    entity_id: string;
    /** @description `create` at first, with the whole object as `new_value`; then the field that changed. At the end, `forget`, or `merge` with the id that it lives on under. */
    field_name: string;
    old_value: unknown;
    new_value: unknown;
    /** Format: date-time */
    changed_at: string | null;
    /** @description The key or token that made the change, or `extractor`, `decay` or `policy`. */
    actor: string;
    session_id: string;
    message_id: string;
    who: string;
    what: string;
    time_desc: string;
    location: string;
    reason: string;
    trigger_method: string;
    scene_context: string;
    trigger_dialogue: string;
    metadata: {
        [key: string]: unknown;
    };
    /** @description For a change of `value`, the fact that this one replaced. For a profile that was merged, the one it is now part of. */
    replaced_id: string;
    /** @description For an imported entry: the actor that the file named, unchecked. Its `actor` is then the key that imported it. */
    original_actor: string;
    /** @description Who `actor` is. Unset where Tiermem itself acted, and in an export. */
    by: Actor | null;
};

/** One entry of the change log. Forgetting blanks its values and words, and leaves the entry. */
export type ChangeEntryInput = {
    entity_type?: EntityType | null;
    /** @description Limits: up to 512 bytes. */
    entity_id?: string;
    /** @description `create` at first, with the whole object as `new_value`; then the field that changed. At the end, `forget`, or `merge` with the id that it lives on under. Limits: up to 64 bytes. */
    field_name?: string;
    /** @description Limits: up to 256 KB. */
    old_value?: unknown | null;
    /** @description Limits: up to 256 KB. */
    new_value?: unknown | null;
    /** Format: date-time */
    changed_at?: Date | string | null;
    /** @description The key or token that made the change, or `extractor`, `decay` or `policy`. Limits: up to 256 bytes. */
    actor?: string;
    /** @description Limits: up to 256 bytes. */
    session_id?: string;
    /** @description Limits: up to 256 bytes. */
    message_id?: string;
    /** @description Limits: up to 1 KB. */
    who?: string;
    /** @description Limits: up to 4 KB. */
    what?: string;
    /** @description Limits: up to 1 KB. */
    time_desc?: string;
    /** @description Limits: up to 1 KB. */
    location?: string;
    /** @description Limits: up to 4 KB. */
    reason?: string;
    /** @description Limits: up to 1 KB. */
    trigger_method?: string;
    /** @description Limits: up to 4 KB. */
    scene_context?: string;
    /** @description Limits: up to 100 KB. */
    trigger_dialogue?: string;
    /** @description Limits: up to 16 KB. */
    metadata?: {
        [key: string]: any;
    };
    /** @description For a change of `value`, the fact that this one replaced. For a profile that was merged, the one it is now part of. Limits: up to 256 bytes. */
    replaced_id?: string;
    /** @description For an imported entry: the actor that the file named, unchecked. Its `actor` is then the key that imported it. Limits: up to 256 bytes. */
    original_actor?: string;
    /** @description Who `actor` is. Unset where Tiermem itself acted, and in an export. */
    by?: ActorInput | null;
};

/** The circumstances of a write, for the change log. */
export type ChangeInput = {
    /** @description Limits: up to 1 KB. */
    who?: string;
    /** @description Limits: up to 4 KB. */
    what?: string;
    /** @description Limits: up to 1 KB. */
    time_desc?: string;
    /** @description Limits: up to 1 KB. */
    location?: string;
    /** @description Limits: up to 4 KB. */
    reason?: string;
    /** @description Limits: up to 1 KB. */
    trigger_method?: string;
    /** @description Limits: up to 4 KB. */
    scene_context?: string;
    /** @description Limits: up to 16 KB. */
    trigger_dialogue?: string;
    /** @description Limits: up to 16 KB. */
    metadata?: {
        [key: string]: any;
    };
};

export type ChatResponse = {
    /** @description Without its summary line. */
    reply: string;
    /** @description The user's message, then the reply. */
    message_ids: string[];
    /** @description What the prompt carried. */
    context: Context | null;
    /** @description That of `context`; `session` if the turn did not join the recent turns; `remember` if a request to remember is stored and still being worked on. */
    degraded: string[];
    /** @description What went, if the message asked to forget. */
    forgotten: Forgotten | null;
    /** @description What was kept, if the message asked to remember. */
    remembered: Fact[];
};

/** An accepted value that a candidate can't hold beside. The one that was said later holds. */
export type Conflict = {
    value: string;
    /**
     * Format: date-time
     * @description When it was last said.
     */
    said_at: string | null;
    /** @description It was said after the candidate, which would be `superseded` as soon as it was accepted. Otherwise it is replaced. */
    newer: boolean;
};

/** An accepted value that a candidate can't hold beside. The one that was said later holds. */
export type ConflictInput = {
    value?: string;
    /**
     * Format: date-time
     * @description When it was last said.
     */
    said_at?: Date | string | null;
    /** @description It was said after the candidate, which would be `superseded` as soon as it was accepted. Otherwise it is replaced. */
    newer?: boolean;
};

/** Whether a user may have long-term memory. */
export type Consent = {
    long_term: boolean;
    /** @description False while the tenant's default applies. */
    chosen: boolean;
};

/** Whether a user may have long-term memory. */
export type ConsentInput = {
    long_term?: boolean;
    /** @description False while the tenant's default applies. */
    chosen?: boolean;
};

/** What memory adds to a prompt. */
export type Context = {
    /** @description To put in a system prompt. Empty when nothing is needed. */
    text: string;
    /**
     * Format: int32
     * @description An estimate of the size of `text`, never over `max_tokens`.
     */
    tokens: number;
    recall: Recall | null;
    /** @description The memories that stand in `text`. */
    memories: Hit[];
    /** @description What was late or away, and so left out: `recall`, `session`, `long_term`, `meaning`, `keywords` or `compression`. `budget` means that a standing fact which could matter, such as an allergy, did not fit in `max_tokens`. */
    degraded: string[];
};

export type CountReviewQueueResponse = {
    /** Format: int32 */
    candidates: number;
    /**
     * Format: int32
     * @description How many users they belong to.
     */
    users: number;
};

export type CreateTokenResponse = {
    token: string;
    /** Format: date-time */
    expires_at: string | null;
};

/** What a user says of a candidate. */
export type Decision = "confirmed" | "rejected" | "withdrawn";

/** Who decided on a candidate, and why. */
export type DecisionRecord = {
    /** @description Unset for a decision that was imported. */
    by: Actor | null;
    reason: string;
    /** Format: date-time */
    decided_at: string | null;
};

/** Who decided on a candidate, and why. */
export type DecisionRecordInput = {
    /** @description Unset for a decision that was imported. */
    by?: ActorInput | null;
    reason?: string;
    /** Format: date-time */
    decided_at?: Date | string | null;
};

export type DeleteProductsResponse = {
    /** Format: int32 */
    deleted: number;
    /**
     * Format: int32
     * @description In the catalogue now.
     */
    total: number;
};

/** A proposed fact that was not kept. */
export type Discarded = {
    subject: string;
    predicate: string;
    value: string;
    reason: string;
    session_id: string;
    message_id: string;
    /** @description It was too doubtful to use, and is kept as a candidate for the user to confirm. */
    candidate: boolean;
};

export type EndSessionResponse = { [key: string]: unknown };

/** What an entry of the change log is about. */
export type EntityType = "profile" | "fact" | "relationship" | "event";

export type EraseUserResponse = {
    /** @description The id of the erasure's entry in the audit list. */
    receipt_id: string;
    /** Format: date-time */
    erased_at: string | null;
    counts: ErasedCounts | null;
    /** @description The stores that were away: `redis`, `milvus`, `neo4j`. Tiermem reads nothing that is left there, and a job removes it. */
    pending: string[];
};

/** How much went from each store. */
export type ErasedCounts = {
    /**
     * Format: int32
     * @description Messages, facts and events.
     */
    postgres: number;
    /**
     * Format: int32
     * @description Sessions with recent turns.
     */
    redis: number;
    /**
     * Format: int32
     * @description Vectors.
     */
    milvus: number;
    /**
     * Format: int32
     * @description People and facts in the graph, if there is one.
     */
    neo4j: number;
};

export type ErrorBody = {
    error: {
        code: number;
        status: string;
        message: string;
        details: {
            /** @constant */
            "@type": "type.googleapis.com/google.rpc.ErrorInfo";
            /** @enum {string} */
            reason: "INTERNAL" | "BAD_FIELD" | "BAD_BODY" | "WRONG_STATE" | "BAD_CREDENTIAL" | "NOT_PERMITTED" | "NOT_FOUND" | "ID_TAKEN" | "LEASE_LOST" | "SERVICE_UNAVAILABLE" | "DEADLINE_PASSED" | "MODEL_UNSET" | "MODEL_FAILED" | "RATE_LIMITED";
            /** @constant */
            domain: "tiermem";
            metadata: {
                field?: string;
            };
        }[];
    };
};

/** Something that happened. */
export type Event = {
    id: string;
    /** Format: date-time */
    occurred_at: string | null;
    participant_ids: string[];
    /** @description A learned one is a `happening`, a `plan`, a `cancellation`, or a `conversation`, which sums up a session. */
    event_type: string;
    description: string;
    /** Format: double */
    importance: number;
    scope: string;
    metadata: {
        [key: string]: unknown;
    };
    scene_hash: string;
    /** @description For one learned from a message, this and the next are the days that its words point to, such as `2025-01-01` and `2025-12-31` for "last year". Its `occurred_at` only orders it. A cancellation has none. */
    first_day: string;
    last_day: string;
};

/** Something that happened. */
export type EventInput = {
    /** @description Limits: up to 36 bytes; a UUID in lower case. */
    id?: string;
    /** Format: date-time */
    occurred_at?: Date | string | null;
    /** @description Limits: not blank; up to 500 items; up to 256 bytes. */
    participant_ids?: string[];
    /** @description A learned one is a `happening`, a `plan`, a `cancellation`, or a `conversation`, which sums up a session. Limits: up to 256 bytes. */
    event_type?: string;
    /** @description Limits: up to 8 KB. */
    description?: string;
    /**
     * Format: double
     * @description Limits: from 0 up to 1.
     */
    importance?: number;
    /** @description Limits: up to 256 bytes. */
    scope?: string;
    /** @description Limits: up to 16 KB. */
    metadata?: {
        [key: string]: any;
    };
    /** @description Limits: up to 256 bytes. */
    scene_hash?: string;
    /** @description For one learned from a message, this and the next are the days that its words point to, such as `2025-01-01` and `2025-12-31` for "last year". Its `occurred_at` only orders it. A cancellation has none. Limits: up to 10 bytes. */
    first_day?: string;
    /** @description Limits: up to 10 bytes. */
    last_day?: string;
};

/** The words that a fact rests on. */
export type Evidence = {
    session_id: string;
    message_id: string;
    /** @description The fact's own clause, redacted. */
    excerpt: string;
};

/** The words that a fact rests on. */
export type EvidenceInput = {
    session_id?: string;
    message_id?: string;
    /** @description The fact's own clause, redacted. */
    excerpt?: string;
};

/** What goes when someone excludes a kind of thing. */
export type ExclusionGroup = {
    /** @description The words that ask for the exclusion. */
    names: string[];
    /** @description Words for the thing and its kinds, in titles, descriptions and categories. To ask for one lifts an allergy to it. */
    kinds: string[];
    /** @description Products that are usually made with it. */
    found_in: string[];
    /** @description Other groups, each by one of its names. */
    includes: string[];
    /** @description Phrases that only look like it, as 果肉 or "coconut milk". */
    lookalikes: string[];
    /** @description Words that declare a whole product free of it, as "vegan". "X-free" and 不含X need no entry. */
    free_labels: string[];
    /** @description Categories that never hold it, whatever a title says. */
    safe_categories: string[];
    /** @description Titles seldom mention it, as with gluten, so products that are declared free of it come first. */
    seldom_named: boolean;
    /** @description The diets that leave it out, whether they are remembered or named in a request. */
    diets: string[];
};

/** What goes when someone excludes a kind of thing. */
export type ExclusionGroupInput = {
    /** @description The words that ask for the exclusion. Limits: not blank; up to 50 items; up to 100 bytes. */
    names: string[];
    /** @description Words for the thing and its kinds, in titles, descriptions and categories. To ask for one lifts an allergy to it. Limits: not blank; up to 500 items; up to 100 bytes. */
    kinds?: string[];
    /** @description Products that are usually made with it. Limits: not blank; up to 500 items; up to 100 bytes. */
    found_in?: string[];
    /** @description Other groups, each by one of its names. Limits: not blank; up to 50 items; up to 100 bytes. */
    includes?: string[];
    /** @description Phrases that only look like it, as 果肉 or "coconut milk". Limits: not blank; up to 500 items; up to 100 bytes. */
    lookalikes?: string[];
    /** @description Words that declare a whole product free of it, as "vegan". "X-free" and 不含X need no entry. Limits: not blank; up to 50 items; up to 100 bytes. */
    free_labels?: string[];
    /** @description Categories that never hold it, whatever a title says. Limits: not blank; up to 100 items; up to 100 bytes. */
    safe_categories?: string[];
    /** @description Titles seldom mention it, as with gluten, so products that are declared free of it come first. */
    seldom_named?: boolean;
    /** @description The diets that leave it out, whether they are remembered or named in a request. Limits: not blank; up to 50 items; up to 100 bytes. */
    diets?: string[];
};

export type ExplainTurnResponse = {
    context: Context | null;
    prompt: PromptMessage[];
    /** @description In the order that they began. A step that was not needed is not among them. */
    timings: Timing[];
    /** @description Found, and not in the context: over its budget, or a repeat of what it holds. The best 20. */
    left_out: Hit[];
    /** @description The message asks to forget something. */
    asks_to_forget: boolean;
    /** @description What a real turn would forget first. The prompt lacks it and tells the model so, but does not hold the rest of that message as a recent turn. As in any dry run, waiting messages may be extracted first. */
    forgotten: Forgotten | null;
};

export type ExportHeader = {
    /**
     * Format: int32
     * @description The version of the export format: 1.
     */
    format: number;
    user: string;
    /** Format: date-time */
    exported_at: string | null;
    consent: Consent | null;
};

export type ExportHeaderInput = {
    /**
     * Format: int32
     * @description The version of the export format: 1.
     */
    format?: number;
    /** @description Limits: up to 256 bytes. */
    user?: string;
    /** Format: date-time */
    exported_at?: Date | string | null;
    consent?: ConsentInput | null;
};

/** One record. The header comes first, and a record comes after those that it refers to. */
export type ExportResponse = {
    tiermem_export?: ExportHeader;
    episode?: ExportedMessage;
    /** @description For readers. An import works it out from the statements. */
    fact?: Fact;
    event?: ExportedEvent;
    change?: ExportedChange;
    snapshot?: ExportedSnapshot;
    /** @description For readers. No import writes to the audit list what a file says. */
    audit?: AuditEntry;
    profile?: ExportedProfile;
    relationship?: ExportedRelationship;
    statement?: ExportedStatement;
    use?: ExportedUse;
    tombstone?: ExportedTombstone;
};

/** One record. The header comes first, and a record comes after those that it refers to. */
export type ExportResponseInput = {
    tiermem_export?: ExportHeaderInput;
    episode?: ExportedMessageInput;
    /** @description For readers. An import works it out from the statements. */
    fact?: FactInput;
    event?: ExportedEventInput;
    change?: ExportedChangeInput;
    snapshot?: ExportedSnapshotInput;
    /** @description For readers. No import writes to the audit list what a file says. */
    audit?: AuditEntryInput;
    profile?: ExportedProfileInput;
    relationship?: ExportedRelationshipInput;
    statement?: ExportedStatementInput;
    use?: ExportedUseInput;
    tombstone?: ExportedTombstoneInput;
};

export type ExportedChange = {
    id: string;
    entry: ChangeEntry | null;
    /** @description The statement or source that caused it. */
    cause_id: string;
    /** @description For an entry about a profile that is still there: its id. */
    profile_id: string;
};

export type ExportedChangeInput = {
    /** @description Limits: up to 36 bytes; a UUID in lower case. */
    id: string;
    entry: ChangeEntryInput;
    /** @description The statement or source that caused it. Limits: up to 36 bytes; a UUID in lower case. */
    cause_id?: string;
    /** @description For an entry about a profile that is still there: its id. Limits: up to 36 bytes; a UUID in lower case. */
    profile_id?: string;
};

export type ExportedEvent = {
    event: Event | null;
    /** @description It was learned from messages. */
    extracted: boolean;
    /** @description The session that it sums up, if it does. */
    session_id: string;
    sources: ExportedSource[];
};

export type ExportedEventInput = {
    event: EventInput;
    /** @description It was learned from messages. */
    extracted?: boolean;
    /** @description The session that it sums up, if it does. Limits: up to 256 bytes. */
    session_id?: string;
    /** @description Limits: up to 20,000 items. */
    sources?: ExportedSourceInput[];
};

/** A stored message, or the tombstone of one. */
export type ExportedMessage = {
    session_id: string;
    scope: string;
    time_zone: string;
    /** @description It needs its id. */
    message: Message | null;
    /** @description For a reply: the user's message that it answered. */
    answers: MessageLink | null;
    /** @description Its facts have been learned. */
    extracted: boolean;
    /** @description Only its ids, role and time are kept, so that it is never stored again. */
    forgotten: boolean;
    /**
     * Format: date-time
     * @description When Tiermem first stored it. Unset for a message from elsewhere.
     */
    stored_at: string | null;
};

/** A stored message, or the tombstone of one. */
export type ExportedMessageInput = {
    /** @description Limits: up to 256 bytes. */
    session_id: string;
    /** @description Limits: up to 256 bytes. */
    scope?: string;
    /** @description Limits: up to 64 bytes; an IANA time zone. */
    time_zone?: string;
    /** @description It needs its id. */
    message: MessageInput;
    /** @description For a reply: the user's message that it answered. */
    answers?: MessageLinkInput | null;
    /** @description Its facts have been learned. */
    extracted?: boolean;
    /** @description Only its ids, role and time are kept, so that it is never stored again. */
    forgotten?: boolean;
    /**
     * Format: date-time
     * @description When Tiermem first stored it. Unset for a message from elsewhere.
     */
    stored_at?: Date | string | null;
};

export type ExportedProfile = {
    id: string;
    profile: Profile | null;
    /** @description An app wrote it. */
    stated: boolean;
    sources: ExportedSource[];
};

export type ExportedProfileInput = {
    /** @description Limits: up to 36 bytes; a UUID in lower case. */
    id: string;
    profile: ProfileInput;
    /** @description An app wrote it. */
    stated?: boolean;
    /** @description Limits: up to 20,000 items. */
    sources?: ExportedSourceInput[];
};

export type ExportedRelationship = {
    relationship: Relationship | null;
    /** @description An app wrote it. */
    stated: boolean;
    sources: ExportedSource[];
};

export type ExportedRelationshipInput = {
    relationship: RelationshipInput;
    /** @description An app wrote it. */
    stated?: boolean;
    /** @description Limits: up to 20,000 items. */
    sources?: ExportedSourceInput[];
};

export type ExportedSnapshot = {
    /** Format: int32 */
    version: number;
    fact_ids: string[];
    /** Format: date-time */
    created_at: string | null;
};

export type ExportedSnapshotInput = {
    /**
     * Format: int32
     * @description Limits: from 0 up to 1,000,000,000.
     */
    version?: number;
    /** @description Limits: up to 100,000 items; up to 36 bytes; a UUID in lower case. */
    fact_ids?: string[];
    /** Format: date-time */
    created_at: Date | string | null;
};

/** The words that a learned name, relationship or event rests on. */
export type ExportedSource = {
    id: string;
    message: MessageLink | null;
    excerpt: string;
};

/** The words that a learned name, relationship or event rests on. */
export type ExportedSourceInput = {
    /** @description Limits: up to 36 bytes; a UUID in lower case. */
    id: string;
    message: MessageLinkInput;
    /** @description Limits: up to 100 KB. */
    excerpt?: string;
};

/** One thing that was said about a subject. Facts, with their history and status, are worked out from these. */
export type ExportedStatement = {
    id: string;
    /** @description Default: `assert`. */
    kind: StatementKind | null;
    /** @description Default: `me`. */
    subject: string;
    /** @description Default: `note`. */
    predicate: string;
    scope: string;
    value: string;
    /**
     * Format: date-time
     * @description Default: now.
     */
    said_at: string | null;
    /** Format: date-time */
    valid_to: string | null;
    /** @description It ends a value on account of this one, which is normalised. */
    successor: string;
    /**
     * Format: double
     * @description Default: 1.
     */
    confidence: number | null;
    /** @description Doubtful, so that it needs the user's word under any policy. */
    candidate: boolean;
    /** @description An imported confirmation or approval counts for nothing while the tenant confirms or reviews. */
    outcome: StatementOutcome | null;
    /** @description Its value had ended when the policy last changed, so no one is asked about it. */
    bygone: boolean;
    pinned: boolean;
    verified: boolean;
    /** @description Default: the predicate's. */
    type: FactType | null;
    topic: string;
    source_type: SourceType | null;
    source_id: string;
    metadata: {
        [key: string]: unknown;
    };
    /** @description The message that it was learned from. */
    message: MessageLink | null;
    excerpt: string;
    /** @description The user's latest message when it arrived. Of two statements at one time, the later to arrive wins. */
    arrived_with: MessageLink | null;
    fact: SupportedFact | null;
    /** @description For a diet, reply style, job or budget: it holds beside the other values, and ends only those that it conflicts with. A retraction that has it also ends the values that say the same in other words. */
    adds: boolean;
    /**
     * Format: date-time
     * @description When it takes effect, if it names a day other than that on which it was said.
     */
    valid_from: string | null;
    /** @description For an import: the value is a memory in another product's words, such as "Lives in Porto". The extractor reads it in the background, and the facts that it finds take its place. One that has a `valid_to` is not read. */
    extract: boolean;
};

/** One thing that was said about a subject. Facts, with their history and status, are worked out from these. */
export type ExportedStatementInput = {
    /** @description Limits: up to 36 bytes; a UUID in lower case. */
    id: string;
    /** @description Default: `assert`. */
    kind?: StatementKind | null;
    /** @description Default: `me`. Limits: up to 256 bytes. */
    subject?: string;
    /** @description Default: `note`. Limits: up to 64 bytes; one word, such as favorite_color. */
    predicate?: string;
    /** @description Limits: up to 256 bytes. */
    scope?: string;
    /** @description Limits: up to 8 KB. */
    value?: string;
    /**
     * Format: date-time
     * @description Default: now.
     */
    said_at?: Date | string | null;
    /** Format: date-time */
    valid_to?: Date | string | null;
    /** @description It ends a value on account of this one, which is normalised. Limits: up to 16 KB. */
    successor?: string;
    /**
     * Format: double
     * @description Default: 1. Limits: from 0 up to 1.
     */
    confidence?: number | null;
    /** @description Doubtful, so that it needs the user's word under any policy. */
    candidate?: boolean;
    /** @description An imported confirmation or approval counts for nothing while the tenant confirms or reviews. */
    outcome?: StatementOutcome | null;
    /** @description Its value had ended when the policy last changed, so no one is asked about it. */
    bygone?: boolean;
    pinned?: boolean;
    verified?: boolean;
    /** @description Default: the predicate's. */
    type?: FactType | null;
    /** @description Limits: up to 256 bytes. */
    topic?: string;
    source_type?: SourceType | null;
    /** @description Limits: up to 1 KB. */
    source_id?: string;
    /** @description Limits: up to 16 KB. */
    metadata?: {
        [key: string]: any;
    };
    /** @description The message that it was learned from. */
    message?: MessageLinkInput | null;
    /** @description Limits: up to 100 KB. */
    excerpt?: string;
    /** @description The user's latest message when it arrived. Of two statements at one time, the later to arrive wins. */
    arrived_with?: MessageLinkInput | null;
    fact?: SupportedFactInput | null;
    /** @description For a diet, reply style, job or budget: it holds beside the other values, and ends only those that it conflicts with. A retraction that has it also ends the values that say the same in other words. */
    adds?: boolean;
    /**
     * Format: date-time
     * @description When it takes effect, if it names a day other than that on which it was said.
     */
    valid_from?: Date | string | null;
    /** @description For an import: the value is a memory in another product's words, such as "Lives in Porto". The extractor reads it in the background, and the facts that it finds take its place. One that has a `valid_to` is not read. */
    extract?: boolean;
};

/** The id of something that was forgotten or merged, which no import may bring back. */
export type ExportedTombstone = {
    id: string;
};

/** The id of something that was forgotten or merged, which no import may bring back. */
export type ExportedTombstoneInput = {
    /** @description Limits: up to 36 bytes; a UUID in lower case. */
    id: string;
};

/** The memories that were in the prompt of a reply, which is forgotten with any of them. */
export type ExportedUse = {
    reply: MessageLink | null;
    messages: MessageLink[];
    /** @description Of profiles, relationships and events, and for a fact that of one of its statements. */
    ids: string[];
};

/** The memories that were in the prompt of a reply, which is forgotten with any of them. */
export type ExportedUseInput = {
    reply: MessageLinkInput;
    /** @description Limits: up to 5,000 items. */
    messages?: MessageLinkInput[];
    /** @description Of profiles, relationships and events, and for a fact that of one of its statements. Limits: up to 5,000 items; up to 36 bytes; a UUID in lower case. */
    ids?: string[];
};

/** One value of one predicate of one person, for the time that it held. */
export type Fact = {
    id: string;
    /** @description `me`, or the identity of another person's profile. */
    subject: string;
    predicate: string;
    value: string;
    /** @description The fact as a sentence, in the language of its value. */
    text: string;
    status: FactStatus | null;
    type: FactType | null;
    topic: string;
    scope: string;
    /**
     * Format: double
     * @description Repetition raises it, and it falls while the fact goes unused.
     */
    confidence: number;
    verified: boolean;
    /** @description It never fades. */
    pinned: boolean;
    /** Format: date-time */
    valid_from: string | null;
    /**
     * Format: date-time
     * @description Unset while no end is known.
     */
    valid_to: string | null;
    source_type: SourceType | null;
    source_id: string;
    metadata: {
        [key: string]: unknown;
    };
    /** Format: date-time */
    created_at: string | null;
    /** @description Its first message, and the newest 19 others. */
    evidence: Evidence[];
    /** @description While it waits for a decision: the active value that it would replace, if any. Several are joined by `; `. */
    replaces: string;
    /**
     * Format: date-time
     * @description While it waits for a decision: when it expires.
     */
    decide_by: string | null;
    /** @description Whose it is. Only a reviewer's calls fill this in. */
    user: string;
    /** @description Unset for a fact about the user. */
    about: About | null;
    /** @description Its `valid_from` is still to come. Until then it is not recalled, though its status is `active`. */
    upcoming: boolean;
    /**
     * Format: date-time
     * @description While it waits for a decision: when it was last said.
     */
    said_at: string | null;
    /** @description While it waits for a decision: the accepted values that it can't hold beside. */
    conflicts: Conflict[];
    /** @description The decision that gave it its status. Only the lists of candidates fill this in. */
    decision: DecisionRecord | null;
};

/** One value of one predicate of one person, for the time that it held. */
export type FactInput = {
    id?: string;
    /** @description `me`, or the identity of another person's profile. */
    subject?: string;
    predicate?: string;
    value?: string;
    /** @description The fact as a sentence, in the language of its value. */
    text?: string;
    status?: FactStatus | null;
    type?: FactType | null;
    topic?: string;
    scope?: string;
    /**
     * Format: double
     * @description Repetition raises it, and it falls while the fact goes unused.
     */
    confidence?: number;
    verified?: boolean;
    /** @description It never fades. */
    pinned?: boolean;
    /** Format: date-time */
    valid_from?: Date | string | null;
    /**
     * Format: date-time
     * @description Unset while no end is known.
     */
    valid_to?: Date | string | null;
    source_type?: SourceType | null;
    source_id?: string;
    metadata?: {
        [key: string]: any;
    };
    /** Format: date-time */
    created_at?: Date | string | null;
    /** @description Its first message, and the newest 19 others. */
    evidence?: EvidenceInput[];
    /** @description While it waits for a decision: the active value that it would replace, if any. Several are joined by `; `. */
    replaces?: string;
    /**
     * Format: date-time
     * @description While it waits for a decision: when it expires.
     */
    decide_by?: Date | string | null;
    /** @description Whose it is. Only a reviewer's calls fill this in. */
    user?: string;
    /** @description Unset for a fact about the user. */
    about?: AboutInput | null;
    /** @description Its `valid_from` is still to come. Until then it is not recalled, though its status is `active`. */
    upcoming?: boolean;
    /**
     * Format: date-time
     * @description While it waits for a decision: when it was last said.
     */
    said_at?: Date | string | null;
    /** @description While it waits for a decision: the accepted values that it can't hold beside. */
    conflicts?: ConflictInput[];
    /** @description The decision that gave it its status. Only the lists of candidates fill this in. */
    decision?: DecisionRecordInput | null;
};

/** Where a fact stands. Only an active one is recalled.
- `candidate`: Proposed, and waiting for the user to confirm it.
- `verified`: Confirmed by the user, and waiting for a reviewer.
- `superseded`: Replaced by a later value.
- `faded`: Unused for so long that its confidence fell under the floor.
- `rejected`: A candidate that the user or a reviewer turned down.
- `withdrawn`: A candidate that the user took back, or with `confirmed` an active fact.
- `expired`: Retracted, past its `valid_to`, or a candidate that waited too long. */
export type FactStatus = "candidate" | "verified" | "active" | "superseded" | "faded" | "rejected" | "withdrawn" | "expired";

/** A fact's type decides how fast it fades. */
export type FactType = "fact" | "preference" | "constraint" | "goal";

export type FlushResponse = {
    /** @description The facts that this call made, proposed, confirmed or ended, as they now stand. The first 200. */
    kept: Fact[];
    /** @description The first 200. */
    discarded: Discarded[];
    /** @description Work that failed or ran past the deadline, and goes on by itself: `extract`, `index`. */
    pending: string[];
    /** @description Why `extract` is pending, if it failed. Empty if it is only slow. */
    failure: string;
    /** @description That failure's error reason, such as `MODEL_FAILED`. */
    failure_reason: string;
};

/** What a request to forget removed, or would remove. */
export type Forgotten = {
    /** @description A repeat of the request lists their ids alone, since nothing else is kept. */
    facts: Fact[];
    /** @description The first 1,000 of those that went, whole or in part. */
    messages: MessageRef[];
    /** Format: int32 */
    message_count: number;
    /** Format: int32 */
    event_count: number;
    /** Format: int32 */
    relationship_count: number;
    /** @description Those of the messages that lost some sentences, and keep the rest. */
    shortened: MessageRef[];
    /** @description The request meant one thing and these fit it equally, so nothing went. At most 20. */
    ambiguous: Fact[];
    /** @description The user asked to forget everything. Nothing goes unless their next message in the session is a clear yes. */
    awaits_confirmation: boolean;
    /** @description This and the next three hold the first 100 of their kind, and none in a repeat of the request. */
    passages: Passage[];
    events: Event[];
    relationships: Relationship[];
    /** @description Those whose profiles go. */
    people: About[];
};

export type GetBacklogResponse = {
    /** Format: int32 */
    users_to_index: number;
    /** Format: int32 */
    users_to_extract: number;
    /** Format: int32 */
    parked: number;
    /** Format: int32 */
    users_to_graph: number;
};

/** The days unused after which a fact's confidence has halved. With 0, that type never fades; constraints never do. */
export type HalfLives = {
    /**
     * Format: double
     * @description Default: 365.
     */
    fact: number | null;
    /**
     * Format: double
     * @description Default: 180.
     */
    preference: number | null;
    /**
     * Format: double
     * @description Default: 90.
     */
    goal: number | null;
};

/** The days unused after which a fact's confidence has halved. With 0, that type never fades; constraints never do. */
export type HalfLivesInput = {
    /**
     * Format: double
     * @description Default: 365. Limits: from 0 up to 36,500.
     */
    fact?: number | null;
    /**
     * Format: double
     * @description Default: 180. Limits: from 0 up to 36,500.
     */
    preference?: number | null;
    /**
     * Format: double
     * @description Default: 90. Limits: from 0 up to 36,500.
     */
    goal?: number | null;
};

/** A memory that was found. */
export type Hit = {
    kind: Kind | null;
    id: string;
    /** @description For an episode, its redacted content, or the best passage of a long one. */
    text: string;
    /**
     * Format: double
     * @description It orders one reply, and means nothing across replies.
     */
    score: number;
    scope: string;
    metadata: {
        [key: string]: unknown;
    };
    /**
     * Format: date-time
     * @description When it was said, or began to hold.
     */
    created_at: string | null;
    /** @description This and the next three are an episode's. */
    session_id: string;
    message_id: string;
    role: Role | null;
    name: string;
    /** @description It states a value that has since been replaced or retracted. In a context, it may be that value's own fact. */
    outdated: boolean;
    /** @description Why it was found, in a few words. */
    reason: string;
    /** @description For a fact about someone other than the user: who that is. */
    about: About | null;
    /** @description This and the next are a fact's. */
    predicate: string;
    value: string;
    /** @description The user whose memory it is in. */
    user: string;
};

/** Whom a credential stands for. */
export type Identity = {
    tenant: string;
    /** @description For a user's token. */
    user: string;
    /** @description For a key, or the token of a key's link. The bootstrap key is an `admin`. */
    role: KeyRole | null;
    /** @description The tenant's, which says what steps a candidate has to take. */
    activation: Activation | null;
    /** @description This and the next are set wherever `role` is. The bootstrap key's is `bootstrap`. */
    key_id: string;
    key_name: string;
    /** @description It may make and manage any tenant. */
    all_tenants: boolean;
    /** @description The token is for `user`, but someone else holds it, and is logged as the one who acts. */
    on_behalf: boolean;
};

export type ImportRecordsResponse = {
    /** @description The places in `records` of those that were stored. The rest, unless skipped, were there already or are forgotten. */
    imported: number[];
    skipped: SkippedRecord[];
};

/** One search of the loop. */
export type Iteration = {
    keywords: string[];
    /**
     * Format: double
     * @description From 0 to 1: the relevance, less a part for a list that is short or all alike.
     */
    score: number;
    /** Format: double */
    relevance: number;
    /** Format: int32 */
    count: number;
    /** Format: double */
    variety: number;
    /** @description It is the round whose products are given. */
    best: boolean;
};

/** A credential of one tenant. */
export type Key = {
    id: string;
    tenant: string;
    role: KeyRole | null;
    name: string;
    /** @description Shown once, when the key is made. */
    secret: string;
    /** Format: date-time */
    created_at: string | null;
    /** Format: date-time */
    revoked_at: string | null;
};

/** What a key may do.
- `app`: Use any user's memory, and make tokens.
- `reviewer`: See and decide confirmed candidates, and nothing else.
- `admin`: Both, and manage the tenant. */
export type KeyRole = "app" | "reviewer" | "admin";

/** The kinds of memory that search finds.
- `episode`: One past message. */
export type Kind = "fact" | "episode" | "event" | "profile" | "relationship";

/** The scopes whose messages are stored and learned from. Those of any other go to the session alone. */
export type LearningScopes = {
    /** @description `""` stands for messages with no scope, and `*` for all. */
    scopes: string[];
};

/** The scopes whose messages are stored and learned from. Those of any other go to the session alone. */
export type LearningScopesInput = {
    /** @description `""` stands for messages with no scope, and `*` for all. Limits: up to 200 items; up to 256 bytes. */
    scopes?: string[];
};

export type ListAuditResponse = {
    /** @description Newest first. */
    entries: AuditEntry[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListCandidatesResponse = {
    /** @description Oldest first. */
    candidates: Fact[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListChangesResponse = {
    /** @description Newest first. */
    changes: ChangeEntry[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListEventsResponse = {
    /** @description Newest first. */
    events: Event[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListFactsResponse = {
    /** @description In the order that they were learned, unless `newest_first`. */
    facts: Fact[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListKeysResponse = {
    /** @description Oldest first. The bootstrap key is a setting, and is not among them. */
    keys: Key[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListMessagesResponse = {
    /** @description In the order that they arrived. */
    messages: Message[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListParkedJobsResponse = {
    jobs: ParkedJob[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListProductsResponse = {
    /** @description In the order of their ids. */
    products: Product[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListProfilesResponse = {
    /** @description Oldest first. */
    profiles: Profile[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListRelationshipHistoryResponse = {
    /** @description Oldest first. */
    history: RelationshipVersion[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListRelationshipsResponse = {
    /** @description Oldest first. */
    relationships: Relationship[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListReviewQueueResponse = {
    /** @description Those that expire soonest come first. */
    candidates: Fact[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListSessionsResponse = {
    /** @description Newest first, by when each one's earliest message was said. */
    sessions: Session[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListSnapshotsResponse = {
    /** @description Newest first. */
    snapshots: Snapshot[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListTenantsResponse = {
    /** @description By id. */
    tenants: Tenant[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

export type ListUsersResponse = {
    /** @description By id. */
    users: User[];
    /** @description Empty on the last page. */
    next_page_token: string;
};

/** One message of a conversation. REST and the clients also take OpenAI's message objects as they are. */
export type Message = {
    /** @description Unique in its session. Sending it again is a no-op, and other content under it is refused. Default: a new id. */
    id: string;
    role: Role | null;
    /** @description The speaker, when several people talk. */
    name: string;
    /** @description A user's message can't be blank. It reads back with its secrets redacted. */
    content: string;
    /**
     * Format: date-time
     * @description When it was said. Default: now.
     */
    created_at: string | null;
    /** @description Yours to fill. Search can filter on it, and facts learned from the message take it. */
    metadata: {
        [key: string]: unknown;
    };
    /** @description What it held besides text, such as `image_url` or `tool_calls`. REST and the clients fill this in. It is not stored. */
    left_out: string[];
    /** @description Its time zone, unless the request names one. REST and the clients take it from `created_at`, unless that is in UTC. */
    utc_offset: string;
};

/** One message of a conversation. REST and the clients also take OpenAI's message objects as they are. */
export type MessageInput = {
    /** @description Unique in its session. Sending it again is a no-op, and other content under it is refused. Default: a new id. Limits: up to 256 bytes. */
    id?: string;
    /** @enum {string} */
    role: "user" | "assistant" | "system" | "tool" | "developer" | "function";
    /** @description The speaker, when several people talk. Limits: up to 256 bytes. */
    name?: string;
    /** @description A user's message can't be blank. It reads back with its secrets redacted. Limits: up to 100 KB. */
    content?: string | { [key: string]: any }[] | null;
    /**
     * Format: date-time
     * @description When it was said. Default: now.
     */
    created_at?: Date | string | null;
    /** @description Yours to fill. Search can filter on it, and facts learned from the message take it. Limits: up to 16 KB. */
    metadata?: {
        [key: string]: any;
    };
    /** @description What it held besides text, such as `image_url` or `tool_calls`. REST and the clients fill this in. It is not stored. Limits: up to 20 items; up to 64 bytes. */
    left_out?: string[];
    /** @description Its time zone, unless the request names one. REST and the clients take it from `created_at`, unless that is in UTC. Limits: up to 6 bytes; an offset, such as +08:00. */
    utc_offset?: string;
    /** @description Taken, as OpenAI's clients send it. */
    tool_calls?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    function_call?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    audio?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    images?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    reasoning?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    reasoning_content?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    reasoning_details?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    type?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    status?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    phase?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    refusal?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    annotations?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    tool_call_id?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    call_id?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    cache_control?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    prefix?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    parsed?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    extra_content?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    provider_data?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    provider_specific_fields?: unknown;
    /** @description Taken, as OpenAI's clients send it. */
    thinking_blocks?: unknown;
};

/** The message that a record rests on. */
export type MessageLink = {
    session_id: string;
    message_id: string;
    /**
     * Format: date-time
     * @description If set, it tells the message from another that has its ids.
     */
    created_at: string | null;
    /** @description The record had outlived the message. Otherwise an import leaves the record out where the message is forgotten. */
    forgotten: boolean;
};

/** The message that a record rests on. */
export type MessageLinkInput = {
    /** @description Limits: up to 256 bytes. */
    session_id?: string;
    /** @description Limits: up to 256 bytes. */
    message_id?: string;
    /**
     * Format: date-time
     * @description If set, it tells the message from another that has its ids.
     */
    created_at?: Date | string | null;
    /** @description The record had outlived the message. Otherwise an import leaves the record out where the message is forgotten. */
    forgotten?: boolean;
};

/** Where a message is. */
export type MessageRef = {
    session_id: string;
    message_id: string;
};

/** A message, or a part of one, that was taken and not kept. */
export type NotStored = {
    /**
     * Format: int32
     * @description Its place in `messages`, from 0.
     */
    position: number;
    /** @description For a whole message, `system`, `tool_result` or `empty`. `tool_result_end` for one that was cut. Otherwise one of its `left_out`. */
    what: string;
};

/** A broad request, and what answers it. */
export type Occasion = {
    /** @description The words that ask for it, in any language. */
    names: string[];
    /** @description What to search for, the most fitting first. The first 12 in the request's language are used. */
    keywords: string[];
    /** @description It is for someone else, so the shopper's own likes don't steer it. */
    gift: boolean;
    /** @description Products with any of these words come first. */
    prefers: string[];
};

/** A broad request, and what answers it. */
export type OccasionInput = {
    /** @description The words that ask for it, in any language. Limits: not blank; up to 50 items; up to 100 bytes. */
    names: string[];
    /** @description What to search for, the most fitting first. The first 12 in the request's language are used. Limits: not blank; up to 50 items; up to 100 bytes. */
    keywords: string[];
    /** @description It is for someone else, so the shopper's own likes don't steer it. */
    gift?: boolean;
    /** @description Products with any of these words come first. Limits: not blank; up to 20 items; up to 100 bytes. */
    prefers?: string[];
};

/** Background work that kept failing, and waits for an operator. Nothing of it is lost. */
export type ParkedJob = {
    /** @description Empty for a user who is being erased. */
    user: string;
    /** @description `quick_extract`, `extract`, `index`, `graph`, `purge` or `sweep`. */
    kind: string;
    /** Format: int32 */
    attempts: number;
    last_error: string;
    /** Format: date-time */
    parked_at: string | null;
    /** @description That of `last_error`, as an error gives it, such as `MODEL_FAILED` or `INTERNAL`. */
    reason: string;
};

/** The words that forgetting takes from one message. */
export type Passage = {
    session_id: string;
    message_id: string;
    role: Role | null;
    /** @description The first 1,000 characters of what goes. */
    text: string;
    /** @description The first 1,000 characters of what stays, if anything does. */
    left: string;
};

/** How a tenant's memory behaves. It reads back with every default filled in, but for the templates. */
export type Policy = {
    /** @description For requests that name none. Default: UTC. */
    time_zone: string | null;
    /** @description For a message in English, or in any language but Chinese. */
    templates_en: PromptTemplates | null;
    /** @description For a message in Chinese. */
    templates_zh: PromptTemplates | null;
    /** @description Ask the chat model for a summary line. Default: true. */
    summary_rule: boolean | null;
    /**
     * Format: int32
     * @description How often a reply without one is asked for again. Default: 1.
     */
    summary_retries: number | null;
    /** @description Added to the default predicates. */
    vocabulary: PredicateRules | null;
    /**
     * Format: double
     * @description What a proposal needs to be kept. With `automatic`, one up to 0.15 under it is a candidate. Default: 0.6.
     */
    confidence_threshold: number | null;
    half_life_days: HalfLives | null;
    /**
     * Format: double
     * @description A fact whose confidence decays under this is `faded`. Default: 0.2.
     */
    fade_floor: number | null;
    /**
     * Format: double
     * @description Messages are dropped this long after they were said; their facts stay. Default: 0, which keeps them.
     */
    episode_retention_days: number | null;
    /** @description False recalls only facts and events, which have passed the gate. Default: true. */
    recall_episodes: boolean | null;
    /** @description Clear an idle session's recent turns once it is extracted. Default: false. */
    clear_session_after_extraction: boolean | null;
    /** @description Have the chat model shorten the recalled episodes. Default: false. */
    compress_context: boolean | null;
    /** @description All but `automatic` recall no episodes, and learn at once and only about the user. Default: `automatic`. */
    activation: Activation | null;
    /**
     * Format: double
     * @description How long a candidate waits for each decision. Default: 30.
     */
    candidate_days: number | null;
    /** @description The consent of users who have not chosen. Default: true. */
    default_consent: boolean | null;
    /** @description Default: all. */
    learning_scopes: LearningScopes | null;
    /** @description False keeps long-term memory out of chat and contexts. Search still finds it. Default: true. */
    recall_long_term: boolean | null;
    /**
     * Format: int32
     * @description For each key, and for each user of its tokens, on each gateway replica. Default: 0, which is no limit.
     */
    requests_per_minute: number | null;
    /**
     * Format: int32
     * @description A session's recent turns go after this long without a message. Default: 0, which is the server's setting.
     */
    session_idle_seconds: number | null;
    /**
     * Format: int32
     * @description They go this long after the session began. Default: 0, which is the server's setting.
     */
    session_max_seconds: number | null;
    /**
     * Format: int32
     * @description The longest that a user's token may last. Default: 3,600.
     */
    token_max_seconds: number | null;
    /** @description False limits a context to search hits and standing facts, without the user's other facts. Default: true. */
    recall_profile: boolean | null;
    /** @description True stores phone numbers as they were typed. Other secrets are still redacted. Default: false. */
    keep_phone_numbers: boolean | null;
    /** @description A few lines for the `llm` extractor on what else to learn. The local extractor can't follow them. */
    learn: string | null;
    /** @description The same on what never to learn. While it is set, facts come from the model alone, and not from the quick pass. */
    never_learn: string | null;
    /** @description True keeps the first 4,000 characters of each tool's result as an episode, from which no fact is learned. Default: false. */
    store_tool_results: boolean | null;
};

/** How a tenant's memory behaves. It reads back with every default filled in, but for the templates. */
export type PolicyInput = {
    /** @description For requests that name none. Default: UTC. Limits: up to 64 bytes; an IANA time zone. */
    time_zone?: string | null;
    /** @description For a message in English, or in any language but Chinese. */
    templates_en?: PromptTemplatesInput | null;
    /** @description For a message in Chinese. */
    templates_zh?: PromptTemplatesInput | null;
    /** @description Ask the chat model for a summary line. Default: true. */
    summary_rule?: boolean | null;
    /**
     * Format: int32
     * @description How often a reply without one is asked for again. Default: 1. Limits: from 0 up to 3.
     */
    summary_retries?: number | null;
    /** @description Added to the default predicates. */
    vocabulary?: PredicateRulesInput | null;
    /**
     * Format: double
     * @description What a proposal needs to be kept. With `automatic`, one up to 0.15 under it is a candidate. Default: 0.6. Limits: from 0 up to 1.
     */
    confidence_threshold?: number | null;
    half_life_days?: HalfLivesInput | null;
    /**
     * Format: double
     * @description A fact whose confidence decays under this is `faded`. Default: 0.2. Limits: from 0 up to 1.
     */
    fade_floor?: number | null;
    /**
     * Format: double
     * @description Messages are dropped this long after they were said; their facts stay. Default: 0, which keeps them. Limits: from 0 up to 36,500.
     */
    episode_retention_days?: number | null;
    /** @description False recalls only facts and events, which have passed the gate. Default: true. */
    recall_episodes?: boolean | null;
    /** @description Clear an idle session's recent turns once it is extracted. Default: false. */
    clear_session_after_extraction?: boolean | null;
    /** @description Have the chat model shorten the recalled episodes. Default: false. */
    compress_context?: boolean | null;
    /** @description All but `automatic` recall no episodes, and learn at once and only about the user. Default: `automatic`. */
    activation?: Activation | null;
    /**
     * Format: double
     * @description How long a candidate waits for each decision. Default: 30. Limits: from 0.001 up to 3,650.
     */
    candidate_days?: number | null;
    /** @description The consent of users who have not chosen. Default: true. */
    default_consent?: boolean | null;
    /** @description Default: all. */
    learning_scopes?: LearningScopesInput | null;
    /** @description False keeps long-term memory out of chat and contexts. Search still finds it. Default: true. */
    recall_long_term?: boolean | null;
    /**
     * Format: int32
     * @description For each key, and for each user of its tokens, on each gateway replica. Default: 0, which is no limit. Limits: from 0 up to 10,000,000.
     */
    requests_per_minute?: number | null;
    /**
     * Format: int32
     * @description A session's recent turns go after this long without a message. Default: 0, which is the server's setting. Limits: from 0 up to 2,592,000.
     */
    session_idle_seconds?: number | null;
    /**
     * Format: int32
     * @description They go this long after the session began. Default: 0, which is the server's setting. Limits: from 0 up to 2,592,000.
     */
    session_max_seconds?: number | null;
    /**
     * Format: int32
     * @description The longest that a user's token may last. Default: 3,600. Limits: from 1 up to 86,400.
     */
    token_max_seconds?: number | null;
    /** @description False limits a context to search hits and standing facts, without the user's other facts. Default: true. */
    recall_profile?: boolean | null;
    /** @description True stores phone numbers as they were typed. Other secrets are still redacted. Default: false. */
    keep_phone_numbers?: boolean | null;
    /** @description A few lines for the `llm` extractor on what else to learn. The local extractor can't follow them. Limits: up to 1,000 bytes. */
    learn?: string | null;
    /** @description The same on what never to learn. While it is set, facts come from the model alone, and not from the quick pass. Limits: up to 1,000 bytes. */
    never_learn?: string | null;
    /** @description True keeps the first 4,000 characters of each tool's result as an episode, from which no fact is learned. Default: false. */
    store_tool_results?: boolean | null;
};

/** A predicate of the tenant's own. */
export type PredicateRule = {
    name: string;
    /** @description Values add up. Otherwise a new value replaces the old. */
    many: boolean;
    /** @description Default: `fact`. */
    type: FactType | null;
    /** @description What it holds, for the extractor. */
    description: string;
};

/** A predicate of the tenant's own. */
export type PredicateRuleInput = {
    /** @description Limits: up to 64 bytes; one word, such as favorite_color. */
    name: string;
    /** @description Values add up. Otherwise a new value replaces the old. */
    many?: boolean;
    /** @description Default: `fact`. */
    type?: FactType | null;
    /** @description What it holds, for the extractor. Limits: up to 512 bytes. */
    description?: string;
};

export type PredicateRules = {
    predicates: PredicateRule[];
};

export type PredicateRulesInput = {
    /** @description Limits: up to 200 items. */
    predicates?: PredicateRuleInput[];
};

/** Something for sale. */
export type Product = {
    /** @description Unique in the tenant's catalogue. A purchase names it in `metadata.product_id`. */
    id: string;
    title: string;
    /** @description Its levels, broadest first, with `/` or `>` between them. */
    category: string;
    /** @description Keywords are looked for in its first 1,000 and last 500 characters, and exclusions in all of it. */
    description: string;
    /**
     * Format: double
     * @description Without it, the product passes no limit on price.
     */
    price: number | null;
};

/** Something for sale. */
export type ProductInput = {
    /** @description Unique in the tenant's catalogue. A purchase names it in `metadata.product_id`. Limits: not blank; up to 256 bytes. */
    id: string;
    /** @description Limits: not blank; up to 2 KB. */
    title: string;
    /** @description Its levels, broadest first, with `/` or `>` between them. Limits: up to 512 bytes. */
    category?: string;
    /** @description Keywords are looked for in its first 1,000 and last 500 characters, and exclusions in all of it. Limits: up to 32 KB. */
    description?: string;
    /**
     * Format: double
     * @description Without it, the product passes no limit on price. Limits: from 0 up to 1,000,000,000,000.
     */
    price?: number | null;
};

/** The user, whose identity is `me`, or another person in their memory. All scopes share it. */
export type Profile = {
    identity: string;
    name: string;
    bio: string;
    avatar_hash: string;
    preferences: {
        [key: string]: unknown;
    };
    /** @description The identities and names of the profiles that were merged into it. */
    aliases: string[];
    /** Format: date-time */
    created_at: string | null;
    /** Format: date-time */
    updated_at: string | null;
};

/** The user, whose identity is `me`, or another person in their memory. All scopes share it. */
export type ProfileInput = {
    /** @description Limits: up to 256 bytes. */
    identity?: string;
    /** @description Limits: up to 256 bytes. */
    name?: string;
    /** @description Limits: up to 8 KB. */
    bio?: string;
    /** @description Limits: up to 256 bytes. */
    avatar_hash?: string;
    /** @description Limits: up to 64 KB. */
    preferences?: {
        [key: string]: any;
    };
    /** @description The identities and names of the profiles that were merged into it. Limits: not blank; up to 500 items; up to 256 bytes. */
    aliases?: string[];
    /** Format: date-time */
    created_at?: Date | string | null;
    /** Format: date-time */
    updated_at?: Date | string | null;
};

/** One message to the model. */
export type PromptMessage = {
    role: Role | null;
    content: string;
    /**
     * Format: int32
     * @description An estimate, as in a context.
     */
    tokens: number;
};

/** The fixed words of a prompt, in one language. One left empty keeps its default. */
export type PromptTemplates = {
    /** @description Wraps the long-term memories, which take the place of `{memories}`. */
    memories: string;
    /** @description Wraps the recent turns, which take the place of `{turns}`. */
    session: string;
    /** @description Tells the model to end with `[摘要]` and a one-line summary. */
    summary_rule: string;
};

/** The fixed words of a prompt, in one language. One left empty keeps its default. */
export type PromptTemplatesInput = {
    /** @description Wraps the long-term memories, which take the place of `{memories}`. Limits: up to 4 KB. */
    memories?: string;
    /** @description Wraps the recent turns, which take the place of `{turns}`. Limits: up to 4 KB. */
    session?: string;
    /** @description Tells the model to end with `[摘要]` and a one-line summary. Limits: up to 4 KB. */
    summary_rule?: string;
};

export type PutProductsResponse = {
    /** Format: int32 */
    created: number;
    /** Format: int32 */
    updated: number;
    /** Format: int32 */
    unchanged: number;
    /**
     * Format: int32
     * @description In the catalogue now.
     */
    total: number;
};

/** Which tiers a turn was judged to need. */
export type Recall = {
    long_term: boolean;
    short_term: boolean;
    reason: string;
};

export type RedeemLinkResponse = {
    /** @description A user's lasts an hour, or the policy's `token_max_seconds` if that is less. A key's lasts 8 hours. */
    token: string;
    /** Format: date-time */
    expires_at: string | null;
};

export type ReindexResponse = {
    /**
     * Format: int32
     * @description How many users are queued.
     */
    users: number;
};

/** What one person is to another: from `me` to `Ines` with the type `sister`, Ines is the user's sister. */
export type Relationship = {
    id: string;
    from_identity: string;
    to_identity: string;
    relation_type: string;
    /** Format: double */
    strength: number;
    note: string;
    scope: string;
    /**
     * Format: date-time
     * @description For one that was learned from messages, when it was first said.
     */
    created_at: string | null;
    /** Format: date-time */
    updated_at: string | null;
};

/** What one person is to another: from `me` to `Ines` with the type `sister`, Ines is the user's sister. */
export type RelationshipInput = {
    /** @description Limits: up to 36 bytes; a UUID in lower case. */
    id?: string;
    /** @description Limits: up to 256 bytes. */
    from_identity?: string;
    /** @description Limits: up to 256 bytes. */
    to_identity?: string;
    /** @description Limits: up to 256 bytes. */
    relation_type?: string;
    /**
     * Format: double
     * @description Limits: from 0 up to 1.
     */
    strength?: number;
    /** @description Limits: up to 4 KB. */
    note?: string;
    /** @description Limits: up to 256 bytes. */
    scope?: string;
    /**
     * Format: date-time
     * @description For one that was learned from messages, when it was first said.
     */
    created_at?: Date | string | null;
    /** Format: date-time */
    updated_at?: Date | string | null;
};

/** A relationship as one write left it. */
export type RelationshipVersion = {
    relation_type: string;
    /** Format: double */
    strength: number;
    note: string;
    reason: string;
    /** Format: date-time */
    changed_at: string | null;
};

export type RetryParkedJobsResponse = {
    /** Format: int32 */
    retried: number;
};

/** Who sent a message.
- `system`: Taken, and not stored.
- `tool`: Stored only if the policy has `store_tool_results`. */
export type Role = "user" | "assistant" | "system" | "tool";

/** Applied before `limit`. */
export type SearchFilterInput = {
    /** @description Each of these keys must be there, with an equal value. Limits: up to 16 KB. */
    metadata?: {
        [key: string]: any;
    };
    /** @description Episodes of this session, and facts and events that rest on it. Limits: up to 256 bytes. */
    session_id?: string;
    /**
     * Format: date-time
     * @description From this time on.
     */
    start?: Date | string | null;
    /**
     * Format: date-time
     * @description Before this time.
     */
    end?: Date | string | null;
};

export type SearchProductsResponse = {
    products: Product[];
    /** @description One sentence that says why these, and which memory was used. A request to forget is answered before it, or alone. */
    message: string;
    understanding: Understanding | null;
    /** @description One to three. */
    iterations: Iteration[];
    /** @description At most three, of the scope `shopping`. */
    memories: Hit[];
    /** @description What was late or away: `long_term`, `meaning`, `keywords`, `session`, `model`, or `record` if the query was not stored. */
    degraded: string[];
    /** @description What went, if the query asked to forget something. */
    forgotten: Forgotten | null;
};

export type SearchResponse = {
    /** @description Best first. */
    results: Hit[];
    /** @description What was late or away: `meaning`, `keywords`, or `long_term` for both. */
    degraded: string[];
};

/** A conversation. */
export type Session = {
    id: string;
    /**
     * Format: date-time
     * @description When its earliest message was said.
     */
    created_at: string | null;
    /**
     * Format: date-time
     * @description When its latest message was said.
     */
    updated_at: string | null;
    /** Format: int32 */
    message_count: number;
    /** @description The first 120 characters of its first stored message. */
    opening: string;
    /** @description In a list with a `query`: the words around the first match, 160 characters at most. */
    match: string;
};

/** What the search knows of the world. */
export type ShopKnowledge = {
    occasions: Occasion[];
    groups: ExclusionGroup[];
    synonyms: Synonyms[];
};

/** A way in to the console. It works once. */
export type SignInLink = {
    /** @description To put after the gateway's HTTP address. The code is in its fragment, which a browser sends to no server. */
    path: string;
    /** @description The code alone, for RedeemLink. */
    code: string;
    /** Format: date-time */
    expires_at: string | null;
};

export type SignOutResponse = { [key: string]: unknown };

export type SkippedRecord = {
    /**
     * Format: int32
     * @description Its place in `records`, from 0.
     */
    index: number;
    reason: string;
};

/** The facts that were active just after a candidate became one of them. */
export type Snapshot = {
    /**
     * Format: int32
     * @description Counts from 1.
     */
    version: number;
    /** @description It is the newest. */
    current: boolean;
    /** @description As they stand now, without their evidence. A forgotten one is left out. */
    facts: Fact[];
    /** Format: date-time */
    created_at: string | null;
};

/** What a fact was learned from. */
export type SourceType = "dialogue" | "photo" | "video" | "file";

/** What a statement does to a value.
- `retract`: Ends the value, or with none every value.
- `replace`: The same, and leaves it `superseded`.
- `end`: Sets the value's `valid_to`. */
export type StatementKind = "assert" | "retract" | "replace" | "end";

/** What became of a statement that waited for a decision. */
export type StatementOutcome = "confirmed" | "approved" | "rejected" | "withdrawn" | "expired";

export type StreamChatResponse = {
    /** @description The next piece of the reply. */
    delta?: string;
    /** @description The last event, sent once the turn is stored. */
    done?: ChatResponse;
};

/** What a fact has that can't be worked out from its statements. */
export type SupportedFact = {
    id: string;
    /** @description This and the next are taken only if they are a wording of the statement's value. */
    value: string;
    text: string;
    /** Format: date-time */
    created_at: string | null;
    /** Format: date-time */
    decide_by: string | null;
    faded: boolean;
    /** @description It once held, and no longer does. */
    ended: boolean;
};

/** What a fact has that can't be worked out from its statements. */
export type SupportedFactInput = {
    /** @description Limits: up to 36 bytes; a UUID in lower case. */
    id: string;
    /** @description This and the next are taken only if they are a wording of the statement's value. Limits: up to 8 KB. */
    value?: string;
    /** @description Limits: up to 16 KB. */
    text?: string;
    /** Format: date-time */
    created_at?: Date | string | null;
    /** Format: date-time */
    decide_by?: Date | string | null;
    faded?: boolean;
    /** @description It once held, and no longer does. */
    ended?: boolean;
};

export type SwitchTenantResponse = {
    token: string;
};

/** Words for the same thing, which are tried when one of them finds too little. */
export type Synonyms = {
    words: string[];
};

/** Words for the same thing, which are tried when one of them finds too little. */
export type SynonymsInput = {
    /** @description Limits: not blank; up to 20 items; up to 100 bytes. */
    words: string[];
};

/** One customer of the cluster, with its own users and policy. */
export type Tenant = {
    id: string;
    policy: Policy | null;
    /** Format: date-time */
    created_at: string | null;
};

/** One step of a recall. Those of the two tiers run side by side. */
export type Timing = {
    /** @description `open`, `classify`, `session`, `long_term`, `pack` or `compress`. */
    step: string;
    /**
     * Format: double
     * @description From the start of the first step.
     */
    start_ms: number;
    /** Format: double */
    duration_ms: number;
};

/** What a request was taken to ask for. */
export type Understanding = {
    /** @description Empty if nothing in the catalogue matches it or an alternative. */
    primary_keyword: string;
    alternative_keywords: string[];
    /** @description From the request and from memory. */
    exclusions: string[];
    /** @description `rules` or `model`. */
    by: string;
    /** Format: double */
    min_price: number | null;
    /** Format: double */
    max_price: number | null;
};

/** One memory space. */
export type User = {
    id: string;
    /** Format: date-time */
    created_at: string | null;
};

/** What a reviewer says of it. */
export type Verdict = "approved" | "rejected";

export type AddMessagesArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    session_id: string;
    /** @description Limits: up to 500 items. */
    messages: MessageInput[];
    /** @description What is learned from them is seen in this scope alone. Limits: up to 256 bytes. */
    scope?: string;
    /** @description False keeps them to the session. Default: true. */
    learn?: boolean | null;
    /** @description For relative and shown dates. Default: the tenant's, else UTC. Limits: up to 64 bytes; an IANA time zone. */
    time_zone?: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type BuildContextArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description What the user has just said. Limits: not blank; up to 100 KB. */
    message: string;
    /** @description Without it there are no recent turns. Limits: up to 256 bytes. */
    session_id?: string;
    /**
     * Format: int32
     * @description The most that the context may take. Default: 1,000. Limits: from 0 up to 200,000.
     */
    max_tokens?: number | null;
    /** @description It sees unscoped memories and those of this scope. Limits: up to 256 bytes. */
    scope?: string;
    /** @description Overrules the classifier. */
    long_term?: boolean | null;
    /** @description Overrules the classifier. */
    short_term?: boolean | null;
    /** @description For relative and shown dates. Default: the tenant's, else UTC. Limits: up to 64 bytes; an IANA time zone. */
    time_zone?: string;
    /** @description Other users of the tenant, such as a team or a project, whose memory is read too and never written. Limits: not blank; up to 4 items; up to 256 bytes. */
    also_read?: string[];
};

export type ExplainTurnArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description What the user has just said. Limits: not blank; up to 100 KB. */
    message: string;
    /** @description Without it there are no recent turns. Limits: up to 256 bytes. */
    session_id?: string;
    /**
     * Format: int32
     * @description The most that the context may take. Default: 1,000. Limits: from 0 up to 200,000.
     */
    max_tokens?: number | null;
    /** @description It sees unscoped memories and those of this scope. Limits: up to 256 bytes. */
    scope?: string;
    /** @description Overrules the classifier. */
    long_term?: boolean | null;
    /** @description Overrules the classifier. */
    short_term?: boolean | null;
    /** @description For relative and shown dates. Default: the tenant's, else UTC. Limits: up to 64 bytes; an IANA time zone. */
    time_zone?: string;
    /** @description The app's own system prompt, which stays first. Limits: up to 100 KB. */
    system?: string;
    /** @description Other users of the tenant, such as a team or a project, whose memory is read too and never written. Limits: not blank; up to 4 items; up to 256 bytes. */
    also_read?: string[];
};

export type SearchArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 100 KB. */
    query: string;
    /**
     * Format: int32
     * @description Default: 10. Limits: from 1 up to 200.
     */
    limit?: number | null;
    /** @description Default: all. Limits: up to 10 items. */
    kinds?: Kind[];
    /** @description It sees unscoped memories and those of this scope. Limits: up to 256 bytes. */
    scope?: string;
    /** @description Leave unscoped memories out. */
    scope_only?: boolean;
    /**
     * Format: date-time
     * @description Facts that held then, and what had been said by then.
     */
    as_of?: Date | string | null;
    filter?: SearchFilterInput | null;
    /** @description For relative and shown dates. Default: the tenant's, else UTC. Limits: up to 64 bytes; an IANA time zone. */
    time_zone?: string;
    /** @description Other users of the tenant, such as a team or a project, whose memory is read too and never written. Limits: not blank; up to 4 items; up to 256 bytes. */
    also_read?: string[];
};

export type ChatArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    session_id: string;
    /** @description Limits: not blank; up to 100 KB. */
    message: string;
    /** @description The app's own system prompt, which stays first. Limits: up to 100 KB. */
    system?: string;
    /** @description Default: the server's chat model. Limits: up to 256 bytes. */
    model?: string;
    /**
     * Format: int32
     * @description The most that the context may take. Default: 1,000. Limits: from 0 up to 200,000.
     */
    max_tokens?: number | null;
    /** @description It sees unscoped memories and those of this scope. Limits: up to 256 bytes. */
    scope?: string;
    /** @description Overrules the classifier. */
    long_term?: boolean | null;
    /** @description Overrules the classifier. */
    short_term?: boolean | null;
    /** @description For relative and shown dates. Default: the tenant's, else UTC. Limits: up to 64 bytes; an IANA time zone. */
    time_zone?: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description Other users of the tenant, such as a team or a project, whose memory is read too and never written. Limits: not blank; up to 4 items; up to 256 bytes. */
    also_read?: string[];
};

export type StreamChatArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    session_id: string;
    /** @description Limits: not blank; up to 100 KB. */
    message: string;
    /** @description The app's own system prompt, which stays first. Limits: up to 100 KB. */
    system?: string;
    /** @description Default: the server's chat model. Limits: up to 256 bytes. */
    model?: string;
    /**
     * Format: int32
     * @description The most that the context may take. Default: 1,000. Limits: from 0 up to 200,000.
     */
    max_tokens?: number | null;
    /** @description It sees unscoped memories and those of this scope. Limits: up to 256 bytes. */
    scope?: string;
    /** @description Overrules the classifier. */
    long_term?: boolean | null;
    /** @description Overrules the classifier. */
    short_term?: boolean | null;
    /** @description For relative and shown dates. Default: the tenant's, else UTC. Limits: up to 64 bytes; an IANA time zone. */
    time_zone?: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description Other users of the tenant, such as a team or a project, whose memory is read too and never written. Limits: not blank; up to 4 items; up to 256 bytes. */
    also_read?: string[];
};

export type FlushArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Taken like any write's. A message is extracted only once, and a repeat does not list its facts again. Limits: up to 256 bytes. */
    request_id?: string;
};

export type CreateFactArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 8 KB. */
    value: string;
    /** @description Default: `note`. One outside the vocabulary holds one value at a time. Limits: up to 64 bytes; one word, such as favorite_color. */
    predicate?: string;
    /** @description A profile's identity. One not seen before gets an empty profile. Default: `me`. Limits: up to 256 bytes. */
    subject?: string;
    /**
     * Format: date-time
     * @description Default: now.
     */
    valid_from?: Date | string | null;
    /** Format: date-time */
    valid_to?: Date | string | null;
    /** @description Default: the predicate's. */
    type?: FactType | null;
    /** @description Limits: up to 256 bytes. */
    topic?: string;
    /** @description It is seen in this scope alone. Limits: up to 256 bytes. */
    scope?: string;
    /**
     * Format: double
     * @description Default: 1. Limits: from 0 up to 1.
     */
    confidence?: number | null;
    verified?: boolean;
    /** @description It never fades. */
    pinned?: boolean;
    source_type?: SourceType | null;
    /** @description Limits: up to 1 KB. */
    source_id?: string;
    /** @description Limits: up to 16 KB. */
    metadata?: {
        [key: string]: any;
    };
    change?: ChangeInput | null;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListFactsArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    subject?: string;
    /** @description Limits: up to 64 bytes. */
    predicate?: string;
    /** @description Also those that were once active. */
    include_expired?: boolean;
    /**
     * Format: date-time
     * @description Those that held at this time.
     */
    as_of?: Date | string | null;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description Those whose `text` or `predicate` holds this, in upper or lower case. Limits: up to 256 bytes. */
    contains?: string;
    newest_first?: boolean;
    /** @description Words that must all be in its text, person, scope, evidence or predicate, in any order and case. A predicate is also found by its Chinese name. Limits: up to 256 bytes. */
    query?: string;
    /** @description Also those that are yet to begin. */
    include_upcoming?: boolean;
};

export type GetFactArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    id: string;
};

export type UpdateFactArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    id: string;
    /** @description Makes a new fact, which supersedes this one. Another spelling of the same value, such as `New York` for `new york`, changes this one instead. Limits: not blank; up to 8 KB. */
    value?: string | null;
    /**
     * Format: date-time
     * @description Ends the fact then.
     */
    valid_to?: Date | string | null;
    change?: ChangeInput | null;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type DeleteFactArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    id: string;
    /** @description Say what would go, and change nothing. */
    dry_run?: boolean;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ForgetArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description What to forget, such as "where I live". Limits: not blank; up to 8 KB. */
    query: string;
    /** @description Say what would go, and change nothing. */
    dry_run?: boolean;
    /** @description Look only among unscoped memories and those of this scope. Default: every scope. Limits: up to 256 bytes. */
    scope?: string | null;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListUsersArguments = {
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description Those whose id begins with this. Limits: up to 256 bytes. */
    prefix?: string;
    /** @description Words that must all be in the id, in any order and case. Limits: up to 256 bytes. */
    query?: string;
};

export type ListSessionsArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description Words that must all be in its id, or in one of its messages, in any order and case. Limits: up to 256 bytes. */
    query?: string;
};

export type ListMessagesArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    session_id: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description Words that must all be in its content or its speaker's name, in any order and case. Limits: up to 256 bytes. */
    query?: string;
};

export type DeleteSessionArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    session_id: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description Say what would go, and change nothing. */
    dry_run?: boolean;
};

export type DeleteMessageArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    session_id: string;
    /** @description Limits: up to 256 bytes. */
    message_id: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description Say what would go, and change nothing. */
    dry_run?: boolean;
};

export type EndSessionArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    session_id: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListChangesArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    entity_type?: EntityType;
    /** @description Limits: up to 1 KB. */
    entity_id?: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
};

export type ExportArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
};

export type ImportRecordsArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description In the order of the export, but for its header: send that last, since it may turn consent off. Limits: up to 500 items. */
    records: ExportResponseInput[];
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type PutProfileArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 256 bytes. */
    identity: string;
    /** @description Limits: up to 256 bytes. */
    name?: string | null;
    /** @description Limits: up to 8 KB. */
    bio?: string | null;
    /** @description Limits: up to 256 bytes. */
    avatar_hash?: string | null;
    /** @description It replaces the old object whole. Limits: up to 16 KB. */
    preferences?: {
        [key: string]: any;
    };
    change?: ChangeInput | null;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type GetProfileArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 256 bytes. */
    identity: string;
};

export type DeleteProfileArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 256 bytes. */
    identity: string;
    /** @description Say what would go, and change nothing. */
    dry_run?: boolean;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListProfilesArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description Words that must all be in its identity, names, bio, preferences or relations, in any order and case. Limits: up to 256 bytes. */
    query?: string;
};

export type MergeProfileArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 256 bytes. */
    identity: string;
    /** @description The identity of the profile that stays. Limits: not blank; up to 256 bytes. */
    into: string;
    change?: ChangeInput | null;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type PutRelationshipArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 256 bytes. */
    from_identity: string;
    /** @description Limits: not blank; up to 256 bytes. */
    to_identity: string;
    /** @description Free text, such as `sister` or `同事`. Limits: not blank; up to 256 bytes. */
    relation_type: string;
    /**
     * Format: double
     * @description Default: 0.5. Limits: from 0 up to 1.
     */
    strength?: number | null;
    /** @description Limits: up to 4 KB. */
    note?: string | null;
    /** @description It is seen in this scope alone. Limits: up to 256 bytes. */
    scope?: string;
    change?: ChangeInput | null;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type DeleteRelationshipArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 256 bytes. */
    from_identity: string;
    /** @description Limits: not blank; up to 256 bytes. */
    to_identity: string;
    /** @description The relationship's own. Limits: up to 256 bytes. */
    scope?: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description Say what would go, and change nothing. */
    dry_run?: boolean;
};

export type ListRelationshipsArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Those from or to this person. Limits: up to 256 bytes. */
    identity?: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
};

export type ListRelationshipHistoryArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 256 bytes. */
    from_identity: string;
    /** @description Limits: not blank; up to 256 bytes. */
    to_identity: string;
    /** @description The relationship's own. Limits: up to 256 bytes. */
    scope?: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
};

export type CreateEventArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /**
     * Format: date-time
     * @description Default: now.
     */
    occurred_at?: Date | string | null;
    /** @description The identities of their profiles. Limits: not blank; up to 500 items; up to 256 bytes. */
    participant_ids?: string[];
    /** @description Free text, such as `meeting`. Limits: not blank; up to 256 bytes. */
    event_type: string;
    /** @description Limits: not blank; up to 8 KB. */
    description: string;
    /**
     * Format: double
     * @description Default: 0.5. Limits: from 0 up to 1.
     */
    importance?: number | null;
    /** @description Limits: up to 256 bytes. */
    scene_hash?: string;
    /** @description It is seen in this scope alone. Limits: up to 256 bytes. */
    scope?: string;
    /** @description Limits: up to 16 KB. */
    metadata?: {
        [key: string]: any;
    };
    change?: ChangeInput | null;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListEventsArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /**
     * Format: date-time
     * @description From this time on.
     */
    start?: Date | string | null;
    /**
     * Format: date-time
     * @description Before this time.
     */
    end?: Date | string | null;
    /**
     * Format: double
     * @description Within so many hours before now. Limits: from 0 up to 1,000,000.
     */
    last_hours?: number;
    /** @description An identity. Limits: up to 256 bytes. */
    participant?: string;
    /** @description Limits: up to 256 bytes. */
    event_type?: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description Words that must all be in its description, type, scope or participants' names, in any order and case. Limits: up to 256 bytes. */
    query?: string;
};

export type DeleteEventArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    id: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description Say what would go, and change nothing. */
    dry_run?: boolean;
};

export type CreateTokenArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /**
     * Format: int32
     * @description Default: 900, or the policy's `token_max_seconds` if that is less. Limits: from 1 up to 86,400.
     */
    ttl_seconds?: number | null;
    /** @description Taken like any write's. No token is stored, so a repeat gives another. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description The only other users whom the token may name in `also_read`. Limits: not blank; up to 4 items; up to 256 bytes. */
    also_read?: string[];
};

export type CreateUserLinkArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /**
     * Format: int32
     * @description How long the link may wait to be opened. Default: 300. Limits: from 1 up to 3,600.
     */
    ttl_seconds?: number | null;
    /** @description Taken like any write's. No link is stored, so a repeat gives another. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description The link is for the caller and not the user, so what is done with it is logged as the caller's. A signed-in admin's always is, and ends with their session. */
    on_behalf?: boolean;
};

export type GetConsentArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
};

export type SetConsentArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    long_term: boolean;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type EraseUserArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description A repeat with the same id spares what was stored since, and tries the pending stores again. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListCandidatesArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description List those that are `rejected` or `withdrawn` instead, newest first. */
    turned_down?: boolean;
};

export type DecideCandidateArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: up to 256 bytes. */
    id: string;
    decision: Decision;
    /** @description For the change log. The audit list keeps no text. Limits: up to 4 KB. */
    reason?: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListReviewQueueArguments = {
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description Default: every user's. Limits: up to 256 bytes. */
    only_user?: string;
    /** @description Put each user's candidates together, where the first to expire would stand. A decision can move the rest further on. */
    group_by_user?: boolean;
};

export type CountReviewQueueArguments = { [key: string]: any };

export type ReviewCandidateArguments = {
    /** @description Limits: up to 256 bytes. */
    id: string;
    decision: Verdict;
    /** @description For the change log. The audit list keeps no text. Limits: up to 4 KB. */
    reason?: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description Whose it is. Needed only if an import has given several users a fact with that id. Limits: up to 256 bytes. */
    of_user?: string;
};

export type ListSnapshotsArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
};

export type CreateTenantArguments = {
    /** @description Limits: up to 63 bytes; lower-case letters, digits and hyphens. */
    id: string;
    policy?: PolicyInput | null;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListTenantsArguments = {
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
};

export type GetTenantArguments = {
    /** @description Limits: up to 63 bytes. */
    id: string;
};

export type UpdateTenantArguments = {
    /** @description Limits: up to 63 bytes. */
    id: string;
    /** @description Each field that is present replaces the old one whole. The rest are kept. */
    policy: PolicyInput;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type GetDefaultPolicyArguments = { [key: string]: any };

export type CreateKeyArguments = {
    /** @description Default: the caller's. Limits: up to 63 bytes. */
    tenant?: string;
    role: KeyRole;
    /** @description Who or what holds it. Limits: up to 256 bytes. */
    name?: string;
    /** @description A repeat with the same id makes no second key, and gives the first without its secret. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListKeysArguments = {
    /** @description Default: the caller's. Limits: up to 63 bytes. */
    tenant?: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
};

export type RevokeKeyArguments = {
    /** @description Limits: up to 256 bytes. */
    id: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type GetIdentityArguments = { [key: string]: any };

export type CreateKeyLinkArguments = {
    /**
     * Format: int32
     * @description How long the link may wait to be opened. Default: 300. Limits: from 1 up to 3,600.
     */
    ttl_seconds?: number | null;
    /** @description Taken like any write's. No link is stored, so a repeat gives another. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description With the bootstrap key, the session may also make tenants and switch to any. It is always a browser's session. */
    all_tenants?: boolean;
};

export type RedeemLinkArguments = {
    /** @description Taken like any write's. A code works once, so a repeat is refused. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description The token is a browser's session, which can't make keys. The console always asks for this. */
    for_browser?: boolean;
};

export type SignOutArguments = {
    /** @description Taken like any write's. The token is dead afterwards, so a repeat is refused. Limits: up to 256 bytes. */
    request_id?: string;
    /** @description Leave the tokens and links that it made to run out. */
    keep_links?: boolean;
};

export type SwitchTenantArguments = {
    /** @description Limits: up to 63 bytes. */
    tenant: string;
    /** @description Taken like any write's. No token is stored, so a repeat gives another. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListAuditArguments = {
    /** @description Default: the caller's. Limits: up to 63 bytes. */
    tenant?: string;
    /** @description It finds an erased user's entries too. Limits: up to 256 bytes. */
    only_user?: string;
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
    /** @description The id of a key. It finds what was done with the key's tokens and links too. Limits: up to 256 bytes. */
    only_key?: string;
    /** @description An action, such as `key.revoked`, or all of a kind, such as `key`. Limits: up to 64 bytes. */
    only_action?: string;
    /**
     * Format: date-time
     * @description From this time on.
     */
    start?: Date | string | null;
    /**
     * Format: date-time
     * @description Before this time.
     */
    end?: Date | string | null;
};

export type ListParkedJobsArguments = {
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
};

export type RetryParkedJobsArguments = {
    /** @description Default: every user's. Limits: up to 256 bytes. */
    only_user?: string;
    /** @description A repeat with the same id changes nothing, and gets the same reply. Limits: up to 256 bytes. */
    request_id?: string;
};

export type ReindexArguments = {
    /** @description Taken like any write's. A repeat starts the rebuilding again, to the same result. Limits: up to 256 bytes. */
    request_id?: string;
};

export type GetBacklogArguments = { [key: string]: any };

export type SearchProductsArguments = {
    /** @description Limits: up to 256 bytes. */
    user: string;
    /** @description Limits: not blank; up to 2 KB. */
    query: string;
    /**
     * Format: int32
     * @description Default: 10. Limits: from 1 up to 100.
     */
    limit?: number | null;
    /** @description With it, a request may lean on those before it, as "in red" does. Without it, the message is stored in the session `shopping`. Limits: up to 256 bytes. */
    session_id?: string;
    /** @description Of `message`. Default: the query's. Limits: up to 35 bytes; en or zh. */
    language?: string;
    /** @description A repeat searches again, and stores no second message. Limits: up to 256 bytes. */
    request_id?: string;
};

export type PutProductsArguments = {
    /** @description Of two with one id, the later counts. Limits: up to 500 items. */
    products: ProductInput[];
    /** @description Limits: up to 256 bytes. */
    request_id?: string;
};

export type ListProductsArguments = {
    /**
     * Format: int32
     * @description Default: 100. Limits: from 0 up to 1,000.
     */
    page_size?: number;
};

export type DeleteProductsArguments = {
    /** @description Limits: up to 500 items; up to 256 bytes. */
    ids: string[];
    /** @description Limits: up to 256 bytes. */
    request_id?: string;
};

export type GetShopKnowledgeArguments = { [key: string]: any };

export type PutShopKnowledgeArguments = {
    /** @description Limits: up to 500 items. */
    occasions?: OccasionInput[];
    /** @description Limits: up to 200 items. */
    groups?: ExclusionGroupInput[];
    /** @description Limits: up to 2,000 items. */
    synonyms?: SynonymsInput[];
    /** @description Limits: up to 256 bytes. */
    request_id?: string;
};
