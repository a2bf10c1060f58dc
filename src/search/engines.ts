import type { SearchService } from "./service.js";

/** Services that search the whole web. Each is off until the owner sets it up. */
export const engines: SearchService[] = [
  {
    name: "searxng",
    title: "SearXNG",
    needs: { variable: "SEARXNG_URL", is: "address" },
    address: "SEARXNG_URL",
    search: async (...call) => (await import("./searxng.js")).search(...call),
  },
  {
    name: "tavily",
    title: "Tavily",
    needs: { variable: "TAVILY_API_KEY", is: "key" },
    address: "TAVILY_BASE_URL",
    search: async (...call) => (await import("./tavily.js")).search(...call),
  },
  {
    name: "bocha",
    title: "Bocha",
    needs: { variable: "BOCHA_API_KEY", is: "key" },
    address: "BOCHA_BASE_URL",
    search: async (...call) => (await import("./bocha.js")).search(...call),
  },
];

export const searchKeys = engines.flatMap(({ needs }) => (needs?.is === "key" ? needs.variable : []));
