import { spawnSync } from "node:child_process";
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

test("ending a thread while V8 compiles for it does not abort the process", () => {
  const script = `
    const { once } = require("node:events");
    import("./dist/src/threads/start.js").then(async ({ startThread }) => {
      const resourceLimits = { maxOldGenerationSizeMb: 16, maxYoungGenerationSizeMb: 96 };
      for (let round = 0; round < 12; round++) {
        const thread = startThread("tests/fixtures/compiling-thread.cjs", { resourceLimits });
        await once(thread, "message");
        await new Promise((resolve) => setTimeout(resolve, round % 4));
        await thread.terminate();
      }
      console.log("survived");
    });`;
  const flags = ["--allow-natives-syntax", "--min-semi-space-size=32"];
  const { stdout, stderr } = spawnSync(process.execPath, [...flags, "-e", script], { encoding: "utf8" });
  expect(stdout.trim(), stderr).toBe("survived");
});
