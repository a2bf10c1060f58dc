import type { Checked, Findings, Row } from "../../domain/check.js";
import type { Environment } from "../../domain/settings.js";
import { secretsIn } from "../../privacy/secrets.js";
import { sliceAtWords } from "../../text/clip.js";
import { commentsIn, outside } from "../../text/comments.js";
import { lineFinder, type Range, replaced } from "../../text/ranges.js";
import { type Blog, NO_SITE } from "../../text/template-tags.js";
import { blogFaults } from "./blog.js";
import { chineseCopy } from "./chinese.js";
import { type Fault, fail, matchesIn } from "./fault.js";
import { strayMarks, unpairedBrackets, unpairedQuotes } from "./marks.js";
import { obsidianMarks, unclosedComments } from "./obsidian.js";
import { nodesOf, passagesOf } from "./prose.js";
import { headingFaults, unclosedFences, unspacedHeadings } from "./structure.js";
import { doubledPunctuation, doubledWords, englishSpacing, leftovers } from "./words.js";

// The text checker calls this by name, in the thread that runs `checkText`.
export { proseOf } from "./prose.js";

const passageRules = [
  doubledWords,
  leftovers,
  doubledPunctuation,
  englishSpacing,
  unpairedQuotes,
  strayMarks,
  unspacedHeadings,
];

const ALMOST_A_LINK = /[[【][^\n[\]【】]{1,200}[\]】] {0,3}[(（] ?https?:\/\/[^\s)）]{1,2000}[)）]?/g;
/** Characters quoted on each side of a fault: enough to search for, and short enough for a phone. */
const CONTEXT = 14;
/** Room for a link with its label. */
const LONGEST_FAULT = 60;

function quoteAround(text: string, { start, end }: Range): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start).replace(/^[\s\S]*\n/, "");
  const rest = text
    .slice(start, Math.min(end, start + LONGEST_FAULT) + CONTEXT)
    .replace(/(?!^)\n[\s\S]*/, "");
  return sliceAtWords(text, start - before.length, start + rest.length)
    .replace(/\p{Surrogate}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** `blog` is the site that the folder is in. */
export async function checkText(article: Checked, env: Environment, blog: Blog = NO_SITE): Promise<Findings> {
  const { text } = article;
  const lineAt = lineFinder(text);
  const nodes = nodesOf(text);
  const passages = passagesOf(text);
  const secrets = await secretsIn(text, env);
  // Secrets are masked at their full length, so that offsets hold and no quote can show even a part of one.
  const quotable = replaced(text, secrets, ({ length }) => "•".repeat(length));

  const closedComments = commentsIn(text).filter(({ isClosed }) => isClosed);
  const found = [
    ...secrets.map((range) => fail("secret-in-text", range)),
    ...outside(closedComments, [
      ...unclosedFences(text, nodes),
      ...headingFaults(nodes),
      ...obsidianMarks(article),
      ...unclosedComments(text),
      ...blogFaults(article, nodes, blog),
    ]),
    ...unpairedBrackets(passages),
    ...passageRules.flatMap((rule) => passages.flatMap(rule)),
    ...(await chineseCopy(passages)),
  ];
  // A fault is dropped if its edit would touch a secret.
  const faults = found.filter(
    ({ start, end, edit }) => !edit || quotable.slice(start, end + 1) === text.slice(start, end + 1),
  );

  const byCode = new Map<string, [Fault, ...Fault[]]>();
  for (const fault of faults.sort((a, b) => a.start - b.start)) {
    const same = byCode.get(fault.code);
    if (same) same.push(fault);
    else byCode.set(fault.code, [fault]);
  }
  const rows = Array.from(byCode.values(), (same): Row => {
    const [first] = same;
    const lines = same.map(({ start }) => lineAt(start));
    const edits = same.flatMap(({ edit }) => edit ?? []);
    const isSecret = first.code === "secret-in-text";
    // Two rules may find the same secret.
    const counted = isSecret ? [...new Set(lines)] : lines;
    return {
      checker: "checker-text",
      status: first.status,
      line: lineAt(first.start),
      finding: { code: first.code, values: isSecret ? {} : { quote: quoteAround(quotable, first) } },
      ...(counted.length > 1 && { lines: counted }),
      ...(edits.length > 0 && { edits }),
    };
  });

  const doubts = passages.flatMap(({ start, text: prose }) =>
    matchesIn({ start, text: quotable.slice(start, start + prose.length) }, ALMOST_A_LINK)
      // The bracket of a working link, or of one in code, is not prose.
      .filter((match) => prose[match.start - start] === match.text[0])
      .map(({ start: at, text: quote }) => ({
        checker: "checker-links",
        line: lineAt(at),
        quote,
        finding: { code: "text-almost-link" as const, values: { quote } },
      })),
  );
  return { rows, doubts, incomplete: false };
}
