/** A fault, the findings that fit it, and the lines that may take it. The last line of `plant` holds it. */
export type Kind = {
  name: string;
  codes: RegExp;
  places(lines: string[]): number[];
  plant(line: string, next: string): string;
};

const FENCE = /^\s*```/;

/** Lines of running text, by the look of the source alone: neither the parser nor a rule is asked. */
function proseLines(lines: string[]): number[] {
  const bodyStart = /^(---|\+\+\+)$/.test(lines[0]) ? lines.indexOf(lines[0], 1) : -1;
  let inBlock = false;
  return lines.flatMap((line, index) => {
    if (FENCE.test(line) || line.trim() === "$$") inBlock = !inBlock;
    const isProse = index > bodyStart && !inBlock && /^(?:[-*] )?\p{L}.{15}/u.test(line);
    return isProse ? index : [];
  });
}

function inProse(name: string, codes: RegExp, pattern: RegExp, replacement: string): Kind {
  return {
    name,
    codes,
    places: (lines) => proseLines(lines).filter((index) => pattern.test(lines[index])),
    plant: (line) => line.replace(pattern, replacement),
  };
}

function afterParagraph(name: string, codes: RegExp, added: string): Kind {
  return {
    name,
    codes,
    places: (lines) => proseLines(lines).filter((index) => lines[index + 1] === ""),
    plant: (line) => `${line}\n\n${added}`,
  };
}

export const kinds: Kind[] = [
  inProse("doubled English word", /doubled/, / (the|of|and|to|is|in) /, " $1 $1 "),
  inProse("doubled Chinese word", /doubled/, /可以|我们|需要|使用|的/, "$&$&"),
  inProse("no space beside Chinese", /chinese-spacing/, /(\p{sc=Han}) ([A-Za-z])/u, "$1$2"),
  inProse("half-width comma", /chinese-punctuation/, /(\p{sc=Han})，(\p{sc=Han})/u, "$1,$2"),
  inProse("space before a comma", /english-spacing/, /([a-z]), /, "$1 , "),
  inProse("lost closing bracket", /bracket/, /((?:（| \()[^()（）]+)[)）]/, "$1"),
  inProse("lost end of bold", /emphasis/, /(\*\*[^*]+)\*\*/, "$1"),
  inProse("leftover TODO", /leftover/, /$/, " TODO: check this"),
  inProse("leaked key", /secret/, /$/, ` ${["ghp", "a1B2c3".repeat(6)].join("_")}`),
  inProse("undefined reference", /link-undefined/, /$/, " [the report][lost-report]"),
  inProse("missing anchor", /link-no-anchor/, /$/, " [above](#no-such-part)"),
  afterParagraph("no alt text", /link-no-alt/, "![](chart.png)"),
  afterParagraph("empty heading", /empty-heading/, "##"),
  afterParagraph("heading without a space", /heading-unspaced/, "##Results"),
  afterParagraph("unclosed fence", /unclosed-fence/, "```sh"),
  {
    name: "skipped heading level",
    codes: /heading-skips/,
    places: (lines) => lines.flatMap((line, index) => (/^#{2,4} /.test(line) ? index : [])),
    plant: (line) => `${line}\n\n##${line}`,
  },
  {
    name: "near-duplicate tag",
    codes: /taxonomy-respell/,
    places: (lines) => lines.slice(0, 30).flatMap((line, index) => (/^tags(:| =)/.test(line) ? index : [])),
    plant(line, next) {
      if (line.includes("[")) return line.replace("[", '["ai-agents", ');
      return line.trim() === "tags:" ? `${line}\n${/^ */.exec(next)?.[0]}- ai-agents` : "tags: ai-agents";
    },
  },
];
