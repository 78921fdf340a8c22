// Made from gateway/openapi.json by `make generate`. Do not edit.

import { Caller, type Options } from "../caller.js";
import type * as types from "./types.js";

/** Calls a Tiermem over REST. Make one, and share it. */
export class Client extends Caller {
  /** Stores messages, and adds them to their session. They are searchable on return; facts follow in the background. A request to remember or forget among them is obeyed before the reply. */
  addMessages(
    user: string,
    sessionId: string,
    messages: readonly (types.MessageInput | types.Message)[],
    options?: Options<types.AddMessagesArguments, "user" | "session_id" | "messages">,
  ): Promise<types.AddMessagesResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/messages","writes":true};
    return this.call(route, { ...options, user, session_id: sessionId, messages });
  }

  /** Recalls what a message needs, as text for a system prompt. Stores no message. */
  buildContext(
    user: string,
    message: string,
    options?: Options<types.BuildContextArguments, "user" | "message">,
  ): Promise<types.Context> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/context"};
    return this.call(route, { ...options, user, message });
  }

  /** Shows what a chat turn would send to the model, and how long each step of its recall took. It calls no chat model unless the policy compresses contexts, stores nothing, and does not count as a use of the memories. */
  explainTurn(
    user: string,
    message: string,
    options?: Options<types.ExplainTurnArguments, "user" | "message">,
  ): Promise<types.ExplainTurnResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/explain"};
    return this.call(route, { ...options, user, message });
  }

  /** Finds facts, episodes, events, profiles and relationships, by keywords and by meaning. */
  search(
    user: string,
    query: string,
    options?: Options<types.SearchArguments, "user" | "query">,
  ): Promise<types.SearchResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/search"};
    return this.call(route, { ...options, user, query });
  }

  /** Runs a whole turn: recalls, calls the model, and stores the message with its reply. */
  chat(
    user: string,
    sessionId: string,
    message: string,
    options?: Options<types.ChatArguments, "user" | "session_id" | "message">,
  ): Promise<types.ChatResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/chat","writes":true};
    return this.call(route, { ...options, user, session_id: sessionId, message });
  }

  /** The same turn, with the reply sent as it comes. */
  streamChat(
    user: string,
    sessionId: string,
    message: string,
    options?: Options<types.StreamChatArguments, "user" | "session_id" | "message">,
  ): AsyncGenerator<types.StreamChatResponse, void> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/chat/stream","writes":true,"stream":"text/event-stream"};
    return this.stream(route, { ...options, user, session_id: sessionId, message });
  }

  /** Runs the user's waiting extraction and indexing now, and returns when they are done or at its deadline. It reports what is learned from those messages, even if it is a fact already. */
  flush(
    user: string,
    options?: Options<types.FlushArguments, "user">,
  ): Promise<types.FlushResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/flush","writes":true};
    return this.call(route, { ...options, user });
  }

  /** States a fact. A value that already holds gains confidence, and a new single value replaces the old. A diet or a reply style replaces only those that it conflicts with. In a tenant that confirms or reviews, a new value is a candidate. Once active, a `name` renames that person. */
  createFact(
    user: string,
    value: string,
    options?: Options<types.CreateFactArguments, "user" | "value">,
  ): Promise<types.Fact> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/facts","writes":true};
    return this.call(route, { ...options, user, value });
  }

  /** Lists the active facts, of every subject and scope. */
  listFacts(
    user: string,
    options?: Options<types.ListFactsArguments, "user">,
  ): AsyncGenerator<types.Fact, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/facts","items":"facts"};
    return this.pages(route, { ...options, user });
  }

  /** Gives one fact, whatever its status. */
  getFact(
    user: string,
    id: string,
    options?: Options<types.GetFactArguments, "user" | "id">,
  ): Promise<types.Fact> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/facts/{id}"};
    return this.call(route, { ...options, user, id });
  }

  /** Corrects or ends an active fact, and keeps its history. A person's profile follows their corrected `name`. */
  updateFact(
    user: string,
    id: string,
    options?: Options<types.UpdateFactArguments, "user" | "id">,
  ): Promise<types.Fact> {
    const route = {"verb":"PATCH","path":"/api/v1/users/{user}/facts/{id}","writes":true};
    return this.call(route, { ...options, user, id });
  }

  /** Forgets a fact, its older versions, and the sentences of messages and replies that give it away. */
  deleteFact(
    user: string,
    id: string,
    options?: Options<types.DeleteFactArguments, "user" | "id">,
  ): Promise<types.Forgotten> {
    const route = {"verb":"DELETE","path":"/api/v1/users/{user}/facts/{id}","writes":true};
    return this.call(route, { ...options, user, id });
  }

  /** Forgets the memory, or the whole topic, that a description names. If two fit equally, nothing goes. */
  forget(
    user: string,
    query: string,
    options?: Options<types.ForgetArguments, "user" | "query">,
  ): Promise<types.Forgotten> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/forget","writes":true};
    return this.call(route, { ...options, user, query });
  }

  /** Lists the tenant's users. */
  listUsers(
    options?: Options<types.ListUsersArguments, never>,
  ): AsyncGenerator<types.User, void> {
    const route = {"verb":"GET","path":"/api/v1/users","items":"users"};
    return this.pages(route, { ...options });
  }

  /** Lists the user's sessions that have stored messages. */
  listSessions(
    user: string,
    options?: Options<types.ListSessionsArguments, "user">,
  ): AsyncGenerator<types.Session, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/sessions","items":"sessions"};
    return this.pages(route, { ...options, user });
  }

  /** Lists a session's stored messages. */
  listMessages(
    user: string,
    sessionId: string,
    options?: Options<types.ListMessagesArguments, "user" | "session_id">,
  ): AsyncGenerator<types.Message, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/sessions/{session_id}/messages","items":"messages"};
    return this.pages(route, { ...options, user, session_id: sessionId });
  }

  /** Forgets a session, and the facts that rest on it alone. */
  deleteSession(
    user: string,
    sessionId: string,
    options?: Options<types.DeleteSessionArguments, "user" | "session_id">,
  ): Promise<types.Forgotten> {
    const route = {"verb":"DELETE","path":"/api/v1/users/{user}/sessions/{session_id}","writes":true};
    return this.call(route, { ...options, user, session_id: sessionId });
  }

  /** Forgets a message, the replies that answered or used it, and the facts that rest on it alone. */
  deleteMessage(
    user: string,
    sessionId: string,
    messageId: string,
    options?: Options<types.DeleteMessageArguments, "user" | "session_id" | "message_id">,
  ): Promise<types.Forgotten> {
    const route = {"verb":"DELETE","path":"/api/v1/users/{user}/sessions/{session_id}/messages/{message_id}","writes":true};
    return this.call(route, { ...options, user, session_id: sessionId, message_id: messageId });
  }

  /** Starts the session's extraction, and clears its recent turns. */
  endSession(
    user: string,
    sessionId: string,
    options?: Options<types.EndSessionArguments, "user" | "session_id">,
  ): Promise<types.EndSessionResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/sessions/{session_id}/end","writes":true};
    return this.call(route, { ...options, user, session_id: sessionId });
  }

  /** Lists the user's change log. A fact that replaces another appears as a change of `value`. */
  listChanges(
    user: string,
    options?: Options<types.ListChangesArguments, "user">,
  ): AsyncGenerator<types.ChangeEntry, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/changes","items":"changes"};
    return this.pages(route, { ...options, user });
  }

  /** Gives everything long-term about the user, also while their consent is off. */
  export(
    user: string,
    options?: Options<types.ExportArguments, "user">,
  ): AsyncGenerator<types.ExportResponse, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/export","stream":"application/jsonl"};
    return this.stream(route, { ...options, user });
  }

  /** Merges records of an export into the user's memory, in one transaction. It deletes nothing, obeys no request to forget, and brings back nothing that was forgotten. It fails while the user's consent is off. */
  importRecords(
    user: string,
    records: readonly (types.ExportResponseInput | types.ExportResponse)[],
    options?: Options<types.ImportRecordsArguments, "user" | "records">,
  ): Promise<types.ImportRecordsResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/import","writes":true};
    return this.call(route, { ...options, user, records });
  }

  /** Makes or changes a profile. Fields that are left out are kept. */
  putProfile(
    user: string,
    identity: string,
    options?: Options<types.PutProfileArguments, "user" | "identity">,
  ): Promise<types.Profile> {
    const route = {"verb":"PUT","path":"/api/v1/users/{user}/profiles/{identity}","writes":true};
    return this.call(route, { ...options, user, identity });
  }

  /** Gives one profile. */
  getProfile(
    user: string,
    identity: string,
    options?: Options<types.GetProfileArguments, "user" | "identity">,
  ): Promise<types.Profile> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/profiles/{identity}"};
    return this.call(route, { ...options, user, identity });
  }

  /** Forgets a person: their facts and relationships, the events learned about them, and the sentences behind those. */
  deleteProfile(
    user: string,
    identity: string,
    options?: Options<types.DeleteProfileArguments, "user" | "identity">,
  ): Promise<types.Forgotten> {
    const route = {"verb":"DELETE","path":"/api/v1/users/{user}/profiles/{identity}","writes":true};
    return this.call(route, { ...options, user, identity });
  }

  /** Lists the profiles. */
  listProfiles(
    user: string,
    options?: Options<types.ListProfilesArguments, "user">,
  ): AsyncGenerator<types.Profile, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/profiles","items":"profiles"};
    return this.pages(route, { ...options, user });
  }

  /** Makes two profiles one. This one's facts, relationships and events go to the other, and fill in its blanks. */
  mergeProfile(
    user: string,
    identity: string,
    into: string,
    options?: Options<types.MergeProfileArguments, "user" | "identity" | "into">,
  ): Promise<types.Profile> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/profiles/{identity}/merge","writes":true};
    return this.call(route, { ...options, user, identity, into });
  }

  /** Says what the second person is to the first. Fields that are left out are kept. */
  putRelationship(
    user: string,
    fromIdentity: string,
    toIdentity: string,
    relationType: string,
    options?: Options<types.PutRelationshipArguments, "user" | "from_identity" | "to_identity" | "relation_type">,
  ): Promise<types.Relationship> {
    const route = {"verb":"PUT","path":"/api/v1/users/{user}/relationships/{from_identity}/{to_identity}","writes":true};
    return this.call(route, { ...options, user, from_identity: fromIdentity, to_identity: toIdentity, relation_type: relationType });
  }

  /** Forgets a relationship, its history, and the sentences that it came from. */
  deleteRelationship(
    user: string,
    fromIdentity: string,
    toIdentity: string,
    options?: Options<types.DeleteRelationshipArguments, "user" | "from_identity" | "to_identity">,
  ): Promise<types.Forgotten> {
    const route = {"verb":"DELETE","path":"/api/v1/users/{user}/relationships/{from_identity}/{to_identity}","writes":true};
    return this.call(route, { ...options, user, from_identity: fromIdentity, to_identity: toIdentity });
  }

  /** Lists the relationships as they stand. */
  listRelationships(
    user: string,
    options?: Options<types.ListRelationshipsArguments, "user">,
  ): AsyncGenerator<types.Relationship, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/relationships","items":"relationships"};
    return this.pages(route, { ...options, user });
  }

  /** Lists a relationship as it stood after each write that changed it. */
  listRelationshipHistory(
    user: string,
    fromIdentity: string,
    toIdentity: string,
    options?: Options<types.ListRelationshipHistoryArguments, "user" | "from_identity" | "to_identity">,
  ): AsyncGenerator<types.RelationshipVersion, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/relationships/{from_identity}/{to_identity}/history","items":"history"};
    return this.pages(route, { ...options, user, from_identity: fromIdentity, to_identity: toIdentity });
  }

  /** Records something that happened. */
  createEvent(
    user: string,
    eventType: string,
    description: string,
    options?: Options<types.CreateEventArguments, "user" | "event_type" | "description">,
  ): Promise<types.Event> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/events","writes":true};
    return this.call(route, { ...options, user, event_type: eventType, description });
  }

  /** Lists events, of every scope. */
  listEvents(
    user: string,
    options?: Options<types.ListEventsArguments, "user">,
  ): AsyncGenerator<types.Event, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/events","items":"events"};
    return this.pages(route, { ...options, user });
  }

  /** Forgets an event, and the sentences that told of it. A session's summary goes alone. */
  deleteEvent(
    user: string,
    id: string,
    options?: Options<types.DeleteEventArguments, "user" | "id">,
  ): Promise<types.Forgotten> {
    const route = {"verb":"DELETE","path":"/api/v1/users/{user}/events/{id}","writes":true};
    return this.call(route, { ...options, user, id });
  }

  /** Makes a token that reaches this user alone, and reads those in `also_read`. It stops working when it expires or is signed out, when the key that made it is revoked, and when the user is erased. One that a signed-in admin makes acts as that admin, and ends with their session. */
  createToken(
    user: string,
    options?: Options<types.CreateTokenArguments, "user">,
  ): Promise<types.CreateTokenResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/tokens","writes":true};
    return this.call(route, { ...options, user });
  }

  /** Makes a link to the console's page "My memory", for this user alone. */
  createUserLink(
    user: string,
    options?: Options<types.CreateUserLinkArguments, "user">,
  ): Promise<types.SignInLink> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/links","writes":true};
    return this.call(route, { ...options, user });
  }

  /** Says whether the user may have long-term memory. */
  getConsent(
    user: string,
    options?: Options<types.GetConsentArguments, "user">,
  ): Promise<types.Consent> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/consent"};
    return this.call(route, { ...options, user });
  }

  /** With consent off, messages go to the session alone, and older memories are hidden but not deleted. */
  setConsent(
    user: string,
    longTerm: types.SetConsentArguments["long_term"],
    options?: Options<types.SetConsentArguments, "user" | "long_term">,
  ): Promise<types.Consent> {
    const route = {"verb":"PUT","path":"/api/v1/users/{user}/consent","writes":true};
    return this.call(route, { ...options, user, long_term: longTerm });
  }

  /** Removes the user from every store. A refusal of consent is kept, under a keyed hash of the id. */
  eraseUser(
    user: string,
    options?: Options<types.EraseUserArguments, "user">,
  ): Promise<types.EraseUserResponse> {
    const route = {"verb":"DELETE","path":"/api/v1/users/{user}","writes":true};
    return this.call(route, { ...options, user });
  }

  /** Lists the user's facts that are `candidate` or `verified`, or else those that were turned down. */
  listCandidates(
    user: string,
    options?: Options<types.ListCandidatesArguments, "user">,
  ): AsyncGenerator<types.Fact, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/memory-candidates","items":"candidates"};
    return this.pages(route, { ...options, user });
  }

  /** Confirms or rejects a `candidate`, or withdraws one that is `candidate` or `verified`. With the activation `confirmed`, an `active` fact can be withdrawn too, and the value that it replaced then holds again. */
  decideCandidate(
    user: string,
    id: string,
    decision: types.Decision,
    options?: Options<types.DecideCandidateArguments, "user" | "id" | "decision">,
  ): Promise<types.Fact> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/memory-candidates/{id}/decisions","writes":true};
    return this.call(route, { ...options, user, id, decision });
  }

  /** Lists the `verified` candidates of all the tenant's users. */
  listReviewQueue(
    options?: Options<types.ListReviewQueueArguments, never>,
  ): AsyncGenerator<types.Fact, void> {
    const route = {"verb":"GET","path":"/api/v1/admin/customer-profile-candidates","items":"candidates"};
    return this.pages(route, { ...options });
  }

  /** Counts what ListReviewQueue lists. */
  countReviewQueue(
    options?: Options<types.CountReviewQueueArguments, never>,
  ): Promise<types.CountReviewQueueResponse> {
    const route = {"verb":"GET","path":"/api/v1/admin/customer-profile-candidates/count"};
    return this.call(route, { ...options });
  }

  /** Approves or rejects a `verified` candidate. Of two reviewers at once, one decides and the other is refused. */
  reviewCandidate(
    id: string,
    decision: types.Verdict,
    options?: Options<types.ReviewCandidateArguments, "id" | "decision">,
  ): Promise<types.Fact> {
    const route = {"verb":"POST","path":"/api/v1/admin/customer-profile-candidates/{id}/reviews","writes":true};
    return this.call(route, { ...options, id, decision });
  }

  /** Lists the user's active facts as they stood after each decision that made one active. */
  listSnapshots(
    user: string,
    options?: Options<types.ListSnapshotsArguments, "user">,
  ): AsyncGenerator<types.Snapshot, void> {
    const route = {"verb":"GET","path":"/api/v1/users/{user}/snapshots","items":"snapshots"};
    return this.pages(route, { ...options, user });
  }

  /** Makes a tenant. It has no keys yet. */
  createTenant(
    id: string,
    options?: Options<types.CreateTenantArguments, "id">,
  ): Promise<types.Tenant> {
    const route = {"verb":"POST","path":"/api/v1/tenants","writes":true};
    return this.call(route, { ...options, id });
  }

  /** Lists every tenant. */
  listTenants(
    options?: Options<types.ListTenantsArguments, never>,
  ): AsyncGenerator<types.Tenant, void> {
    const route = {"verb":"GET","path":"/api/v1/tenants","items":"tenants"};
    return this.pages(route, { ...options });
  }

  /** Gives a tenant. */
  getTenant(
    id: string,
    options?: Options<types.GetTenantArguments, "id">,
  ): Promise<types.Tenant> {
    const route = {"verb":"GET","path":"/api/v1/tenants/{id}"};
    return this.call(route, { ...options, id });
  }

  /** Changes a tenant's policy. Tightening `activation` turns facts that did not go that way into candidates. */
  updateTenant(
    id: string,
    policy: types.PolicyInput,
    options?: Options<types.UpdateTenantArguments, "id" | "policy">,
  ): Promise<types.Tenant> {
    const route = {"verb":"PATCH","path":"/api/v1/tenants/{id}","writes":true};
    return this.call(route, { ...options, id, policy });
  }

  /** Gives the policy of a tenant that has chosen nothing, with the built-in templates. */
  getDefaultPolicy(
    options?: Options<types.GetDefaultPolicyArguments, never>,
  ): Promise<types.Policy> {
    const route = {"verb":"GET","path":"/api/v1/default-policy"};
    return this.call(route, { ...options });
  }

  /** Makes a key. Only a hash of its secret is kept. */
  createKey(
    role: types.KeyRole,
    options?: Options<types.CreateKeyArguments, "role">,
  ): Promise<types.Key> {
    const route = {"verb":"POST","path":"/api/v1/keys","writes":true};
    return this.call(route, { ...options, role });
  }

  /** Lists a tenant's keys, the revoked ones too. */
  listKeys(
    options?: Options<types.ListKeysArguments, never>,
  ): AsyncGenerator<types.Key, void> {
    const route = {"verb":"GET","path":"/api/v1/keys","items":"keys"};
    return this.pages(route, { ...options });
  }

  /** Stops a key, and the tokens that it made, at once. */
  revokeKey(
    id: string,
    options?: Options<types.RevokeKeyArguments, "id">,
  ): Promise<types.Key> {
    const route = {"verb":"DELETE","path":"/api/v1/keys/{id}","writes":true};
    return this.call(route, { ...options, id });
  }

  /** Says whom the credential stands for. */
  getIdentity(
    options?: Options<types.GetIdentityArguments, never>,
  ): Promise<types.Identity> {
    const route = {"verb":"GET","path":"/api/v1/identity"};
    return this.call(route, { ...options });
  }

  /** Makes a link that signs in to the console with this key's role. The bootstrap key's gives an admin of `default`, or with `all_tenants` of any. */
  createKeyLink(
    options?: Options<types.CreateKeyLinkArguments, never>,
  ): Promise<types.SignInLink> {
    const route = {"verb":"POST","path":"/api/v1/links","writes":true};
    return this.call(route, { ...options });
  }

  /** Spends a link's code, sent as the credential, and gives a token for the user or the key that the link was made for. */
  redeemLink(
    options?: Options<types.RedeemLinkArguments, never>,
  ): Promise<types.RedeemLinkResponse> {
    const route = {"verb":"POST","path":"/api/v1/links/redeem","writes":true};
    return this.call(route, { ...options });
  }

  /** Ends the token that makes the call, and the tokens and links that it made, at once and on every replica. */
  signOut(
    options?: Options<types.SignOutArguments, never>,
  ): Promise<types.SignOutResponse> {
    const route = {"verb":"POST","path":"/api/v1/sign-out","writes":true};
    return this.call(route, { ...options });
  }

  /** Gives a token for the same session in another tenant. The two expire, and are signed out, together. */
  switchTenant(
    tenant: string,
    options?: Options<types.SwitchTenantArguments, "tenant">,
  ): Promise<types.SwitchTenantResponse> {
    const route = {"verb":"POST","path":"/api/v1/switch-tenant","writes":true};
    return this.call(route, { ...options, tenant });
  }

  /** Lists decisions, consent, exports, erasures, sign-ins, and changes of keys and policy. */
  listAudit(
    options?: Options<types.ListAuditArguments, never>,
  ): AsyncGenerator<types.AuditEntry, void> {
    const route = {"verb":"GET","path":"/api/v1/admin/audit","items":"entries"};
    return this.pages(route, { ...options });
  }

  /** Lists the tenant's jobs that kept failing. */
  listParkedJobs(
    options?: Options<types.ListParkedJobsArguments, never>,
  ): AsyncGenerator<types.ParkedJob, void> {
    const route = {"verb":"GET","path":"/api/v1/admin/parked-jobs","items":"jobs"};
    return this.pages(route, { ...options });
  }

  /** Queues parked jobs again. */
  retryParkedJobs(
    options?: Options<types.RetryParkedJobsArguments, never>,
  ): Promise<types.RetryParkedJobsResponse> {
    const route = {"verb":"POST","path":"/api/v1/admin/parked-jobs/retry","writes":true};
    return this.call(route, { ...options });
  }

  /** Drops every vector and the graph, and queues their rebuilding from PostgreSQL. Search by keywords works meanwhile. */
  reindex(
    options?: Options<types.ReindexArguments, never>,
  ): Promise<types.ReindexResponse> {
    const route = {"verb":"POST","path":"/api/v1/admin/reindex","writes":true};
    return this.call(route, { ...options });
  }

  /** Counts the background work that is waiting, in all tenants. */
  getBacklog(
    options?: Options<types.GetBacklogArguments, never>,
  ): Promise<types.GetBacklogResponse> {
    const route = {"verb":"GET","path":"/api/v1/admin/backlog"};
    return this.call(route, { ...options });
  }

  /** Finds products for a request in plain words, and stores the request as a message in the scope `shopping`. */
  searchProducts(
    user: string,
    query: string,
    options?: Options<types.SearchProductsArguments, "user" | "query">,
  ): Promise<types.SearchProductsResponse> {
    const route = {"verb":"POST","path":"/api/v1/users/{user}/shopping/search","writes":true};
    return this.call(route, { ...options, user, query });
  }

  /** Adds products, and replaces those whose ids are known. They are searchable on return. */
  putProducts(
    products: readonly (types.ProductInput | types.Product)[],
    options?: Options<types.PutProductsArguments, "products">,
  ): Promise<types.PutProductsResponse> {
    const route = {"verb":"POST","path":"/api/v1/catalog/products","writes":true};
    return this.call(route, { ...options, products });
  }

  /** Lists the catalogue. */
  listProducts(
    options?: Options<types.ListProductsArguments, never>,
  ): AsyncGenerator<types.Product, void> {
    const route = {"verb":"GET","path":"/api/v1/catalog/products","items":"products"};
    return this.pages(route, { ...options });
  }

  /** Removes products. An id that is not known is passed over. */
  deleteProducts(
    ids: types.DeleteProductsArguments["ids"],
    options?: Options<types.DeleteProductsArguments, "ids">,
  ): Promise<types.DeleteProductsResponse> {
    const route = {"verb":"POST","path":"/api/v1/catalog/deletions","writes":true};
    return this.call(route, { ...options, ids });
  }

  /** Gives what the search knows of occasions, exclusions and synonyms: the tenant's own lists, or the built-in ones. */
  getShopKnowledge(
    options?: Options<types.GetShopKnowledgeArguments, never>,
  ): Promise<types.ShopKnowledge> {
    const route = {"verb":"GET","path":"/api/v1/catalog/knowledge"};
    return this.call(route, { ...options });
  }

  /** Replaces it. For a list that is left empty, the built-in one applies. */
  putShopKnowledge(
    options?: Options<types.PutShopKnowledgeArguments, never>,
  ): Promise<types.ShopKnowledge> {
    const route = {"verb":"PUT","path":"/api/v1/catalog/knowledge","writes":true};
    return this.call(route, { ...options });
  }
}
