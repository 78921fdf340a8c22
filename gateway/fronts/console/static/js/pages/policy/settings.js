// Every field of a policy: what it is called, what it means, and how its value reads. The server gives the defaults.

import { listed, number } from "../../text/formats.js";
import { t } from "../../text/language.js";

export const EVERY_SCOPE = "*";
const MONTH_SECONDS = 2_592_000;
const CENTURY_DAYS = 36_500;

export const activations = () => ({
  automatic: t("Once it passes the checks"),
  confirmed: t("Once the user confirms it"),
  reviewed: t("Once confirmed and approved"),
});

const of = (kind, more) => (path, label, meaning) => ({ kind, path, label, meaning, ...more });
const flag = of("flag");
const lines = of("lines");
const amount = (min, max) => of("number", { min, max });
const whole = (min, max) => of("number", { min, max, isWhole: true });
const template = (place) => of("template", { place });

function templates(path) {
  const language = path === "templates_zh" ? t("Chinese") : t("English");
  return [
    template("{memories}")(`${path}.memories`, t("Around the memories ({language})", { language }), t("The recalled memories take the place of {place}.", { place: "{memories}" })),
    template("{turns}")(`${path}.session`, t("Around the recent turns ({language})", { language }), t("The recent turns take the place of {place}.", { place: "{turns}" })),
    template()(`${path}.summary_rule`, t("Asking for a summary ({language})", { language }), t("Tells the model to end with [摘要] and a one-line summary.")),
  ];
}

/** Pairs of a title and its settings. */
export const sections = () => [
  [t("Approval and consent"), [
    of("activation")("activation", t("A fact becomes active"), t("Where someone must agree, past messages are not recalled, and only facts about the user are learned.")),
    amount(0.001, 3650)("candidate_days", t("Days to decide"), t("A candidate expires if it waits this long for a decision.")),
    flag("default_consent", t("Consent by default"), t("Whether users who have not chosen have long-term memory.")),
  ]],
  [t("Learning"), [
    lines("learn", t("Also learn"), t("A few lines on what else to learn. Only extraction by a chat model follows them.")),
    lines("never_learn", t("Never learn"), t("The same, on what never to learn. While it is set, facts come from the chat model alone.")),
    of("scopes")("learning_scopes.scopes", t("Scopes that learn"), t("Messages in any other scope stay among the recent turns, and are not stored.")),
    of("predicates")("vocabulary.predicates", t("Your own predicates"), t("Kinds of fact to learn, besides the built-in ones.")),
    amount(0, 1)("confidence_threshold", t("Confidence needed"), t("A proposed fact under this is dropped. Where no one must agree, one up to 0.15 under it waits for the user.")),
    flag("store_tool_results", t("Store tools' results"), t("Keeps the first 4,000 characters of each, for recall. No fact is learned from them.")),
    flag("keep_phone_numbers", t("Keep phone numbers"), t("Stores them as they were typed. Other secrets are still redacted.")),
    of("zone")("time_zone", t("Time zone"), t("For reading dates, where a request names none.")),
  ]],
  [t("Recall"), [
    flag("recall_long_term", t("Recall long-term memory"), t("While it is off, prompts have none. Search still finds it.")),
    flag("recall_episodes", t("Recall past messages"), t("While it is off, only facts and events are recalled.")),
    flag("recall_profile", t("Recall the whole profile"), t("While it is off, a prompt has only what was found, and standing facts such as allergies.")),
    flag("compress_context", t("Shorten recalled messages"), t("The chat model shortens them first, which takes a further call.")),
  ]],
  [t("Fading and retention"), [
    amount(0, CENTURY_DAYS)("half_life_days.fact", t("Half-life of a fact"), t("Days unused until its confidence has halved. With 0, it never fades.")),
    amount(0, CENTURY_DAYS)("half_life_days.preference", t("Half-life of a preference"), t("Days unused until its confidence has halved. With 0, it never fades.")),
    amount(0, CENTURY_DAYS)("half_life_days.goal", t("Half-life of a goal"), t("Days unused until its confidence has halved. With 0, it never fades.")),
    amount(0, 1)("fade_floor", t("Fades below"), t("A fact whose confidence falls under this is no longer recalled.")),
    amount(0, CENTURY_DAYS)("episode_retention_days", t("Days to keep messages"), t("Older messages are deleted, and their facts stay. With 0, all are kept.")),
  ]],
  [t("Sessions and limits"), [
    whole(0, MONTH_SECONDS)("session_idle_seconds", t("Idle seconds of a session"), t("Its recent turns go after this long without a message. With 0, the server's setting applies.")),
    whole(0, MONTH_SECONDS)("session_max_seconds", t("Most seconds of a session"), t("They go this long after it began, in any case. With 0, the server's setting applies.")),
    flag("clear_session_after_extraction", t("Clear a session once it is learned"), t("An idle session's recent turns go as soon as its facts are extracted.")),
    whole(0, 10_000_000)("requests_per_minute", t("Calls a minute"), t("For each key and each user, on each gateway, and for this console too. With 0, there is no limit.")),
    whole(1, 86_400)("token_max_seconds", t("Most seconds of a token"), t("The longest that a user's token may last.")),
  ]],
  [t("Prompts"), [
    flag("summary_rule", t("Ask for a summary line"), t("The chat model ends each reply with one, which the user does not see.")),
    whole(0, 3)("summary_retries", t("Retries for a summary"), t("How often a reply without one is asked for again.")),
    ...templates("templates_en"),
    ...templates("templates_zh"),
  ]],
];

export const settings = () => sections().flatMap(([, each]) => each);

const UNSET = { lines: "", template: "", scopes: [], predicates: [] };

export function valueAt(policy, { path, kind }) {
  const value = path.split(".").reduce((part, name) => part?.[name], policy) ?? UNSET[kind];
  return kind === "activation" ? value.toLowerCase().replace("activation_", "") : value; // the audit list has the enum's own name
}

export function inWords({ kind }, value) {
  if (value === undefined) return t("The default");
  if (kind === "flag") return value ? t("On") : t("Off");
  if (kind === "activation") return activations()[value];
  if (kind === "number") return number(value, Math.min(String(value).split(".")[1]?.length ?? 0, 6));
  if (kind === "template") return value || t("The built-in words");
  if (kind === "scopes" && value.includes(EVERY_SCOPE)) return t("Every scope");
  if (kind === "scopes") return listed(value.map((scope) => scope || t("Messages with no scope"))) || t("None");
  if (kind === "predicates") return listed(value.map(({ name }) => name)) || t("None");
  return value || t("None");
}

/** What is wrong with a value, if the page can tell. */
export function problemWith({ kind, min, max, isWhole, place }, value) {
  if (kind === "number" && !(value >= min && value <= max && (!isWhole || Number.isInteger(value)))) {
    const range = { min: inWords({ kind }, min), max: number(max) };
    return isWhole ? t("Enter a whole number from {min} to {max}.", range) : t("Enter a number from {min} to {max}.", range);
  }
  if (place && value && value.split(place).length !== 2) return t("It must hold {place} exactly once.", { place });
  if (kind === "predicates" && value.some(({ name }) => !/^\S+$/.test(name))) return t("Each needs a name of one word.");
  return null;
}
