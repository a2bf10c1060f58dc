import { expect, test } from "vitest";
import { runProgram } from "./support/program.js";

test.each(["en", "zh"])(
  "copydesk demo stops a copy and an invented number, then publishes (%s)",
  async (LANG) => {
    const { code, stdout, stderr } = await runProgram(["demo"], { env: { LANG } });
    expect([code, stderr]).toEqual([0, ""]);
    expect(stdout.match(/^❌.*/gm)).toEqual(
      expect.arrayContaining([expect.stringContaining("93%"), expect.not.stringContaining("93%")]),
    );
    expect(stdout).toMatch(/1 of 1 published|已发布 1\/1/);
  },
);
