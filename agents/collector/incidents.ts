import type { Job } from "../../src/dispatch/worker.js";
import { platformName, translate } from "../../src/home/locales.js";
import { identify } from "../../src/sources/identity.js";
import { groupedBy } from "../../src/text/grouping/lists.js";
import { redact } from "../../src/text/secrets.js";

/** The desk's own troubles as log entries: one for each kind, with how often it happened. */
export const logIncidents: Job<"log-incidents"> = async ({ material, settings: { language } }, { env }) => {
  const kinds = groupedBy(material.incidents, ({ worker, block }) => `${worker} ${block.code}`);
  const entries = [...kinds.values()].flatMap((same) =>
    same.slice(-1).map(({ at, worker, title, block }) => {
      const platform = platformName(language, worker.replace("publisher-", ""));
      const reason = translate(language, `block-${block.code}`, { ...block.values, platform });
      const values = { platform, reason, title: title ?? "", times: same.length };
      return {
        guid: `${at} ${worker} ${block.code}`,
        source: "Copydesk",
        url: null,
        title: translate(language, "incident-title", values),
        text: redact(translate(language, "incident-text", values), env),
        author: null,
        published_at: at,
        teaser: false,
        reactions: null,
      };
    }),
  );
  return { title: "", items: identify("incidents", entries), cursor: {}, skipped: [] };
};
