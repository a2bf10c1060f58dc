import { nameOfCopy, tableOf } from "../../../src/domain/article.js";
import type { RequestOf } from "../../../src/domain/requests/index.js";
import type { BlockCode } from "../../../src/domain/words.js";
import { confirmHandOver } from "../core/assignments.js";
import type { Stage, Turn } from "../turn.js";
import { keepArticle } from "./intake.js";
import { startCheck } from "./report.js";

const HEADING_FAULTS: BlockCode[] = ["text-empty-heading", "text-heading-skips", "text-heading-unspaced"];

export function applyFixes(turn: Turn, { article_id }: RequestOf<"apply-fixes">): void {
  const article = turn.articles.get(article_id);
  if (article?.stage !== "checked" || article.superseded || turn.unsettled({ article_id }).length > 0) {
    turn.answer("out-of-date");
    return;
  }
  const rows = tableOf(article).rows.filter(
    ({ status, edits }) => status === "fail" || (status === "warn" && edits),
  );
  // A heading's level cannot be changed on a Notion page without making its block anew.
  const inReach = rows.filter(({ finding }) => !(article.page_id && HEADING_FAULTS.includes(finding.code)));
  const material = {
    name: article.name,
    text: article.text,
    rows: inReach,
    use_model: turn.hasModel("checker"),
  };
  confirmHandOver(
    turn,
    turn.assign("fixer", "fix", material, { subject: { article_id } }),
    material.use_model,
  );
}

export const fixStage: Stage<"fix"> = {
  done(turn, { subject }, { text, diff, path }) {
    const article = turn.articles.get(subject.article_id);
    if (!article) return;
    if (text === article.text) {
      turn.say("nothing-fixable");
      return;
    }
    turn.articles.put({ ...article, superseded: true });
    const name = nameOfCopy(article);
    turn.post({ kind: "diff", name, diff }, { silent: true });
    turn.post(
      { kind: "file", name, content: text, caption: { key: "fixed-copy", values: { path } } },
      { silent: true },
    );
    startCheck(
      turn,
      keepArticle(turn, { ...article, name, text }, { page_text: article.page_text ?? article.text }),
    );
  },
};
