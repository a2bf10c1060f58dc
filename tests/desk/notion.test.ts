import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { backUpDesk, restoreDesk } from "../../src/cli/backup.js";
import { openHome } from "../../src/home/home.js";
import { isAppend, notionError } from "../doubles/notion.js";
import { ownersBlock } from "../doubles/notion-blocks.js";
import { startDesk, textOf } from "../support/desk.js";

const settings = { folder: { enabled: false } };
const paragraph = (text: string) => ownersBlock({ type: "paragraph", text }, "");
const copyIn = ({ text, entities }) => {
  const { offset, length } = entities.find(({ type }) => type === "pre");
  return text.slice(offset, offset + length);
};

async function published() {
  const desk = await startDesk({ model: false, notion: true, settings });
  await desk.say("/post # Figures\nThe figure is 80%.\n\nThat is all.");
  await desk.say("/publish 1");
  const progress = await desk.owner.waitFor("1 of 1");
  const ask = async () => (await desk.tap(progress, "Correct Notion")).at(-1);
  return { ...desk, page: desk.notion.pages[0], progress, ask };
}

test("a correction starts from the page as it is, and erases nothing that is added before or after its preview", async () => {
  const { page, ...desk } = await published();
  page.children.push(paragraph("Added first."), ownersBlock({ type: "video", file: "a.mp4" }, ""));
  Object.assign(page.properties, { tags: ["Redis"], summary: "My own summary.", date: "2025-01-02" });
  const question = await desk.ask();
  expect(copyIn(question)).toBe("# Figures\n\nThe figure is 80%.\n\nThat is all.\n\nAdded first.");

  const preview = (await desk.reply(question, copyIn(question).replace("80%", "8%"))).at(-1);
  expect(preview.text).toMatch(
    /^Correction.*\n➖ The figure is 80%.\n➕ The figure is 8%.\n.*Added first.$/s,
  );
  page.children.unshift(paragraph("Added late."));
  Object.assign(page.properties, { tags: ["Redis", "Late"], slug: "moved", status: "Invisible" });
  const fields = structuredClone(page.properties);
  await desk.tap(preview, "✅");
  expect(page.text()).toBe("Added late.\nThe figure is 8%.\nThat is all.\nAdded first.");
  expect([page.properties, page.children.at(-1).type]).toEqual([fields, "video"]);
  expect(await desk.records("publication")).toMatchObject([{ state: "success" }]);

  // Nor does a text that is typed with no look at the page, or taking the post down and putting it up again.
  await desk.tap((await desk.say("/edit 1 notion The figure is 9%.\n\nAdded first.")).at(-1), "✅");
  await desk.tap((await desk.say("/withdraw 1 notion"))[0], "✅");
  await desk.say("/also 1 notion");
  await desk.tap((await desk.say("/publish 1"))[0], "Post it again");
  expect(page.text()).toBe("Added late.\nThe figure is 9%.\nAdded first.");
  expect(page.properties).toEqual({ ...fields, status: "Published" });
});

test("a passage that was also changed in Notion is left alone, and the correction is handed back", async () => {
  const { page, ...desk } = await published();
  desk.notion.fail({ match: () => true, when: "before", do: notionError(503, "service_unavailable") });
  const said = await desk.tap(desk.progress, "Correct Notion");
  expect(textOf(said)).toMatch(/could not read the post.*The figure is 80%/s);
  const preview = (await desk.reply(said.at(-1), "The figure is 8%.\n\nThat is not all.")).at(-1);
  page.children[0] = paragraph("We measured nine percent.");
  await desk.tap(preview, "✅");

  const refusal = await desk.owner.waitFor("was not corrected");
  expect(refusal.text).toMatch(/“The figure is 80%.” has also been changed.*That is not all/s);
  expect(page.text()).toBe("We measured nine percent.\nThat is all.");
  expect(await desk.records("publication")).toMatchObject([{ state: "success" }]);
  expect(copyIn((await desk.tap(refusal, "Correct Notion")).at(-1))).toContain("nine percent");
});

test("a correction that breaks off leaves the page full, is named at once, and is finished later", async () => {
  const { page, ...desk } = await published();
  const preview = (await desk.say("/edit 1 notion - One\n- Two")).at(-1);
  const down = notionError(503, "service_unavailable");
  let shownWhenTold = "";
  async function awaitWarning(): Promise<void> {
    await desk.owner.waitFor("may be half written");
    shownWhenTold = page.text();
  }
  desk.notion.fail({ match: isAppend, when: "before", do: down });
  desk.notion.fail({ match: isAppend, when: "before", do: awaitWarning });
  desk.notion.fail({ match: ({ method }) => method === "DELETE", when: "before", times: Infinity, do: down });
  await desk.tap(preview, "✅");
  const warning = await desk.owner.waitFor("may be half written");
  expect([shownWhenTold, warning.text]).toEqual([
    "The figure is 80%.\nThat is all.",
    expect.stringContaining(page.url),
  ]);
  expect(page.text()).toBe("One\nTwo\nThe figure is 80%.\nThat is all.");

  desk.notion.clearFaults();
  await desk.tap(warning, "Retry");
  expect(page.text()).toBe("One\nTwo");
  expect(warning.text).not.toContain("half written");
});

test("no reader sees a comment, and after a restore the desk finds its posts as the owner left them", async () => {
  for (const stream of ["log", "error"] as const) vi.spyOn(console, stream).mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
  const desk = await startDesk({
    notion: true,
    moltbook: true,
    now: new Date().toISOString(),
    settings: {
      ...settings,
      notion: { blog_url: "https://blog.example/{slug}" },
      moltbook: { blog_link: true },
    },
  });
  await desk.say(
    "/post # Cache night\nWe moved the cache. %% blame nobody %%\n\n<!-- recheck -->\n\nIt held.",
  );
  const file = join(desk.home, "copy.db");
  await backUpDesk(openHome(desk.home, desk.env), file);
  await desk.say("/publish 1");
  const [page] = desk.notion.pages;
  expect(page.text()).toBe("We moved the cache.\nIt held.");
  expect(desk.moltbook.ownPosts[0].content).toBe(
    "We moved the cache. \n\nIt held.\n\nhttps://blog.example/cache-night",
  );

  page.children.push(paragraph("Added since."));
  await desk.stop();
  await restoreDesk(openHome(desk.home, desk.env), file);
  await desk.start();
  await desk.say("/resume");
  expect(await desk.records("publication")).toMatchObject([{ state: "success" }, { state: "success" }]);
  expect([desk.notion.pages.length, desk.moltbook.ownPosts.length]).toEqual([1, 1]);
  expect(page.text()).toContain("Added since.");
});
