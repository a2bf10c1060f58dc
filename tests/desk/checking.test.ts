import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { isActive } from "../../src/domain/assignment.js";
import { packagePath } from "../../src/home/package-path.js";
import { readFrontMatter } from "../../src/text/front-matter.js";
import { languageOf } from "../../src/text/language.js";
import { isPageCreation } from "../doubles/notion.js";
import { startDesk, textOf } from "../support/desk.js";
import { materialOf, skillOf, soundAnswers } from "../support/editor.js";
import { runProgram } from "../support/program.js";

const router = () => ({ json: { wishes: [{ do: "check" }] } });
const frontMatter =
  "---\ntitle: 缓存故障\nsummary: 一次排查。\nslug: cache\ncategory: 工程\ntags: [ai-agents]\n---\n";
const clean = `${frontMatter}\n今天记录一次缓存故障的排查过程。\n`;

async function checkingDesk({ model = {}, settings = {}, ...options } = {}) {
  const desk = await startDesk({ model: model && { router, ...model }, ...options });
  desk.writeSettings({ language: "zh", check: { trusted_origins: [desk.site.url] }, ...settings });
  return {
    ...desk,
    async upload(text: string | Buffer, caption = "/check") {
      const before = desk.owner.messages.length;
      await desk.settle(desk.owner.sendDocument("post.md", text, caption ? { caption } : {}));
      return desk.owner.messages.slice(before);
    },
  };
}

test("one sentence gives one table from three checkers, failures first", async () => {
  const findings = [
    { kind: "typo", quote: "在试一次", problem: "应为“再”。", replacement: "再试一次" },
    { kind: "typo", quote: "文中没有这句", problem: "编的。", replacement: "别的" },
  ];
  const desk = await checkingDesk({
    model: { proofread: () => ({ json: { findings } }) },
    settings: { vocabulary: { tags: ["AI Agent"] } },
  });
  expect(textOf(await desk.say("检查一下这篇待发文章"))).toContain("哪一篇？");
  const report = (
    await desk.upload(`${frontMatter}\n我们在试一次。\n\n见[这里](${desk.site.url}/gone)。\n`, "")
  ).at(-1);

  expect(report.text).toMatch(
    /^❌ 未通过：post.md[\s\S]*❌ 第 6 行 · 分类与标签\n.*AI Agent[\s\S]*❌ 第 9 行 · 文字\n“在试一次”[\s\S]*❌ 第 11 行 · 链接与图片/,
  );
  expect(report.text).not.toContain("编的");
  const checks = (await desk.records("assignment")).filter(({ task }) => task === "proofread");
  expect(checks.map(({ worker }) => worker)).toEqual(["checker-text", "checker-links", "checker-taxonomy"]);
  expect(new Set(checks.map(({ created_at }) => created_at)).size).toBe(1);
});

test("the model reads the whole of a long article, and its two ends are held against each other", async () => {
  const [first, last] = ["迁移用了三天。", "迁移用了五天。"];
  const proofread = (call) => {
    const { passage, claims } = materialOf(call);
    const findings =
      claims?.includes(first) && claims.includes(last)
        ? [{ kind: "contradiction", quote: last, problem: "前面说是三天。" }]
        : [];
    return { json: { findings, claims: [first, last].filter((claim) => passage?.includes(claim)) } };
  };
  const desk = await checkingDesk({ model: { proofread } });
  const text = `${frontMatter}\n${first}\n\n${"今天记录一次缓存故障的排查过程。\n\n".repeat(400)}${last}\n`;
  expect((await desk.upload(text)).at(-1).text).toContain(
    "❌ 第 811 行 · 文字\n“迁移用了五天。”：前面说是三天。",
  );
  expect(desk.model.calls.map((call) => materialOf(call).passage ?? "").join("")).toHaveLength(text.length);
});

test("a doubted passage gets a second look, and both views are shown if they still differ", async () => {
  const desk = await checkingDesk({ settings: { vocabulary: { tags: ["JavaScript"] } } });
  const report = (await desk.upload(`${frontMatter}\n这段 Javascript 没有问题。\n`)).at(-1);
  expect(materialOf(desk.model.calls.at(-1))).toMatchObject({
    doubted: expect.stringContaining("Javascript"),
  });
  expect(report.text).toMatch(/⚠️ 第 9 行 · 分类与标签\n.*Javascript[\s\S]*✅ 第 9 行 · 文字 {2}又看了一遍/);
});

test("a checker that is blocked or late shows as such, and the verdict is incomplete", async ({
  onTestFinished,
}) => {
  const passing: Promise<unknown>[] = [];
  const isAlone = async () =>
    (await desk.records("assignment")).filter(isActive).every(({ worker }) => worker === "checker-links");
  // It does not answer, and its time runs out as soon as the others have reported.
  async function proofread() {
    await vi.waitUntil(isAlone, { timeout: 20_000 });
    passing.push(desk.pass(200));
    // A desk that is stopping would wait for it.
    return new Promise((resolve) => onTestFinished(() => resolve({ rows: [] })));
  }
  const late = { limit: 1, load: async () => ({ proofread }) };
  const noCredit = () => ({ status: 402, body: { error: { message: "No credit" } } });
  const desk = await checkingDesk({
    model: { proofread: noCredit },
    workers: { "checker-links": late },
    settings: { waits: { deadline_seconds: 60 } },
  });
  const report = (await desk.upload(`${clean}\nTODO\n`)).at(-1);
  await Promise.all(passing);
  expect(report.text).toMatch(
    /^❔ 没查完[\s\S]*⛔ 文字[\s\S]*⛔ 链接[\s\S]*TODO[\s\S]*余额不足[\s\S]*没能按时做完/,
  );
});

test("Apply fixes changes nothing else, shows a diff and checks again; Publish then takes the article whole", async () => {
  const desk = await checkingDesk({
    notion: true,
    moltbook: true,
    settings: { vocabulary: { tags: ["AI Agent"] } },
  });
  const saved =
    `\uFEFF${frontMatter}\n用了Redis之后快了。\n\n\`\`\`js\nconst 缓存a = 1;   \n\`\`\`\n`.replaceAll(
      "\n",
      "\r\n",
    );
  const said = await desk.tap((await desk.upload(saved)).at(-1), "帮我改好");

  const copy = said.find(({ document }) => document)?.document.bytes.toString();
  expect(copy).toBe(saved.replace("用了Redis之后", "用了 Redis 之后").replace("ai-agents", "AI Agent"));
  expect(textOf(said)).toMatch(/-用了Redis之后快了。\n\+用了 Redis 之后快了。[\s\S]*✅ 通过/);

  await desk.tap(said.at(-1), "✅ 发布");
  await desk.say("/publish 1 notion folder");
  expect(desk.notion.pages[0].properties).toMatchObject({
    title: "缓存故障",
    slug: "cache",
    summary: "一次排查。",
    tags: ["AI Agent"],
  });
  expect(desk.published()[0]).toContain("用了 Redis 之后快了。\n\n```js\nconst 缓存a = 1;   \n```");
  expect(desk.model.calls.map(skillOf).filter((skill) => skill !== "proofread")).toEqual([
    "moltbook",
    "grounding",
  ]);
});

test("a long table comes as a file too", async () => {
  const desk = await checkingDesk({ model: false });
  const links = Array.from({ length: 12 }, (_, n) => `见[这里](${desk.site.url}/gone-${n})。`);
  const [file, report] = (await desk.upload(`${clean}\n${links.join("\n\n")}\n`)).slice(-2);
  expect(file.document.bytes.toString().match(/❌ \|/g)).toHaveLength(12);
  expect(report.text).toContain("见上面的完整报告");
});

test("pasted text, a link and one of the desk's drafts can each be checked", async () => {
  const desk = await checkingDesk({ model: false });
  desk.site.serve("/post.md", `${clean}\nTODO\n`, { type: "text/markdown; charset=utf-8" });
  await desk.say("/post 这一段还没写完（括号也没关。");
  for (const line of ["/check 这一段（没有关上。", `检查一下 ${desk.site.url}/post.md`, "/check 1"]) {
    expect((await desk.say(line)).at(-1).text).toMatch(/^❌ 未通过/);
  }
  expect(textOf(await desk.say(`/check ${desk.home}/USER.md`))).toContain("不能打开");
});

test("a page of the owner's database is fixed and published in place", async () => {
  const desk = await checkingDesk({ notion: true, model: false });
  const paragraph = { type: "paragraph", text: "用了Redis之后快了。" };
  const image = { type: "image", file: "chart.png", caption: "图" };
  const { link } = desk.notion.addArticle({
    properties: { title: "缓存故障", status: "Draft" },
    blocks: [paragraph, image],
  });
  const report = (await desk.say(`/check ${link}`)).at(-1);
  expect(report.text).toMatch(/^✅ 通过[\s\S]*⚠️.*分类与标签\n.*slug/);

  const previews = await desk.tap((await desk.tap(report, "帮我改好")).at(-1), "✅ 发布");
  await desk.tap(previews.at(-1), "✅");
  expect(await desk.records("publication")).toMatchObject([{ platform: "notion", state: "success" }]);
  expect(
    desk.notion.pages.map((page) => [page.properties.status, page.text().includes("用了 Redis 之后")]),
  ).toEqual([["Published", true]]);
  expect(
    desk.notion.requests.filter((request) => isPageCreation(request) || request.method === "DELETE"),
  ).toEqual([]);
});

test("the desk's own texts pass the rules with no model call: a model's goes back, the owner's is warned about", async () => {
  const folder = (call) =>
    call.user.includes('failed_checks":')
      ? undefined
      : { json: { ...soundAnswers.folder(call), body: "A text.\n\nTODO: finish this" } };
  const desk = await startDesk({ model: { folder } });
  expect(textOf(await desk.tap(await desk.card(), "✅"))).not.toContain("TODO");
  expect(desk.model.calls.map(skillOf).slice(2)).toEqual([
    "write",
    "grounding",
    "folder",
    "folder",
    "grounding",
  ]);
  expect((await desk.say("/post Mine.\n\nTODO: finish this")).at(-1).text).toMatch(/⚠️ .*TODO/);
});

test("copydesk check works beside a running desk, and CRLF, a byte-order mark or no front matter change no finding", async () => {
  const desk = await checkingDesk({ model: false });
  const body = "这一段（没有关上。\n\n见[这里][missing]。\n";
  const check = async (text: string) => {
    writeFileSync(join(desk.home, "post.md"), text);
    const { code, stdout } = await runProgram([
      "check",
      join(desk.home, "post.md"),
      "--json",
      "--offline",
      "--home",
      desk.home,
    ]);
    const { passed, rows } = JSON.parse(stdout);
    return { code, passed, failed: rows.filter(({ status }) => status === "fail") };
  };
  const [plain, windows, bare, sound] = [
    await check(frontMatter + body),
    await check(`\uFEFF${frontMatter}${body}`.replaceAll("\n", "\r\n")),
    await check(body),
    await check(clean),
  ];

  expect(plain).toMatchObject({
    code: 1,
    passed: false,
    failed: [
      { checker: "checker-text", line: 8 },
      { checker: "checker-links", line: 10 },
    ],
  });
  expect(windows).toEqual(plain);
  expect(bare.failed).toEqual(plain.failed.map((row) => ({ ...row, line: row.line - 7 })));
  expect(sound).toEqual({ code: 0, passed: true, failed: [] });
});

const articles = packagePath("../shared/data/articles");

test.skipIf(!existsSync(articles))(
  "real posts publish to Notion through the desk, and read back whole",
  { timeout: 150_000 },
  async () => {
    const quick = { limit: 4, load: async () => ({ proofread: async () => ({ rows: [] }) }) };
    const desk = await startDesk({ model: false, notion: true, workers: { "checker-links": quick } });
    const names = readdirSync(articles).filter((name, at) => /^(zh|en)-/.test(name) && at % 4 === 1);
    for (const name of names) {
      desk.writeSettings({
        folder: { enabled: false },
        notion: {
          language: languageOf(readFrontMatter(readFileSync(join(articles, name), "utf8")).fields.title),
        },
      });
      await desk.settle(
        desk.owner.sendDocument(name, readFileSync(join(articles, name)), { caption: "/check" }),
      );
      await desk.tap(desk.owner.messages.at(-1), "Publish");
      await desk.say(`/publish ${names.indexOf(name) + 1}`);
    }
    const publications = await desk.records("publication");
    expect(
      publications.map(({ state, verified }, index) => [names[index], state, verified.includes("body")]),
    ).toEqual(names.map((name) => [name, "success", true]));
  },
);

test("with no model the sentence still finds the uploaded file, and a report that a fixed copy replaced is out of date", async () => {
  const desk = await checkingDesk({ model: false });
  const report = structuredClone(
    (await desk.upload(`${clean}\n用了Redis之后快了。\n`, "检查一下这篇待发文章")).at(-1),
  );
  await desk.tap(report, "帮我改好");
  expect((await desk.owner.tap(report, "发布")).text).toContain("过期");
});

test("a secret reaches neither the model nor the corrected copy, and a placeholder stays", async () => {
  const desk = await checkingDesk();
  const password = "s3cr3tPassw0rdHere";
  const text = `${clean}\n连接 postgres://app:${password}@db.corp.net:5432/app 即可。\n\n\`AKIAIOSFODNN7EXAMPLE\`\n`;
  const said = await desk.tap((await desk.upload(text)).at(-1), "帮我改好");
  const copy = said.find(({ document }) => document).document.bytes.toString();
  expect(copy).toContain("AKIAIOSFODNN7EXAMPLE");
  expect(copy + textOf(desk.owner.messages) + JSON.stringify(desk.model.calls)).not.toContain(password);
});

test("an article keeps its own front matter in the folder, and fixes leave paths alone", async () => {
  const desk = await checkingDesk({ model: false });
  const text =
    "---\ntitle: 旧文\ndate: 2020-01-02\nmath: true\ndraft: true\n---\n用了Redis，见报告v2.docx 和 C:\\用户\\abc文档 即可。\n";
  await desk.tap((await desk.tap((await desk.upload(text)).at(-1), "帮我改好")).at(-1), "发布");
  await desk.say("/publish 1");
  expect(desk.published()[0]).toMatch(
    /date: 2020-01-02\n[\s\S]*math: true\ndraft: false\n---\n\n用了 Redis，见报告v2.docx 和 C:\\用户\\abc文档 即可/,
  );
});
