import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { backUpDesk, restoreDesk } from "../../src/cli/backup.js";
import { takeStore } from "../../src/cli/store.js";
import { examine } from "../../src/doctor/index.js";
import { initialFacts } from "../../src/domain/facts.js";
import { furnish, openHome } from "../../src/home/home.js";
import { explain } from "../../src/home/locales.js";
import { withSetting } from "../../src/home/settings-file.js";
import { writeFact } from "../../src/store/facts.js";
import { homeWith, printedBy } from "../support/home.js";
import { runProgram } from "../support/program.js";

const OLD_FILES = {
  "copydesk.yaml":
    "language: zh\ntimezone: Asia/Shanghai\nprivate_words: [老王]\nreview: {cards: 5}\nfolder: {path: /old/blog}\n",
  "USER.md": "## 风格\n- 不提女儿\n",
  "MEMORY.md": "## 不要重复\n- 缓存\n",
};

async function started(files = {}) {
  const place = homeWith(files);
  furnish(place.home);
  await (await takeStore(place.home)).close();
  return place;
}

/** A home that has been worked in, and its backup. */
async function backedUp(files = {}) {
  const place = await started(files);
  const { db, close } = await takeStore(place.home);
  await writeFact(db, "desk", { last_ids: { ...initialFacts.last_ids, topic: 7 } });
  await close();
  const backup = await printedBy(() => backUpDesk(place.home, undefined));
  return { ...place, backup };
}

const restore = (path: string, backup: string) => printedBy(() => restoreDesk(openHome(path, {}), backup));

test("on a new machine that was started once, the backup's files take the templates' place", async () => {
  const { backup } = await backedUp(OLD_FILES);
  const fresh = await started();
  fresh.write("USER.md", `\uFEFF${fresh.read("USER.md").replaceAll("\n", "\r\n")}`);
  expect(await restore(fresh.path, backup)).toMatch(/^恢复完成/);
  for (const [name, text] of Object.entries(OLD_FILES)) expect(fresh.read(name)).toBe(text);
  expect(readdirSync(fresh.path).filter((name) => name.includes("restor"))).toEqual([]);
});

test("what the owner set on the new machine stays, and the backup's settings fill in the rest", async () => {
  const { backup } = await backedUp(OLD_FILES);
  const fresh = await started({ "USER.md": "## Focus\n- queues\n", "USER.md.restored": "Half copied." });
  const answered = withSetting(fresh.read("copydesk.yaml"), "folder.path", "/new/blog", "en");
  fresh.write("copydesk.yaml", `${answered}private_words: [Falcon] # mine\n`);

  expect(await restore(fresh.path, backup)).toMatch(/copydesk.yaml.restored, USER.md.restored-2/);
  expect(openHome(fresh.path, {}).settings()).toMatchObject({
    language: "zh",
    timezone: "Asia/Shanghai",
    private_words: ["Falcon", "老王"],
    review: { cards: 5 },
    folder: { path: "/new/blog" },
  });
  expect(["USER.md", "USER.md.restored", "USER.md.restored-2", "MEMORY.md"].map(fresh.read)).toEqual([
    "## Focus\n- queues\n",
    "Half copied.",
    OLD_FILES["USER.md"],
    OLD_FILES["MEMORY.md"],
  ]);
});

test("in its own home a backup brings back no setting that the owner has taken out since", async () => {
  const { path, backup, write, read } = await backedUp({ "copydesk.yaml": "approval: {topics: auto}\n" });
  write("copydesk.yaml", "keep_days: 9\n");
  await restore(path, backup);
  expect(["copydesk.yaml", "copydesk.yaml.restored"].map(read)).toEqual([
    "keep_days: 9\n",
    "approval: {topics: auto}\n",
  ]);
});

test("a backup with a number out of range is restored, and the line is named", async () => {
  const old = await backedUp();
  old.write("copydesk.yaml", "keep_days: 999999999\n");
  const backup = await printedBy(() => backUpDesk(old.home, undefined));
  expect(await restore(homeWith().path, backup)).toMatch(/Line 1 .*keep_days.*100000.*\nRestored/);
});

function overwritePage(file: string, name: string, change: (page: Buffer) => void): void {
  const database = new Sqlite(file);
  const page = database.prepare("select rootpage from sqlite_master where name = ?").pluck().get(name);
  const size = database.pragma("page_size", { simple: true });
  database.close();
  const bytes = readFileSync(file);
  change(bytes.subarray((page - 1) * size, page * size));
  writeFileSync(file, bytes);
}

const spoilPhotos = (file: string) => overwritePage(file, "photos", (page) => page.fill(0xff));

async function diagnosis({ path, home }) {
  const reach = { settings: home.settings(), env: {}, home: path, signal: new AbortController().signal };
  return (await examine("database", { ...reach, sources: [] }))[0];
}

test.each([
  ["a page that no start reads is damaged", spoilPhotos, "database-unreadable"],
  ["its head is overwritten", (file) => writeFileSync(file, "x".repeat(9000)), "database-unreadable"],
  ["it is cut short", (file) => truncateSync(file, 8192), "database-unreadable"],
  ["it is cut to one byte", (file) => truncateSync(file, 1), "database-emptied"],
  ["it is cut to nothing", (file) => truncateSync(file, 0), "database-emptied"],
  ["it is deleted", (file) => rmSync(file), "database-missing"],
])(
  "when %s, a start, a backup and the doctor name the newest backup, which restores",
  async (_, harm, code) => {
    const place = await backedUp();
    const { home, path } = place;
    const [newest, broken] = [join(homeWith().path, "my desk.db"), join(path, "backups/copydesk-9999.db")];
    await printedBy(() => backUpDesk(home, broken));
    await printedBy(() => backUpDesk(home, newest));
    truncateSync(broken, 5000);
    harm(home.database);
    const harmed = existsSync(home.database) && readFileSync(home.database, "base64");

    const command = `copydesk restore '${newest}' --home ${path}`;
    const block = { code, values: { command } };
    await expect(takeStore(home)).rejects.toMatchObject({ block });
    await expect(backUpDesk(home, undefined)).rejects.toMatchObject({ block });
    const { status, finding } = await diagnosis(place);
    expect({ status, finding }).toMatchObject({ status: "fail", finding: block });
    expect(explain("zh", finding)).toContain(command);
    expect(existsSync(home.database) && readFileSync(home.database, "base64")).toBe(harmed);

    await restore(path, newest);
    expect(await diagnosis(place)).toMatchObject({ status: "pass" });
    await (await takeStore(home)).close();
  },
);

test("the doctor finds an index that disagrees with its table, and a restore mends it", async () => {
  const place = await backedUp();
  overwritePage(place.home.database, "sqlite_autoindex_facts_1", (page) =>
    page.write("dusk", page.indexOf("desk")),
  );
  expect(await diagnosis(place)).toMatchObject({ status: "fail", finding: { code: "database-unreadable" } });
  await restore(place.path, place.backup);
  expect(await diagnosis(place)).toMatchObject({ status: "pass" });
});

test("with no backup, the way to an empty desk is named, and works", async () => {
  const { home, path } = await started();
  rmSync(home.database);
  const { block } = await takeStore(home).catch((error) => error);
  expect(explain("en", block)).toMatch(/is missing.*know of none.*delete desk.lock/);
  rmSync(join(path, "desk.lock"));
  await (await takeStore(home)).close();
  expect(existsSync(home.database)).toBe(true);
});

test("the program names damage in the owner's language, with no stack trace", async () => {
  const { home, path, backup } = await backedUp(OLD_FILES);
  overwritePage(home.database, "topics", (page) => page.fill(0xff));
  for (const command of ["chat", "export"]) {
    const { code, stderr } = await runProgram([command, "--home", path]);
    expect(code).toBe(2);
    expect(stderr).toMatch(/^数据库.*已损坏.*\n$/);
    expect(stderr).toContain(`copydesk restore ${backup} `);
  }
});
