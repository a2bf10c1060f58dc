import type { Nodes, Root } from "mdast";
import type { Code, Construct, Effects, State } from "micromark-util-types";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkParse from "remark-parse";
import { type Processor, unified } from "unified";
import { Blocked } from "../domain/block.js";
import { findFrontMatter } from "./front-matter.js";
import type { Range } from "./ranges.js";

/** Levels of the tree; a list takes two for each of its own. Code may recurse over any tree returned. */
const MAX_DEPTH = 200;
/** Generous, because marks are counted before parsing, and so inside code too. */
const MAX_OPEN_MARKS = 1000;

const SPACE = 32;
const CHINESE = /[\p{Script=Han}\u3000-\u30ff\uff00-\uffef“”‘’…—]/u;

/** Shows a construct every Chinese character as a space, which is where it would end in English. */
function endingAtChinese(construct: Construct): Construct {
  return {
    ...construct,
    tokenize(effects, ok, nok) {
      let actual: Code = null;
      let ended = false;

      // The parser itself must get the actual character back, also from the construct's own look-aheads.
      const unmasked = (inner: Construct): Construct => ({
        ...inner,
        tokenize(_, innerOk, innerNok) {
          const nested: Effects = {
            ...effects,
            attempt: (next, yes, no) => effects.attempt(unmasked(next as Construct), yes, no),
            check: (next, yes, no) => effects.check(unmasked(next as Construct), yes, no),
          };
          const leave = (next: State) => () => {
            ended = inner === construct;
            return next(actual);
          };
          return inner.tokenize.call(this, nested, leave(innerOk), leave(innerNok));
        },
      });

      function masked(state: State): State {
        return (code) => {
          actual = code;
          const isChinese = code !== null && code > 0x7f && CHINESE.test(String.fromCharCode(code));
          const next = state(isChinese ? SPACE : code);
          return next && !ended ? masked(next) : next;
        };
      }
      return masked(unmasked(construct).tokenize.call(this, effects, ok, nok));
    },
  };
}

/** GFM ends a bare link at the next space, and Chinese has none. Use this after `remarkGfm`. */
function remarkChineseAfterLinks(this: Processor): undefined {
  const { micromarkExtensions = [], fromMarkdownExtensions = [] } = this.data();
  for (const { text = {} } of micromarkExtensions) {
    for (const [code, constructs = []] of Object.entries(text)) {
      text[code] = [constructs]
        .flat()
        .map((construct) =>
          /^(www|protocol)Autolink$/.test(construct.name ?? "") ? endingAtChinese(construct) : construct,
        );
    }
  }
  // GFM looks for bare links once more in the finished tree, again up to the next space.
  for (const extension of fromMarkdownExtensions.flat()) {
    if (extension.enter?.literalAutolink) extension.transforms = [];
  }
}

const parser = unified()
  .use(remarkParse)
  // In `3~5 天，或 6~8 天` a tilde is a range.
  .use(remarkGfm, { singleTilde: false })
  .use(remarkChineseAfterLinks)
  .use(remarkCjkFriendly)
  .use(remarkFrontmatter, ["yaml", "toml"])
  .use(remarkMath, { singleDollarTextMath: false });

function opensTooManyBlocks(line: string): boolean {
  const markers = /[ \t]*(?:>|\[\^[^\]\s]+\]:|(?:[-+*]|\d{1,9}[.)])[ \t])/y;
  let count = 0;
  while (markers.test(line)) {
    if (++count > MAX_DEPTH || markers.lastIndex > 2 * MAX_DEPTH) return true;
  }
  return false;
}

function opensTooManyMarks(paragraph: string): boolean {
  let open = 0;
  for (const { 0: mark, index } of paragraph.matchAll(/[[\]]|[*_~]+/g)) {
    const before = (paragraph[index - 1] ?? "").trim();
    const after = (paragraph[index + mark.length] ?? "").trim();
    if (mark === "[" || (mark !== "]" && !before && after)) open += mark.length;
    else if (before) open = Math.max(0, open - mark.length);
    if (open > MAX_OPEN_MARKS || mark.length > MAX_OPEN_MARKS) return true;
  }
  return false;
}

function isDeeperThan(levels: number, node: Nodes): boolean {
  if (levels < 0) return true;
  return "children" in node && node.children.some((child) => isDeeperThan(levels - 1, child));
}

/** Checkers, the preview and each step of a sending read the same text in turn, and parsing is most of their work. */
let last: { text: string; tree: Root } | undefined;

/**
 * Markdown as bloggers write it: GFM, front matter, `$$` maths, and Chinese around marks and links.
 * The tree is shared, so nobody may change it.
 */
export function parseMarkdown(text: string): Root {
  if (last?.text !== text) last = { text, tree: parseAfresh(text) };
  return last.tree;
}

/** The parser knows only `---` and `+++` on the first line. Any other front matter is blanked, so that offsets hold. */
function parseWithFrontMatter(text: string): Root {
  const end = /^\uFEFF|^(?:---|\+\+\+)\s/.test(text) ? 0 : (findFrontMatter(text)?.end ?? 0);
  if (end === 0) return parser.parse(text);
  const value = text.slice(0, end);
  const tree = parser.parse(value.replace(/[^\r\n]/g, " ") + text.slice(end));
  const lines = value.split("\n");
  const position = {
    start: { line: 1, column: 1, offset: 0 },
    end: { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1, offset: end },
  };
  tree.children.unshift({ type: "yaml", value, position });
  return tree;
}

function parseAfresh(text: string): Root {
  // The parser's time grows with the square of the nesting, so the worst is refused unparsed.
  const isAbsurd =
    text.split(/[\r\n]/).some(opensTooManyBlocks) || text.split(/\n[ \t\r]*\n/).some(opensTooManyMarks);
  if (!isAbsurd) {
    const tree = parseWithFrontMatter(text);
    if (!isDeeperThan(MAX_DEPTH, tree)) return tree;
  }
  throw new Blocked("markdown-too-deep");
}

export function rangeOf({ position }: Nodes): Range {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** A node and all below it, in the order of the text. */
export function nodesIn(root: Nodes): Nodes[] {
  const nodes: Nodes[] = [];
  function visit(node: Nodes): void {
    nodes.push(node);
    if ("children" in node) node.children.forEach(visit);
  }
  visit(root);
  return nodes;
}
