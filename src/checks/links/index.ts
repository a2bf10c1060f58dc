import type { Checked, Doubt, Findings } from "../../domain/check.js";
import { inThread } from "../../threads/in-thread.js";
import { rowsOf, unchecked } from "./faults.js";
import type * as offline from "./offline.js";
import type { Reach } from "./remote.js";

type Options = Reach & {
  offline: boolean;
  /** For a second look: only these passages are judged. */
  doubts?: Doubt[];
};

const parsing = inThread<typeof offline>("src/checks/links/offline");

/** Checks that each link and image is well formed, is defined, and leads somewhere. */
export async function checkLinks(article: Checked, options: Options): Promise<Findings> {
  const { doubts, signal } = options;
  const { faults, remote } = await parsing("settleLinks", [article, doubts], { signal });
  let reached = { faults: remote.map(({ start }) => unchecked(start, "link-offline")), incomplete: false };
  if (!options.offline && remote.length > 0) {
    const { remoteFaults } = await import("./remote.js");
    reached = await remoteFaults(remote, options);
  }
  const all = [...faults, ...reached.faults].filter(({ status }) => !doubts || status === "fail");
  return { rows: rowsOf(article.text, all), doubts: [], incomplete: reached.incomplete };
}
