import { escapeUTF8 } from "entities";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readableOf } from "../../src/sources/page/readable.js";
import { markdownOf } from "../../src/sources/page/to-markdown.js";
import { htmlToText } from "../../src/text/html.js";

const OPENING = "The cache kept a stale answer for an hour, and nobody noticed until the bill came.";
const pageWith = (html: string) =>
  `<html><head><title>Notes</title></head><body><article><p>${OPENING}</p>${html}<p>${OPENING}</p></article></body></html>`;

/** What becomes of some HTML in a feed, which must be the same in a page. */
function textOf(html: string): string {
  const text = htmlToText(html);
  expect(readableOf(pageWith(html), "page").text).toBe([OPENING, text, OPENING].join("\n\n"));
  return text;
}

function markdownWith(html: string): string {
  const address = "https://blog.example/post";
  const reply = {
    contentType: "text/html",
    bytes: Buffer.from(pageWith(html)),
    unchanged: false,
    cursor: {},
  };
  return markdownOf({ ...reply, address, url: address, name: "blog.example" }).text;
}

test.each([
  ["10<sup>6</sup> reads, 10<sup>−5</sup> lost", "10^6 reads, 10^-5 lost"],
  ["2<sup><i>n</i>+1</sup> and 2<sup>2<sup>5</sup></sup>", "2^(n+1) and 2^(2^5)"],
  ['10<span style="font-size: 9px; vertical-align: super">6</span>', "10^6"],
  ["H<sub>2</sub>O, 1010<sub>2</sub>, x<sub>i</sub>, 3<sup>2</sup>5", "H₂O, 1010_2, x_i, 3^(2)5"],
  ["the 21<sup>st</sup> Redis<sup>®</sup>", "the 21st Redis®"],
  ["1<sup>1</sup>/<sub>2</sub> hours", "1 1/2 hours"],
  ["now <del>100</del>80", "now ~~100~~80"],
  ['从 2024<sup><a href="#fn1">1</a></sup> 年', "从 2024 年"],
  ['in 2024<a href="https://blog.example/post#fn1"><sup>1</sup></a>.', "in 2024."],
  ['in 2024<a class="footnote-anchor" href="#footnote-1">1</a>.', "in 2024."],
  ["从 2024<sup>[12]</sup> 年", "从 2024 年"],
])("%s reads %s", (html, text) => {
  expect(textOf(`<p>${html}</p>`)).toBe(text);
});

const TEX = "1-0.99^{100}";
const SYMBOLS = "<mn>1</mn><mo>−</mo><msup><mn>0.99</mn><mn>100</mn></msup>";
const ANNOTATED = `<math><semantics><mrow>${SYMBOLS}</mrow><annotation encoding="application/x-tex">${TEX}</annotation></semantics></math>`;
const KATEX_LAYOUT = `<span class="katex-html" aria-hidden="true"><span>1</span><span>−</span><span>0.9</span><span>9<span class="msupsub"><span class="vlist-t"><span class="vlist"><span>100</span></span></span></span></span></span>`;
const drawn = (name: string, letters: string) =>
  `<g data-mml-node="${name}">${[...letters].map((letter) => `<use data-c="${letter.codePointAt(0)?.toString(16)}"/>`).join("")}</g>`;

test.each(
  Object.entries({
    "Zhihu's image": `<img src="/equation?tex=x" alt="[公式]" eeimg="1" data-formula="${TEX}">`,
    "Zhihu's span": `<span class="ztext-math" data-tex="${TEX}">${TEX}</span>`,
    "an image with TeX as its alt": `<img src="/f.png" alt="$${TEX}$"><noscript><img alt="$${TEX}$"></noscript>`,
    "WordPress's image": `<img class="latex" src="/latex.php?latex=${encodeURIComponent(TEX)}&amp;bg=fff">`,
    "CodeCogs' image": `<img src="https://latex.example/svg.latex?${encodeURIComponent(TEX)}">`,
    KaTeX: `<span class="katex"><span class="katex-mathml">${ANNOTATED}</span>${KATEX_LAYOUT}</span>`,
    "KaTeX without MathML": `<span class="katex">${KATEX_LAYOUT}</span>`,
    "KaTeX on CSDN": `<span class="katex"><span class="katex-mathml">\n 1\n −\n 0.99\n 100\n ${TEX}\n</span>${KATEX_LAYOUT}</span>`,
    "MathJax 2": `<span class="MathJax_Preview">${TEX}</span><span class="MathJax"><nobr>1−0.99100</nobr><math>${SYMBOLS}</math></span><script type="math/tex">${TEX}</script>`,
    "MathJax 3": `<mjx-container class="MathJax"><mjx-math aria-hidden="true"></mjx-math><mjx-assistive-mml><math>${SYMBOLS}</math></mjx-assistive-mml></mjx-container>`,
    "MathJax's drawing": `<mjx-container><svg><g data-mml-node="math">${drawn("mn", "1")}${drawn("mo", "−")}<g data-mml-node="msup">${drawn("mn", "0.99")}${drawn("TeXAtom", "").replace("</g>", drawn("mn", "100"))}</g></g></g></svg></mjx-container>`,
    "a drawing on WeChat": `<span data-formula="${TEX}"><svg><path d="M0 0"/></svg></span>`,
    MathML: `<math>${SYMBOLS}</math>`,
    "MathML and its image": `${ANNOTATED} <img class="tex" alt="${TEX}">`,
    Wikipedia: `<span class="mwe-math-element"><span style="display: none;"><math alttext="{\\displaystyle ${TEX}}">${SYMBOLS}</math></span><img class="mwe-math-fallback-image-inline" aria-hidden="true" alt="{\\displaystyle ${TEX}}"></span>`,
  }),
)("a formula as %s stands in its sentence once", (_, formula) => {
  const html = `<p>概率是${formula}，六成以上。</p>`;

  expect(textOf(html).replaceAll(" ", "")).toBe(`概率是${TEX}，六成以上。`);
  expect(markdownWith(html).replaceAll(" ", "")).toContain(`概率是$$${TEX}$$，六成以上。`);
});

test("KaTeX's layout keeps what is above and below the line", () => {
  const stack = (...layers: string[]) =>
    `<span class="vlist-t vlist-t2"><span class="vlist">${layers.map((layer) => `<span>${layer}</span>`).join("")}</span></span>`;
  const layout = `<span class="mfrac">${stack("4", "", "3")}</span>x<span class="msupsub">${stack("i")}</span>`;

  expect(htmlToText(`<span class="katex"><span class="katex-html">${layout}</span></span>`)).toBe(
    "\\frac{3}{4}x_{i}",
  );
});

test("a picture is no formula", () => {
  const picture =
    '<img src="/latex-editor.png" alt="C:\\Users\\ann"><img src="/a~watermark.image?expires=1">';
  expect(textOf(`<p>See ${picture} here.</p>`)).toBe("See here.");
});

const each = (lines: string[], line: (text: string, number: number) => string, between = "") =>
  lines.map((text, at) => line(text, at + 1)).join(between);
const numbers = (lines: string[], between: string) => each(lines, (_, number) => `${number}`, between);

const LAYOUTS: Record<string, (lines: string[]) => string> = {
  plain: (lines) => `<pre>\n${lines.join("\n")}\n</pre>`,
  breaks: (lines) => `<pre><code>${lines.join("<br>").replaceAll(" ", "&nbsp;")}</code></pre>`,
  WeChat: (lines) =>
    `<section><ul class="code-snippet__line-index">${each(lines, () => "<li></li>")}</ul><pre>${each(lines, (text) => `<code><span>${text || "<br>"}</span></code>`)}</pre></section>`,
  Shiki: (lines) =>
    `<div class="overflow-hidden"><pre><button>Copy</button><code>${each(lines, (text) => `<span class="line">${text}</span>`, "\n")}</code></pre></div>`,
  Docusaurus: (lines) =>
    `<pre>${each(lines, (text) => `<span class="token-line"><span class="token comment">${text}</span><br></span>`)}</pre>`,
  Chroma: (lines) =>
    `<pre><code>${each(lines, (text, number) => `<span class="line"><span class="ln">${number}</span><span>${text}\n</span></span>`)}</code></pre>`,
  "Chroma's table": (lines) =>
    `<table><tr><td><pre>${each(lines, (_, number) => `<span class="lnt">${number}\n</span>`)}</pre></td>\n<td><pre>${lines.join("\n")}</pre></td></tr></table>`,
  Hexo: (lines) =>
    `<figure class="highlight"><table><tr><td class="gutter"><pre>${numbers(lines, "<br>")}</pre></td><td class="code"><pre>${each(lines, (text) => `<span class="line">${text}</span><br>`)}</pre></td></tr></table></figure>`,
  Rouge: (lines) =>
    `<pre><code><table><tbody><tr><td class="rouge-gutter"><pre>${numbers(lines, "\n")}</pre></td><td class="rouge-code"><pre>${lines.join("\n")}\n</pre></td></tr></tbody></table></code></pre>`,
  CSDN: (lines) =>
    `<pre><code><ol>${each(lines, (text) => `<li><div class="hljs-ln-numbers"><div></div></div><div><div>${text}</div></div></li>`)}</ol></code><ul class="pre-numbering">${each(lines, (_, number) => `<li>${number}</li>`)}</ul></pre>`,
  Gist: (lines) =>
    `<table>${each(lines, (text, number) => `\n <tr>\n  <td class="blob-num" data-line-number="${number}"></td>\n  <td class="blob-code">${text}</td>\n </tr>`)}</table>`,
};

test.each(Object.entries(LAYOUTS))("code laid out as %s keeps its lines", (_, layOut) => {
  const lines = ["pool_size = 20", "  timeout = 5", "", "3 < retries"];
  const html = layOut(lines.map(escapeUTF8));

  expect(textOf(html)).toBe(lines.join("\n"));
  expect(markdownWith(html)).toContain(["```", ...lines, "```"].join("\n"));
});

test("any lines survive any layout", () => {
  const line = fc.stringMatching(/^[a-z][ -~]{0,12}[!-~]$/);
  const layout = fc.constantFrom(...Object.values(LAYOUTS));
  const survive = fc.property(fc.array(line, { minLength: 1 }), layout, (lines, layOut) => {
    expect(htmlToText(layOut(lines.map(escapeUTF8)))).toBe(lines.join("\n"));
  });
  fc.assert(survive, { seed: 7 });
});

test("a table of figures keeps its first column", () => {
  expect(textOf("<table><tr><td>1</td><td>20 ms</td></tr><tr><td>2</td><td>35 ms</td></tr></table>")).toBe(
    "1 20 ms\n2 35 ms",
  );
});

test("Markdown keeps a note mark apart from the figure before it", () => {
  expect(markdownWith('<p>10<sup>6</sup> in 2024<sup><a href="#fn1">1</a></sup></p>')).toContain(
    "10^6 in 2024[\\[1\\]](#fn1)",
  );
});

test("a feed's hidden body is read, and its hidden extras are not", () => {
  const body = `<div id="js_content" style="visibility: hidden"><p>正文。</p><p hidden>已复制</p></div>`;
  expect(htmlToText(body)).toBe("正文。");
});
