import { z } from "zod";
import type { SourceText } from "./item.js";
import type { Instant } from "./time.js";

/** The most model calls that one question may cost, including the call that reads the owner's message. */
export const CALLS_FOR_A_QUESTION = 2;

/** `kind` says what a text is to the desk, where it is no collected item. */
export type Exhibit = SourceText & {
  /** A note that no draft rests on. */
  is_unused?: boolean;
  kind?: "card" | "draft" | "post" | "records" | "manual";
  date?: Instant | null;
  /** For a post: where it stands, and how readers took it if that is known. */
  post?: { platform: string; responses: { likes: number; comments: number } | null };
};

export type AnswerMaterial = {
  question: string;
  /** The owner asked for something that the desk does not do. */
  cannot: boolean;
  topic: { id: number; title: string; status: string } | null;
  sources: Exhibit[];
  /** The numbers by which the owner already knows some of the sources, from the card or the last answer. */
  numbers: Record<string, number>;
  earlier: { question: string; answer: string }[];
  terms: string[];
  with_manual: boolean;
  /** The platforms that are switched on, and today's date on the owner's clock. */
  desk: { platforms: string[]; today: string };
  max_calls: number;
};

/** A source that an answer cites. Code has found each cited passage in it, and `context` is the text around the first one. */
const citationSchema = z.object({
  number: z.int(),
  id: z.string(),
  kind: z.enum(["item", "own", "card", "draft", "post", "records", "manual"]),
  title: z.string(),
  source: z.string(),
  url: z.string().nullable(),
  context: z.string(),
  /** For a PDF: the pages on which the cited passages stand. */
  pages: z.array(z.int()).optional(),
});
export type Citation = z.infer<typeof citationSchema>;

export const nextSteps = [
  "write",
  "angle",
  "revise",
  "research",
  "objections",
  "show",
  "doctor",
  "review",
] as const;

export const answerSchema = z.object({
  /** `unproved` claimed to rest on a source, and code could not find that it does. */
  parts: z.array(
    z.object({
      is: z.enum(["cited", "opinion", "missing", "talk", "unproved"]),
      text: z.string(),
      numbers: z.array(z.int()),
      /** By a citation's number: the page of its PDF on which this part rests. */
      pages: z.record(z.string(), z.int()).optional(),
    }),
  ),
  citations: z.array(citationSchema),
  /** Suggested next steps. Each becomes a button, whose label comes from code and not from the model. */
  next: z.array(z.object({ do: z.enum(nextSteps), text: z.string() })),
});
export type Answer = z.infer<typeof answerSchema>;
