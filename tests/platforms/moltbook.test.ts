import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { Blocked } from "../../src/domain/block.js";
import type { Adaptation, Notes } from "../../src/domain/publication.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { answerOf, numberIn } from "../../src/platforms/moltbook/challenge.js";
import { moltbook as platform } from "../../src/platforms/moltbook/index.js";
import { Refused, type Sending } from "../../src/platforms/platform.js";
import {
  isPostCreation,
  isVerification,
  type MoltbookDouble,
  type OwnPost,
  solveChallenge,
  startMoltbook,
} from "../doubles/moltbook.js";
import { makePuzzle } from "../doubles/moltbook-puzzles.js";
import { type Fault, json } from "../doubles/server.js";
import { connectTo } from "../support/connection.js";

const ALL = ["author", "title", "body", "submolt", "visible"];
const text: Adaptation = {
  title: "A time-out is not a failure",
  body: "Look for the post **before** you send it again.",
  summary: "",
  slug: "",
  category: "",
  tags: [],
  gist: "",
  by_model: true,
};

let moltbook: MoltbookDouble;
beforeEach(async () => {
  moltbook = await startMoltbook();
});
afterEach(() => moltbook.stop());

function sendingOf(more: Partial<Sending> = {}, settings: object = {}): Sending {
  const sending: Sending = {
    text,
    photos: [],
    replaces: null,
    date: "2026-11-01T17:30:00.000Z",
    notes: {},
    async note(notes) {
      sending.notes = { ...sending.notes, ...notes };
    },
    others: [],
    insisted: false,
    solve: async (problem) => solveChallenge(problem),
    settings: settingsSchema.parse({ waits: { request_seconds: 0, answer_seconds: 1 }, moltbook: settings }),
    env: { MOLTBOOK_API_KEY: moltbook.key, MOLTBOOK_BASE_URL: moltbook.url },
    home: "",
    signal: new AbortController().signal,
    ...more,
  };
  return sending;
}

async function create(sending: Sending): Promise<string> {
  const connection = connectTo(platform, sending);
  await connection.prepare();
  return connection.create();
}

/** On a new connection, as after a restart. */
async function finish(sending: Sending, id: string) {
  const connection = connectTo(platform, sending);
  await connection.complete(id);
  return connection.verify(id);
}

async function publish(sending = sendingOf()) {
  return finish(sending, await create(sending));
}

async function failureOf(work: Promise<unknown>): Promise<Blocked> {
  const error = await work.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(Blocked);
  return error as Blocked;
}

const noModel = () => Promise.reject(new Blocked("no-model"));
const thePost = () => moltbook.ownPosts[0] as OwnPost;
const answersSent = () => moltbook.requests.filter(isVerification).map(({ body }) => body.answer);

describe("before sending", () => {
  test("it is on only with a key, and follows the settings", () => {
    const { settings, env } = sendingOf({}, { blog_link: true, interval_seconds: 150 });
    expect(platform.profile(settings, env)).toMatchObject({
      language: "en",
      interval_seconds: 150,
      blog_link: "ends",
    });
    expect(platform.profile(settings, { MOLTBOOK_API_KEY: " " })).toBeUndefined();
    expect(platform.profile(sendingOf({}, { enabled: false }).settings, env)).toBeUndefined();
  });

  test("fields that Moltbook lacks are emptied", () => {
    expect(platform.format?.({ ...text, summary: "s", slug: "s", category: "c", tags: ["t"] })).toEqual(text);
  });

  test.each<[string, Partial<Sending>, object?]>([
    ["moltbook-no-title", { text: { ...text, title: " " } }],
    ["moltbook-title-too-long", { text: { ...text, title: "t".repeat(301) } }],
    ["moltbook-body-too-long", { text: { ...text, body: "b".repeat(40_001) } }],
    ["moltbook-no-submolt", {}, { submolt: "genral" }],
    ["no-model", { solve: noModel }],
    ["moltbook-practice-failed", { solve: async () => 9 }],
  ])("%s stops it before anything is created", async (code, more, settings) => {
    const sending = sendingOf(more, settings);
    expect((await failureOf(create(sending))).block.code).toBe(code);
    expect(moltbook.requests.filter(isPostCreation)).toEqual([]);
    expect(sending.notes).toEqual({});
  });

  test("an unclaimed agent does not post", async () => {
    moltbook.claimed = false;
    expect((await failureOf(create(sendingOf()))).block.code).toBe("moltbook-unclaimed");
  });

  test.each([
    ["failed expired", false, undefined],
    ["failed expired unseen", false, "moltbook-challenges-failing"],
    ["failed none expired none open", false, "moltbook-challenges-failing"],
    ["failed passed failed failed", false, undefined],
    ["unneeded failed failed failed", false, undefined],
    ["failed ".repeat(7), true, undefined],
    ["failed ".repeat(8), true, "moltbook-near-suspension"],
  ])("after %s, insisted %s: %s", async (history, insisted, code) => {
    const others = history.split(" ").map((challenge): Notes => ({ challenge }));
    const prepared = connectTo(platform, sendingOf({ others, insisted })).prepare();
    expect(await prepared.catch((error: Blocked) => error.block.code)).toBe(code);
  });

  test("a publication's own lost attempts count towards the run", async () => {
    moltbook.fail({ match: isPostCreation, when: "before", times: 3, do: "reset" });
    const sending = sendingOf();
    for (let attempt = 0; attempt < 3; attempt++) await failureOf(create(sending));
    expect((await failureOf(create(sending))).block.code).toBe("moltbook-challenges-failing");
  });
});

describe("creating", () => {
  test.each(["current", "older", "none"] as const)(
    "a post goes out where challenges are %s",
    async (form) => {
      moltbook.challenges = form;
      moltbook.submolts.push("notes");
      const sending = sendingOf({}, { submolt: "m/Notes" });
      const readBack = await publish(sending);
      expect(readBack).toEqual({
        url: `https://www.moltbook.com/post/${thePost().id}`,
        verified: ALL,
        fault: null,
      });
      const status = form === "none" ? "bypassed" : "verified";
      expect(moltbook.ownPosts).toMatchObject([{ content: text.body, submolt: "notes", status }]);
      expect(sending.notes).toMatchObject({
        challenge: form === "none" ? "unneeded" : "passed",
        busy_until: "",
      });
    },
  );

  test("the platform is held from before the call, and the challenge is stored before it is solved", async () => {
    const sending = sendingOf();
    let before: Notes = {};
    moltbook.fail({
      match: isPostCreation,
      when: "before",
      do: () => {
        before = sending.notes;
      },
    });
    const id = await create(sending);
    expect(Date.parse(before.busy_until ?? "")).toBeGreaterThan(Date.now());
    expect(sending.notes).toMatchObject({ remote_id: id, challenge_code: thePost().challenge?.code });
    expect((await connectTo(platform, sending).verify(id)).fault?.code).toBe("moltbook-pending");
  });

  test.each<[Fault["do"], boolean]>([
    [json({ statusCode: 400, message: ["title is too short"] }, 400), true],
    [json({ success: false, error: "Invalid API key" }, 401), true],
    [json({ success: false, error: "Account suspended", hint: "1 day" }, 401), true],
    [json({ statusCode: 403, message: "Forbidden" }, 403), true],
    [{ status: 403, body: "<html>Request blocked</html>" }, false],
    [json({ statusCode: 409, message: "Conflict" }, 409), false],
    [json({ success: false, error: "Try later" }), false],
    [json({ success: true }, 201), false],
    [json({}, 504), false],
    ["reset", false],
  ])("%j is a refusal: %s", async (reply, isRefusal) => {
    moltbook.fail({ match: isPostCreation, when: "before", do: reply });
    const sending = sendingOf();
    expect((await failureOf(create(sending))) instanceof Refused).toBe(isRefusal);
    expect(sending.notes.busy_until === "").toBe(isRefusal);
    expect(moltbook.requests.filter(isPostCreation)).toHaveLength(1);
  });

  test("silence is given up on and is no refusal, even if memory is collected meanwhile", async () => {
    setFlagsFromString("--expose-gc");
    moltbook.fail({ match: isPostCreation, when: "before", do: () => void runInNewContext("gc()") });
    moltbook.fail({ match: isPostCreation, when: "before", do: "silence" });
    expect(await failureOf(create(sendingOf()))).not.toBeInstanceOf(Refused);
    expect(moltbook.requests.filter(isPostCreation)).toHaveLength(1);
  });

  test("the cooldown is a refusal that names its wait", async () => {
    moltbook.cooldownMs = 150_000;
    await publish();
    const error = await failureOf(create(sendingOf({ text: { ...text, title: "Another" } })));
    expect(error).toBeInstanceOf(Refused);
    expect(error.block.transient).toBe(true);
    expect(error.block.retry_after_seconds).toBeGreaterThan(100);
  });

  test("once a suspension is known, no other post tries its luck", async () => {
    moltbook.suspendedUntil = Date.now() + 60_000;
    const first = sendingOf();
    expect((await failureOf(create(first))).block.code).toBe("moltbook-suspended");
    const { block } = await failureOf(create(sendingOf({ others: [first.notes], insisted: true })));
    expect(block.values.time).toBe(new Date(moltbook.suspendedUntil).toISOString());
    expect(moltbook.requests.filter(isPostCreation)).toHaveLength(1);
  });

  test.each(["creating", "answering"])(
    "a suspension of the older form, met in %s, holds too",
    async (step) => {
      const first = sendingOf();
      const id = step === "answering" && (await create(first));
      Object.assign(moltbook, { suspensions: "older", suspendedUntil: Date.now() + 7 * 86_400_000 });
      await failureOf(id ? finish(first, id) : create(first));
      const { block } = await failureOf(create(sendingOf({ others: [first.notes], insisted: true })));
      expect(Date.parse(block.values.time ?? "")).toBeGreaterThanOrEqual(moltbook.suspendedUntil);
      expect(moltbook.requests.filter(isPostCreation)).toHaveLength(1);
    },
  );

  test("the title of a post that was taken down goes out again only if the owner insists", async () => {
    const first = sendingOf();
    await publish(first);
    await connectTo(platform, first).withdraw(thePost().id);
    const others = [first.notes];
    expect((await failureOf(create(sendingOf({ others })))).block.code).toBe("moltbook-title-used");
    expect(moltbook.requests.filter(isPostCreation)).toHaveLength(1);
    const refused = sendingOf({ others, insisted: true });
    expect((await failureOf(create(refused))).block.code).toBe("moltbook-suspended");
    await connectTo(platform, sendingOf({ others: [{ ...refused.notes, suspended_until: "" }] })).prepare();
  });

  test("an earlier post of ours in the reply is not taken for the new one", async () => {
    await publish();
    const sending = sendingOf();
    expect((await failureOf(create(sending))).block.code).toBe("moltbook-already-posted");

    thePost().created_at = "2026-01-01T00:00:00.000Z";
    moltbook.fail({ match: isPostCreation, when: "before", do: json({ post: { id: thePost().id } }, 201) });
    expect((await failureOf(create(sending))).block.code).toBe("moltbook-already-posted");
    expect(sending.notes.remote_id).toBeUndefined();
  });

  test("another agent's post in the reply is never ours", async () => {
    const [post] = moltbook.addPosts([{ title: text.title, content: text.body }]);
    moltbook.fail({ match: isPostCreation, when: "before", do: json({ success: true, post }, 201) });
    const sending = sendingOf();
    expect((await failureOf(create(sending))).block.code).toBe("moltbook-answered-with-other");
    expect(sending.notes.remote_id).toBeUndefined();
    expect((await connectTo(platform, sending).verify(post?.id ?? "")).fault?.code).toBe("moltbook-not-ours");
  });
});

describe("the challenge", () => {
  test("a wrong answer is sent once, and the post is reported as hidden", async () => {
    const sending = sendingOf();
    const id = await create(sending);
    sending.solve = async () => 1 / 3;
    await finish(sending, id);
    expect((await finish(sending, id)).fault?.code).toBe("moltbook-challenge-failed");
    expect(answersSent()).toEqual(["0.33"]);
    expect(sending.notes).toMatchObject({ challenge: "failed", busy_until: "" });
  });

  test.each(["before", "after"] as const)(
    "an answer lost %s it counts is repeated unchanged",
    async (when) => {
      moltbook.fail({ match: isVerification, when, do: "reset" });
      const sending = sendingOf();
      await failureOf(publish(sending));
      sending.solve = async () => 0;
      expect((await finish(sending, thePost().id)).fault).toBeNull();
      expect(answersSent()).toEqual([thePost().challenge?.answer, thePost().challenge?.answer]);
      expect(sending.notes.challenge).toBe("passed");
    },
  );

  test("an unknown code counts as a failure", async () => {
    moltbook.fail({ match: isVerification, when: "before", do: json({ message: "Unknown code" }, 404) });
    expect((await publish()).fault?.code).toBe("moltbook-challenge-failed");
  });

  test.each([true, false])(
    "an expired one is recorded and put to nobody (model ready: %s)",
    async (isReady) => {
      moltbook.challengeMs = -1;
      const sending = sendingOf();
      const id = await create(sending);
      if (!isReady) sending.solve = noModel;
      expect((await finish(sending, id)).fault?.code).toBe("moltbook-challenge-expired");
      expect(sending.notes).toMatchObject({ challenge: "expired", busy_until: "" });
    },
  );

  test("when the model fails, the owner is asked, and only a number of theirs is sent", async () => {
    const sending = sendingOf();
    const id = await create(sending);
    const { text: puzzle = "", expires_at = 0 } = thePost().challenge ?? {};
    sending.solve = noModel;
    const { block } = await failureOf(finish(sending, id));
    expect(block).toMatchObject({
      asks: "owner_answer",
      values: { puzzle, time: new Date(expires_at).toISOString() },
    });
    expect(block.transient).toBeUndefined();

    await sending.note({ owner_answer: "18 or 20?" });
    expect((await failureOf(finish(sending, id))).block.asks).toBe("owner_answer");
    await sending.note({ owner_answer: " ２０。" });
    expect((await finish(sending, id)).fault).toBeNull();
    expect(answersSent()).toEqual(["20.00"]);
  });

  test("whatever is typed or computed, an answer is a number with two decimals or nothing", () => {
    const numbers = fc.oneof(fc.double(), fc.string({ unit: "grapheme" }).map(numberIn));
    fc.assert(
      fc.property(numbers, (number) => /^-?\d+\.\d\d$/.test(answerOf(number) ?? "0.00")),
      { seed: 1 },
    );
    const typed = ["２７．５", "−3", "1,200", "", "1,5", "0x10", "1e3"].map((reply) =>
      answerOf(numberIn(reply)),
    );
    expect(typed).toEqual(["27.50", "-3.00", "1200.00", undefined, undefined, undefined, undefined]);
  });

  test("the scripted solver reads every puzzle of the double", () => {
    for (let serial = 0; serial < 5000; serial++) {
      const puzzle = makePuzzle(serial);
      expect(solveChallenge(puzzle.text).toFixed(2)).toBe(puzzle.answer);
    }
  });
});

describe("after a lost reply", () => {
  async function lost(): Promise<Sending> {
    moltbook.fail({ match: isPostCreation, when: "after", do: json({}, 504) });
    const sending = sendingOf();
    await failureOf(create(sending));
    return sending;
  }
  const failList = (path: string, status: number) =>
    moltbook.fail({ match: (request) => request.path.endsWith(path), when: "before", do: json({}, status) });

  test("the post is found, and its challenge is read from it", async () => {
    const sending = await lost();
    const { id, created_at } = thePost();
    expect(await connectTo(platform, sending).find()).toEqual([{ id, created_by: created_at }]);
    expect((await finish(sending, id)).fault).toBeNull();
  });

  test("a challenge that cannot be read leaves the post pending and the platform held", async () => {
    moltbook.repeatsChallenge = false;
    const sending = await lost();
    expect((await finish(sending, thePost().id)).fault?.code).toBe("moltbook-pending");
    expect(sending.notes.busy_until).not.toBe("");
  });

  test("neither another agent's post nor another text is found", async () => {
    await publish(sendingOf({ text: { ...text, body: "Other words." } }));
    const posts = moltbook.addPosts([{ title: text.title, content: text.body }]);
    moltbook.fail({ match: ({ query }) => query.has("author"), when: "before", do: json({ posts }) });
    expect(await connectTo(platform, sendingOf()).find()).toEqual([]);
  });

  test("a list that is down is not taken for absence, but one that is gone is passed over", async () => {
    moltbook.listsPending = false;
    const connection = connectTo(platform, await lost());
    failList("/me/posts", 500);
    expect((await failureOf(connection.find())).block.code).toBe("moltbook-down");
    failList("/me/posts", 404);
    expect(await connection.find()).toEqual([]);
    moltbook.listsPending = true;
    failList("/me/posts", 500);
    expect(await connection.find()).toHaveLength(1);
  });
});

describe("after publishing", () => {
  test.each<[Partial<OwnPost>, string, string[]]>([
    [{ is_spam: true }, "moltbook-spam", ["visible"]],
    [{ deleted: true }, "moltbook-post-gone", ALL],
    [{ title: "Other", content: "Look" }, "moltbook-mismatch", ["title", "body"]],
    [{ submolt: "other" }, "moltbook-mismatch", ["submolt"]],
  ])("%j reads back as %s", async (change, code, wrong) => {
    const sending = sendingOf();
    await publish(sending);
    const { fault, verified } = await finish(sending, Object.assign(thePost(), change).id);
    expect(fault?.code).toBe(code);
    expect(verified).toEqual(ALL.filter((name) => !wrong.includes(name)));
  });

  test("taking down counts only once the post is gone, and may be repeated", async () => {
    await publish();
    const withdraw = () => connectTo(platform, sendingOf()).withdraw(thePost().id);
    moltbook.fail({
      match: ({ method }) => method === "DELETE",
      when: "before",
      do: json({ success: true }),
    });
    expect((await failureOf(withdraw())).block.code).toBe("moltbook-not-deleted");
    await withdraw();
    await withdraw();
    expect(thePost().deleted).toBe(true);
  });
});
