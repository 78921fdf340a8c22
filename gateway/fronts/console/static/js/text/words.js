// The API's fixed words, in English and Chinese, and the colour that each is shown in.

import { language } from "../preferences.js";
import { EVENT_TYPES, PREDICATES, SCOPES } from "./chinese-names.js";
import { t } from "./language.js";

const WORDS = new Map(Object.entries({
  candidate: ["To confirm", "待确认", "warn"],
  verified: ["In review", "待审核", "info"],
  active: ["Active", "生效中", "good"],
  superseded: ["Replaced", "已被替换"],
  faded: ["Faded", "已淡忘"],
  rejected: ["Rejected", "已拒绝", "bad"],
  withdrawn: ["Withdrawn", "已撤回"],
  expired: ["Ended", "已失效"],
  upcoming: ["Begins later", "尚未开始", "info"],
  ending: ["Ends later", "将要结束", "warn"],

  kept: ["Kept", "保留", "good"],
  repeated: ["Already known", "已经知道", "good"],
  discarded: ["Discarded", "丢弃", "bad"],

  fact: ["Fact", "事实", "good"],
  episode: ["Message", "消息", "info"],
  event: ["Event", "事件", "warn"],
  profile: ["Person", "人物", "other"],
  relationship: ["Relationship", "关系", "other"],

  user: ["User", "用户", "info"],
  assistant: ["Assistant", "助手", "good"],
  system: ["System", "系统", "other"],
  tool: ["Tool", "工具", "warn"],
  app: ["App", "应用"],
  extractor: ["Extraction", "自动提取"],
  decay: ["Decay", "自然淡忘"],
  policy: ["Policy", "策略"],
  admin: ["Admin", "管理员"],
  reviewer: ["Reviewer", "审核员"],

  open: ["Standing facts", "常驻事实", "other"],
  classify: ["Recall decision", "召回判断", "warn"],
  session: ["Session", "会话记忆", "info"],
  long_term: ["Long-term search", "长期记忆检索", "good"],
  pack: ["Fit to budget", "按预算拼装"],
  compress: ["Compression", "压缩"],

  recall: ["Recall decision", "召回判断"],
  meaning: ["Search by meaning", "语义检索"],
  keywords: ["Search by keywords", "关键词检索"],
  compression: ["Compression", "压缩"],
  model: ["Model", "模型"],
  record: ["Storing the request", "保存需求"],
  redis: ["Recent turns", "最近对话"],
  milvus: ["Search index", "检索索引"],
  neo4j: ["Graph", "关系图"],

  preference: ["Preference", "偏好"],
  constraint: ["Constraint", "限制"],
  goal: ["Goal", "目标"],
  dialogue: ["Conversation", "对话"],
  photo: ["Photo", "照片"],
  video: ["Video", "视频"],
  file: ["File", "文件"],

  quick_extract: ["Quick extraction", "快速抽取"],
  extract: ["Extraction", "抽取"],
  index: ["Indexing", "索引"],
  graph: ["Graph", "关系图"],
  purge: ["Purge", "清除"],
  sweep: ["Upkeep", "维护"],

  "field.create": ["Created", "创建", "good"],
  "field.forget": ["Forgotten", "遗忘", "bad"],
  "field.merge": ["Merged", "合并"],
  "field.value": ["Value", "取值", "warn"],
  "field.status": ["Status", "状态", "info"],
  "field.confidence": ["Confidence", "置信度"],
  "field.valid_from": ["Start", "开始时间"],
  "field.valid_to": ["End", "结束时间"],
  "field.subject": ["Person", "所属人物"],
  "field.predicate": ["Predicate", "属性"],
  "field.scope": ["Scope", "作用域"],
  "field.type": ["Type", "类型"],
  "field.topic": ["Topic", "主题"],
  "field.pinned": ["Pinned", "固定"],
  "field.verified": ["Verified", "已核实"],
  "field.source_type": ["Source", "来源"],
  "field.source_id": ["Source id", "来源编号"],
  "field.metadata": ["Metadata", "元数据"],
  "field.name": ["Name", "姓名"],
  "field.bio": ["Bio", "简介"],
  "field.avatar_hash": ["Picture", "头像"],
  "field.preferences": ["Preferences", "偏好"],
  "field.aliases": ["Other names", "别名"],
  "field.occurred_at": ["Day", "日期"],
  "field.event_type": ["Type", "类型"],
  "field.description": ["Description", "描述"],
  "field.participant_ids": ["Participants", "参与者"],
  "field.importance": ["Importance", "重要性"],
  "field.scene_hash": ["Scene", "场景"],
  "field.from_identity": ["From", "起点"],
  "field.to_identity": ["To", "终点"],
  "field.relation_type": ["Relation", "关系类型"],
  "field.strength": ["Strength", "亲密度"],
  "field.note": ["Note", "备注"],

  "candidate.confirmed": ["Candidate confirmed", "确认候选", "info"],
  "candidate.approved": ["Candidate approved", "批准候选", "good"],
  "candidate.rejected": ["Candidate rejected", "拒绝候选", "warn"],
  "candidate.withdrawn": ["Candidate withdrawn", "撤回候选"],
  "consent.given": ["Consent given", "同意授权", "good"],
  "consent.refused": ["Consent refused", "拒绝授权", "warn"],
  "user.exported": ["User exported", "导出用户", "info"],
  "user.imported": ["User imported", "导入用户", "info"],
  "user.erased": ["User erased", "抹除用户", "bad"],
  "user.link_created": ["User's link made", "生成用户链接"],
  "user.signed_in": ["User's link opened", "打开用户链接"],
  "key.created": ["Key created", "创建密钥", "other"],
  "key.revoked": ["Key revoked", "吊销密钥", "bad"],
  "key.signed_in": ["Signed in", "登录控制台"],
  "key.signed_out": ["Signed out", "退出控制台"],
  "tenant.created": ["Tenant created", "创建租户", "other"],
  "policy.changed": ["Policy changed", "修改策略", "other"],
}));

export const word = (name) => WORDS.get(name)?.[language() === "zh" ? 1 : 0] ?? name;
export const toneOf = (name) => WORDS.get(name)?.[2] ?? "plain";

const inChinese = (table, name) => language() === "zh" && Object.hasOwn(table, name) && table[name];
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A tenant's own predicate is shown as it wrote it. */
export function predicate(name) {
  const spaced = name.replaceAll("_", " ");
  return language() === "zh" ? inChinese(PREDICATES, name) || spaced.replace(/^favorite (.+)/, "最喜欢的（$1）") : capitalised(spaced);
}

export const eventType = (name) => inChinese(EVENT_TYPES, name) || (Object.hasOwn(EVENT_TYPES, name) ? capitalised(name) : name);
export const scopeName = (name) => name && t("scope {scope}", { scope: inChinese(SCOPES, name) || name });
