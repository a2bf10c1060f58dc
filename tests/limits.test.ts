import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { fetch } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { remoteFaults } from "../src/checks/links/remote.js";
import { parseSettings } from "../src/home/settings-file.js";
import { listModels } from "../src/model/endpoint.js";
import { dispatcherFor } from "../src/net/dispatcher.js";
import { paceOfSite } from "../src/net/http.js";
import { takeTurn } from "../src/net/pace.js";
import { findFrontMatter } from "../src/text/front-matter.js";
import { rss } from "./doubles/site.js";
import { accessIn, fileForTest, read, siteForTest } from "./sources/reading.js";
import { startDesk, textOf } from "./support/desk.js";
import { runProgram } from "./support/program.js";
import { startWorld } from "./support/world.js";

const DEEP = 10_000;
const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");

test.each([
  ["nested brackets", `tags: ${"[".repeat(DEEP)}${"]".repeat(DEEP)}`, "64 levels"],
  ["nested lists", `tags:\n  ${"- ".repeat(DEEP)}a`, "64 levels"],
  ["aliases that swell", `a0: &a0 [x]\n${doubling}`, "repeat too much"],
  ["an alias inside itself", "tags: &a [*a]", "itself"],
])("YAML with %s is refused, in settings and in front matter", (_, yaml, cause) => {
  expect(() => parseSettings(yaml, "en")).toThrow(new RegExp(`^settings-syntax: \\d+: .*${cause}`));
  expect(findFrontMatter(`---\n${yaml}\n---\n`)?.fault?.cause).toContain(cause);
});

test("front matter has a greatest length", () => {
  expect(findFrontMatter(`---\ntitle: ${"a".repeat(32_000)}\n---\n`)?.fault?.cause).toContain("32000");
});

test("an entry whose XML nests too deeply does not cost the rest", async () => {
  const feed = rss("Notes", [{ title: "Deep" }, { title: "Fine" }]);
  const deep = feed.replace("</item>", `${"<q>".repeat(DEEP)}${"</q>".repeat(DEEP)}</item>`);

  expect(await read("feed", fileForTest("feed.xml", deep))).toMatchObject({
    items: [{ title: "Fine" }],
    skipped: [{ code: "feed-entry-damaged" }],
  });
});

test("a site gets 30 requests at once and then two a second, and holds up no other", () => {
  const waits = (address: string, now: number) =>
    Array.from({ length: 32 }, () => takeTurn(paceOfSite(new URL(address)), now)).slice(29);

  expect(waits("https://busy.example/", 0)).toEqual([0, 500, 1000]);
  expect(waits("https://other.example/", 0)).toEqual([0, 500, 1000]);
  expect(waits("https://busy.example/", 60_000)).toEqual([0, 500, 1000]);
  expect(waits("http://localhost/", 0)).toEqual([0, 0, 0]);
});

test("a link that redirects without end is unchecked, with the limit as its reason", async () => {
  const site = await siteForTest();
  site.serve("/loop", "", { status: 302, headers: { location: "/loop" } });
  const cache = { remember: (_key, _seconds, ask) => ask() };
  const reach = { ...accessIn(), cache, trustedOrigins: [site.url] };

  expect((await remoteFaults([{ target: `${site.url}/loop`, start: 0 }], reach)).faults).toMatchObject([
    { status: "unchecked", finding: { code: "address-redirects", values: { limit: "8" } } },
  ]);
});

test("a service's endless reply is cut off", async () => {
  const piece = Buffer.alloc(1024 * 1024);
  const server = createServer((_request, response) => {
    response.on("drain", () => response.write(piece)).write(piece);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const response = await fetch(url, { dispatcher: dispatcherFor(url, {}, "MODEL") });

  await expect(response.body?.pipeTo(new WritableStream())).rejects.toMatchObject({
    cause: { code: "UND_ERR_RES_EXCEEDED_MAX_SIZE" },
  });
});

test("a model's compressed reply that swells is refused by its size", async () => {
  const swelling = gzipSync(Buffer.alloc(40 * 1024 * 1024));
  const server = createServer((_request, response) => {
    response.writeHead(200, { "content-encoding": "gzip" }).end(swelling);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const OPENAI_BASE_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  await expect(listModels({ OPENAI_BASE_URL }, new AbortController().signal)).rejects.toMatchObject({
    block: { values: { detail: expect.stringContaining("larger than 16 MB") } },
  });
});

test("a line past the terminal's limit is refused before anything is stored", async () => {
  const { home } = await startWorld();
  const input = `/post ${"a".repeat(1_000_001)}\n/topics\n`;
  const { stdout } = await runProgram(["chat", "--home", home], { input });
  expect(stdout).toMatch(/over 1,?000,?000 characters[\s\S]*No topic is open/);
});

test("a paste or an upload past its limit is refused once, and the desk goes on", async () => {
  const desk = await startDesk({ settings: { waits: { paste_seconds: 60 } } });
  const { owner } = desk;
  owner.send(`/post ${"a".repeat(4090)}`);
  for (let part = 0; part < 52; part += 1) owner.send("a".repeat(4096));
  expect(await desk.say("The end.")).toMatchObject([{ text: expect.stringMatching(/over 200,?000/) }]);

  await desk.settle(owner.sendDocument("long.md", "a".repeat(1_000_001)));
  expect(textOf(owner.messages.slice(-1))).toMatch(/more than 1,?000,?000/);
  await desk.settle(owner.sendDocument("big.md", Buffer.alloc(20 * 1024 * 1024 + 1)));
  expect(textOf(owner.messages.slice(-1))).toContain("over 20 MB");
  expect(await desk.records("topic")).toEqual([]);
});
