import type { Topic } from "../../../src/domain/topic.js";
import type { Turn } from "../turn.js";

/** By its place in the package, which holds after an upgrade has moved the package, and in either language. */
const EXAMPLE = /[\\/]data[\\/]examples[\\/](?:en|zh)[\\/][^\\/]+$/;

export function restsOnExamples(turn: Turn, itemIds: readonly string[]): boolean {
  return itemIds.some((id) =>
    EXAMPLE.test(turn.sources.get(turn.items.get(id)?.source_id ?? undefined)?.address ?? ""),
  );
}

/** The example sources are made up, so a piece that rests on one goes to the folder and nowhere else. */
export function mayGoTo(turn: Turn, topic: Pick<Topic, "merged_source_ids">, platform: string): boolean {
  return platform === "folder" || !restsOnExamples(turn, topic.merged_source_ids);
}

export function platformsFor(turn: Turn, topic: Pick<Topic, "merged_source_ids">): string[] {
  return turn.situation.platforms.map(({ name }) => name).filter((name) => mayGoTo(turn, topic, name));
}
