import { connectLazily, type Platform } from "../platform.js";
import { faultsOf, format } from "./text.js";

const POST_LINK =
  /https?:\/\/(?:www\.|m\.)?weibo\.(?:com|cn)\/(?:\d+|detail|status)\/([A-Za-z0-9]{8,19})(?![A-Za-z0-9])/;

export const weibo: Platform = {
  name: "weibo",

  profile({ weibo: settings }, env) {
    if (!settings.enabled && !env.WEIBO_BASE_URL) return undefined;
    return {
      name: "weibo",
      language: settings.language,
      suits: "One sharp, timely judgement that stands on its own in a few sentences.",
      long_form: false,
      absence_is_proof: false,
      edits_in_place: false,
      interval_seconds: settings.interval_seconds,
      photos: { most: 18, megabytes: 20 },
      ...(settings.blog_link && { blog_link: "ends" }),
      link_pattern: POST_LINK.source,
      has_login: true,
      remarks: [
        { key: "preview-visibility", values: { visibility: settings.visibility } },
        ...(settings.ai_label ? [{ key: "preview-ai-label", by_model: true }] : []),
      ],
    };
  },

  format,
  faults: faultsOf,
  connect: (sending) => connectLazily(async () => (await import("./connection.js")).connect(sending)),
  responses: async (...call) => (await import("./responses.js")).readResponses(...call),
  login: async (...call) => (await import("./login.js")).login(...call),
};
