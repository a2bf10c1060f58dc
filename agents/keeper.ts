import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeBuffer } from "encoding-sniffer";
import type { Worker } from "../src/dispatch/worker.js";
import { Blocked } from "../src/domain/block.js";
import type { Language } from "../src/domain/settings.js";
import type { MemorySection } from "../src/domain/wish.js";
import { translate } from "../src/home/locales.js";
import { withSetting } from "../src/home/settings-file.js";

/** Replaces a file whole or not at all, with the line ends that it had. */
async function change(home: string, name: string, edit: (text: string) => string): Promise<boolean> {
  const file = join(home, name);
  const saved = existsSync(file) ? decodeBuffer(await readFile(file), { defaultEncoding: "utf-8" }) : "";
  if (saved.includes("\uFFFD")) throw new Blocked("not-utf8", { name });
  const before = saved.replaceAll("\r\n", "\n");
  const edited = edit(before);
  if (edited === before) return false;
  await writeFile(`${file}.new`, saved.includes("\r\n") ? edited.replaceAll("\n", "\r\n") : edited, {
    flush: true,
  });
  await rename(`${file}.new`, file);
  return true;
}

/** At the end of its section, in whichever language that is headed; else under a new heading. */
function withLine(text: string, section: MemorySection, line: string, language: Language): string {
  const headingIn = (tongue: Language): string => `## ${translate(tongue, "memory-section", { section })}`;
  const lines = text.trimEnd().split("\n");
  if (lines.includes(`- ${line}`)) return text;
  const start = lines.findIndex((one) =>
    [headingIn("en"), headingIn("zh")].some((heading) => one.trim().toLowerCase() === heading.toLowerCase()),
  );
  if (start === -1) {
    return `${[text.trimEnd(), `${headingIn(language)}\n- ${line}`].filter(Boolean).join("\n\n")}\n`;
  }
  const next = lines.findIndex((one, index) => index > start && one.startsWith("#"));
  const end = lines.slice(0, next === -1 ? undefined : next).findLastIndex((one) => one.trim() !== "");
  return `${lines.toSpliced(end + 1, 0, `- ${line}`).join("\n")}\n`;
}

export const keeper: Worker = {
  async amend({ material, settings: { language } }, { home }) {
    if ("setting" in material) {
      await change(home, "copydesk.yaml", (text) =>
        withSetting(text, material.setting, material.value, language),
      );
      return { file: "copydesk.yaml" };
    }
    if ("remember" in material) {
      const file = material.section === "avoid" ? "MEMORY.md" : "USER.md";
      await change(home, file, (text) => withLine(text, material.section, material.remember, language));
      return { file };
    }
    const without = (text: string): string =>
      text
        .split("\n")
        .filter((line) => line.trim() !== material.forget)
        .join("\n");
    for (const file of ["MEMORY.md", "USER.md"]) if (await change(home, file, without)) return { file };
    throw new Blocked("line-gone", { line: material.forget });
  },
};
