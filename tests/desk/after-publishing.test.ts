import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startDesk, textOf } from "../support/desk.js";

async function publishedPost() {
  const desk = await startDesk({ model: false, notion: true });
  await desk.say("/post # Figures\nThe figure is 80%.");
  await desk.say("/publish 1");
  return { ...desk, progress: await desk.owner.waitFor("2 of 2") };
}

test("Notion and the folder are corrected in place, after a confirmation", async () => {
  const desk = await publishedPost();
  const urls = (await desk.records("publication")).map(({ url }) => url);
  for (const platform of ["Notion", "Folder"]) {
    const [question] = await desk.tap(desk.progress, `Correct ${platform}`);
    const confirmation = (await desk.reply(question, "The figure is 8%.")).at(-1);
    expect(desk.published()[0]).toContain("80%");
    await desk.tap(confirmation, "✅");
  }
  expect(desk.notion.pages.map((page) => page.text())).toEqual(["The figure is 8%."]);
  expect(desk.published()).toEqual([expect.not.stringContaining("80%")]);
  expect(await desk.records("publication")).toMatchObject(
    urls.map((url) => ({ url, state: "success", attempts: 1 })),
  );
  expect(await desk.records("publish_record")).toHaveLength(4);
});

test("a correction that is dropped leaves the post as published", async () => {
  const desk = await publishedPost();
  await desk.tap((await desk.say("/edit 1 notion Second thoughts.")).at(-1), "Keep it as published");
  expect(await desk.records("topic")).toMatchObject([{ status: "published" }]);
  expect((await desk.records("publication")).map(({ text }) => text.body)).toEqual(
    Array(2).fill("The figure is 80%."),
  );
});

test("taking every post down shelves the topic, and loses no words", async () => {
  const desk = await publishedPost();
  for (const _ of [1, 2]) await desk.tap((await desk.tap(desk.progress, "Take down"))[0], "✅");
  expect(await desk.records("topic")).toMatchObject([
    { status: "shelved", publish_state: { notion: "withdrawn", folder: "withdrawn" } },
  ]);
  expect(desk.notion.pages[0].properties.status).toBe("Draft");
  expect([desk.published(), existsSync(join(desk.home, "withdrawn/figures.md"))]).toEqual([[], true]);

  await desk.say("/also 1 folder");
  expect(textOf(await desk.say("/publish 1"))).toContain("same text went to Folder");
});

test("photos in reply to a preview go wherever they can, and are counted on read-back", async () => {
  const desk = await startDesk({ notion: true, moltbook: true });
  await desk.say("/post A piece with photos.");
  const old = structuredClone(await desk.owner.waitFor("Previews of #1"));
  const reply_to_message = { message_id: old.id, date: 1, chat: { id: desk.owner.id, type: "private" } };
  desk.owner.sendPhoto(Buffer.from("first"), { reply_to_message, media_group_id: "a" });
  await desk.settle(desk.owner.sendPhoto(Buffer.from("second"), { media_group_id: "a" }));
  await desk.owner.waitFor("2 photos");

  expect((await desk.owner.tap(old, "✅")).text).toContain("out of date");
  expect((await desk.owner.waitFor("Previews of #1")).text).toContain("Moltbook cannot carry photo 1, 2");
  await desk.say("/publish 1 notion folder");
  const folder = join(desk.home, "published/a-piece-with-photos");
  expect(
    readdirSync(folder)
      .filter((name) => name !== "index.md")
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .sort(),
  ).toEqual(["first", "second"]);
  expect((await desk.records("publish_record")).map(({ verified }) => verified.includes("photos"))).toEqual([
    true,
    true,
  ]);
});

test("a page that was taken down comes back at its own address", async () => {
  const desk = await publishedPost();
  for (const _ of [1, 2]) await desk.tap((await desk.tap(desk.progress, "Take down"))[0], "✅");
  await desk.say("/also 1 notion");
  await desk.tap((await desk.say("/publish 1"))[0], "Post it again");
  expect(desk.notion.pages.map(({ properties }) => [properties.slug, properties.status])).toEqual([
    ["figures", "Published"],
  ]);
});

test("a post with a correction waiting still counts as published", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post A time-out is not a failure.");
  await desk.say("/publish 1");
  await desk.say("/edit 1 folder A time-out is no failure.");
  expect(textOf(await desk.say("/retro"))).toContain("Folder: 1 post");
  expect(textOf(await desk.say("/plan"))).not.toContain("#1");
  expect(textOf(await desk.say("/calendar"))).not.toContain("#1");
});
