import { z } from "zod";
import { passed } from "../../../src/domain/diagnosis.js";
import { NEVER } from "../../../src/domain/time.js";
import { flag } from "../../../src/domain/typed-values.js";
import { type Platform, Refused } from "../../../src/platforms/platform.js";

/** What the toy's service holds, and how its next creating call goes. */
export const toyland = { posts: [] as { id: string; text: string; visible: boolean }[], next: "" };

/** A whole platform in one declaration, to show that nothing else has to know of one. */
export const toy: Platform = {
  name: "toy",
  names: { en: "Toyland", zh: "玩具国" },
  words: import.meta.dirname,
  settings: {
    schema: z.strictObject({ enabled: flag.default(true), room: z.string().default("attic") }),
    inChat: ["enabled", "room"],
  },
  variables: { TOY_TOKEN: { is: "key" } },
  profile: (settings, env) =>
    settings.toy.enabled && env.TOY_TOKEN
      ? {
          language: "en",
          suits: "Anything.",
          long_form: false,
          absence_is_proof: true,
          edits_in_place: false,
          interval_seconds: 0,
          photos: { most: 0, megabytes: 0 },
        }
      : undefined,
  faults: () => [],
  connect: async ({ text }) => ({
    async prepare() {},
    async create() {
      const { next, posts } = toyland;
      toyland.next = "";
      if (next === "refuse") throw new Refused("toy-refused");
      posts.push({ id: `toy-${posts.length}`, text: text.body, visible: true });
      if (next === "lose") throw new Error("No answer");
      return `toy-${posts.length - 1}`;
    },
    find: async () =>
      toyland.posts.filter((post) => post.text === text.body).map(({ id }) => ({ id, created_by: NEVER })),
    async complete() {},
    async verify(id) {
      if (!toyland.posts.some((post) => post.id === id && post.visible)) throw new Error("No such post");
      return { url: `https://toy.example/${id}`, verified: ["body"], fault: null };
    },
    async withdraw(id) {
      for (const post of toyland.posts) post.visible &&= post.id !== id;
    },
  }),
  examine: async ({ settings, env }) =>
    env.TOY_TOKEN ? [passed("doctor-toy", { room: settings.toy.room })] : [],
  setUp: async (sitting) => ({
    async ask() {
      sitting.save({ TOY_TOKEN: await sitting.dialogue.askSecret("setup-toy-key") });
      return true;
    },
    attempt: (reach) => sitting.examine("toy", reach),
  }),
};
