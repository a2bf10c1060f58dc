import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import type { Photo } from "../../src/domain/photo.js";
import type { Adaptation } from "../../src/domain/publication.js";
import { parseSettings } from "../../src/home/settings-file.js";
import { folder } from "../../src/platforms/folder/index.js";
import type { Sending } from "../../src/platforms/platform.js";
import { readOwnersText } from "../../src/text/owners-text.js";
import { connectTo } from "../support/connection.js";
import { hexoSite, hugoSite, lacksHugo, type Site } from "../support/sites.js";

const photo: Photo = { id: "0123456789abcdef", type: "image/png", bytes: Buffer.from("a photo") };
const blank = { title: "Hello", body: "New words.", summary: "", slug: "hello", category: "", tags: [] };

function connect(path: string, text: Partial<Adaptation>, more: Partial<Sending> = {}) {
  const sending: Sending = {
    settings: parseSettings(`timezone: Asia/Shanghai\nfolder: {path: ${JSON.stringify(path)}}`, "en"),
    env: {},
    home: join(dirname(path), ".home"),
    signal: new AbortController().signal,
    text: { ...blank, gist: "", by_model: false, ...text },
    photos: [],
    replaces: null,
    date: "2026-03-01T18:10:00.000Z",
    notes: {},
    note: async (notes) => void Object.assign(sending.notes, notes),
    others: [],
    insisted: false,
    solve: () => Promise.reject(new Error("The folder sets no problems")),
    ...more,
  };
  return { text: sending.text, ...connectTo(folder, sending) };
}

async function publish(path: string, text: Partial<Adaptation> = {}, more: Partial<Sending> = {}) {
  const connection = connect(path, text, more);
  await connection.prepare();
  const slug = await connection.create();
  await connection.complete(slug);
  const { url, fault } = await connection.verify(slug);
  expect(fault).toBeNull();
  return { slug, url, content: readFileSync(url, "utf8"), connection };
}

/** An article of the owner's, as the publisher gets it. */
function article(markdown: string): Partial<Adaptation> {
  const { title, body, fields } = readOwnersText(markdown);
  return { ...fields, title: title ?? "", body, slug: fields?.slug || "hello" };
}

const fieldsIn = (content: string) => parse(content.split(/^---$/m)[1]);
const old = (fields: string) => `---\ntitle: Old\n${fields}\n---\nOld words.`;
const forHugo = test.skipIf(lacksHugo);

describe("photos", () => {
  async function expectPhoto(site: Site, page: string): Promise<void> {
    const { connection, slug } = await publish(site.posts, {}, { photos: [photo] });
    await site.build();
    expect(site.page(page)?.images).toMatchObject([{ bytes: photo.bytes }]);
    await connection.withdraw(slug);
    const left = readdirSync(site.root, { recursive: true, encoding: "utf8" });
    expect(left.filter((name) => /^(content|source|static).\w.*hello/.test(name))).toEqual([]);
  }

  forHugo.each([
    ["under a path", "", "posts/hello/"],
    ["with dated addresses", '[permalinks]\nposts = "/:year/:month/:day/:slug/"', "2026/03/02/hello/"],
    ["with pages that are files", "uglyURLs = true", "posts/hello.html"],
  ])("show in Hugo %s", (_, config, page) =>
    expectPhoto(hugoSite({ url: "https://blog.example/me/", config }), page),
  );

  test.each([
    ["as it comes", "", "permalink: :year/:month/:day/:title/", "2026/03/02/hello/"],
    ["under a path, with post_asset_folder", "me/", "post_asset_folder: true", "posts/hello/"],
  ])("show in Hexo %s", (_, path, config, page) =>
    expectPhoto(hexoSite({ url: `https://blog.example/${path}`, config }), page),
  );

  forHugo("show in an editor from a folder that is no site, and in Hugo once moved there", async () => {
    const site = hugoSite();
    const { url, content } = await publish(join(site.root, "outbox"), {}, { photos: [photo] });
    expect(readFileSync(join(dirname(url), /!\[\]\((.*)\)/.exec(content)?.[1] ?? ""))).toEqual(photo.bytes);
    cpSync(join(site.root, "outbox"), site.posts, { recursive: true });
    await site.build();
    expect(site.page("posts/hello/")?.images).toMatchObject([{ bytes: photo.bytes }]);
  });
});

describe("addresses", () => {
  async function expectBothShown(site: Site, holders: Record<string, string>): Promise<void> {
    for (const name of Object.keys(holders)) {
      expect((await publish(site.posts, { title: name, slug: name })).slug).toBe(`${name}-2`);
    }
    await site.build();
    for (const [name, page] of Object.entries(holders)) {
      expect([name, site.page(page)?.source]).toEqual([name, expect.not.stringContaining("New words.")]);
      expect(site.page(`posts/${name}-2/`)?.text).toBe("New words.");
    }
  }

  forHugo("that any page of a Hugo site holds are taken", async () => {
    const files = {
      "content/posts/2024-01-01-x.md": old("slug: slugged"),
      "content/posts/bundle/index.md": old(""),
      "content/posts/Upper.markdown": old(""),
      "content/posts/section/inner.md": old(""),
      "content/posts/toml.md": '\uFEFF+++\r\nSlug = "In Toml"\r\n+++\r\nOld words.',
      "content/posts/json.md": '{\n"slug": "in-json"\n}\nOld words.',
      "content/posts/2023/deep.md": old("url: /posts/by-url/"),
      "content/about.md": old("aliases: [/posts/aliased/index.html]"),
      "content/posts/x.md": old("url: /posts/缓存/"),
    };
    const names = ["slugged", "bundle", "upper", "in-toml", "in-json", "by-url", "aliased", "缓存"];
    const site = hugoSite({ files });
    await expectBothShown(site, Object.fromEntries(names.map((name) => [name, `posts/${name}/`])));
    expect((await publish(site.posts, { slug: "section" })).slug).toBe("section-2");
    expect((await publish(site.posts, { slug: "slug" })).slug).toBe("slug");
  });

  test("that any page of a Hexo site holds are taken", async () => {
    const files = {
      "source/_posts/2024-01-01-dated.md": old(""),
      "source/_posts/a.md": "title: Old\npermalink: posts/linked/\n---\nOld words.",
      "source/_posts/b.md": '"title": "Old",\n"permalink": "/posts/in-json/"\n;;;\nOld words.',
      "source/posts/page/index.md": old(""),
    };
    const site = hexoSite({ files, config: "new_post_name: :year-:month-:day-:title.md" });
    await expectBothShown(
      site,
      Object.fromEntries(["dated", "linked", "in-json", "page"].map((name) => [name, `posts/${name}/`])),
    );
  });

  forHugo("that a site makes of titles are kept apart", async () => {
    const files = { "content/posts/a.md": "---\ntitle: What's new?\n---\nOld words." };
    const site = hugoSite({ files, config: '[permalinks]\nposts = "/:title/"' });
    await publish(site.posts, { title: "What's new?", slug: "news" }, { photos: [photo] });
    await site.build();
    expect(site.page("whats-new/")?.text).toBe("Old words.");
    expect(site.page("posts/news/")).toMatchObject({ text: "New words.", images: [{ bytes: photo.bytes }] });
  });

  test.each([
    "url: /posts/first/",
    "url: /OLD/link.html",
    "aliases: [/x/, /2020/first/]",
    "aliases: [First]",
  ])("that the owner asks for with %j stop the post if they are taken", async (field) => {
    const files = { "content/posts/first.md": old("aliases: [/old/link/]") };
    const site = hugoSite({ files, config: '[permalinks]\nposts = "/:year/:slug/"' });
    await expect(publish(site.posts, article(old(field)))).rejects.toMatchObject({
      block: { code: "folder-address-taken", values: { path: join(site.posts, "first.md") } },
    });
    expect(readdirSync(site.posts)).toEqual(["first.md"]);
    expect((await publish(site.posts, article(old("url: /elsewhere/first/")))).slug).toBe("hello");
  });

  test("are looked for in the site that the folder is a link into", async () => {
    const site = hugoSite({ files: { "content/about.md": old("url: /posts/hello/") } });
    symlinkSync(site.posts, join(site.root, "published"));
    expect((await publish(join(site.root, "published"))).slug).toBe("hello-2");
  });

  test("are not written twice when the owner has renamed the file", async () => {
    const { posts } = hugoSite();
    const { url, connection } = await publish(posts);
    renameSync(url, join(posts, "2026-03-02-renamed.md"));
    const correction = connect(posts, { body: "Other words." }, { replaces: connection.text });
    await expect(correction.complete("hello")).rejects.toMatchObject({
      block: { code: "folder-address-taken" },
    });
    expect(existsSync(url)).toBe(false);
  });
});

describe("a model's text", () => {
  const sentences = [
    "Greet {{user name}} and {{ .Title }} or {% if %} and {# this #}.",
    "Hugo 的短代码以 {{< 开头，比如 {{< x >}} 和 {{% y %}}。",
    "要 3~5 天，或 6~8 天。",
    "Return a List<String> or <script>alert(1)</script> with --force, 2*3, a << b >> c --> d.",
    "见 https://a.example/x，后文。",
  ];
  const inline = ["{{< x >}}", "{{< a_b_c", "{{ user name }}", "{% raw %}"];
  const fenced = "{{< x >}}\n{% endif %} {{ a b }}";
  const body = [
    ...sentences,
    "**重点：**后文，前文**“引号”**后文。",
    "<div>\n**Bold** in HTML\n</div>",
    "## Sets {a}",
    inline.map((code) => `\`${code}\``).join(" and "),
    `\`\`\`\n${fenced}\n\`\`\``,
  ].join("\n\n");

  async function expectAsApproved(site: Site, posts = site.posts): Promise<string> {
    await publish(posts, { body, by_model: true });
    if (posts !== site.posts) cpSync(posts, site.posts, { recursive: true });
    await site.build();
    const { text = "", html = "" } = site.page("posts/hello/") ?? {};
    for (const words of [
      ...sentences,
      "重点：后文，前文“引号”后文。",
      "<div>",
      "Sets {a}",
      inline.join(" and "),
    ]) {
      expect(text).toContain(words);
    }
    expect(html).toMatch(/<strong>重点：<\/strong>.*<strong>“引号”<\/strong>/);
    expect(html).toContain('href="https://a.example/x"');
    expect(text).toContain("{% endif %} {{ a b }}");
    return text;
  }

  forHugo("builds and reads as approved in Hugo", async () => {
    expect(await expectAsApproved(hugoSite())).toContain(fenced);
  });

  test("builds and reads as approved in Hexo", async () => {
    expect(await expectAsApproved(hexoSite())).toContain("{{< x >}}{% endif %}");
  });

  forHugo("does so in both from a folder that is no site", async () => {
    for (const site of [hugoSite(), hexoSite()]) await expectAsApproved(site, join(site.root, "outbox"));
  });

  forHugo("keeps the tags that the owner put in it", async () => {
    const site = hugoSite({ files: { "layouts/shortcodes/sign.html": "Signed" } });
    await publish(site.posts, {
      body: "Type {{< x >}}.\n\n{{< sign >}}",
      by_model: true,
      owners_tags: ["{{< sign >}}"],
    });
    await site.build();
    expect(site.page("posts/hello/")?.text).toMatch(/^Type \{\{< x >\}\}\.\s+Signed$/);
  });
});

describe("the owner's text", () => {
  forHugo("keeps its shortcodes in Hugo, and those that would stop the build show as text", async () => {
    const site = hugoSite({ files: { "layouts/shortcodes/note.html": "Note: {{ .Inner }}" } });
    const body =
      "{{< note >}}Hi{{< /note >}}\n\nAn {{< x >}}, {{ .Title }} and {{< alone.\n\n```\n{{< y >}}\n```\n\n{{< note >}}";
    await publish(site.posts, { body });
    await site.build();
    expect(site.page("posts/hello/")?.text.replace(/\s+/g, " ")).toBe(
      "Note: Hi An {{< x >}}, {{ .Title }} and {{< alone. {{< y >}} {{< note >}}",
    );
  });

  test("keeps its tags in Hexo, and those that would stop the build show as text", async () => {
    const site = hexoSite();
    const body =
      "{% quote %}Hi{% endquote %}\n\n{% raw %}{{ a b }}{% endraw %}\n\n{{user name}}, {{ .Title }}, {{< x >}}, {% y %} and {% alone.";
    await publish(site.posts, { body });
    await site.build();
    expect(site.page("posts/hello/")?.text.replace(/\s+/g, " ")).toBe(
      "Hi {{ a b }} {{user name}}, {{ .Title }}, {{< x >}}, {% y %} and {% alone.",
    );
  });
});

describe("front matter", () => {
  const yaml = `Title: 换缓存
date: 2026-03-01 21:00:00
summary: Teaser. %% hidden %%
description: For search engines.
categories: [[工程, 缓存], [随笔]] # hidden
tags: [Redis]
version: "1.10"
cover: {image: a.png, sizes: [1, 2]}
draft: true`;
  const json = JSON.stringify(parse(yaml), null, "\t");
  const toml = `Title = "换缓存"
date = 2026-03-01 21:00:00
summary = "Teaser. %% hidden %%"
description = "For search engines."
categories = [["工程", "缓存"], ["随笔"]] # hidden
tags = ["Redis"]
version = "1.10"
draft = true
[cover]
image = "a.png"
sizes = [1, 2]`;
  const heads = [
    ...[`---\n${yaml}\n---`, `${yaml}\n---`, `-----\n${yaml}\n-----`, `+++\n${toml}\n+++`],
    ...[json, `;;;\n${json.slice(2, -2)}\n;;;`, `${json.slice(2, -2)}\n;;;`],
  ];
  const saved = heads.flatMap((head) => [
    `${head}\n\nBody.\n`,
    `\uFEFF${head}\n\nBody.\n`.replaceAll("\n", "\r\n"),
  ]);

  async function publishAll(site: Site): Promise<void> {
    for (const text of saved) {
      const { slug, content } = await publish(site.posts, article(text));
      expect(fieldsIn(content)).toEqual({
        title: "换缓存",
        slug,
        date: expect.stringMatching(/^2026-03-01.21:00:00/),
        summary: "Teaser.",
        description: "For search engines.",
        categories: [["工程", "缓存"], ["随笔"]],
        tags: ["Redis"],
        version: "1.10",
        cover: { image: "a.png", sizes: [1, 2] },
        draft: false,
      });
      expect(content).not.toContain("hidden");
    }
    await site.build();
    for (const count of saved.keys()) {
      const page = site.page(count === 0 ? "posts/hello/" : `posts/hello-${count + 1}/`);
      expect(page).toMatchObject({
        title: "换缓存",
        text: "Body.",
        source: expect.stringContaining("For search"),
      });
    }
  }

  forHugo("of every dialect is kept whole, and builds in Hugo", () => publishAll(hugoSite()));
  test("of every dialect is kept whole, and builds in Hexo", () => publishAll(hexoSite()));

  test("keeps each value's spelling, and gains the lists that themes expect", async () => {
    const own = 'abbrlink: 0123\nweight: 1.10\ncomments: no\nanswer: "no"\nempty:\nfirst: &a x\nsecond: *a';
    const { content } = await publish(
      hexoSite().posts,
      article(old(`${own}\ncategory: 工程\ntags: a，b\npublished: false`)),
    );
    expect(content).toContain(own);
    expect(fieldsIn(content)).toMatchObject({
      category: "工程",
      categories: ["工程"],
      tags: ["a", "b"],
      published: true,
    });
  });

  test.each([
    ["2026-03-02 02:00:00", "2026-03-02T02:00:00+08:00"],
    ["2026/3/1 9:05", "2026-03-01T09:05:00+08:00"],
    ["2020-01-02", "2020-01-02"],
    ["", "2026-03-02T02:10:00+08:00"],
  ])("with the date %j is neither refused nor held back by Hugo", async (written, date) => {
    expect(fieldsIn((await publish(hugoSite().posts, article(old(`date: ${written}`)))).content).date).toBe(
      date,
    );
  });
});

describe("a file that is there", () => {
  test("is found by its words without its slug, and keeps its date through a correction", async () => {
    const { posts } = hugoSite({ files: { "content/posts/hello.md": "---\ntitle: Hello\n---\nOld words." } });
    const { url, content, connection } = await publish(posts, {}, { photos: [photo] });
    const later = { date: "2026-05-05T05:05:00.000Z", photos: [photo] };
    expect(await connect(posts, {}, later).find()).toMatchObject([{ id: "hello-2" }]);
    expect(await connect(posts, {}).find()).toMatchObject([{ id: "hello-2" }]);
    expect(await connect(posts, { body: "Other words." }, later).find()).toEqual([]);

    await connect(posts, { body: "Other words." }, { ...later, replaces: connection.text }).complete(
      "hello-2",
    );
    expect(readFileSync(url, "utf8")).toBe(content.replace("New words.", "Other words."));
  });

  test.each([
    ["New words.", "My words."],
    ["New words.", "New words.\n\n![](mine/fedcba9876543210.png)"],
    ["draft: false", "draft: false\nmine: true"],
    ["draft: false", "draft: false # mine"],
  ])("is not written over once the owner has changed %j to %j", async (before, after) => {
    const { posts } = hugoSite();
    const { url, content, connection } = await publish(posts);
    writeFileSync(url, content.replace(before, after));
    const correction = connect(posts, { body: "Other words." }, { replaces: connection.text });
    await correction.complete("hello");
    expect((await correction.verify("hello")).fault?.code).toBe("folder-differs");
    expect(readFileSync(url, "utf8")).toContain(after);
  });

  forHugo("as a single file with its photos' folder can be corrected, and then shows them", async () => {
    const files = {
      "content/posts/hello.md": `---\ntitle: Hello\ndate: 2020-01-02\nslug: hello\nmath: true\ndraft: false\n---\n\n3~5 or 6~8\n\n![](hello/${photo.id}.png)\n`,
    };
    const site = hugoSite({ files });
    const stored = { front_matter: { date: "2020-01-02", math: true }, by_model: true };
    const replaces = connect(site.posts, { ...stored, body: "3~5 or 6~8" }).text;
    await connect(site.posts, stored, { replaces, photos: [photo] }).complete("hello");
    await site.build();
    expect(site.page("posts/hello/")).toMatchObject({ text: "New words.", images: [{ bytes: photo.bytes }] });
  });
});
