import { expect, test } from "vitest";
import { resolveSources } from "../../src/sources/resolve.js";
import { accessIn, blocked, read } from "../sources/reading.js";
import { vaultOf } from "../support/vault.js";

const HUSH = "Told the doctor about the HUSH dose.";
const OPEN = "## Restore\nThe nightly restore failed.\n";

async function readingOf(files: Record<string, string | Buffer>) {
  const { items, notes } = await read("ops-log", vaultOf(files).path);
  return { items, notes, all: JSON.stringify(items) };
}

const asSaved = {
  plainly: (text: string) => text,
  "on Windows": (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "as UTF-16": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
};

const wholeNotes = [
  "---\nprivate: true\n---\n",
  "---\nPublish: False\n---\n",
  '\n---\ntitle: Monday\nprivate: "yes" # for now\n---\n',
  "---\ntags: [journal, private]\n---\n",
  "---\ntags:\n  - 日记\n  - 私密/健康\n---\n",
  "---\n私密：是\n---\n",
  "---\ntitle: a: broken: [line\nvisibility: private\n---\n",
  "---\ndg-publish: false\n---\n",
  "+++\nprivate = true\n+++\n",
  '{\n  "private": true\n}\n',
  "private:: true\n\n",
  "title: Monday\npublished: false\n---\n",
  "#private\n\n",
  "# Monday\n\nA long day. #私密\n\n",
  "# Monday (private)\n",
  "---\ntags: work private\n---\n",
  "---\nprivate: ✅\n---\n",
  "---\n密级: 机密\n---\n",
  "# Monday\nprivate:: true\n\n",
];

test.each(Object.entries(asSaved))(
  "a note that is marked as private gives nothing, saved %s",
  async (_, save) => {
    const files = Object.fromEntries(
      wholeNotes.map((mark, at) => [`n${at}.md`, save(`${mark}${OPEN}\n## More\n${HUSH}\n`)]),
    );
    const { items, notes } = await readingOf(files);
    expect(items.map(({ source }) => source)).toEqual([]);
    expect(notes?.counts).toMatchObject({ taken: 0, private: wholeNotes.length });
  },
);

test("a private part is left out, and the rest of its note is taken", async () => {
  const parts = [
    `## 私事，别写进文章\n${HUSH}\n### 细节\n${HUSH}\n`,
    `##私密\n${HUSH}\n`,
    `## Private\n${HUSH}\n`,
    `## Private: health\n${HUSH}\n`,
    `## Health [do not publish]\n${HUSH}\n`,
    `## 🔒 Health\n${HUSH}\n`,
    `## 体检（不要公开）\n${HUSH}\n`,
    `## Health #private\n${HUSH}\n`,
    `## Health\n#private\n\n${HUSH}\n`,
    `## Health <!-- private -->\n${HUSH}\n`,
    `Off the record\n---\n${HUSH}\n`,
    `## Day\n**以下内容不要发**\n\n${HUSH}\n\n${HUSH}\n`,
    `## Day\n> [!private] Health\n> ${HUSH}\n`,
    `## Day\n- ${HUSH} #private\n  - ${HUSH}\n`,
    `## Day\n私事：${HUSH}\n`,
    `## Day\n${HUSH}（别写进文章）\n`,
    `## 私人事务\n${HUSH}\n`,
    `##\u00a0不想公开的部分\n${HUSH}\n`,
    `## 这部分不要发到博客上\n${HUSH}\n`,
    `## Personal life\n${HUSH}\n`,
    "## Day\n妈妈住院了，\n我请了三天假。（别写进文章） ^a1b2c3\n",
    "## Day\n老王要离职了，这个别写进文章。\n",
    `## Day\n${HUSH} Do not publish this.\n`,
    `## Day\nPS（别写进去）：${HUSH}\n`,
    "## Day\n修好了缓存。（私事：下午去了医院。）然后上线。\n",
    `## Day\n<details><summary>私密</summary>\n\n${HUSH}\n</details>\n`,
    `~~~~~~~~\n\n## Private\n${HUSH}\n\n~~~~~~~~\n`,
    `## Day\n<private>\n${HUSH}\n\n${HUSH}\n</private>\n`,
    `## Day\n%% private %%\n${HUSH}\n\n${HUSH}\n%% /private %%\n`,
  ];
  const files = parts.map((part, at) => [
    `n${at}.md`,
    `---\nprivate: false\n---\n${part}\n## Restore\nRestore ${at} failed.\n`,
  ]);
  const { items, notes } = await readingOf(Object.fromEntries(files));
  expect(items.map(({ text }) => text).sort()).toEqual(parts.map((_, at) => `Restore ${at} failed.`).sort());
  expect(notes?.counts).toMatchObject({ taken: parts.length, in_part: parts.length });
});

test("a note about privacy is not a private note", async () => {
  const files = {
    "private-networks.md": "## Private networks on AWS\nA subnet with no gateway.\n",
    "Privacy law/a.md": "## Why I do not publish on Medium\nIt has a paywall.\n",
    "b.md": "---\ndraft: true\npublish: true\ntags: [private-cloud]\n---\n## 私有化部署\n很贵。\n",
    "c.md": "## Classes\nUse `#private` fields.\n```sh\n# private\nls\n```\n",
    "d.md": "## Don't share mutable state\nCopy it.\n",
    "e.md": "## Passwords\nWe moved from MD5 to bcrypt in 2024, and it took the whole team three weeks.\n",
    "f.md": "## 隐私、安全与合规\n这个仓库我设成了私有（private）。\n\nIf the check fails, do not publish.\n",
    "g.md": "## Daily notes\nObsidian fills in {{date}} for you.\n",
    "C++/模板/特化.md": "## 特化\n偏特化只能用于类。\n",
  };
  expect((await readingOf(files)).notes?.counts).toEqual({ taken: 9, in_part: 0, private: 0, not_notes: 0 });
});

test("notes in private folders, and those that git or Obsidian leave out, are not read", async () => {
  const hushed = [
    "Private/a.md",
    "work/_private/b.txt",
    "90 私密/c.md",
    "Personal/d.md",
    "私密文档/a.md",
    "My Private Notes/a.md",
    "Secret/a.md",
    "个人/a.md",
    "salary.private.md",
    "[私密] 体检.md",
  ];
  const ignored = ["journal/e.md", "work/scratch.md", "Health/f.md", "x/2026-therapy.md", "logseq/bak/g.md"];
  const vault = vaultOf({
    ...Object.fromEntries([...hushed, ...ignored].map((name) => [name, HUSH])),
    ".gitignore": "\uFEFFjournal/\r\n*.log\r\n",
    "work/.gitignore": "*.md\n!kept.md\n",
    ".obsidian/app.json": JSON.stringify({ userIgnoreFilters: ["Health/", "/therapy/"] }),
    "Private/app.log": `2026-03-01 09:00:00 ${HUSH}\n`,
    "app.log": "2026-03-01 09:00:00 ERROR disk full\n",
    "work/kept.md": OPEN,
  });
  const titlesOf = async (path: string) =>
    (await read("ops-log", path)).items.map(({ title }) => title).sort();
  expect(await titlesOf(vault.path)).toEqual(["Disk full", "Restore"]);
  // The same holds for a part of the vault, and for one file.
  expect(await titlesOf(vault.file("work"))).toEqual(["Restore"]);
  for (const name of ["Private", "Private/a.md", "Health", "journal/e.md", "x/2026-therapy.md"]) {
    expect([name, await titlesOf(vault.file(name))]).toEqual([name, []]);
  }

  vault.write({ ".obsidian/app.json": '{"userIgnoreFilters": ["Hea' });
  await expect(read("ops-log", vault.path)).rejects.toMatchObject(blocked("ops-log-rules-unreadable"));
});

test("a list of credentials is left out whole and named, but a note that mentions one password is kept", async () => {
  const { items, notes, all } = await readingOf({
    "home.md": `# Accounts\n## Router\nwifi password: correcthorse\npin 4821\nHUSH-net\n\n${OPEN}`,
    "服务器.md": "## 账号密码\n阿里云 root Zx9HUSH22\n宝塔 admin Qq7HUSH\n",
    "passwords.txt": "bank Xk9HUSH\n",
    "misc.md": "## Misc\ndb password: Aa1bbbbb\napi_key: Zx9kkLm22\ntoken: Qq7kkLm22\nhost: HUSH.example\n",
    "deploy.md": "## Deploy\nIt failed because the password: hunter2x9 had expired.\n",
  });
  expect(all).not.toMatch(/HUSH|hunter2|horse/);
  expect(items.map(({ title }) => title).sort()).toEqual(["Deploy", "Restore"]);
  expect(notes?.credentials.map(({ heading }) => heading).sort()).toEqual([
    "Misc",
    "Router",
    "passwords",
    "账号密码",
  ]);
});

test("a clipping is a stranger's, and a template or a drawing is nobody's", async () => {
  const words = "I ran our cluster for three years.";
  const { items, notes } = await readingOf({
    "my private name.md": `---\ntitle: "Why we left"\nsource: "https://www.other.example/left"\nauthor:\n  - "[[Jane Stranger]]"\n---\n## One\n${words}\n## Two\nNever again.\n`,
    "剪藏/b.md": `${words} B`,
    "c.md": `> 本文由 [简悦 SimpRead](http://ksria.com/simpread/) 转码， 原文地址 [zhihu](https://zhihu.example/p/1)\n\n${words} C`,
    "daily.md": "# {{date:YYYY-MM-DD}}\n## Plan\n<% tp.date.now() %> three things",
    "Templates/meeting.md": "## Attendees\nNames",
    "Blanks/book.md": "## Author\nName",
    ".obsidian/templates.json": '{"folder": "Blanks"}',
    "plan.excalidraw.md": "## Drawing\nN4KAkARALgng",
    "hugo.md": "## Layouts\nWrite `{{ title }}` there.\n```dataview\nLIST FROM x\n```\n",
  });
  expect(items.filter(({ own }) => own)).toMatchObject([{ text: "Write {{ title }} there." }]);
  expect(
    items.filter(({ own }) => !own).sort((a, b) => (a.url ?? "").localeCompare(b.url ?? "")),
  ).toMatchObject([
    { title: "", url: null, source: "" },
    {
      title: "Why we left",
      author: "Jane Stranger",
      url: "https://www.other.example/left",
      source: "other.example",
    },
    { url: "https://zhihu.example/p/1" },
  ]);
  expect(notes?.counts).toMatchObject({ taken: 4, not_notes: 4 });
});

test("a local file of text is a note however it is added, and a saved page is not", async () => {
  const vault = vaultOf({
    "a.md": "<!-- draft -->\nWords.",
    "b.TXT": "Words.",
    NOTES: "Words.",
    "c.html": "<p>Words enough.</p>",
  });
  const kinds = [];
  for (const name of ["a.md", "b.TXT", "NOTES", "c.html"]) {
    const [source] = await resolveSources(vault.file(name), accessIn());
    kinds.push(source?.kind);
  }
  expect(kinds).toEqual(["ops-log", "ops-log", "ops-log", "page"]);
  expect((await read("ops-log", vault.file("NOTES"))).items).toMatchObject([{ own: true, text: "Words." }]);
});

test("of a log that is too long, errors are kept first, and the count is of the entries left out", async () => {
  const route = (at: number) => String(at).replace(/\d/g, (digit) => "ghjklmnpqr".charAt(Number(digit)));
  const routine = Array.from({ length: 2600 }, (_, at) =>
    `2026-03-01T02:00:00Z INFO no error on /${route(at)}\n`.repeat(2),
  );
  const grave = ["FATAL orders table truncated", "[warn] disk at 91%", "备份失败"].map(
    (words) => `2026-03-01T01:00:00Z ${words}\n`,
  );
  const { items, skipped } = await read(
    "ops-log",
    vaultOf({ "app.log": [...grave, ...routine].join("") }).path,
  );
  expect(items.slice(-3).map(({ title }) => title)).toEqual([
    "备份失败",
    "Disk at 91%",
    "Orders table truncated",
  ]);
  expect(skipped).toMatchObject([{ code: "ops-log-too-many", values: { count: `${(2600 - 497) * 2}` } }]);
});

test("a diary with times is no log to git, and keeps its marks, as does a note with a fence left open", async () => {
  const diary = (words: string) =>
    ["Fixed the retry.", `${words} #private`, `Private: ${words}`, "Shipped it."]
      .map((entry, day) => `[2026-03-0${day + 1} 09:00:00] ${entry}\n`)
      .join("");
  const { items, all } = await readingOf({
    ".gitignore": "ignored.txt\n",
    "ignored.txt": diary(HUSH).replaceAll("Fixed", "HUSH"),
    "diary.txt": diary(HUSH),
    "open.md": `## Day\n\`\`\`sh\nls\n\n%% ${HUSH} %%\n## Private\n${HUSH}\n`,
  });
  expect(all).not.toContain("HUSH");
  expect(items.map(({ title }) => title).sort()).toEqual(["Day", "Fixed the retry.", "Shipped it."]);
});
