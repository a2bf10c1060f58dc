import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { World } from "../../../tests/support/world.js";
import type { Target } from "../target.js";

export function folderTarget({ home }: World): Target {
  const folder = join(home, "published");
  return {
    name: "folder",
    posts: ({ mark, title, body }) =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith(".md"))
        .map((name) => ({ id: basename(name, ".md"), content: readFileSync(join(folder, name), "utf8") }))
        .filter(({ content }) => content.includes(mark))
        .map(({ id, content }) => ({
          id,
          listable: true,
          visible: content.includes("\ndraft: false\n"),
          whole: content.includes(`\ntitle: ${title}\n`) && content.endsWith(`\n${body}\n`),
        })),
  };
}
