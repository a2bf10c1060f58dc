import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connectBot } from "../handlers/telegram/connection.js";
import { examine } from "../src/doctor/index.js";
import { openHome } from "../src/home/home.js";
import { createLog } from "../src/home/log.js";
import { proxyFor } from "../src/net/proxy.js";
import { redact } from "../src/text/secrets.js";
import { portOf, startProxy } from "./doubles/proxy.js";
import { startServer } from "./doubles/server.js";
import { chromiumPath } from "./doubles/weibo.js";
import { setUpWeibo, textOf } from "./doubles/weibo-sending.js";
import { startDesk } from "./support/desk.js";
import { retryStory, startWorld } from "./support/world.js";

/** An address that refuses everyone, except those who come through the proxy: they reach the service. */
async function behindWall(scheme: "http" | "socks5", service: { url: string }) {
  const wall = await startServer(() => ({ status: 403, body: "Blocked" }));
  const proxy = await startProxy(scheme, { [portOf(wall)]: portOf(service) });
  onTestFinished(async () => void (await Promise.all([wall.stop(), proxy.stop()])));
  return { wall, proxy };
}

const shared = { HTTPS_PROXY: "127.0.0.1:7890", NO_PROXY: "inner.example" };

test.each([
  ["https://a.example", {}, "http://127.0.0.1:7890/"],
  ["https://a.example", { NOTION_PROXY: "direct" }, "http://127.0.0.1:7890/"],
  ["https://a.example", { MODEL_PROXY: "Direct" }, undefined],
  ["https://inner.example", {}, undefined],
  ["http://localhost:11434", {}, undefined],
  ["https://inner.example", { MODEL_PROXY: "SOCKS5H://b.example:1080" }, "socks5://b.example:1080"],
  ["http://localhost:11434", { MODEL_PROXY: "me:100%@b.example:81" }, "http://me:100%25@b.example:81/"],
])("the proxy for a model at %s with %j is %s", (url, own, proxy) => {
  expect(proxyFor(url, { ...shared, ...own }, "MODEL")).toBe(proxy);
});

test("a proxy's password is never repeated", () => {
  expect(() => proxyFor("https://a.example", { MODEL_PROXY: "ftp://me:pw@b" }, "MODEL")).toThrow(
    /^proxy-invalid: MODEL_PROXY$/,
  );
  expect(redact("via socks5://me:p@ss@b.example:1080", {})).toBe("via socks5://me:[secret]@b.example:1080");
});

describe.each(["http", "socks5"] as const)(
  "through a proxy that speaks %s and wants a password",
  (scheme) => {
    test("each client takes its own service's proxy and no other", async () => {
      const world = await startWorld({ notion: true, moltbook: true });
      const proxy = await startProxy(scheme);
      onTestFinished(async () => void (await Promise.all([world.stop(), proxy.stop()])));
      world.model.script = () => "OK";
      const { telegram, model, notion, moltbook, site } = world;
      const services = Object.entries({ telegram, model, notion, moltbook, sources: site });
      const sources = [
        { kind: "feed", address: world.feed("notes", retryStory), title: "", handed_over: false },
      ];
      const settings = openHome(world.home, {}).settings();
      const proxies = (name: string) => ({ [`${name.toUpperCase()}_PROXY`]: proxy.url, NO_PROXY: "*" });

      for (const [index, [part]] of services.entries()) {
        const reach = { settings, home: world.home, signal: new AbortController().signal, sources };
        expect(await examine(part, { ...reach, env: { ...world.env, ...proxies(part) } })).toMatchObject([
          { status: "pass" },
        ]);
        const [next] = services[index + 1] ?? services[0];
        await examine(next, { ...reach, env: { ...world.env, ...proxies(part) } });
        expect([...new Set(proxy.asked.splice(0))]).toEqual([portOf(services[index][1])]);
      }

      const env = { ...world.env, ...proxies("telegram") };
      const bot = await connectBot(
        telegram.token,
        env,
        createLog(() => env, "silent"),
      );
      expect(await bot.api.getMe()).toMatchObject({ is_bot: true });
      expect(proxy.asked).toEqual([portOf(telegram)]);
    });
  },
);

test.each(["http", "socks5"] as const)("a wrong proxy password (%s) stays out of the log", async (scheme) => {
  const service = await startServer(() => ({ status: 200 }));
  const proxy = await startProxy(scheme);
  onTestFinished(async () => void (await Promise.all([service.stop(), proxy.stop()])));
  const env = { TELEGRAM_API_ROOT: service.url, TELEGRAM_PROXY: proxy.url.replace("p%40ss", "mistyped") };
  const lines: string[] = [];
  const log = createLog(() => env, "info", { write: (line) => void lines.push(line) });

  await expect((await connectBot("1:token", env, log)).api.getMe()).rejects.toThrow();
  expect(lines.join("")).toContain("proxy is unreachable");
  expect(lines.join("")).not.toContain("mistyped");
  expect(service.requests).toEqual([]);
});

test.skipIf(!chromiumPath())(
  "Weibo's browser posts through a SOCKS proxy that wants a password",
  async () => {
    const { site, connect } = await setUpWeibo({ ai_label: false });
    const { wall, proxy } = await behindWall("socks5", site);
    // The double checks that each request comes from its own pages.
    site.url = wall.url;
    const connection = connect(textOf("你好"), { env: { WEIBO_BASE_URL: wall.url, WEIBO_PROXY: proxy.url } });
    await connection.prepare();
    await connection.create();
    expect(site.posts).toMatchObject([{ text: "你好" }]);
    expect(wall.requests).toEqual([]);
  },
);

test("with Telegram reachable only through a proxy, the bot works, and outlasts the proxy's outage", async () => {
  const desk = await startDesk({ model: false });
  const { wall, proxy } = await behindWall("http", desk.telegram);
  await desk.stop();
  Object.assign(desk.env, { TELEGRAM_API_ROOT: wall.url, TELEGRAM_PROXY: proxy.url });
  await desk.start();

  const preview = (await desk.say("/post Sent through a proxy.")).at(-1);
  await desk.tap(preview, "✅");
  expect(desk.published()).toEqual([expect.stringContaining("Sent through a proxy.")]);

  await proxy.stop();
  const sentMeanwhile = desk.owner.send("/help");
  await vi.waitFor(() => expect(desk.logs.join("")).toContain("proxy is unreachable"), 10_000);
  await proxy.resume();
  await desk.settle(sentMeanwhile);

  expect(desk.owner.messages.filter(({ text }) => text.startsWith("I read your sources"))).toHaveLength(1);
  expect(wall.requests).toEqual([]);
  for (const secret of [desk.telegram.token, proxy.password, encodeURIComponent(proxy.password)]) {
    expect(desk.logs.join("")).not.toContain(secret);
  }
});
