import { expect, test } from "vitest";
import { json } from "../doubles/server.js";
import { textOf } from "../support/desk.js";
import { materialOf } from "../support/editor.js";
import { talkingDesk } from "../support/talking-desk.js";

const page = (name: string, more = {}) => ({
  path: `/${name}`,
  title: `On ${name}`,
  text: `Somebody tried ${name} for a year, and here is the whole account of how that went in the end.`,
  ...more,
});

async function researchingDesk(options = {}) {
  const desk = await talkingDesk({ search: ["searxng", "tavily", "bocha"], moltbook: "source", ...options });
  const research = async (label = "✅") => desk.tap((await desk.say("/research retries")).at(-1), label);
  return { ...desk, research };
}

test("each service is asked in its own form, and pages are read rather than snippets", async () => {
  const desk = await researchingDesk({ moltbook: true });
  for (const service of ["searxng", "tavily", "bocha", "hacker-news", "arxiv"] as const)
    desk.search.serve(page(service), service);
  desk.moltbook.addPosts([
    {
      title: "On idempotency keys",
      content: "My idempotency keys expired too early, and the whole account is here.",
    },
  ]);
  const said = textOf(await desk.research());
  expect(said).toContain("Read 6, and kept 6.");
  expect(said).not.toContain("⚠️");
  const { sources } = materialOf(desk.callsTo("weigh")[0]);
  expect(sources.map(({ text }) => text.includes("whole account"))).toEqual(Array(6).fill(true));
});

test("a service that the owner passes over gets no query, until they allow it", async () => {
  const desk = await researchingDesk();
  await desk.research("Only Tavily");
  await desk.say("/research backups");
  expect(new Set(desk.search.queries.map(({ service }) => service))).toEqual(new Set(["tavily"]));
  const swap = [
    { do: "allow-search", key: "off", terms: ["Tavily"] },
    { do: "allow-search", key: "on", terms: ["hacker news"] },
  ];
  await desk.tap((await desk.ask("use HN instead", ...swap))[0], "✅");
  desk.search.queries.length = 0;
  await desk.say("/research caches");
  expect(new Set(desk.search.queries.map(({ service }) => service))).toEqual(new Set(["hacker-news"]));
});

test("each way in which a service fails is named, and none reads as nothing found", async () => {
  const desk = await researchingDesk({ moltbook: true });
  const replies = {
    searxng: json({ results: [], unresponsive_engines: [["duckduckgo", "too many requests"]] }),
    tavily: json({ detail: { error: "Over the limit" } }, 432),
    bocha: json({ code: 500 }),
    hn: { status: 200, body: "<html>Maintenance</html>" },
    arxiv: { status: 429 },
  };
  for (const [name, reply] of Object.entries(replies)) {
    desk.search.fail({ match: ({ path }) => path.startsWith(`/${name}`), when: "before", do: reply });
  }
  expect(textOf(await desk.research())).toMatch(
    /part of the search failed.*duckduckgo: too many.*Tavily account has run out.*Bocha refused.*other than search results.*asked too often/s,
  );
  expect(desk.callsTo("weigh")).toEqual([]);
});

test("it stays within its pages and calls, says so, and opens no private address that a hit names", async () => {
  const desk = await researchingDesk({ model: { choose: () => "No idea." } });
  desk.search.list(page("x", { path: `${desk.site.url}/admin` }), "searxng");
  for (let number = 0; number < 6; number += 1) {
    for (const service of ["tavily", "bocha"] as const) {
      desk.search.serve(page(`${service}${number}`, { links: { "the study": `/study${number}` } }), service);
    }
  }
  const said = textOf(await desk.research());
  expect(said).toMatch(/Could not open 1.*limit of 6 model calls/s);
  expect(desk.model.calls.length).toBeLessThanOrEqual(5);
  expect(desk.search.requests.filter(({ path }) => /\d$/.test(path)).length).toBeLessThanOrEqual(8);
  expect(desk.site.requests).toEqual([]);
});

test("queries are worded without the owner's notes, and one with a secret or a private word stays here", async () => {
  const queries = [
    "蓝 鲸 项目",
    "db.corp.internal outage",
    "ghp_Q7mfX2rk9TbW4zLpQ7mfX2rk9TbW4zLp1234",
    "!!g retries",
  ];
  const desk = await researchingDesk({
    settings: { private_words: ["蓝鲸"] },
    model: { queries: () => ({ json: { queries } }) },
  });
  await desk.say("/remember focus the Tokyo office");
  await desk.card();
  await desk.say("/note The Oslo outage was a retry storm.");
  await desk.ask("add my note", { do: "add-material", topic: [1], terms: ["Oslo"] });
  const said = textOf(await desk.tap((await desk.say("/research #1")).at(-1), "Only SearXNG"));
  expect(desk.callsTo("queries")[0].user).not.toMatch(/Tokyo|Oslo/);
  expect(desk.search.queries).toEqual([{ service: "searxng", query: "g retries" }]);
  expect(said).toContain("held something private: 3");
});

test("a writer that lacks material gets a researcher before the owner hears", async () => {
  const blocked = { reason: "Too thin.", needs: "a case" };
  const write = (call) => (call.user.includes("whole account") ? undefined : { json: { blocked } });
  const desk = await researchingDesk({ model: { write } });
  await desk.research();
  desk.search.serve(page("keys"), "searxng");
  const said = textOf(await desk.tap(await desk.card(), "✅"));
  expect(said).toMatch(/kept 1.*Folder preview/s);
  expect(said).not.toContain("⛔");
});

test("a plan whose research finds nothing writes nothing, until the owner says so", async () => {
  const desk = await researchingDesk();
  await desk.card();
  const asked = await desk.ask(
    "research it and write it",
    { do: "research", topic: [1] },
    { do: "write", topic: [1] },
  );
  const [plan] = await desk.tap(asked.at(-1), "✅");
  expect([plan.text, desk.callsTo("write")]).toEqual([expect.stringContaining("I found nothing"), []]);
  expect(textOf(await desk.tap(plan, "Go on"))).toContain("Folder preview");
});

test("an owner who neither posts nor reads on Moltbook is not asked about its search", async () => {
  const desk = await researchingDesk();
  const question = textOf(await desk.say("/research retries"));
  expect(question).toContain("Hacker News");
  expect(question).not.toContain("Moltbook");
});

test("an answer in words narrows the question about searching, which never widens again or outlives its services", async () => {
  const desk = await researchingDesk();
  await desk.card();
  await desk.say("/research #1");
  await desk.ask("Only the first", { do: "allow-search", key: "on", terms: ["SearXNG"] });
  expect(materialOf(desk.callsTo("router")[0]).asked_to_search).toContain("search SearXNG, Tavily");
  expect(textOf(await desk.ask("Yes, search", { do: "accept" }))).toContain("needs your tap");
  const again = (await desk.ask("Go and search", { do: "research", topic: [1] })).at(-1);
  expect(again.text).toContain("would go to SearXNG. ");
  await desk.tap(again, "✅");
  expect(textOf(await desk.say("/status"))).not.toContain("I would search");
});

test("a card shows the platforms that were named for it while its research still waits", async () => {
  const desk = await researchingDesk({ notion: true });
  const wishes = [
    { do: "idea", title: "Retries" },
    { do: "research" },
    { do: "write", platforms: ["notion"] },
  ];
  await desk.ask("Research retries, and write it for Notion only", ...wishes);
  expect(await desk.records("topic")).toMatchObject([
    { status: "candidate", distribution_targets: ["notion"] },
  ]);
});
