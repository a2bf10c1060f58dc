import {
  type Article,
  articleCheckers,
  openDoubts,
  tableOf,
  toChecked,
} from "../../../src/domain/article.js";
import { isWriting } from "../../../src/domain/assignment.js";
import { type Doubt, GROUNDING } from "../../../src/domain/check.js";
import type { SourceText } from "../../../src/domain/item.js";
import type { MessageOf } from "../../../src/domain/message.js";
import { OWN_CHECKER } from "../../../src/domain/skill.js";
import { withoutLessonMarks } from "../../../src/text/memory-lines.js";
import { readersWords } from "../../../src/text/owners-text.js";
import { sayIfSlow } from "../core/assignments.js";
import { takeRows } from "../drafts/check-results.js";
import type { Stage, Turn } from "../turn.js";
import { fieldsLeftOut, isForDesk, isNote } from "./as-published.js";

/** As many rows as a phone shows without scrolling twice. */
const MOST_ROWS_SHOWN = 8;

function assignChecker(turn: Turn, article: Article, checker: string, doubts: Doubt[] = []) {
  const use_model = turn.hasModel("checker") && !article.offline;
  const forArticles = turn.situation.platforms.filter(({ long_form }) => long_form);
  const is_for_sites_only =
    article.origin === "file" &&
    !isNote(article) &&
    forArticles.every(({ keeps_front_matter }) => keeps_front_matter);
  const material = {
    article: { ...toChecked(article), is_for_sites_only, for_desk: isForDesk(article) },
    offline: article.offline,
    use_model,
    past: turn.facts.vocabulary,
    doubts,
  };
  return turn.assign(checker, "proofread", material, { subject: { article_id: article.id } });
}

function holdAgainstSources(turn: Turn, article: Article, sources: SourceText[]): void {
  const { user, memory } = turn.situation.memory;
  const material = {
    text: readersWords(toChecked(article).text),
    points: [],
    sources,
    owner_notes: withoutLessonMarks(`${user}\n${memory}`),
    by_owner: false,
    past_posts: [],
    private_words: turn.settings.private_words,
    beside: "",
    judge: article.offline ? null : { use_model: turn.hasModel("checker"), is_short_draft: false },
  };
  turn.assign(GROUNDING, "check", material, { subject: { article_id: article.id } });
}

/**
 * Gives an "unchecked" row for each of the owner's own checkers that cannot be read, so that it does not seem
 * to have passed.
 */
function resultsOfBrokenSkills({ situation: { own_skills } }: Turn): Article["results"] {
  const working: string[] = [...articleCheckers, GROUNDING, OWN_CHECKER, ...Object.keys(own_skills.checkers)];
  const broken = own_skills.faults.flatMap((finding) => {
    const checker = /^skills\/(checker-[^/.]+)/.exec(finding.values.file?.toLowerCase() ?? "")?.[1];
    if (!checker || working.includes(checker)) return [];
    const rows = [{ checker, status: "unchecked", line: null, finding }];
    return [[checker, { rows, doubts: [], incomplete: false }]];
  });
  return Object.fromEntries(broken);
}

/** Assigns all the checkers at once. Each writes only its own rows. */
export function startCheck(turn: Turn, article: Article): void {
  const { checkers } = turn.situation.own_skills;
  const results = resultsOfBrokenSkills(turn);
  const own_checkers = [...Object.keys(checkers), ...Object.keys(results)];
  turn.articles.put({ ...article, stage: "checking", own_checkers, results, second_looks: {} });
  for (const [name, rules] of Object.entries(checkers)) {
    const use_model = turn.hasModel("checker") && !article.offline;
    const material = { name, rules, article: toChecked(article), use_model };
    turn.assign(OWN_CHECKER, "check-by-skill", material, {
      subject: { article_id: article.id, checker: name },
    });
  }
  for (const checker of articleCheckers) assignChecker(turn, article, checker);
  if (article.against) holdAgainstSources(turn, article, article.against);
  sayIfSlow(turn, { key: "checking", values: { name: article.name } }, ["proofread"]);
}

export function reportOn(turn: Turn, article: Article): Omit<MessageOf<"report">, "shown"> {
  const table = tableOf(article);
  const mendable = table.rows.some(
    ({ status, edits = [], finding }) =>
      edits.length > 0 ||
      finding.code === "secret-in-text" ||
      (status === "fail" && turn.hasModel("checker")),
  );
  const rows = table.rows.map(({ edits: _edits, ...row }) => row);
  return {
    kind: "report",
    ...(turn.partOf && { is_planned: true }),
    ...table,
    rows,
    article_id: article.id,
    name: article.name,
    mendable,
    left_out: fieldsLeftOut(article),
  };
}

function report(turn: Turn, article: Article): void {
  turn.articles.put({ ...article, stage: "checked" });
  if (article.agent) return;
  const message = reportOn(turn, article);
  const findings = message.rows.filter(({ finding }) => finding.code !== "all-clear");
  if (findings.length > MOST_ROWS_SHOWN) turn.post({ ...message, shown: null }, { silent: true });
  turn.post({ ...message, shown: MOST_ROWS_SHOWN }, { card: `report:${article.id}` });
}

/**
 * Once all checkers have answered, those that another one doubts take a second look. Then the report is made.
 */
function moveOn(turn: Turn, article: Article): void {
  turn.articles.put(article);
  if (turn.unsettled({ article_id: article.id }).some(isWriting)) return;
  const doubts = article.stage === "checking" ? openDoubts(article) : [];
  if (doubts.length === 0) {
    report(turn, article);
    return;
  }
  turn.articles.put({ ...article, stage: "second-look" });
  for (const checker of new Set(doubts.map((doubt) => doubt.checker))) {
    assignChecker(
      turn,
      article,
      checker,
      doubts.filter((doubt) => doubt.checker === checker),
    );
  }
}

/** A checker's rows are for an article, or else for a draft or one of its texts. */
export const rowsStage: Stage<"proofread" | "check" | "check-by-skill"> = {
  done(turn, assignment, findings) {
    const { worker, subject } = assignment;
    const article = turn.articles.get(subject.article_id);
    if (!article) {
      takeRows(turn, assignment, findings);
    } else if (article.stage === "checking") {
      moveOn(turn, { ...article, results: { ...article.results, [subject.checker ?? worker]: findings } });
    } else {
      moveOn(turn, {
        ...article,
        second_looks: findings.incomplete
          ? article.second_looks
          : { ...article.second_looks, [worker]: findings.rows },
      });
    }
  },

  // A late checker of an article is not run again, so that the owner gets the other checkers' rows without
  // more delay.
  mayRerun: (_turn, { subject, told_late }) => subject.article_id === undefined || !told_late,

  stopped(turn, { worker, subject }, block) {
    const article = turn.articles.get(subject.article_id);
    if (article) {
      moveOn(
        turn,
        article.stage === "checking"
          ? { ...article, results: { ...article.results, [subject.checker ?? worker]: { block } } }
          : article,
      );
    }
    return article !== undefined;
  },
};
