import { expect, test } from "vitest";
import { endThread, giveBack, takeThread } from "../src/threads/pool.js";

test("a thread that fails while no call listens neither ends the desk nor is used again", async () => {
  const failing = await takeThread(false);
  giveBack(failing);
  failing.emit("error", new Error("out of memory"));
  const next = await takeThread(false);
  expect(next).not.toBe(failing);
  await Promise.all([failing.terminate(), endThread(next)]);
});
