import { isPageCreation, notionError } from "../../../tests/doubles/notion.js";
import type { World } from "../../../tests/support/world.js";
import { revocableKey, squeeze, type Target } from "../target.js";

export function notionTarget({ notion }: World): Target {
  return {
    name: "notion",
    service: {
      server: notion,
      isCreation: isPageCreation,
      isStep: () => true,
      isSearch: ({ path }) => path.endsWith("/query"),
      finishingSteps: 6,
      serverError: notionError(504, "gateway_timeout"),
      tooMany: { ...notionError(429, "rate_limited"), headers: { "retry-after": "1" } },
      shortWaits: { answer_seconds: 1, deadline_seconds: 2 },
      setListDelay(ms) {
        notion.listDelayMs = ms;
      },
      ...revocableKey(notion, notionError(401, "unauthorized")),
    },
    posts: ({ mark, title, body }) =>
      notion.pages
        .filter(({ properties }) => String(properties.title).includes(mark))
        .map((page) => ({
          id: page.id,
          listable: !page.in_trash,
          visible: !page.in_trash && page.properties.status === "Published",
          whole: page.properties.title === title && squeeze(page.text()) === squeeze(body),
        })),
  };
}
