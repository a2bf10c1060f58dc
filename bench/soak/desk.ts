import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { stringify } from "yaml";
import { openDesk } from "../../src/cli/desk.js";
import type { Request } from "../../src/domain/requests/index.js";
import type { Instant } from "../../src/domain/time.js";
import { openHome } from "../../src/home/home.js";
import { createLog } from "../../src/home/log.js";
import { type Call, startModel } from "../../tests/doubles/model.js";
import { editor, soundAnswers } from "../../tests/support/editor.js";

export type SoakDesk = Awaited<ReturnType<typeof openSoakDesk>>;

/** A real desk in this process, on a clock that jumps. */
export async function openSoakDesk(start: number, settings: object) {
  const realNow = Date.now;
  let offset = start - realNow();
  // The cache's library reads the time here, and would otherwise never see an entry expire.
  Date.now = () => realNow() + offset;
  const clock = () => new Date(Date.now()).toISOString();

  let written = 0;
  /** The desk refuses a text that it has published before. */
  function folder(call: Call) {
    written += 1;
    // In letters, since a number that no source holds would fail the grounding check.
    const name = String(written * 7919).replaceAll(/\d/g, (digit) => "abcdefghij"[Number(digit)]);
    const body = `This note is called ${name}, and it has little to say.`;
    return { json: { ...soundAnswers.folder(call), title: `Note ${name}`, body } };
  }
  const model = await startModel(editor({ folder }));

  const path = mkdtempSync(join(tmpdir(), "copydesk-soak-"));
  writeFileSync(join(path, "copydesk.yaml"), stringify(settings));
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.key, COPYDESK_MODEL: "scripted" };
  const home = openHome(path, env);
  const desk = await openDesk({ home, clock, log: createLog(home.env, "warn") });
  // No power cut is simulated, and waiting for the disk would take much of the time.
  await sql`pragma synchronous = off`.execute(desk.db);
  const digests: Instant[] = [];
  desk.deliverTo(async (_view, { message }) => {
    if (message.kind === "digest") digests.push(clock());
  });

  return {
    db: desk.db,
    digests,
    async hear(...requests: Request[]): Promise<void> {
      for (const request of requests) await desk.router.hear(request, { by: "typed" });
      await desk.idle();
    },
    async moveTo(time: number): Promise<void> {
      offset = time - realNow();
      desk.router.tick();
      await desk.idle();
      // The double's own records would count as the desk's memory.
      model.calls.length = 0;
      model.requests.length = 0;
    },
    /** With its write-ahead log. */
    bytesOf: (database: string): number =>
      readdirSync(path)
        .filter((name) => name.startsWith(database))
        .reduce((sum, name) => sum + statSync(join(path, name)).size, 0),
    posts: (): number => readdirSync(path, { recursive: true }).filter(isPost).length,
    async close(): Promise<void> {
      await desk.stop();
      await model.stop();
      Date.now = realNow;
      rmSync(path, { recursive: true, force: true });
    },
  };
}

function isPost(name: string | Buffer): boolean {
  return /^published.*\.md$/.test(String(name));
}
