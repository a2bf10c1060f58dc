import { execFileSync, execSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { examineSources } from "../../src/doctor/sources.js";
import { explain } from "../../src/home/locales.js";
import { settingsSchema } from "../../src/home/settings-schema.js";
import { readCommits } from "../../src/sources/ops-log/git.js";
import { homeWith, withVariables } from "../support/home.js";

const { signal } = new AbortController();

/** Ann's commit and a stranger's, as seen by a service whose user has no settings for git. */
function repository() {
  const { path } = homeWith();
  const unset = { GIT_CONFIG_GLOBAL: undefined, GIT_AUTHOR_EMAIL: undefined, EMAIL: undefined };
  withVariables({ HOME: path, XDG_CONFIG_HOME: path, GIT_CONFIG_NOSYSTEM: "1", ...unset });
  const folder = join(path, "Ann's $project");
  mkdirSync(folder);
  const git = (...words: string[]) => execFileSync("git", ["-C", folder, ...words], { stdio: "ignore" });
  const commit = (message: string, name: string) =>
    git(
      "-c",
      `user.name=${name}`,
      "-c",
      `user.email=${name}@home.example`,
      "commit",
      "--allow-empty",
      "-m",
      message,
    );
  git("init");
  commit("Add the cache", "ann");
  commit("Fix a typo", "joann");
  return { folder, git, commit };
}

const titlesIn = async (folder: string) =>
  (await readCommits(folder, {}, signal)).found.map(({ title }) => title);

test.each([
  [undefined, "git-no-email"],
  ["ann@work.example", "git-no-own-commits"],
])(
  "with user.email %s no commit is the owner's, until the command that is named has run",
  async (email, code) => {
    const { folder, git } = repository();
    if (email) git("config", "user.email", email);
    const reading = await readCommits(folder, {}, signal);
    expect(reading).toMatchObject({ found: [], skipped: [{ code }] });
    expect(reading.cursor).toEqual({});
    const sources = [folder, `git:${folder}`].map((address) => ({ kind: "ops-log", address }));
    const findings = await examineSources(sources, { settings: settingsSchema.parse({}), env: {}, signal });
    expect(findings.map(({ finding }) => finding.code)).toEqual([code, code]);

    execSync(`${reading.skipped[0].values.command} Ann@home.example`);
    expect(await titlesIn(folder)).toEqual(["Add the cache"]);
  },
);

test("a repository that was being read does not fall silent when its user.email goes", async () => {
  const { folder, git, commit } = repository();
  git("config", "user.email", "ann@home.example");
  const { cursor } = await readCommits(folder, {}, signal);
  git("config", "--unset", "user.email");
  commit("Remove the cache", "ann");
  await expect(readCommits(folder, cursor, signal)).rejects.toMatchObject({
    block: { code: "git-no-email" },
  });
});

test("another user's repository is refused with the command that lets git read it", async () => {
  const { folder, git } = repository();
  git("config", "user.email", "ann@home.example");
  mkdirSync(join(folder, "docs"));
  // Git's own switch for this, since only root could give the folder away.
  withVariables({ GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", LANGUAGE: "zh_CN" });
  const { block } = await readCommits(join(folder, "docs"), {}, signal).catch((error) => error);
  expect(explain("en", block)).toMatch(/another user.*sudo -u .*safe\.directory/);

  execSync(block.values.command);
  expect(await titlesIn(folder)).toEqual(["Add the cache"]);
});
