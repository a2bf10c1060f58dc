import { resolve } from "node:path";
import type * as rules from "../src/checks/taxonomy/index.js";
import { vocabularyOfFolder } from "../src/checks/taxonomy/past-posts.js";
import { blockOf } from "../src/dispatch/runner.js";
import type { Worker } from "../src/dispatch/worker.js";
import type { Row } from "../src/domain/check.js";
import { notion } from "../src/platforms/notion/index.js";
import { inThread } from "../src/threads/in-thread.js";

const parsing = inThread<typeof rules>("src/checks/taxonomy/index");

export const taxonomyChecker: Worker = {
  async proofread({ material: { article, offline, past }, settings }, { env, home, signal }) {
    // The first spelling of a term is the one that counts, so the owner's settings come first.
    const known = [settings.vocabulary];
    const unchecked: Row[] = [];
    if (!offline && notion.profile(settings, env)) {
      const { notionVocabulary } = await import("../src/platforms/notion/vocabulary.js");
      await notionVocabulary({ settings, env, home, signal }).then(
        (options) => known.push(options),
        (error: unknown) =>
          unchecked.push({
            checker: "checker-taxonomy",
            status: "unchecked",
            line: null,
            finding: blockOf(error, env),
          }),
      );
    }
    known.push(past, await vocabularyOfFolder(resolve(home, settings.folder.path)));

    const vocabulary = {
      categories: known.flatMap(({ categories }) => categories),
      tags: known.flatMap(({ tags }) => tags),
    };
    const findings = await parsing("checkTaxonomy", [article, vocabulary], { signal });
    return { ...findings, rows: [...findings.rows, ...unchecked], incomplete: unchecked.length > 0 };
  },
};
