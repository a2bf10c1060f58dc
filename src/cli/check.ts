import { render } from "../../handlers/render/index.js";
import { rowWords } from "../../handlers/render/report.js";
import type { Wording } from "../../handlers/render/wording.js";
import { printable } from "../../handlers/terminal/chat.js";
import { ruleOf } from "../checks/grounding/rules.js";
import { LONGEST_ARTICLE } from "../domain/article.js";
import { type Block, Blocked } from "../domain/block.js";
import { GROUNDING } from "../domain/check.js";
import type { MessageOf } from "../domain/message.js";
import type { Home } from "../home/home.js";
import { explain } from "../home/locales.js";
import { createLog } from "../home/log.js";
import { readManuscript } from "../sources/article.js";
import { redact, redactIn } from "../text/secrets.js";
import { openDesk } from "./desk.js";
import { plainText, printJson } from "./output.js";

type Options = { offline?: boolean; json?: boolean; against?: string[] };

/**
 * Checks a file with the same Router and checkers as in the chat. It opens a throwaway desk, so it works while the real
 * one runs.
 */
export async function checkFile(
  home: Home,
  file: string,
  { offline = false, against: named }: Options,
): Promise<MessageOf<"report"> & { words: Wording }> {
  const manuscript = await readManuscript(file);
  if (manuscript.text.length > LONGEST_ARTICLE) {
    throw new Blocked("source-too-big", { address: file, megabytes: "1" });
  }
  const against = named && (await (await import("./against.js")).readSourcesNamed(home, named));
  const desk = await openDesk({ home, log: createLog(home.env, "error"), isThrowaway: true });
  try {
    let report: MessageOf<"report"> | undefined;
    let refusal: Block | undefined;
    desk.deliverTo(async (_view, { message }) => {
      if (message.kind === "report") report = message;
      if (message.kind === "notice" && message.lines[0]?.key !== "skills-unused")
        refusal ??= message.blocks?.[0];
    });
    await desk.router.hear(
      { type: "check", manuscript, offline, against, as_written: true },
      { by: "typed" },
    );
    await desk.idle();
    if (!report && refusal) throw new Blocked(refusal.code, refusal.values);
    if (!report) throw new Blocked("nothing-to-check", { name: manuscript.name });
    return { ...report, words: desk.words() };
  } finally {
    await desk.stop();
  }
}

/** Prints the table, and gives whether the article passed. */
export async function printCheck(home: Home, file: string, options: Options): Promise<boolean> {
  for (const fault of home.skills().faults) console.error(`⚠️ ${explain(home.settings().language, fault)}`);
  const { words, ...report } = await checkFile(home, file, options);
  const passed = report.verdict === "passed";
  if (options.json) {
    const rows = report.rows.map((row) => ({
      checker: row.checker,
      ...(row.checker === GROUNDING && { rule: ruleOf(row.finding.code) }),
      status: row.status,
      line: row.line,
      ...rowWords(row, words),
      lines: row.lines,
    }));
    await printJson(redactIn({ passed, verdict: report.verdict, rows }, home.env()));
  } else {
    const table = await render({ ...report, shown: report.rows.length, is_printed: true }, words);
    console.log(printable(redact(plainText(table), home.env())));
  }
  return passed;
}
