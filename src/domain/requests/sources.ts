import { z } from "zod";
import {
  anId,
  aText,
  byAgent,
  declareRequest,
  maybeFlag,
  maybeText,
  numbered,
  someTexts,
} from "./declaration.js";

function forSource(name: string, when: string) {
  return declareRequest(
    { source_id: anId },
    {
      effect: "consent",
      command: { name, read: numbered((source_id, words) => (words ? undefined : { source_id })) },
      talk: { when, fields: "`number`", read: ({ number = 0 }) => ({ source_id: number }) },
    },
  );
}

export const sourceRequests = {
  /** `seen` has the hits that earlier messages have shown. */
  search: declareRequest(
    {
      terms: someTexts.min(1),
      seen: z.object({ item_ids: z.array(z.string()), topic_ids: z.array(z.int()) }).optional(),
    },
    {
      effect: "look",
      command: { name: "search", zh: "搜索", read: (words) => (words ? { terms: [words] } : undefined) },
      tool: {
        does: "Search the collected items, notes, drafts and posts. Nothing is searched on the web.",
        args: () => ({ terms: z.array(byAgent.line(60)).min(1).max(6).describe("A few words each") }),
      },
      talk: {
        when: "a list of what the desk has collected on a subject",
        fields: "`terms`: each one to three words; give Chinese and English ones",
        read: ({ terms }) => ({ terms }),
      },
    },
  ),
  /** Searching a site needs consent, since the terms leave this machine. */
  "search-site": declareRequest({ kind: aText, terms: someTexts }, { effect: "consent" }),
  /** A link in a note may be a webhook, so it is opened only `with_links`. */
  note: declareRequest(
    { text: aText, links: someTexts, with_links: maybeFlag },
    {
      effect: "work",
      command: {
        name: "note",
        read: (text, { linksIn }) => (text ? { text, links: linksIn(text) } : undefined),
      },
      talk: {
        when: "a thought or a link kept",
        read: ({ message: { text, links } }) => ({ text, links, with_links: true }),
      },
    },
  ),
  /** With `forwarded`, the links were chosen by a stranger and not by the owner. */
  "read-links": declareRequest({ links: someTexts, forwarded: maybeFlag }, { effect: "work" }),
  /** Without an address, it follows the last link that the owner sent. */
  follow: declareRequest(
    { address: maybeText },
    {
      effect: "consent",
      command: {
        name: "add",
        read: (words, { addressesIn }) =>
          words ? addressesIn(words.replace(/[。，；！]+$/, "")).map((address) => ({ address })) : undefined,
      },
      talk: {
        when: "a site, feed or community followed",
        fields: "`text`: its address, or `this` for the last link",
        text: "needed",
        read: ({ text, message }) => ({ address: text === "this" ? message.links[0] : text }),
      },
    },
  ),
  "propose-sources": declareRequest(
    {},
    {
      effect: "look",
      command: { name: "suggest" },
      talk: { when: "sources proposed for their focus", needsRoom: true },
    },
  ),
  "follow-proposed": declareRequest({ addresses: someTexts }, { effect: "consent" }),
  "import-opml": declareRequest({ opml_base64: aText }, { effect: "consent" }),
  "try-examples": declareRequest({}, { effect: "consent" }),
  sources: declareRequest(
    {},
    { effect: "look", command: { name: "sources" }, talk: { when: "the sources listed" } },
  ),
  collect: declareRequest(
    {},
    { effect: "work", command: { name: "collect" }, talk: { when: "the sources read now" } },
  ),
  "mute-source": forSource("mute", "a source muted"),
  "unmute-source": forSource("unmute", "a source read again"),
  "remove-source": forSource("remove", "a source removed"),
  /** Takes back all that a removed source of the owner's material gave. */
  "clear-source": declareRequest({ source_id: anId }, { effect: "work" }),
};
