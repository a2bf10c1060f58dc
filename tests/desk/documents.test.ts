import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { attachment, fromStranger } from "../support/attachments.js";
import { startDesk, textOf } from "../support/desk.js";
import { talkingDesk } from "../support/talking-desk.js";

const PRINTED =
  "一个人长时间用同一个助手，就会看见记忆的问题：旧的事实和新的偏好放在一起，年龄分不出哪一条还有用，风险也就跟着来了。";
const upload = (desk, name: string, extra = {}) => desk.upload(name, attachment(name), extra);

test.each([
  [
    "printed.pdf",
    "一个人的记忆实验",
    `${PRINTED}\n\nWe kept every memory for ninety days, and the assistant went on`,
  ],
  [
    "font-not-embedded.pdf",
    "缓存击穿复盘",
    "三百个热点键在同一秒过期，请求全部落到数据库上，连接池很快被占满，页面停了九分钟才恢复。",
  ],
  ["footnotes.docx", "超时以后", "发出去了。[^1]\n\n[^1]: 七个平台里只有一个接受幂等键。"],
])(
  "%s is asked about, and becomes a stranger's material with its lines joined",
  async (name, title, passage) => {
    const desk = await startDesk({ model: false });
    const [question] = await upload(desk, name);
    expect(question.text).toMatch(new RegExp(`“${title}”.*to check, or material\\?`));
    await desk.tap(question, "Use as material");
    const [item] = await desk.records("item");
    expect(item).toMatchObject({ title, own: false, text: expect.stringContaining(passage) });
    expect(item.text).not.toContain("隐藏");
  },
);

test("a caption tells what an upload is for, and a citation names its page", async () => {
  const cites = [{ source: 1, passage: "按时间衰减只删掉了 12% 的过期事实" }];
  const answer = () => ({ json: { parts: [{ is: "fact", text: "It removed 12%.", cites }] } });
  const desk = await talkingDesk({ model: { answer } });
  desk.readings.set("What does it conclude?", [{ do: "ask" }]).set("Check this", [{ do: "check" }]);
  const said = await upload(desk, "printed.pdf", { caption: "What does it conclude?" });
  expect(said.map(({ text }) => text)).toEqual([expect.stringContaining("It removed 12%. [1, p. 2]")]);
  expect(desk.callsTo("router")[0].user).not.toContain("记忆");

  const report = textOf(await upload(desk, "footnotes.docx", { caption: "Check this" }));
  expect(report).toContain("footnotes.docx");
  expect(report).not.toMatch(/or material\?|front matter/);
  expect(desk.callsTo("proofread")[0].user).toContain("请求超时不等于失败");
});

test("a document in reply to a card joins its topic, and a forwarded one keeps its caption", async () => {
  const desk = await startDesk();
  const card = await desk.card();
  expect(textOf(await upload(desk, "printed.pdf", desk.owner.replyingTo(card)))).toContain("Added to #1");
  await upload(desk, "footnotes.docx", { ...fromStranger, caption: "值得一读" });
  expect((await desk.records("item")).map(({ text }) => text)).toContainEqual(
    expect.stringMatching(/^值得一读[\s\S]*请求超时/),
  );
});

test("a scan, a locked file and a damaged one each say so, and nothing of them is kept", async () => {
  const desk = await startDesk({ model: false });
  expect(textOf(await upload(desk, "scan.pdf"))).toContain("It is a scan");
  expect(textOf(await upload(desk, "locked.pdf"))).toContain("locked with a password");
  for (const name of ["printed.pdf", "footnotes.docx"]) {
    expect(textOf(await desk.upload(name, attachment(name).subarray(0, 1500)))).toContain(
      `${name} is damaged`,
    );
  }
  expect([
    await desk.records("item"),
    await desk.db().selectFrom("attachments").select("id").execute(),
  ]).toEqual([[], []]);
});

test("a link may lead to a PDF, and in a notes folder a PDF is a stranger's and a Word file the owner's", async () => {
  const desk = await startDesk({ model: false });
  desk.site.serve("/download", attachment("font-not-embedded.pdf"), { type: "application/octet-stream" });
  expect(textOf(await desk.say(`${desk.site.url}/download`))).toContain("缓存击穿复盘");

  const folder = mkdtempSync(join(tmpdir(), "notes-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ["printed.pdf", "footnotes.docx"]) writeFileSync(join(folder, name), attachment(name));
  desk.setClock(new Date().toISOString());
  await desk.hear({ type: "follow", address: folder });
  const items = await desk.records("item");
  const whose = (words: string) => items.filter(({ text }) => text.includes(words)).map(({ own }) => own);
  expect([whose(PRINTED), whose("请求超时不等于失败"), whose("只有一个接受幂等键")]).toEqual([
    [false],
    [true],
    [true],
  ]);
});

test("a PDF or a captioned file replaces no text unasked", async () => {
  const desk = await talkingDesk();
  const [question] = await desk.tap((await desk.say("/post The first words.")).at(-1), "Edit");
  desk.readings.set("Here it is", [{ do: "chat" }]);
  const asked = (
    await upload(desk, "footnotes.docx", { ...desk.owner.replyingTo(question), caption: "Here it is" })
  ).at(-1);
  await upload(desk, "printed.pdf");
  expect(textOf(desk.owner.messages)).not.toMatch(/请求超时|同一个助手/);
  expect(textOf(await desk.tap(asked, "new text"))).toContain("请求超时");
});

test("an upload can be forgotten before it is used, and can still be checked after", async () => {
  const desk = await startDesk({ model: false });
  const stored = () => desk.db().selectFrom("articles").select("id").execute();
  await upload(desk, "footnotes.docx");
  await desk.tap((await desk.say("/forget 幂等键"))[0], "✅");
  expect(await stored()).toEqual([]);

  const [question] = await upload(desk, "printed.pdf");
  const buttons = structuredClone(question);
  await desk.tap(question, "Use as material");
  expect(textOf(await desk.tap(buttons, "Check"))).toContain("printed.pdf");
  await desk.tap((await desk.say("/forget 长期偏好"))[0], "✅");
  expect([await stored(), await desk.records("item")]).toEqual([[], []]);
});

test("a forwarded text file has the limit of any document", async () => {
  const desk = await startDesk({ model: false });
  expect(textOf(await desk.upload("a.txt", "word ".repeat(100_001), fromStranger))).toContain(
    "more than 500000",
  );
});

test("a Word file under check is not faulted for lacking front matter, and is no material afterwards", async () => {
  const desk = await talkingDesk();
  desk.readings.set("What is new?", [{ do: "ask" }]);
  const [question] = await upload(desk, "footnotes.docx");
  await desk.tap(question, "Check it");
  expect(desk.callsTo("proofread")).toHaveLength(1);
  expect(textOf(desk.owner.messages)).not.toContain("front matter");
  await desk.say("What is new?");
  expect(await desk.records("item")).toEqual([]);
});
