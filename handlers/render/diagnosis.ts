import type { Diagnosis } from "../../src/domain/diagnosis.js";
import { bold, type Line, type View, view } from "./view.js";
import type { Wording } from "./wording.js";

const marks: Record<Diagnosis["status"], string> = { pass: "✅", warn: "⚠️", fail: "❌" };

export function diagnosisView({ rows }: { rows: readonly Diagnosis[] }, words: Wording): View {
  return view(
    rows.flatMap(({ part, status, finding }): Line[] => [
      [
        `${marks[status]} `,
        bold(words.say("doctor-part", { part, platform: part })),
        `  ${words.reason(finding)}`,
      ],
      ...(status === "pass" ? [] : [words.needs(finding)]),
    ]),
  );
}
