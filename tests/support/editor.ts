import type { Answer, Call } from "../doubles/model.js";
import { solveChallenge } from "../doubles/moltbook.js";

/** The JSON that a call carried between its material tags. */
export function materialOf(call: Call) {
  return JSON.parse(/<material>\n(.*)\n<\/material>/.exec(call.user)?.[1] ?? "null");
}

const headings = {
  router: "# Understanding the owner",
  triage: "# Triage",
  propose: "# The topic card",
  divide: "# Splitting a topic",
  answer: "# Answering the owner",
  queries: "# Wording queries",
  choose: "# Choosing what to read",
  weigh: "# Weighing what was read",
  write: "# The core draft",
  notion: "# The Notion article",
  folder: "# The blog post",
  proofread: "# Proofreading",
  grounding: "# Grounding",
  fix: "# Mending",
  weibo: "# The Weibo post",
  moltbook: "# The field note",
  lessons: "# The week's lessons",
  challenge: "# The posting challenge",
};

export type Skill = keyof typeof headings;

export function skillOf(call: Call): Skill {
  const found = Object.entries(headings).find(([, heading]) => call.system.includes(`\n${heading}\n`));
  if (!found) throw new Error(`No known skill in: ${call.system.slice(0, 2000)}`);
  return found[0] as Skill;
}

function inLanguage(call: Call, chinese: string, english: string): string {
  return /(Write|draft) in Simplified Chinese/.test(call.user) ? chinese : english;
}

function cite(source, text: string) {
  return { text, source: source.source, passage: (source.text || source.title).slice(0, 40) };
}

function article(call: Call, platform: string) {
  const { title, judgement, written_by_the_owner, points } = materialOf(call);
  const opening = inLanguage(call, `这是写给 ${platform} 的版本。`, `This is the ${platform} version.`);
  const foreign = /Give a `gist`/.test(call.user);
  const rest = foreign ? [] : [judgement ?? written_by_the_owner, ...new Set(points.map(({ text }) => text))];
  return {
    title: foreign ? inLanguage(call, "超时不是失败", "A time-out is not a failure") : title,
    body: [opening, ...rest].join("\n\n"),
    summary: inLanguage(call, "先找，再决定。", "Look first, then decide."),
    slug: "unknown-is-a-state",
    category: inLanguage(call, "工程", "Engineering"),
    tags: ["retries"],
    gist: foreign ? inLanguage(call, "A time-out is not a failure.", "大意是超时不等于失败。") : "",
  };
}

export const soundAnswers: Record<Skill, (call: Call) => object> = {
  router(call) {
    const { replying_to } = materialOf(call);
    if (replying_to?.an_answer)
      return { wishes: [{ do: "ask", topic: replying_to.topic ? [replying_to.topic] : [] }] };
    return {
      wishes: [replying_to ? { do: "write", topic: [replying_to.topic], take: true } : { do: "note" }],
    };
  },
  triage(call) {
    const most = Number(/Pick at most (\d+)/.exec(call.user)?.[1]);
    const groups = materialOf(call).groups.slice(0, most);
    return { picks: groups.map(({ group }) => ({ groups: [group], why: "They disagree." })), remark: "" };
  },
  propose(call) {
    const { sources, platforms, earlier } = materialOf(call);
    return {
      whats_new:
        earlier && cite(sources[0], inLanguage(call, "有了新的进展。", "Something has happened since.")),
      title: inLanguage(call, `选题：${sources[0].title}`, `On “${sources[0].title}”`).slice(0, 120),
      consensus: [cite(sources[0], inLanguage(call, "超时说明不了结果。", "A time-out proves nothing."))],
      differences: sources
        .slice(1, 2)
        .map((source) => cite(source, inLanguage(call, "谁该负责有分歧。", "They differ on who must act."))),
      unsaid_angle: inLanguage(call, "查不了的时候怎么办。", "What to do when nobody can be asked."),
      new_value: inLanguage(call, "一次亲历。", "One first-hand case."),
      recommended_angle: inLanguage(call, "不知道也是一种状态。", "Unknown is a state."),
      question: inLanguage(call, "你上次超时后是怎么做的？", "What did you do after your last time-out?"),
      platforms: Object.fromEntries(
        Object.keys(platforms).map((name) => [name, { publish: true, reason: "It fits." }]),
      ),
    };
  },
  divide(call) {
    const [first, ...rest] = materialOf(call).sources.map(({ source }) => source);
    return {
      first: { about: "The cause.", sources: [first] },
      second: { about: "The cure.", sources: rest.length > 0 ? rest : [first] },
    };
  },
  answer(call) {
    const { sources, topic } = materialOf(call);
    const say = (chinese: string, english: string) =>
      /Their words: .*\p{sc=Han}/u.test(call.user) ? chinese : english;
    const cites = sources.slice(0, 6).map((source) => cite(source, ""));
    const first =
      cites.length > 0
        ? { is: "fact", text: say("材料是这样说的。", "This is what the material says."), cites }
        : { is: "missing", text: say("没有找到相关的内容。", "I found nothing on that.") };
    return {
      parts: [first, { is: "opinion", text: say("先找再重发更稳妥。", "Looking first is safer.") }],
      next: topic
        ? [{ do: "angle", text: say("先找，再重发。", "Look, then resend.") }, { do: "objections" }]
        : [],
    };
  },
  queries: () => ({
    queries: ["idempotency keys", "retry duplicates"],
    terms: ["idempotency", "幂等", "preference", "偏好"],
  }),
  choose: (call) => ({
    read: materialOf(call)
      .leads.slice(0, Number(/at most (\d+)/.exec(call.user)?.[1]))
      .map(({ lead }) => lead),
  }),
  weigh: (call) => ({
    findings: materialOf(call).sources.map((source) => ({
      ...cite(source, ""),
      stance: "objection",
      reason: inLanguage(call, "它给出了反例。", "It gives a case against."),
    })),
    gaps: "",
  }),
  write: (call) => ({
    draft: {
      title: inLanguage(call, "不知道也是一种状态", "Unknown deserves a state"),
      judgement: inLanguage(
        call,
        "重复发帖源于只认成功和失败的代码。",
        "Duplicates come from code that knows only two outcomes.",
      ),
      points: materialOf(call)
        .sources.toSorted((a, b) => Number(b.pinned ?? 0) - Number(a.pinned ?? 0))
        .slice(0, 8)
        .map((source) =>
          cite(source, inLanguage(call, "有人遇到过这种情况。", "Somebody has met this case.")),
        ),
      directions: [],
    },
  }),
  grounding: (call) => ({
    points: materialOf(call).points.map(({ point }) => ({ point, supported: true })),
    only_restates: false,
  }),
  lessons: () => ({ lessons: [] }),
  proofread: () => ({ findings: [] }),
  fix: () => ({ fixes: [] }),
  notion: (call) => article(call, "Notion"),
  folder: (call) => article(call, "blog"),
  weibo: (call) => ({ ...article(call, "Weibo"), title: "" }),
  moltbook: (call) => article(call, "Moltbook"),
  challenge: (call) => ({ working: "Two numbers.", answer: solveChallenge(materialOf(call).problem) }),
};

export type Overrides = Partial<
  Record<Skill, (call: Call) => Answer | undefined | Promise<Answer | undefined>>
>;

/** A scripted model that answers each skill soundly from its material, except where it is overridden. */
export function editor(overrides: Overrides = {}) {
  return async (call: Call): Promise<Answer> => {
    const skill = skillOf(call);
    return (await overrides[skill]?.(call)) ?? { json: soundAnswers[skill](call) };
  };
}
