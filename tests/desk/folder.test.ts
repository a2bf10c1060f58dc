import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { backUpDesk, restoreDesk } from "../../src/cli/backup.js";
import { openHome } from "../../src/home/home.js";
import { startDesk, textOf } from "../support/desk.js";
import { hexoSite } from "../support/sites.js";

const note = `---
title: Notes on retries
summary: A teaser.
description: For search engines.
categories: [[Engineering, Caches], [Essays]]
client: Globex
aliases: [Retries]
---

%% Tom broke it %%

> [!warning] Careful
> Warm it first.

<!-- more -->

<!-- Tom again -->

See [[Private/Plan|another note]] and \`%% code %%\`.

![[diagram.png]] ![A chart](chart.png)
`;

async function takeArticle(desk, text: string) {
  const manuscript = { name: "a.md", text, origin: "file", path: null, url: null, page_id: null };
  const report = (await desk.hear({ type: "check", manuscript })).at(-1);
  return { report: report.text, said: textOf(await desk.tap(report, "Publish")) };
}

test("an article's fields are shown and kept, its comments are hidden, and what cannot work is named first", async () => {
  const desk = await startDesk({ model: false, notion: true });
  const { report, said } = await takeArticle(desk, note);
  expect(report).toMatch(/Line 21.*embedded file.*not be published: aliases/s);
  expect(said).toContain("2 hidden comments in your text are left out");
  const preview = await desk.owner.waitFor("Previews of #1");
  for (const words of [
    "client: Globex",
    "[[Engineering, Caches], [Essays]]",
    "A teaser.",
    "For search engines.",
  ]) {
    expect(preview.text).toContain(words);
  }
  expect(preview.text).toMatch(/these images.*: chart\.png/);
  expect(preview.text).toMatch(/one category.*Caches, Essays\.\n.*not go to Notion: description, client\./);

  const [question] = await desk.tap(preview, "✏️ Folder");
  const present = textOf(desk.owner.messages.slice(-2));
  await desk.reply(question, present.slice(present.indexOf("---")).replace("client: Globex\n", ""));
  await desk.say("/publish 1");
  const [file = ""] = desk.published();
  expect(parse(file.split("---")[1])).toEqual({
    title: "Notes on retries",
    slug: "notes-on-retries",
    date: expect.any(String),
    summary: "A teaser.",
    description: "For search engines.",
    categories: [["Engineering", "Caches"], ["Essays"]],
    draft: false,
  });
  expect(file).toMatch(/Warm it first\.\n\n<!-- more -->\n\nSee another note and `%% code %%`/);
  expect(file).toContain("> **Careful**\n>\n> Warm");
  expect(desk.notion.pages[0].text()).not.toContain("more");
  expect(file + JSON.stringify(desk.notion.pages)).not.toContain("Tom");
});

test("a typed post loses its comments and keeps its front matter, and its preview names what Hexo would make of it", async () => {
  const site = hexoSite();
  const desk = await startDesk({ model: false, settings: { folder: { path: site.posts } } });
  expect(textOf(await desk.say("/post %% Only Tom %%"))).toContain("has no text");
  expect((await takeArticle(desk, "---\ntitle: a: b\n---\nWords.")).said).toContain("front matter at line 2");

  const said = await desk.say(
    "/post title: Typed\ntags: [a]\n---\n> [!note] Look %% Tom %%\n\nAt {{ .Title }}.\n\n%% Tom, never closed",
  );
  expect(textOf(said)).toMatch(/comment on line 8 is never closed.*Hexo runs what is between these braces/s);
  await desk.say("/publish 1");
  await site.build();
  expect(site.page("posts/typed/")?.text).toContain("At {{ .Title }}.");
  expect(site.page("posts/typed/")?.source).toContain('content="Look At {{ .Title }}."');
  expect(JSON.stringify([await desk.records("draft"), site.page("posts/typed/")])).not.toContain("Tom");

  const forHugo = "---\ntitle: Moved\naliases: [old-name]\nstatus: stable\n---\n> [!NOTE]\n> It has moved.";
  expect((await takeArticle(desk, forHugo)).said).toMatch(/\[!NOTE\].*old-name.*status: stable/s);
});

test("a restored desk finds the file that it wrote after the backup, and writes no second one", async () => {
  const quiet = (["log", "error"] as const).map((name) =>
    vi.spyOn(console, name).mockImplementation(() => {}),
  );
  const desk = await startDesk({ model: false });
  await desk.say("/post # Hello\n\nA time-out is not a failure.");
  const backup = join(desk.home, "copy.db");
  await backUpDesk(openHome(desk.home, desk.env), backup);
  await desk.say("/publish 1");
  const written = desk.published();
  await desk.stop();
  await restoreDesk(openHome(desk.home, desk.env), backup);
  for (const spy of quiet) spy.mockRestore();

  desk.setClock("2026-03-04T02:10:00Z");
  await desk.start();
  await desk.say("/resume");
  await desk.pass(600);
  expect(await desk.records("publication")).toMatchObject([
    { state: "success", url: join(desk.home, "published/hello.md") },
  ]);
  expect(desk.published()).toEqual(written);

  await desk.tap((await desk.say("/edit 1 folder A time-out proves nothing.")).at(-1), "✅");
  expect(readdirSync(join(desk.home, "published"))).toEqual(["hello.md"]);
  expect(desk.published()[0]).toMatch(/date: 2026-03-02T10:1.*proves nothing/s);
});

test("an address that is taken stops the post until the owner edits it, and a model's rewording keeps their fields", async () => {
  const site = hexoSite({ files: { "source/_posts/old.md": "---\ntitle: Old\n---\nOld words." } });
  const router = () => ({ json: { wishes: [{ do: "revise", topic: [1], platforms: ["folder"] }] } });
  const folder = () => ({ json: { title: "Blunt", body: "A List<T> of {{user name}}.", category: "Other" } });
  const desk = await startDesk({ model: { router, folder }, settings: { folder: { path: site.posts } } });
  await desk.say("/post ---\ntitle: New\npermalink: posts/old/\n---\nNew words.");
  expect(textOf(await desk.say("/publish 1"))).toMatch(/posts\/old\/ already belongs to .*old\.md/);

  await desk.say("/edit 1 folder ---\ntitle: New\npermalink: posts/new/\n---\nNew words.");
  await desk.say("Make the folder text of #1 blunter.");
  expect((await desk.records("publication"))[0].text.front_matter).toContain("posts/new/");
  await desk.say("/publish 1");
  await site.build();
  expect(["old", "new"].map((name) => site.page(`posts/${name}/`)?.text)).toEqual([
    "Old words.",
    "A List<T> of {{user name}}.",
  ]);
});

test("a preview names a date that Hugo would hold the post back for, and Obsidian's mark on a paragraph", async () => {
  const desk = await startDesk({ model: false });
  const said = textOf(await desk.say("/post ---\ntitle: A\ndate: 2099-01-01\n---\n==Plain== words. ^a1b2c3"));
  expect(said).toMatch(/a day still to come/);
  expect(said).toMatch(/mark that Obsidian gave/);
  expect(await desk.records("publication")).toMatchObject([{ text: { summary: "Plain words." } }]);
});

test("a published file whose front matter is quoted another way can still be corrected", async () => {
  const desk = await startDesk({ model: false });
  await desk.say("/post # Unknown is a state\n\nA time-out is not a failure.");
  await desk.say("/publish 1");
  const [{ url }] = await desk.records("publication");
  writeFileSync(
    url,
    readFileSync(url, "utf8").replace("title: Unknown is a state", "title: 'Unknown is a state'"),
  );
  expect(readFileSync(url, "utf8")).toContain("'Unknown");

  await desk.say("/edit 1 folder A time-out proves nothing.");
  expect(textOf(await desk.say("/publish 1"))).not.toContain("⛔");
  expect(readFileSync(url, "utf8")).toContain("proves nothing");
});

test("a note goes out without a short block id, or a heading that repeats its title", async () => {
  const desk = await startDesk({ model: false });
  await takeArticle(
    desk,
    "---\ntitle: Hefting\n---\n# Hefting\n\nI weigh [[Hives|them]]. ^arm\n\n%% Ask Tom %%\n\nThat is all.\n",
  );
  await desk.say("/publish 1");
  expect(desk.published()).toEqual([expect.stringMatching(/---\n\nI weigh them\.\n+That is all\.\n$/)]);
});
