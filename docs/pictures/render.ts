// Draws the README's pictures from what the built bot sends to the doubles: npx tsx docs/pictures/render.ts
// It needs an emoji font, such as Debian's fonts-noto-color-emoji.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { escapeUTF8 } from "entities";
import { chromium } from "playwright-core";
import { packagePath } from "../../src/home/package-path.js";
import type { BotMessage } from "../../tests/doubles/telegram-state.js";
import { chromiumPath } from "../../tests/doubles/weibo.js";
import { materialOf, type Overrides, soundAnswers } from "../../tests/support/editor.js";
import { startProgram } from "../../tests/support/program.js";
import { startWorld } from "../../tests/support/world.js";

const scripts = {
  en: {
    title: "It is the retry that posts your work twice",
    agreed: {
      text: "A time-out says nothing about whether the post exists.",
      passage: "It tells you nothing about whether the post exists",
    },
    disputed: {
      text: "One wants idempotency keys; another finds that few platforms have any.",
      passage: "one accepts an idempotency key",
    },
    unsaid_angle: "What to do when the platform cannot be searched.",
    new_value: "One time-out of your own, and what you did next.",
    recommended_angle: "“Unknown” deserves a state of its own.",
    question: "After your last time-out, did you resend or go and look?",
    weibo:
      "A time-out is not a failure. It is “unknown”.\nI resent one upload, and my readers saw the post twice.\nLook first. If you can't tell, ask a person.\n#retries#",
  },
  zh: {
    title: "让 agent 重复发帖的，正是重试",
    agreed: { text: "超时说明不了帖子在不在。", passage: "超时只说明连接断了" },
    disputed: { text: "一方要幂等键，另一方说多数平台根本没有。", passage: "只有一个支持幂等键" },
    unsaid_angle: "平台连查都查不了的时候怎么办。",
    new_value: "你自己的一次超时，和之后的做法。",
    recommended_angle: "“不知道”应该是一种状态。",
    question: "上次发帖超时，你是重发了，还是先去看了？",
    weibo:
      "超时不算失败，只能算“不知道”。\n我有一回超时后又发了一遍，读者就看到了两条。\n先去找；找不到就问人，别急着重试。\n#程序员#",
  },
};
type Language = keyof typeof scripts;

function modelFor(language: Language, draft): Overrides {
  const { agreed, disputed, weibo, ...card } = scripts[language];
  const cited = (call, point) => ({
    ...point,
    source: materialOf(call).sources.find(({ text }) => text.includes(point.passage)).source,
  });
  return {
    triage(call) {
      const { group } = materialOf(call).groups.find(({ voices }) => voices === 3);
      return { json: { picks: [{ groups: [group], why: "They disagree." }] } };
    },
    propose: (call) => ({
      json: {
        ...soundAnswers.propose(call),
        ...card,
        consensus: [cited(call, agreed)],
        differences: [cited(call, disputed)],
      },
    }),
    write: (call) => ({
      json: {
        draft: {
          ...draft,
          title: card.recommended_angle.slice(0, -1),
          points: draft.points.map((point) => cited(call, point)),
        },
      },
    }),
    weibo: () => ({ json: { body: weibo, uses: [] } }),
    notion: (call) => ({ json: { ...soundAnswers.notion(call), body: materialOf(call).judgement } }),
  };
}

function bubble({ text, entities, keyboard }: BotMessage): string {
  const tags = { bold: "b", text_link: "a", blockquote: "q", expandable_blockquote: "q" };
  const marked = [...text.split("").keys()].map((at) => {
    const letter = /[<>&]/.test(text[at]) ? escapeUTF8(text[at]) : text[at];
    return entities
      .filter(({ type, offset, length }) => type in tags && offset <= at && at < offset + length)
      .sort((a, b) => a.length - b.length)
      .reduce((inner, { type }) => `<${tags[type]}>${inner}</${tags[type]}>`, letter);
  });
  const rows = keyboard.map((row) => row.map((button) => `<span>${escapeUTF8(button.text)}</span>`).join(""));
  return `<p>${marked
    .join("")
    .replaceAll("</q><q>", "")
    .replace(/<\/(\w)><\1>/g, "")
    .replaceAll("</q>\n", "</q>")}</p>${rows.map((row) => `<nav>${row}</nav>`).join("")}`;
}

async function converse(language: Language): Promise<string[][]> {
  const { take, corrected } = JSON.parse(
    readFileSync(packagePath(`data/examples/sample-${language}.json`), "utf8"),
  );
  const settings = { language, folder: { enabled: false }, weibo: { enabled: true, language } };
  const world = await startWorld({
    model: modelFor(language, corrected),
    weibo: true,
    notion: true,
    settings,
  });
  const desk = startProgram(["--home", world.home], world.env);
  const patiently = { timeoutMs: 120_000 };
  const { owner } = world;
  try {
    // Served as feeds, since a piece on the examples themselves goes to the folder only.
    const examples = packagePath(`data/examples/${language}`);
    for (const name of readdirSync(examples)) {
      const after = owner.messages.at(-1);
      world.site.serve(
        `/${name}`,
        readFileSync(join(examples, name), "utf8").replace(/<(pubDate|updated|published)>.*?<\/\1>/g, ""),
      );
      owner.send(`/add ${world.site.url}/${name}`);
      await owner.waitFor(/new item|新增/, { ...patiently, after });
    }
    owner.send("/review");
    const card = await owner.waitFor(/^#1 /, patiently);
    const first = [bubble(card), `<p class="own">${take}</p>`];
    owner.reply(card, take);
    const previews = await owner.waitFor(/^(Previews of|预览) #1/, patiently);
    const second = bubble(previews);
    await owner.tap(previews, /^✅/);
    return [first, [second, bubble(await owner.waitFor(/2 of 2 published|已发布 2\/2/, patiently))]];
  } finally {
    await desk.stop();
    await world.stop();
  }
}

const style = `
  body { display: flex; gap: 28px; width: max-content; margin: 0; padding: 22px; background: #d6e2d0; font: 15px/1.4 sans-serif }
  section { width: 400px }
  p { margin: 0 0 4px; padding: 9px 12px; border-radius: 14px; background: white; white-space: pre-wrap }
  .own { margin-left: 48px; background: #e9fdd8 }
  q { display: block; margin: 3px 0; padding: 4px 8px; border-left: 3px solid #6f8f68; background: #f1f6ee; quotes: none }
  a { color: #2678b6 }
  nav { display: flex; gap: 3px; margin-bottom: 3px }
  nav + p { margin-top: 14px }
  span { flex: 1; padding: 7px 6px; border-radius: 8px; background: #6f8f68; color: white; text-align: center; white-space: nowrap; font-size: 14px }`;

const browser = await chromium.launch({ executablePath: chromiumPath() });
for (const language of ["en", "zh"] as const) {
  const columns = (await converse(language)).map((bubbles) => `<section>${bubbles.join("")}</section>`);
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  await page.setContent(`<!doctype html><style>${style}</style>${columns.join("")}`);
  await page.locator("body").screenshot({ path: packagePath(`docs/pictures/conversation-${language}.png`) });
}
await browser.close();
