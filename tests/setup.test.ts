import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { pairingCode } from "../src/cli/pairing-code.js";
import { setUp, setUpIn } from "../src/cli/setup/index.js";
import { botTokenIn, tidied, timeZoneIn, tokensIn } from "../src/cli/setup/pasted.js";
import { openHome } from "../src/home/home.js";
import { enabledPlatforms } from "../src/platforms/lists.js";
import { platforms } from "../src/platforms/registry.js";
import { endpointIn } from "../src/text/pasted.js";
import { portOf, startProxy } from "./doubles/proxy.js";
import { json, startServer } from "./doubles/server.js";
import { startDesk, textOf } from "./support/desk.js";
import { startWorld } from "./support/world.js";

const [UP, DOWN, ENTER, CTRL_C] = ["\x1b[A", "\x1b[B", "\r", "\x03"];
const CUSTOM_ADDRESS = UP + UP + ENTER;
const LAST_CHOICE = UP + ENTER;

function ticking(...names: string[]): string {
  // Only the sitting that ticks Moltbook has a model, without which it is not offered.
  const listed = platforms.filter(
    ({ name, isLocal, usesModel }) => !isLocal && (!usesModel || names.includes(name)),
  );
  const offered = ["folder", ...listed.map(({ name }) => name)];
  return offered.map((name) => (names.includes(name) ? " " : "") + DOWN).join("") + ENTER;
}

type Answer = [question: string, keys: string];

/** Waits for each question in turn and presses its keys. Gives all that the terminal showed. */
async function sitIn(home: string, answers: Answer[], env: Record<string, string>): Promise<string> {
  const terminal = { input: new PassThrough(), output: Object.assign(new PassThrough(), { columns: 500 }) };
  let screen = "";
  terminal.output.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  const finished = setUpIn(terminal, home, env);
  let seen = 0;
  for (const [question, keys] of answers) {
    await vi.waitFor(() => expect(screen.slice(seen)).toContain(question), { interval: 2, timeout: 8000 });
    seen = screen.length;
    terminal.input.write(keys);
  }
  await finished;
  return screen;
}

async function startSitting(needs = {}) {
  const world = await startWorld(needs);
  onTestFinished(world.stop);
  world.model.script = () => "OK";
  const home = join(world.home, "new");
  const relays = {
    TELEGRAM_API_ROOT: world.telegram.url,
    NOTION_BASE_URL: world.notion?.url,
    MOLTBOOK_BASE_URL: world.moltbook?.url,
  };

  const sit = (answers: Answer[], env = {}) => sitIn(home, answers, { ...relays, ...env });
  return { ...world, home, sit, saved: () => openHome(home, {}) };
}

test("from an empty home to the pairing link, and a second run keeps every answer", async () => {
  const { telegram, model, notion, moltbook, search, speech, home, sit, saved } = await startSitting({
    notion: true,
    moltbook: true,
    search: [],
    speech: "unset",
  });
  const screen = await sit([
    ["Language", UP + ENTER],
    ["机器人的 token", ` “${telegram.token.replace(":", "： ")}” ${ENTER}`],
    ["用哪家的模型", CUSTOM_ADDRESS],
    ["接口地址", model.url.replace("/v1", "/") + ENTER],
    ["API 密钥", `Bearer ${model.key}${ENTER}`],
    ["scripted", ENTER],
    ["每日预算", `５０ 万${ENTER}`],
    ["时区", `北京${ENTER}`],
    ["在哪些地方发布", ticking("notion", "moltbook")],
    ["连接的 token", notion.token + ENTER],
    ["数据库的链接", notion.databaseLink + ENTER],
    ["智能体", moltbook.key + ENTER],
    ["笔记文件夹", ENTER],
    ["全网搜索", LAST_CHOICE],
    ["用哪个服务", ENTER],
    ["它的地址", `${search.switches.searxng.SEARXNG_URL}/${ENTER}`],
    ["语音", LAST_CHOICE],
    ["用哪个服务", LAST_CHOICE],
    ["/v1", speech.env.SPEECH_BASE_URL + ENTER],
    ["密钥", speech.env.SPEECH_API_KEY + ENTER],
    ["模型", speech.env.SPEECH_MODEL + ENTER],
  ]);

  expect(saved().settings()).toMatchObject({ language: "zh", timezone: "Asia/Shanghai" });
  expect(saved().env()).toMatchObject({
    TELEGRAM_BOT_TOKEN: telegram.token,
    OPENAI_BASE_URL: model.url,
    OPENAI_API_KEY: model.key,
    COPYDESK_MODEL: "scripted",
    NOTION_TOKEN: notion.token,
    NOTION_DATABASE: notion.databaseLink,
    MOLTBOOK_API_KEY: moltbook.key,
    ...speech.env,
  });
  expect(screen).toMatch(/能正常回答.*字段都对得上.*已认领.*试搜成功/s);
  expect(screen).toContain(`?start=${await pairingCode(saved())}`);
  expect(screen).not.toMatch(/AAdouble|sk-double|moltbook_sk/);
  expect(screen).not.toContain(notion.token);
  const secrets = readFileSync(join(home, ".env"), "utf8");
  expect(secrets).toContain("# 密钥只放在这里");
  expect(statSync(join(home, ".env")).mode & 0o777).toBe(0o600);

  const questions = [
    "Language",
    "沿用已保存",
    "哪家",
    "API 密钥",
    "哪个模型",
    "每日预算",
    "时区",
    "在哪些地方发布",
    "笔记文件夹",
    "全网搜索",
    "语音",
  ];
  await sit(questions.map((question) => [question, ENTER]));
  expect(readFileSync(join(home, ".env"), "utf8")).toBe(secrets);
  expect(saved().settings().model).toMatchObject({ daily_tokens: 500_000, context_tokens: 32_000 });
});

test("it asks for a proxy when Telegram cannot be reached, and Ctrl-C loses nothing", async () => {
  const { telegram, sit, saved } = await startSitting();
  const wall = await startServer(() => ({ status: 403, body: "Blocked" }));
  const proxy = await startProxy("http", { [portOf(wall)]: portOf(telegram) });
  onTestFinished(async () => void (await Promise.all([wall.stop(), proxy.stop()])));
  const screen = await sit(
    [
      ["Language", ENTER],
      ["The bot's token", telegram.token + ENTER],
      ["A proxy, such as", proxy.url + ENTER],
      ["Whose model", CTRL_C],
    ],
    { TELEGRAM_API_ROOT: wall.url },
  );
  expect(screen).toMatch(/cannot be reached.*The token works.*so far are saved/s);
  expect(screen).not.toContain(encodeURIComponent(proxy.password));
  expect(saved().env()).toMatchObject({ TELEGRAM_BOT_TOKEN: telegram.token, TELEGRAM_PROXY: proxy.url });
});

test("a wrong answer can be given again or skipped, and a key never goes to another provider", async () => {
  const { telegram, model, home, sit, saved } = await startSitting();
  await sit([
    ["Language", ENTER],
    ["The bot's token", CTRL_C],
  ]);
  const before = {
    TELEGRAM_BOT_TOKEN: telegram.token,
    OPENAI_BASE_URL: telegram.url,
    OPENAI_API_KEY: "old-key",
  };
  const lines = Object.entries(before).map(([name, value]) => `${name}=${value} # mine\r\n`);
  writeFileSync(join(home, ".env"), lines.join(""));
  await sit([
    ["Language", ENTER],
    ["The bot's token", `1:wrong${ENTER}`],
    ["What now", LAST_CHOICE],
    ["Whose model", CUSTOM_ADDRESS],
    ["Its address", model.url + ENTER],
    ["The API key", ENTER],
    ["What now", ENTER],
    ["Whose model", ENTER],
    ["The API key", model.key + ENTER],
    ["Which model", UP + ENTER],
    ["The model's name", `unlisted${ENTER}`],
    ["in a day", `5${ENTER}`],
    ["10,000 or more", `\x7fnone${ENTER}`],
    ["Your time zone", `Mars${ENTER}`],
    ["no such zone", CTRL_C],
  ]);
  expect(readFileSync(join(home, ".env"), "utf8")).toContain(
    `${lines[0]}OPENAI_BASE_URL=${model.url} # mine\r\n`,
  );
  expect(saved().env()).toMatchObject({ OPENAI_API_KEY: model.key, COPYDESK_MODEL: "unlisted" });
  expect(model.requests.map(({ headers }) => headers.authorization)).not.toContain("Bearer old-key");
});

const toTheModel = (address: string, key: string): Answer[] => [
  ["Language", ENTER],
  ["The bot's token", ENTER],
  ["Whose model", CUSTOM_ADDRESS],
  ["Its address", address + ENTER],
  ["The API key", key + ENTER],
];

const pastTheModel: Answer[] = [
  ["Language", ENTER],
  ["The bot's token", ENTER],
  ["Whose model", LAST_CHOICE],
  ["in a day", ENTER],
  ["Your time zone", ENTER],
];

const isListing = ({ path }) => path === "/v1/models";

test("a list that wants Anthropic's own headers is read, and a model that only streams passes", async () => {
  const { model, sit, saved } = await startSitting();
  model.streams = "only";
  model.fail({
    match: ({ headers }) => headers["x-api-key"] === model.key && "anthropic-version" in headers,
    when: "before",
    do: json({ data: [{ id: "native-model", type: "model" }], has_more: false }),
  });
  model.fail({
    match: isListing,
    when: "before",
    do: json({ error: { message: "Invalid bearer token" } }, 401),
  });
  const screen = await sit([
    ...toTheModel(model.url, model.key),
    ["native-model", ENTER],
    ["in a day", CTRL_C],
  ]);
  expect(screen).not.toContain("does not accept");
  expect(saved().env()).toMatchObject({ OPENAI_API_KEY: model.key, COPYDESK_MODEL: "native-model" });
});

test("a key that may not read the list is kept, and a wrong one that a public list let by is asked again", async () => {
  const { model, sit, saved } = await startSitting();
  model.fail({ match: isListing, when: "before", do: json({ data: [{ id: "scripted" }] }) });
  model.fail({ match: isListing, when: "before", times: 2, do: json({ error: "Missing scopes" }, 401) });
  await sit([
    ...toTheModel(model.url, "wrong"),
    ["Which model", ENTER],
    ["What now", ENTER],
    ["Whose model", ENTER],
    ["The API key", model.key + ENTER],
    ["The model's name", ENTER],
    ["in a day", CTRL_C],
  ]);
  expect(saved().env()).toMatchObject({ OPENAI_API_KEY: model.key, COPYDESK_MODEL: "scripted" });
});

test("a refused region is named, and a proxy is asked for", async () => {
  const { model, sit } = await startSitting();
  const refused = json({ error: { message: "Country, region, or territory not supported" } }, 403);
  model.fail({ match: () => true, when: "before", times: Infinity, do: refused });
  const screen = await sit([...toTheModel(model.url, model.key), ["A proxy, such as", CTRL_C]]);
  expect(screen).toContain("does not serve the region");
});

test.each([
  ["/api/ps", { models: [{ name: "scripted:latest", context_length: 4096 }] }, 4096],
  ["/props", { default_generation_settings: { n_ctx: 8192 } }, 8192],
  [
    "/api/v0/models",
    { data: [{ id: "scripted", loaded_context_length: 6000, max_context_length: 1e5 }] },
    6000,
  ],
])(
  "a local server's context is taken from %s, and Enter settles a budget",
  async (route, report, context) => {
    const { model, sit, saved } = await startSitting();
    model.fail({ match: ({ path }) => path === route, when: "before", do: json(report) });
    await sit([
      ...toTheModel(model.url, model.key),
      ["Which model", ENTER],
      ["in a day", ENTER],
      ["Your time zone", CTRL_C],
    ]);
    expect(saved().settings().model).toMatchObject({ context_tokens: context, daily_tokens: 300_000 });
  },
);

test("a context that is too small for any prompt is not taken", async () => {
  const { model, sit, saved } = await startSitting();
  model.context = 2048;
  await sit([
    ...toTheModel(model.url, model.key),
    ["Which model", ENTER],
    ["The context that the server", ENTER],
    ["start it with a larger context", `8192${ENTER}`],
    ["in a day", CTRL_C],
  ]);
  expect(saved().settings().model.context_tokens).toBe(8192);
});

test("Weibo starts as “only me”, and an own Chrome that does not answer is named", async () => {
  const { site, weibo, sit, saved } = await startSitting({ weibo: true });
  const screen = await sit(
    [
      ...pastTheModel,
      ["Where do you publish", ticking("weibo")],
      ["Who sees", ENTER],
      ["Which browser", DOWN + ENTER],
      ["debugging address", new URL(site.url).port + ENTER],
      ["What now", UP + UP + ENTER],
      ["your notes", CTRL_C],
    ],
    { WEIBO_BASE_URL: weibo.url },
  );
  expect(screen).toContain(`No Chrome answers at ${site.url}`);
  expect(saved().settings().weibo).toMatchObject({ enabled: true, visibility: "only-me", cdp: site.url });
});

test.each([
  [["hugo.toml", "content/post/first.md"], "content/post"],
  [["_config.yml", "source/about.md"], "source/_posts"],
  [["first.md"], ""],
])("a blog that holds %j gets its posts in “%s”", async (files, posts) => {
  const { home, sit, saved } = await startSitting();
  const blog = join(home, "..", "我的博客（新） 2");
  for (const file of files) {
    mkdirSync(join(blog, file, ".."), { recursive: true });
    writeFileSync(join(blog, file), "");
  }
  await sit([
    ...pastTheModel,
    ["Where do you publish", ticking("folder")],
    ["holds the posts", blog.replace(" ", "\\") + ENTER],
    ["no such folder", `\x7f 2${ENTER}`],
    ["your notes", CTRL_C],
  ]);
  expect(saved().settings().folder.path).toBe(join(blog, posts));
});

test("a notes folder is followed once the desk starts, and the owner hears of it after pairing", async () => {
  const desk = await startDesk({ paired: false });
  const notes = join(desk.home, "vault");
  mkdirSync(notes);
  writeFileSync(
    join(notes, "cache.md"),
    "# The cold cache\n\nAll hot keys expired at once, and the pool ran dry.\n",
  );
  const answers: Answer[] = [
    ...pastTheModel,
    ["Where do you publish", ENTER],
    ["folder of your notes, so", LAST_CHOICE],
    ["The folder of your notes", notes + ENTER],
  ];
  expect(await sitIn(desk.home, answers, {})).toContain(`/add ${notes}`);

  await desk.stop();
  expect(await sitIn(desk.home, answers, {})).toMatch(/go to the model's provider.*private stay out/s);
  await desk.start();
  await vi.waitUntil(async () => (await desk.records("item")).length > 0, 10_000);
  await desk.say(`/start ${await pairingCode(openHome(desk.home, {}))}`);
  expect(textOf(desk.owner.messages)).toContain("vault");
  expect(await desk.records("item")).toMatchObject([
    { own: true, text: expect.stringContaining("hot keys") },
  ]);
});

test("with no terminal it says what to do instead", async () => {
  await expect(setUp("/nowhere")).rejects.toMatchObject({ block: { code: "setup-no-terminal" } });
});

const token = `12345678:${"A".repeat(35)}`;

test.each([
  [botTokenIn, `Use this token to access the HTTP API: ${token} Keep it secure`, token],
  [botTokenIn, `export TELEGRAM_BOT_TOKEN="\u200B${token}"`, token],
  [endpointIn, "ｈｔｔｐｓ：//api.example。com/v1/chat/completions ", "https://api.example.com/v1"],
  [endpointIn, "localhost:8000/v1/", "http://localhost:8000/v1"],
  [endpointIn, "ftp://example.com", undefined],
  [tokensIn, "300，000 tokens", 300_000],
  [tokensIn, "0.3M", 300_000],
  [tokensIn, "$5", undefined],
  [timeZoneIn, "new york", "America/New_York"],
  [timeZoneIn, "ＵＴＣ＋８", "Etc/GMT-8"],
  [timeZoneIn, "asia／shanghai", "Asia/Shanghai"],
])("pasted text is understood: %$", (read, pasted, meant) => {
  expect(read(tidied(pasted))).toBe(meant);
});

test("each further platform is asked for as people paste it, tried, and switched on", async () => {
  const { telegram, mastodon, wechat, blog, sit, saved } = await startSitting({
    mastodon: true,
    wechat: true,
    blog: { builds: false },
  });
  const channel = telegram.channel({ username: "fieldnotes" });
  wechat.refuseAddress("203.0.113.7");
  const screen = await sit(
    [
      ["Language", ENTER],
      ["token", telegram.token + ENTER],
      ...pastTheModel.slice(2),
      ["Where do you publish", ticking("blog", "mastodon", "channel", "wechat", "xiaohongshu", "x")],
      ["The repository", blog.repository + ENTER],
      ["A token", ENTER],
      ["folder of posts", ENTER],
      ["A post's address", ENTER],
      ["Your server", `${mastodon.url}/@copydesk${ENTER}`],
      ["access token", mastodon.token + ENTER],
      ["channel's link", `https://t.me/fieldnotes/12${ENTER}`],
      ["AppID", wechat.appId + ENTER],
      ["The AppSecret (", wechat.secret + ENTER],
      ["What now", UP + UP + ENTER],
      ["your notes", CTRL_C],
    ],
    { WECHAT_BASE_URL: wechat.url },
  );
  expect(screen).toMatch(/content\/posts, for Hugo.*holds 500 characters.*The bot may post.*203\.0\.113\.7/s);
  expect(screen).not.toContain(mastodon.token);
  expect(saved().settings()).toMatchObject({
    mastodon: { server: mastodon.url },
    channel: { chat: String(channel.id) },
  });
  const { settings, env, path } = saved();
  expect(enabledPlatforms(settings(), env(), path).map(({ name }) => name)).toEqual([
    "blog",
    "mastodon",
    "channel",
    "wechat",
    "xiaohongshu",
    "x",
  ]);
});
