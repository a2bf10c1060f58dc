import { expect, test, vi } from "vitest";
import { rss } from "../doubles/site.js";
import { startDesk, textOf } from "../support/desk.js";
import { editor, skillOf } from "../support/editor.js";
import { backupStory, retryStory } from "../support/world.js";

test("a draft longer than a Telegram message arrives whole, in order, with its buttons once", async () => {
  const plain = `${"今天记录一次缓存故障的排查过程。".repeat(600).slice(0, 8993)}\n全文到此结束`;
  const body = `${plain.slice(0, 4080)}**${plain.slice(4080, 4120)}**${plain.slice(4120)}`;
  const desk = await startDesk({
    settings: { language: "zh" },
    model: { folder: () => ({ json: { title: "缓存故障", body } }) },
  });
  const sent = await desk.tap(await desk.card(), "✅");

  const parts = sent.slice(sent.findIndex(({ text }) => text.startsWith("预览")));
  expect(parts.length).toBeGreaterThan(2);
  expect(parts.map(({ text }) => text).join("")).toContain(plain);
  expect(parts.map(({ buttons }) => buttons.length > 0)).toEqual(parts.map((part) => part === parts.at(-1)));
  const bold = parts.flatMap(({ text, entities }) =>
    entities
      .filter(({ type }) => type === "bold")
      .map(({ offset, length }) => text.slice(offset, offset + length)),
  );
  expect(bold.join("")).toContain(plain.slice(4080, 4120));
});

const brokenJson = '{"title": "所谓"零成本"部署", "consensus": "账单只是来得晚"}';

test("one answer that does not parse is sent back, and gives one correct card", async () => {
  const desk = await startDesk({
    model: { propose: ({ messages }) => (messages.length === 2 ? brokenJson : undefined) },
  });
  const card = await desk.card();
  expect(card.text).toContain("Unknown is a state.");
  expect(desk.model.calls.at(-1)?.user).toContain("Not valid JSON");
  expect(await desk.records("topic")).toHaveLength(1);
  expect(desk.owner.transcript()).not.toContain("零成本");
});

test.each(["triage", "propose"])(
  "a model whose every %s answer is broken stops, says why, and leaves the items raw",
  async (skill) => {
    const desk = await startDesk({ model: { [skill]: () => brokenJson } });
    const tea = [
      {
        title: "Roasting oolong at home",
        text: "Charcoal roasting changes how an oolong tastes over the following months.",
      },
    ];
    await desk.say(`/add ${desk.feed("notes", [...retryStory, ...backupStory, ...tea])}`);
    const said = await desk.say("/review");

    expect(said.filter(({ text }) => text.includes("⛔"))).toMatchObject([
      { text: expect.stringContaining("no usable answer") },
    ]);
    expect(desk.model.calls.length).toBeLessThanOrEqual(12);
    expect((await desk.records("item")).map(({ status }) => status)).toEqual(Array(6).fill("raw"));
    expect(desk.owner.transcript()).not.toContain("零成本");

    desk.model.script = editor();
    expect(textOf(await desk.tap(said.at(-1), "Retry"))).toMatch(/^#1 /m);
  },
);

test("a GBK feed's title reads the same in storage, in the prompt and on the card", async () => {
  const desk = await startDesk();
  const title = Buffer.from("e946d6fdb9a4d2d5b5c4c8fdb8f6cef3c7f8", "hex");
  const opening =
    '<?xml version="1.0" encoding="gb2312"?><rss version="2.0"><channel><title>Forum</title><item><title>';
  const closing = `</title><link>${desk.site.url}/t/41</link></item></channel></rss>`;
  desk.site.serve("/gbk", Buffer.concat([Buffer.from(opening), title, Buffer.from(closing)]), {
    type: "text/xml",
  });
  await desk.say(`/add ${desk.site.url}/gbk`);
  const said = await desk.say("/review");

  expect(await desk.records("item")).toMatchObject([{ title: "镕铸工艺的三个误区" }]);
  expect(desk.model.calls[0]?.user).toContain("镕铸工艺的三个误区");
  expect(textOf(said)).toContain("镕铸工艺的三个误区");
});

test("an entry whose identifier changes on every fetch enters once", async () => {
  const desk = await startDesk({ model: false });
  const entry = (id: number, title: string, ts: number) => {
    const link = `https://example.com/p?id=${id}&ts=${ts}`;
    return {
      title,
      link,
      guid: link,
      text: `${title}的正文，记录了这一周的排查过程。`,
      date: "Mon, 02 Mar 2026 01:00:00 GMT",
    };
  };
  await desk.say(`/add ${desk.feed("weekly", [entry(12, "周报第十二期", 1000)])}`);
  await desk.say("/review");
  desk.site.serve(
    "/weekly.xml",
    rss("weekly", [entry(13, "周报第十三期", 2000), entry(12, "周报第十二期", 2000)]),
  );
  expect(textOf(await desk.say("/collect"))).toContain("1 new item");
  await desk.say("/review");

  expect((await desk.records("item")).map(({ title }) => title)).toEqual(["周报第十二期", "周报第十三期"]);
  const sources = (await desk.records("topic")).flatMap(({ merged_source_ids }) => merged_source_ids);
  expect(sources).toEqual((await desk.records("item")).map(({ id }) => id));
  expect((await desk.records("topic")).map(({ voices }) => voices)).toEqual([1]);
});

test("an article too big for one Notion request becomes one whole page", async () => {
  const paragraphs = Array.from(
    { length: 130 },
    (_, n) => `第 ${n + 1} 段：${n === 6 ? "长".repeat(2594) : "内容"}`,
  );
  const answer = { json: { title: "很长的一篇", body: paragraphs.join("\n\n") } };
  const desk = await startDesk({
    notion: true,
    settings: { language: "zh", folder: { enabled: false } },
    model: { notion: () => answer },
  });
  const sent = await desk.tap(await desk.card(), "✅");
  await desk.tap(sent.at(-1), "✅");

  expect(desk.notion.pages).toHaveLength(1);
  expect(desk.notion.pages[0].text().split(/\n+/).slice(0, 130)).toEqual(paragraphs);
  expect(await desk.records("publication")).toMatchObject([{ state: "success" }]);
});

test("a digest that fell due while the desk was down arrives once, the next at its usual time, and one without news silently", async () => {
  const desk = await startDesk({ now: "2026-03-02T20:59:00+08:00" });
  const digests = () => desk.owner.messages.filter(({ text }) => text.startsWith("Daily digest")).length;
  await desk.say("/post A time-out is not a failure.");
  for (const time of ["21:03", "21:10"]) {
    await desk.stop();
    desk.setClock(`2026-03-02T${time}:00+08:00`);
    await desk.start();
    await desk.settle();
    expect(digests()).toBe(1);
  }
  desk.setClock("2026-03-03T20:59:00+08:00");
  await desk.pass(0);
  expect(digests()).toBe(1);
  await desk.say("/post Look before you resend.");
  await desk.pass(61);
  expect(digests()).toBe(2);
  await desk.pass(86_400);
  const sent = desk.telegram.requests.filter(({ body }) => String(body.text).startsWith("Daily digest"));
  expect(sent.map(({ body }) => body.disable_notification)).toEqual([false, false, true]);
  for (let day = 0; day < 6; day++) await desk.pass(86_400);
  expect(digests()).toBe(5);
  expect(desk.owner.messages.filter(({ text }) => text.includes("no sources"))).toHaveLength(1);
});

test("three presses while the model is busy are each answered, and give one approval and one draft", async () => {
  let release = () => {};
  const busy = new Promise<undefined>((resolve) => {
    release = () => resolve(undefined);
  });
  const desk = await startDesk({ model: { write: () => busy } });
  const first = await desk.card([...retryStory, ...backupStory]);
  const second = await desk.owner.waitFor(/^#2 /);
  await desk.owner.tap(first, "✅");
  await vi.waitUntil(() => desk.model.calls.some((call) => skillOf(call) === "write"));

  const stale = structuredClone(second);
  const answers = await Promise.all([1, 2, 3].map(() => desk.owner.tap(stale, "✅")));
  expect(answers.map(({ text }) => text.includes("writing #2, by"))).toEqual([true, false, false]);
  await desk.owner.waitFor(({ id, text }) => id === second.id && text.includes("Being written"));

  release();
  await desk.settle();
  expect((await desk.records("draft")).filter(({ topic_id }) => topic_id === 2)).toHaveLength(1);
});
