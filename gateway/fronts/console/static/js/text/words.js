// The API's fixed words, in English and Chinese, and the colour that each is shown in.

import { language } from "../preferences.js";

const WORDS = new Map(Object.entries({
  candidate: ["To confirm", "待确认", "warn"],
  verified: ["In review", "待审核", "info"],
  active: ["Active", "生效中", "good"],
  superseded: ["Replaced", "已被替换"],
  faded: ["Faded", "已淡忘"],
  rejected: ["Rejected", "已拒绝", "bad"],
  withdrawn: ["Withdrawn", "已撤回"],
  expired: ["Ended", "已失效"],

  fact: ["Fact", "事实", "good"],
  episode: ["Message", "消息", "info"],
  event: ["Event", "事件", "warn"],
  profile: ["Person", "人物", "other"],
  relationship: ["Relationship", "关系", "other"],

  user: ["User", "用户", "info"],
  assistant: ["Assistant", "助手", "good"],
  system: ["System", "系统", "other"],
  admin: ["Admin", "管理员"],
  reviewer: ["Reviewer", "审核员"],

  open: ["Standing facts", "常驻事实", "other"],
  classify: ["Recall decision", "召回判断", "warn"],
  session: ["Session", "会话记忆", "info"],
  long_term: ["Long-term search", "长期记忆检索", "good"],
  pack: ["Fit to budget", "按预算拼装"],
  compress: ["Compression", "压缩"],

  quick_extract: ["Quick extraction", "快速抽取"],
  extract: ["Extraction", "抽取"],
  index: ["Indexing", "索引"],
  graph: ["Graph", "关系图"],
  purge: ["Purge", "清除"],
  sweep: ["Upkeep", "维护"],

  create: ["Created", "创建", "good"],
  forget: ["Forgotten", "遗忘", "bad"],
  merge: ["Merged", "合并"],
  value: ["Value", "取值", "warn"],
  status: ["Status", "状态", "info"],
  confidence: ["Confidence", "置信度"],
  valid_to: ["End", "结束时间"],

  "candidate.confirmed": ["Candidate confirmed", "确认候选", "info"],
  "candidate.approved": ["Candidate approved", "批准候选", "good"],
  "candidate.rejected": ["Candidate rejected", "拒绝候选", "warn"],
  "candidate.withdrawn": ["Candidate withdrawn", "撤回候选"],
  "consent.given": ["Consent given", "同意授权", "good"],
  "consent.refused": ["Consent refused", "拒绝授权", "warn"],
  "user.exported": ["User exported", "导出用户", "info"],
  "user.imported": ["User imported", "导入用户", "info"],
  "user.erased": ["User erased", "抹除用户", "bad"],
  "key.created": ["Key created", "创建密钥", "other"],
  "key.revoked": ["Key revoked", "吊销密钥", "bad"],
  "key.signed_in": ["Signed in", "登录控制台"],
  "tenant.created": ["Tenant created", "创建租户", "other"],
  "policy.changed": ["Policy changed", "修改策略", "other"],
}));

const PREDICATES = new Map(Object.entries({
  name: "姓名", age: "年龄", birthday: "生日", city: "居住城市", hometown: "家乡", employer: "工作单位",
  occupation: "职业", education: "学历", marital_status: "婚姻状况", diet: "饮食习惯", reply_style: "回复方式",
  budget: "预算", risk_tolerance: "风险偏好", likes: "喜欢", dislikes: "不喜欢", allergy: "过敏", health: "健康",
  pet: "宠物", family: "家人", owns: "拥有", skill: "技能", habit: "习惯", goal: "目标", constraint: "限制", note: "备注",
}));

export const word = (name) => WORDS.get(name)?.[language() === "zh" ? 1 : 0] ?? name;
export const toneOf = (name) => WORDS.get(name)?.[2] ?? "plain";

export function predicate(name) {
  const spaced = name.replaceAll("_", " ");
  if (language() === "zh") return PREDICATES.get(name) ?? spaced.replace(/^favorite /, "最喜欢的 ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
