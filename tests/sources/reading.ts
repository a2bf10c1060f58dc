import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Environment } from "../../src/domain/settings.js";
import type { Cursor } from "../../src/domain/source.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import type { Access } from "../../src/sources/reader.js";
import { readSource } from "../../src/sources/registry.js";
import { type Site, startSite } from "../doubles/site.js";

export function accessIn(timezone = "UTC", env: Environment = {}): Access {
  return { settings: settingsSchema.parse({ timezone }), env, signal: new AbortController().signal };
}

export function read(kind: string, address: string, cursor: Cursor = {}, access = accessIn()) {
  return readSource({ kind, address, title: "", handed_over: false }, cursor, access);
}

export async function siteForTest(): Promise<Site> {
  const site = await startSite();
  onTestFinished(site.stop);
  return site;
}

export function fileForTest(name: string, content: string | Buffer): string {
  const folder = mkdtempSync(join(tmpdir(), "copydesk-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const blocked = (code: string) => ({ block: { code } });

export function article(title: string, head = ""): string {
  const paragraph =
    "<p>The cache kept a stale answer for an hour, and nobody noticed until the bill came.</p>";
  return `<!doctype html><html><head><title>${title}</title>${head}</head>
    <body><nav><a href="/">Home</a></nav><article>${paragraph.repeat(8)}</article></body></html>`;
}
