import { randomUUID } from "node:crypto";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import type { BrowserContext, Page } from "playwright-core";
import { json, type Server, startServer } from "./server.js";

type Options = { targetId: string; fn: string; element?: string; type: "png" | "jpeg" };

/** The documented commands of `openclaw browser`, over a real browser. The executable is put in `folder`. */
export async function startOpenclaw(
  browser: BrowserContext,
  folder: string,
): Promise<Server & { command: string }> {
  const tabs = new Map<string, Page>();

  function tab(targetId: string): Page {
    const page = tabs.get(targetId);
    if (!page) throw new Error("tab not found");
    return page;
  }

  const commands: Record<string, (operands: string[], options: Options) => Promise<unknown>> = {
    start: async () => ({ running: true }),
    async open([url]) {
      const targetId = randomUUID();
      tabs.set(targetId, await browser.newPage());
      await tab(targetId).goto(url);
      return { targetId, url };
    },
    close: ([targetId]) => tab(targetId).close(),
    navigate: async ([url], { targetId }) => void (await tab(targetId).goto(url)),
    evaluate: async (_, { targetId, fn }) => ({ result: await tab(targetId).evaluate(`(${fn})()`) }),
    async snapshot(_, { targetId }) {
      const snapshot = await tab(targetId).ariaSnapshot({ mode: "ai" });
      const lines = [...snapshot.matchAll(/- (button|textbox) "([^"]*)".*?\[ref=(\w+)\]/g)];
      return {
        snapshot,
        refs: Object.fromEntries(lines.map(([, role, name, ref]) => [ref, { role, name }])),
      };
    },
    click: ([ref], { targetId }) => tab(targetId).locator(`aria-ref=${ref}`).click(),
    type: ([ref, text], { targetId }) => tab(targetId).locator(`aria-ref=${ref}`).fill(text),
    async upload(paths, { targetId, element = "" }) {
      if (!paths.every((path) => path.startsWith("/tmp/openclaw/uploads/"))) throw new Error("Invalid path");
      await tab(targetId).locator(element).setInputFiles(paths);
    },
    async screenshot([targetId], { element, type }) {
      const path = join(folder, `screenshot.${type}`);
      await (element ? tab(targetId).locator(element) : tab(targetId)).screenshot({ path, type });
      return { path };
    },
  };

  const gateway = await startServer(async ({ body }) => {
    const line = new Command()
      .exitOverride()
      .argument("<words...>")
      .requiredOption("--json")
      .option("--interactive");
    for (const name of ["target-id", "fn", "element", "type"]) line.option(`--${name} <value>`);
    const [group, name, ...operands] = line.parse(body.args as string[], { from: "user" }).args;
    if (group !== "browser" || !commands[name]) throw new Error(`unknown command ${name}`);
    return json((await commands[name](operands, line.opts())) ?? { ok: true });
  });

  const command = join(folder, "openclaw.mjs");
  copyFileSync(new URL("weibo-openclaw.mjs", import.meta.url), command);
  writeFileSync(join(folder, "gateway"), gateway.url);
  return { ...gateway, command };
}
