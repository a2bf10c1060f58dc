import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { runProgram as runHere } from "../../src/cli/program.js";
import { examineSettings } from "../../src/doctor/settings.js";
import { furnish, homePath } from "../../src/home/home.js";
import { nearMissesIn } from "../../src/home/near-misses.js";
import { packagePath } from "../../src/home/package-path.js";
import { parseSettings } from "../../src/home/settings-file.js";
import { withLocalPaths } from "../../src/home/settings-schema.js";
import { sourcePath } from "../../src/sources/own-address.js";
import { startDesk, textOf } from "../support/desk.js";
import { homeWith, printedBy, withVariables } from "../support/home.js";
import { startProgram } from "../support/program.js";
import { startWorld } from "../support/world.js";

const nearestIn = (files) => nearMissesIn(homeWith(files).home).map(({ values }) => values.nearest);

async function run(...words: string[]) {
  let code: number | undefined;
  const text = await printedBy(async () => {
    code = await runHere(["node", "copydesk", ...words]);
  });
  return { code, text };
}

test.each([
  ["TELEGRAM_TOKEN", "TELEGRAM_BOT_TOKEN"],
  ["export bot_token", "TELEGRAM_BOT_TOKEN"],
  ["Telegram Bot Token", "TELEGRAM_BOT_TOKEN"],
  ["TELEGRAM-BOT-TOKEN", "TELEGRAM_BOT_TOKEN"],
  ["TELEGARM_BOT_TOKEN", "TELEGRAM_BOT_TOKEN"],
  ["TELEGRAM_CHAT_ID", "TELEGRAM_OWNER_IDS"],
  ["TG_PROXY", "TELEGRAM_PROXY"],
  ["ALL_PROXY", "HTTPS_PROXY"],
  ["OPENAI_API_BASE", "OPENAI_BASE_URL"],
  ["OPENAI_MODEL", "COPYDESK_MODEL"],
  ["DEEPSEEK_API_KEY", "OPENAI_API_KEY"],
  ["API_KEY", "OPENAI_API_KEY"],
  ["NOTION_API_KEY", "NOTION_TOKEN"],
  ["NOTION_DATABASE_URL", "NOTION_DATABASE"],
  ["ＭＯＬＴＢＯＯＫ＿ＫＥＹ", "MOLTBOOK_API_KEY"],
])("%s in .env is taken for %s", (name, nearest) => {
  expect(nearestIn({ ".env": `\uFEFF# Mine\r\n${name} = abc\r\n${nearest}=\r\n` })).toEqual([nearest]);
});

test.each([
  ["copydesk.yml", "copydesk.yaml"],
  ["copydesk.yaml.txt", "copydesk.yaml"],
  ["copy-desk.yaml", "copydesk.yaml"],
  ["config.yml", "copydesk.yaml"],
  ["env", ".env"],
  [".env.txt", ".env"],
  ["USER.md.txt", "USER.md"],
  ["users.md", "USER.md"],
  ["Memory.txt", "MEMORY.md"],
])("a file named %s is taken for %s", (name, nearest) => {
  expect(nearestIn({ [name]: "x", [nearest]: "" })).toEqual([nearest]);
});

test("documented names, spares, comments and the desk's own files are no near misses", () => {
  const table = readFileSync(packagePath("docs/settings.md"), "utf8").match(/^\|.*/gm).join("\n");
  const documented = table.match(/(?<=`)[A-Z]+(_[A-Z]+)+(?=`)/g);
  expect(documented.length).toBeGreaterThan(20);
  for (const name of documented) expect(nearestIn({ ".env": `${name}=x` })).toEqual([]);

  const { home } = homeWith({
    ".env":
      "OPENAI_API_KEY=a\nOPENAI_API_KEY_OLD=b\n# BOT_TOKEN=c\nBOT_TOKEN=\nhttp_proxy=d\nPGPASSWORD=e\nTZ=UTC",
    ...Object.fromEntries(
      [
        "copydesk.db",
        "copydesk.db-wal",
        "desk.lock",
        "copydesk.yaml.bak",
        "USER.md.restored",
        ".env.example",
        "post.md",
      ].map((name) => [name, ""]),
    ),
  });
  furnish(home);
  expect(nearMissesIn(home)).toEqual([]);
});

test("the doctor names near misses beside a mistake, and the folder that ~ once made", () => {
  const { path } = homeWith({ ".env": "BOT_TOKEN=1:a", "copydesk.yml": "", "copydesk.yaml": "keep_days: 0" });
  mkdirSync(join(path, "~"));
  expect(examineSettings(path, {}).map(({ status, finding }) => `${status} ${finding.code}`)).toEqual([
    "fail setting-too-small",
    "warn file-misnamed",
    "warn variable-misnamed",
    "warn tilde-folder",
  ]);
});

test("each start prints a near miss without its value, and the chat hears of it once", async () => {
  const world = await startWorld({ model: false, postgres: "" });
  onTestFinished(world.stop);
  appendFileSync(join(world.home, ".env"), "NOTION_API_KEY=hunter2x9\n");
  for (const starts of [1, 2]) {
    const program = startProgram(["--home", world.home], world.env);
    onTestFinished(() => program.stop());
    world.owner.send(`/search start${starts}`);
    await world.owner.waitFor(new RegExp(`start${starts}`));
    await program.stop();
    expect(program.output.stderr).toMatch(/NOTION_API_KEY.*NOTION_TOKEN/);
    expect(program.output.stderr).not.toContain("hunter2x9");
  }
  expect(textOf(world.owner.messages).match(/sets NOTION_API_KEY/g)).toHaveLength(1);
});

test("a command that only reads fails on a missing home, and makes none", async () => {
  const { path } = homeWith({ "post.md": "# Title\n\nWords.\n" });
  const [missing, post] = [join(path, "typo"), join(path, "post.md")];
  for (const words of [
    ["export"],
    ["backup"],
    ["doctor"],
    ["check", post, "--offline"],
    ["collect", post, "--dry-run"],
  ]) {
    expect(await run(...words, "--home", missing)).toEqual({
      code: 2,
      text: expect.stringContaining(missing),
    });
  }
  expect(existsSync(missing)).toBe(false);
  expect(await run("export", "--home", path)).toMatchObject({ code: 2 });
});

test.each(["~/blog", "～/blog", "～／blog", "~\\blog", "$HOME/blog"])(
  "%s is in the user's folder",
  (typed) => {
    withVariables({ HOME: "/home/ann" });
    const { folder, weibo } = parseSettings(
      `folder:\n  path: ${typed}\nweibo:\n  browser: ${typed}\n  openclaw: ${typed}`,
      "en",
    );
    const paths = [
      folder.path,
      weibo.browser,
      weibo.openclaw,
      homePath(typed, {}),
      homePath(undefined, { COPYDESK_HOME: typed }),
    ];
    const sources = [typed, `git:${typed}`, `posts： “${typed}”`].map(sourcePath);
    expect(new Set([...paths, ...sources])).toEqual(new Set(["/home/ann/blog"]));
  },
);

test("~ counts alone and in a database's address, only at a path's start, and on the machine that does the work", () => {
  withVariables({ HOME: "/home/ann" });
  const folderOf = (typed: string) => parseSettings(`folder:\n  path: ${typed}\r\n`, "en").folder.path;
  expect(["~", "posts/~/a"].map(folderOf)).toEqual(["/home/ann", "posts/~/a"]);
  const { home } = homeWith({ ".env": "DATABASE_URL=postgres://a:~/@db/desk?sslrootcert=~/ca.crt" });
  expect(home.store()).toBe("postgres://a:~/@db/desk?sslrootcert=%2Fhome%2Fann/ca.crt");

  const sent = JSON.stringify(
    parseSettings("weibo:\n  browser: ~/chrome\nfolder:\n  path: /home/ann/blog", "en"),
  );
  vi.stubEnv("HOME", "/Users/ann");
  expect(withLocalPaths(JSON.parse(sent))).toMatchObject({
    weibo: { browser: "/Users/ann/chrome" },
    folder: { path: "/home/ann/blog" },
  });
});

test("a post, a backup, a restore and a check all go by ~", async () => {
  const user = homeWith({ "post.md": "# Title\n\nWords.\n" });
  withVariables({ HOME: user.path });
  const desk = await startDesk({ model: false, settings: { folder: { path: "~/blog" } } });
  await desk.say("/post # Hello\n\nA time-out is not a failure.");
  await desk.say("/publish 1");
  await desk.stop();
  expect(readdirSync(join(user.path, "blog"))).toEqual(["hello.md"]);

  expect(await run("backup", "~/desk.db", "--home", desk.home)).toEqual({
    code: 0,
    text: join(user.path, "desk.db"),
  });
  expect(await run("restore", "~/desk.db", "--home=~/desk")).toMatchObject({ code: 0 });
  expect(existsSync(join(user.path, "desk/copydesk.db"))).toBe(true);
  expect(await run("check", "~/post.md", "--offline", "--home=~/desk")).toMatchObject({ code: 0 });
});
