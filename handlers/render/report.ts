import { needsKey } from "../../src/domain/block.js";
import { holdsSecret, type Row } from "../../src/domain/check.js";
import type { Choice, MessageOf } from "../../src/domain/message.js";
import { escapeMarkdown } from "../../src/text/article.js";
import { clip } from "../../src/text/clip.js";
import { bold, folded, type Line, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const marks: Record<Row["status"], string> = { fail: "❌", warn: "⚠️", unchecked: "❔", pass: "✅" };

const MOST_LINES_NAMED = 5;
const LONGEST_DIFF_SHOWN = 3000;

export function rowWords(
  { status, finding, lines = [] }: Row,
  words: Wording,
): { problem: string; fix: string } {
  const times = lines.length > 1 ? ` ${words.say("row-times", { count: lines.length })}` : "";
  return {
    problem: words.reason(finding) + times,
    fix: status === "pass" ? "" : words.say(needsKey(finding.code), finding.values),
  };
}

function place({ checker, line, lines = [] }: Row, words: Wording): string {
  const field = words.checker(checker);
  const all = [...new Set([line, ...lines])];
  const numbers =
    words.list(all.slice(0, MOST_LINES_NAMED).map(String)) + (all.length > MOST_LINES_NAMED ? "…" : "");
  return line === null ? field : `${words.say("row-line", { line: numbers })} · ${field}`;
}

/** A table does not fit a phone, so each row is a short paragraph: where, what, and how to fix it. */
function rowLines(row: Row, words: Wording): Line[] {
  const { problem, fix } = rowWords(row, words);
  const where = bold(`${marks[row.status]} ${place(row, words)}`);
  return fix ? ["", where, problem, `→ ${fix}`] : ["", [where, `  ${problem}`]];
}

function heading(report: MessageOf<"report">, words: Wording): string[] {
  const { name, verdict, rows, stopped, shown, is_printed } = report;
  const count = (status: Row["status"]): number => rows.filter((row) => row.status === status).length;
  const counts = { failed: count("fail"), warned: count("warn"), unchecked: count("unchecked") };
  return [
    words.say("verdict-of-check", { verdict, name: clip(name, 60) }),
    ...(is_printed || shown === null ? [words.say("report-counts", counts)] : []),
    ...stopped.map((worker) => words.say("checker-incomplete", { worker })),
  ];
}

function fullReport(report: MessageOf<"report">, words: Wording): View {
  const table = report.rows.map((row) => {
    const { problem, fix } = rowWords(row, words);
    const cells = [
      [...new Set(row.lines ?? [row.line ?? ""])].join(", "),
      words.checker(row.checker),
      marks[row.status],
      problem,
      fix,
    ];
    return `| ${cells.map((cell) => escapeMarkdown(cell.replace(/\s+/g, " "))).join(" | ")} |`;
  });
  const content = [
    heading(report, words).map(escapeMarkdown).join("\n\n"),
    "",
    words.say("report-columns"),
    "|---|---|---|---|---|",
    ...table,
    "",
  ].join("\n");
  return { ...view([words.say("full-report")]), file: { name: "report.md", content, printable: true } };
}

export function reportView(report: MessageOf<"report">, words: Wording): View {
  const { shown, article_id, verdict, mendable, is_planned, is_printed, left_out = [] } = report;
  if (shown === null) return fullReport(report, words);
  const rows = report.rows.filter(({ finding }) => is_printed || finding.code !== "all-clear");
  const [title = "", ...counts] = heading(report, words);
  const publish: Choice = {
    label: verdict === "passed" ? "publish-article" : "publish-article-anyway",
    request: { type: "publish-article", article_id },
  };
  const choices: Choice[] = [
    ...(mendable ? [{ label: "apply-fixes", request: { type: "apply-fixes", article_id } } as const] : []),
    ...(verdict === "incomplete"
      ? [{ label: "check-again", request: { type: "check", article_id } } as const]
      : []),
    ...(is_planned || holdsSecret(rows) ? [] : [publish]),
  ];
  return view(
    [
      bold(title),
      ...counts,
      ...rows.slice(0, shown).flatMap((row) => rowLines(row, words)),
      rows.length > shown && `\n${words.say("rest-in-report", { count: rows.length - shown })}`,
      left_out.length > 0 && `\n${words.say("note-fields-left-out", { fields: words.list(left_out) })}`,
    ],
    choices.map((choice) => [words.button(choice)]),
  );
}

export function diffView({ name, diff }: MessageOf<"diff">, words: Wording): View {
  const title = words.say("diff-heading", { name: clip(name, 60) });
  if (diff.length > LONGEST_DIFF_SHOWN) {
    return { ...view([title]), file: { name: "changes.diff", content: diff, printable: true } };
  }
  return view([
    bold(title),
    folded([
      {
        text: diff
          .replace(/^@@ -(\d+).*$/gm, (_hunk, line: string) => words.say("row-line", { line }))
          .trimEnd(),
      },
    ]),
  ]);
}
