import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Photo } from "../../src/domain/photo.js";
import type { Adaptation } from "../../src/domain/publication.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import type { Sending } from "../../src/platforms/platform.js";
import { weibo } from "../../src/platforms/weibo/index.js";
import { connectTo } from "../support/connection.js";
import { startWeibo } from "./weibo.js";

export function textOf(body: string, more: Partial<Adaptation> = {}): Adaptation {
  return {
    title: "",
    body,
    summary: "",
    slug: "",
    category: "",
    tags: [],
    gist: "",
    by_model: false,
    ...more,
  };
}

export const photo: Photo = { id: "p", type: "image/png", bytes: new Uint8Array([137, 80, 78, 71]) };

/** A double, a home and a way to connect to the one from the other, all gone when the test ends. */
export async function setUpWeibo(settings: object = {}, loggedIn = true) {
  const site = await startWeibo({ loggedIn });
  const home = mkdtempSync(join(tmpdir(), "copydesk-weibo-"));
  onTestFinished(async () => {
    await site.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const reach = {
    settings: settingsSchema.parse({
      weibo: { openclaw: join(home, "absent"), ...settings },
      waits: { request_seconds: 0 },
    }),
    env: { WEIBO_BASE_URL: site.url },
    home,
    signal: new AbortController().signal,
  };
  const notes: Record<string, string> = {};

  function connect(text: Adaptation, more: Partial<Sending> = {}) {
    const connection = connectTo(weibo, {
      ...reach,
      text,
      photos: [],
      replaces: null,
      date: new Date().toISOString(),
      notes,
      note: async (noted) => void Object.assign(notes, noted),
      others: [],
      insisted: false,
      solve: () => Promise.reject(new Error("Weibo sets no problems.")),
      ...more,
    });
    onTestFinished(() => connection.close?.());
    return connection;
  }
  return { site, reach, notes, connect };
}
