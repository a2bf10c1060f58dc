import type * as rules from "../src/checks/taxonomy/index.js";
import { blockOf } from "../src/dispatch/runner.js";
import type { Worker } from "../src/dispatch/worker.js";
import type { Row } from "../src/domain/check.js";
import { localPlatform } from "../src/platforms/lists.js";
import type { Platform } from "../src/platforms/platform.js";
import { platforms } from "../src/platforms/registry.js";
import { inThread } from "../src/threads/in-thread.js";

const parsing = inThread<typeof rules>("src/checks/taxonomy/index");

export const taxonomyChecker: Worker = {
  async proofread({ material: { article, offline, past }, settings }, { env, home, signal }) {
    // The first spelling of a term is the one that counts, so the owner's settings come first.
    const known = [settings.vocabulary];
    const unchecked: Row[] = [];
    async function addTermsOf({ vocabulary }: Platform): Promise<void> {
      try {
        if (vocabulary) known.push(await vocabulary({ settings, env, home, signal }));
      } catch (error) {
        unchecked.push({
          checker: "checker-taxonomy",
          status: "unchecked",
          line: null,
          finding: blockOf(error, env),
        });
      }
    }
    for (const platform of platforms) if (!offline && !platform.isLocal) await addTermsOf(platform);
    known.push(past);
    await addTermsOf(localPlatform);
    const vocabulary = {
      categories: known.flatMap(({ categories }) => categories),
      tags: known.flatMap(({ tags }) => tags),
    };
    const findings = await parsing("checkTaxonomy", [article, vocabulary], { signal });
    return { ...findings, rows: [...findings.rows, ...unchecked], incomplete: unchecked.length > 0 };
  },
};
