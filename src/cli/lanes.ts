import { Blocked } from "../domain/block.js";
import { type Environment, laneNames } from "../domain/settings.js";

/** These need nothing of the desk's own disk, so any machine can help with them. Checkers stay where the secrets are that they look for. */
const portable = ["router", "reviewer", "writer-core", "adapting", "retrospective"];

const usingModel = [
  ...portable,
  "checker-text",
  "checker-grounding",
  "fixer",
  "checker-taxonomy",
  "publisher-moltbook",
];

/** The lanes that need each secret. Moltbook's publisher has a model solve its challenges. */
const holders: Record<string, string[]> = {
  TELEGRAM_BOT_TOKEN: [],
  OPENAI_API_KEY: usingModel,
  FALLBACK_API_KEY: usingModel,
  NOTION_TOKEN: ["publisher-notion", "checker-taxonomy", "collector-page", "collector-history"],
  MOLTBOOK_API_KEY: ["publisher-moltbook", "collector-moltbook"],
};

/** Reads `--only`: names with commas between them, of which `collector-*` stands for a family. */
export function lanesNamed(only: string | undefined): string[] {
  if (only === undefined) return portable;
  const names = only
    .normalize("NFKC")
    .toLowerCase()
    .split(/[\s,、]+/)
    .filter(Boolean);
  const lanes = (names.length > 0 ? names : [""]).flatMap((name) => {
    const named = laneNames.filter((lane) =>
      name.endsWith("*") ? lane.startsWith(name.slice(0, -1)) : lane === name,
    );
    if (named.length === 0) throw new Blocked("worker-unknown", { name, known: laneNames.join(", ") });
    return named;
  });
  // The keeper edits the desk's own files.
  if (lanes.includes("keeper")) throw new Blocked("worker-stays", { name: "keeper" });
  return [...new Set(lanes)];
}

export function withoutOthersSecrets(env: Environment, lanes: readonly string[]): Environment {
  const isNeeded = (name: string): boolean => holders[name]?.some((lane) => lanes.includes(lane)) ?? true;
  return Object.fromEntries(Object.entries(env).filter(([name]) => isNeeded(name)));
}

/** Enough for the desk to count a platform or a model as set up, without holding its key. */
export function marksOf({
  NOTION_TOKEN,
  NOTION_DATABASE,
  MOLTBOOK_API_KEY,
  COPYDESK_MODEL,
}: Environment): Environment {
  return {
    ...(NOTION_TOKEN && { NOTION_TOKEN: "held", NOTION_DATABASE }),
    ...(MOLTBOOK_API_KEY && { MOLTBOOK_API_KEY: "held" }),
    ...(COPYDESK_MODEL && { COPYDESK_MODEL }),
  };
}
