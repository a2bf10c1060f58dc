import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { diagnosisView } from "../../handlers/render/diagnosis.js";
import { Wording } from "../../handlers/render/wording.js";
import { failure } from "../doctor/finding.js";
import { examine, parts } from "../doctor/index.js";
import type { Diagnosis } from "../domain/diagnosis.js";
import { type Language, languageSchema, type Settings, settingsSchema } from "../domain/settings.js";
import { systemClock } from "../domain/time.js";
import { type Home, openHome } from "../home/home.js";
import { machineLanguage } from "../home/settings-file.js";
import type { Reach } from "../platforms/platform.js";
import { redact } from "../text/secrets.js";
import { readStoredSources } from "./stored-sources.js";

/** Under default settings, a platform could fail for reasons that the owner's own would have settled. */
const PARTS_WITHOUT_SETTINGS = ["telegram", "sources", "disk"];

function languageDespiteMistake(home: Home): Language {
  const file = join(home.path, "copydesk.yaml");
  const text = statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : "";
  const written = /^\uFEFF?language\W+(\w+)/im.exec(text)?.[1]?.toLowerCase();
  return languageSchema.safeParse(written).data ?? machineLanguage(home.env());
}

function readSettings(home: Home): { settings: Settings; mistake?: Diagnosis } {
  try {
    return { settings: home.settings() };
  } catch (error) {
    const settings = settingsSchema.parse({ language: languageDespiteMistake(home) });
    return { settings, mistake: { part: "settings", ...failure(error) } };
  }
}

async function examinePart(part: string, home: Home, reach: Reach): Promise<Diagnosis[]> {
  try {
    const sources = part === "sources" ? await readStoredSources(home) : [];
    return await examine(part, { ...reach, sources });
  } catch (error) {
    return [{ part, ...failure(error) }];
  }
}

/** Tries all parts at once and prints them in order. Gives false if any failed. */
export async function printDiagnosis(homePath: string): Promise<boolean> {
  const home = openHome(homePath, process.env);
  const { settings, mistake } = readSettings(home);
  const words = new Wording(settings, systemClock());
  const reach = { settings, env: home.env(), home: home.path, signal: new AbortController().signal };
  console.error(words.say("doctor-trying"));

  const chosen = mistake ? PARTS_WITHOUT_SETTINGS : parts;
  let isWell = true;
  for await (const rows of [
    mistake ? [mistake] : [],
    ...chosen.map((part) => examinePart(part, home, reach)),
  ]) {
    const { spans } = diagnosisView({ rows }, words);
    if (rows.length > 0) console.log(redact(spans.map(({ text }) => text).join(""), reach.env));
    if (rows.some(({ status }) => status === "fail")) isWell = false;
  }
  return isWell;
}
