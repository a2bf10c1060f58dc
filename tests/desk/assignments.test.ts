import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Blocked } from "../../src/domain/block.js";
import { startDesk, textOf } from "../support/desk.js";

/** A desk whose grounding checker is the given job. `/post` gives it an assignment. */
function deskWithChecker(check, settings = {}) {
  return startDesk({
    model: false,
    settings,
    workers: { "checker-grounding": { limit: 2, load: async () => ({ check }) } },
  });
}

test("assignments run in parallel, within their worker's limit", async () => {
  let running = 0;
  let most = 0;
  const desk = await deskWithChecker(async () => {
    most = Math.max(most, ++running);
    while (most < 2) await sleep(5);
    await sleep(100);
    running -= 1;
    return { rows: [] };
  });
  for (const n of [1, 2, 3, 4]) desk.owner.send(`/post Text ${n}.`);
  await desk.say("/status");
  expect(most).toBe(2);
  expect((await desk.records("publication")).map(({ state }) => state)).toEqual(Array(4).fill("ready"));
});

test("a passing fault is retried with back-off, and a lasting one ends in a block", async () => {
  let attempts = 0;
  const check = async () => {
    attempts += 1;
    throw new Blocked("model-busy", { detail: "503" }, { transient: true });
  };
  const desk = await deskWithChecker(check, { waits: { retry_seconds: [600, 1200] } });
  await desk.say("/post Text.");
  await desk.pass(400);
  expect(attempts).toBe(1);
  await desk.pass(201);
  expect(attempts).toBe(2);
  expect(textOf(await desk.pass(1201))).toContain("⛔ The checker stopped on #1");
  expect(attempts).toBe(3);
});

test("a wrong format goes back to its worker with the errors", async () => {
  const desk = await deskWithChecker(async ({ format_errors }) => ({
    rows: format_errors.join().includes("rows") ? [] : "none",
  }));
  expect(textOf(await desk.say("/post Text."))).toContain("Folder preview");
});

test("a late worker is aborted, and its late result changes nothing", async () => {
  const check = async (_brief, { signal }) => {
    await once(signal, "abort");
    return { rows: [] };
  };
  const desk = await deskWithChecker(check, { waits: { deadline_seconds: 0.1 } });
  expect(textOf(await desk.say("/post Text."))).toContain("did not finish in its time");
  expect(await desk.records("assignment")).toMatchObject([{ state: "timed_out", attempt: 3 }]);
  expect(await desk.records("publication")).toMatchObject([{ state: "pending" }]);
});

test("a worker's crash is logged with its assignment's id, and no secret gets out", async () => {
  const desk = await deskWithChecker(async (_brief, { env }) => {
    throw new Error(`GET http://me:hunter2@proxy/bot${env.TELEGRAM_BOT_TOKEN}/x failed`);
  });
  const said = textOf(await desk.say("/post Text."));
  expect(said).toContain("[secret]");
  expect(desk.logs.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ assignment: 1, msg: "worker threw" }),
  );
  for (const secret of [desk.telegram.token, "hunter2"]) {
    expect(said + desk.logs.join("")).not.toContain(secret);
  }
});
