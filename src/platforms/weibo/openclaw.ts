import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import type { Reach } from "../reach.js";
import { elements, listen, overheard, replySchema } from "./scripts.js";
import { fileName, patienceMs, poll, type Tab, type Target } from "./tab.js";

/** OpenClaw uploads files only from this folder. */
const UPLOADS = join(process.platform === "win32" ? tmpdir() : "/tmp", "openclaw", "uploads");
/** For the command itself to start, on top of the time that Weibo may take. */
const START_MS = 15_000;

const tabSchema = z.object({ targetId: z.string() });
const resultSchema = z.object({ result: z.unknown().optional() });
const snapshotSchema = z.object({ refs: z.record(z.string(), z.object({ name: z.string().optional() })) });
const pictureSchema = z.object({ path: z.string() });

/** Operands follow `--`, so that none can be read as a flag. */
function run(reach: Reach, command: string[], operands: string[], signal?: AbortSignal): Promise<unknown> {
  const args = ["browser", "--json", ...command, "--", ...operands];
  const env = { ...process.env, PATH: reach.env.PATH ?? process.env.PATH };
  const options = { env, signal, timeout: patienceMs(reach) + START_MS, maxBuffer: 16 * 1024 * 1024 };
  return new Promise<string>((resolve, reject) => {
    execFile(reach.settings.weibo.openclaw, args, options, (error, stdout, stderr) => {
      if (error) reject(new Error(stderr.trim() || `openclaw ${error.code ?? error.signal}`));
      else resolve(stdout);
    });
  }).then((output) => JSON.parse(output));
}

/** A tab of our own in OpenClaw's browser, driven one command at a time. */
export async function openThroughOpenclaw(reach: Reach): Promise<Tab> {
  const { signal } = reach;
  await run(reach, ["start"], [], signal);
  const { targetId } = tabSchema.parse(await run(reach, ["open"], ["about:blank"], signal));
  const inTab = (command: string[], ...operands: string[]) =>
    run(reach, [...command, `--target-id=${targetId}`], operands, signal);
  let uploads: string | undefined;

  async function evaluate(expression: string): Promise<unknown> {
    return resultSchema.parse(await inTab(["evaluate", `--fn=() => (${expression})`])).result;
  }

  /** Actions take a snapshot's ref, not a selector, so the element gets a name to be found under. */
  async function refOf(target: Target): Promise<string> {
    const name = `copydesk-${randomUUID()}`;
    const label = `${elements(target)}.slice(0, 1).map((element) => {
      if (!element.matches("button, textarea")) element.setAttribute("role", "button");
      element.setAttribute("aria-label", "${name}");
    }).length`;
    await poll(() => evaluate(label), patienceMs(reach), signal);
    const { refs } = snapshotSchema.parse(await inTab(["snapshot", "--interactive"]));
    const ref = Object.keys(refs).find((key) => refs[key]?.name === name);
    if (!ref) throw new Error(`The page has no ${target.labels?.[0] ?? target.css}.`);
    return ref;
  }

  async function click(target: Target): Promise<void> {
    await inTab(["click"], await refOf(target));
  }

  return {
    isOnScreen: true,
    mayRepeatRequests: true,
    evaluate,
    click,
    async goto(url) {
      await inTab(["navigate"], url);
    },
    async fill(target, text) {
      await inTab(["type"], await refOf(target), text);
    },
    async attach({ css }, photos) {
      await mkdir(UPLOADS, { recursive: true, mode: 0o700 });
      uploads ??= await mkdtemp(join(UPLOADS, "copydesk-"));
      const paths: string[] = [];
      for (const [index, photo] of photos.entries()) {
        const path = join(uploads, fileName(photo, index));
        await writeFile(path, photo.bytes);
        paths.push(path);
      }
      await inTab(["upload", `--element=${css}`], ...paths);
    },
    async submit(button, path) {
      await evaluate(listen(path));
      await click(button);
      const reply = await poll(() => evaluate(overheard), patienceMs(reach), signal);
      if (!reply) throw new Error("No reply came.");
      return replySchema.parse(reply);
    },
    async screenshot(element) {
      const options = element ? ["--type=png", `--element=${element.css}`] : ["--type=jpeg"];
      const { path } = pictureSchema.parse(await run(reach, ["screenshot", ...options], [targetId], signal));
      return readFile(path);
    },
    async close() {
      if (uploads) await rm(uploads, { recursive: true, force: true });
      await run(reach, ["close"], [targetId]);
    },
  };
}
