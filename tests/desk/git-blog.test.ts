import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { after } from "../../src/domain/time.js";
import { hugoSeed, isPush } from "../servers/git-site.js";
import { startDesk, textOf } from "../support/desk.js";
import { lacksHugo } from "../support/sites.js";

const POST =
  "/post # Look first\nA time-out says that the **connection** broke, and “nothing” else -- see `{{ x }}`.";

async function blogDesk(blog: object, { settings = {}, ...options } = {}) {
  const desk = await startDesk({
    model: false,
    blog,
    now: new Date().toISOString(),
    settings: { folder: { enabled: false }, ...settings },
    ...options,
  });
  const publication = async () =>
    (await desk.records("publication")).find(({ platform }) => platform === "blog");
  return {
    ...desk,
    publication,
    fileAt: (pattern: RegExp) =>
      Object.entries(desk.blog.files())
        .find(([path]) => pattern.test(path))?.[1]
        .toString(),
    /** While a site builds the desk is never idle, so these wait for one more look at the page instead. */
    async looking(act: () => unknown) {
      const before = desk.blog.live.requests.length;
      await act();
      await expect.poll(() => desk.blog.live.requests.length, { timeout: 20_000 }).toBeGreaterThan(before);
    },
    nextLookAssigned: () =>
      expect
        .poll(
          () => desk.db().selectFrom("assignments").select("id").where("state", "=", "queued").execute(),
          { timeout: 20_000 },
        )
        .toHaveLength(1),
    later(seconds: number) {
      desk.setClock(after(desk.clock(), seconds));
      desk.router().tick();
    },
    async until(state: string) {
      await expect.poll(async () => (await publication()).state, { timeout: 20_000 }).toBe(state);
      await desk.settle();
    },
  };
}

const fieldsIn = (file: string) => parse(file.split("---")[1]);

describe.skipIf(lacksHugo)("with Hugo", () => {
  test("the owner's Chinese emphasis shows as it did in the preview", async () => {
    const desk = await blogDesk({});
    await desk.say("/post # 先去找\n**重点：**三次都成功了。");
    await desk.say("/publish 1");
    const page = await fetch((await desk.publication()).url);
    expect(await page.text()).toContain("<strong>重点：</strong>三次都成功了。");
  });

  test("a post is published once its page shows it, and a short post waits for that link", async () => {
    const desk = await blogDesk({}, { mastodon: true, settings: { mastodon: { blog_link: true } } });
    desk.blog.holdBuilds();
    await desk.say(POST);
    desk.owner.send("/publish 1");
    await desk.owner.waitFor(/waiting for the site to show it.*waiting for the blog's link/s);
    for (let minute = 0; minute < 10; minute += 1) {
      await desk.nextLookAssigned();
      await desk.looking(() => desk.later(60));
    }
    desk.blog.releaseBuilds();
    await desk.blog.built();
    await desk.nextLookAssigned();
    desk.later(60);
    await desk.until("success");
    const url = `${desk.blog.live.url}/posts/look-first/`;
    expect(await desk.publication()).toMatchObject({ state: "success", url });
    expect(desk.mastodon.statuses[0].text).toMatch(new RegExp(`\\n\\n${url}$`));
    const [, cover] = /<img[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
    expect((await fetch(new URL(cover, url))).status).toBe(200);
    expect(textOf(desk.owner.messages)).not.toContain("⛔");
  });

  test("a build that never shows the post is put to the owner, and a post that they revert is not pushed again", async () => {
    const desk = await blogDesk({});
    desk.blog.commit({ "layouts/_default/single.html": "{{ broken" });
    await desk.say(POST);
    await desk.looking(() => desk.owner.send("/publish 1"));
    await desk.nextLookAssigned();
    desk.later(1801);
    const block = await desk.owner.waitFor("its page should have shown it");
    desk.blog.commit({ "content/posts/look-first.md": null });
    await desk.tap(block, "Look again");
    expect([desk.blog.commits().length, (await desk.publication()).state]).toEqual([4, "unknown"]);
  });

  test("a correction keeps the owner's own fields, a take-down removes all, and the post can go up again", async () => {
    const desk = await blogDesk({});
    await desk.say(POST);
    await desk.say("/publish 1");
    await desk.until("success");
    const path = "content/posts/look-first.md";
    const { images } = fieldsIn(desk.fileAt(/look-first.md/));
    desk.blog.commit({ [path]: desk.fileAt(/look-first.md/).replace("title:", "series: mine\ntitle:") });
    await desk.say("/edit 1 blog # Look twice\nA time-out says very little.");
    await desk.say("/publish 1");
    await desk.until("success");
    expect(fieldsIn(desk.fileAt(/look-first.md/))).toMatchObject({ series: "mine", title: "Look twice" });
    expect(fieldsIn(desk.fileAt(/look-first.md/)).images).not.toEqual(images);
    expect(Object.keys(desk.blog.files()).filter((name) => name.endsWith(".png"))).toHaveLength(1);

    desk.blog.commit({ [path]: `${desk.fileAt(/look-first.md/)}\nMy own postscript.\n` });
    await desk.say("/edit 1 blog Something else.");
    expect(textOf(await desk.say("/publish 1"))).toContain("I will not write over that");

    await desk.tap((await desk.say("/withdraw 1 blog"))[0], "✅");
    await desk.until("withdrawn");
    expect(Object.keys(desk.blog.files()).sort()).toEqual(Object.keys(hugoSeed("")).sort());
    await desk.say("/also 1 blog");
    await desk.tap((await desk.say("/publish 1"))[0], "Post it again");
    await desk.until("success");
    expect((await desk.publication()).url).toMatch(/\/look-first\/$/);
  });

  test("a push whose answer was lost is known by its commit, even once its file has been reformatted", async () => {
    const desk = await blogDesk({});
    const reformat = () =>
      void desk.blog.commit({
        "content/posts/look-first.md": desk.fileAt(/look-first.md/).replaceAll("**", "__"),
      });
    desk.blog.git.fail({ match: isPush, when: "after", do: reformat });
    desk.blog.git.fail({ match: isPush, when: "after", do: { status: 502, body: "Bad Gateway" } });
    await desk.say(POST);
    await desk.say("/publish 1");
    await desk.until("success");
    expect(desk.blog.commits()).toHaveLength(3);
  });

  test("a push that meets another commit goes on top of it, never by force", async () => {
    const desk = await blogDesk({});
    desk.blog.git.fail({
      match: isPush,
      when: "before",
      do: () => void desk.blog.commit({ "static/now.txt": "Mine" }, "Mine"),
    });
    await desk.say(POST);
    await desk.say("/publish 1");
    await desk.until("success");
    expect(
      desk.blog
        .commits()
        .slice(1)
        .map(({ message }) => message.trim()),
    ).toEqual(["Mine", "Publish “Look first”"]);
  });

  test("a post takes an existing post's keys, and none of its values", async () => {
    const old =
      '+++\ntitle = "Old"\ndate = 2024-01-01\nlastmod = 2024-02-02\nsummary = "Old words"\nauthor = "Guest"\ntoc = true\nurl = "/old/"\n[cover]\nimage = "/old.png"\nalt = "Old picture"\n+++\nOld.';
    const files = (live: string) => ({ ...hugoSeed(live), "content/posts/first-light.md": old });
    const desk = await blogDesk({ files });
    await desk.say(POST);
    await desk.say("/publish 1");
    await desk.until("success");
    const file = desk.fileAt(/look-first.md/);
    expect(Object.keys(fieldsIn(file))).toEqual([
      "title",
      "date",
      "lastmod",
      "summary",
      "author",
      "toc",
      "cover",
      "slug",
    ]);
    expect(fieldsIn(file)).toMatchObject({
      author: null,
      toc: null,
      cover: { image: expect.stringMatching(/^\/images\/look-first\//) },
    });
    expect(file).not.toMatch(/old|Guest|2024/i);
  });
});

const sites = {
  Jekyll: {
    files: {
      "_config.yml": "url: LIVE\nbaseurl: /notes\ntimezone: Asia/Shanghai",
      "_posts/2024-01-01-old.md": "---\nlayout: wide\ntitle: Old\ncategory: misc\n---\nOld.",
    },
    path: "_posts/2026-03-02-look-first.md",
    page: "/notes/2026/03/02/look-first.html",
    fields: {
      layout: "post",
      category: null,
      title: "Look first",
      date: "2026-03-02T10:10:00+08:00",
      image: expect.stringMatching(/^\/notes\/images\//),
    },
    code: '`{{ "{{" }} x }}`',
  },
  Hexo: {
    files: {
      "_config.yml": "url: LIVE",
      "source/_posts/old.md":
        "---\ntitle: Old\ndate: 2024-01-01 09:00:00\nindex_img: /img/old.png\n---\nOld.",
    },
    path: "source/_posts/look-first.md",
    page: "/2026/03/02/look-first/",
    fields: {
      title: "Look first",
      date: "2026-03-02 10:10:00",
      index_img: expect.stringMatching(/^\/images\//),
    },
    code: "`{{ x }}`",
  },
  Astro: {
    files: {
      "astro.config.mjs": "",
      "src/content/blog/old.md":
        "---\ntitle: Old\ndescription: Old words\npubDate: 'Jul 08 2022'\nauthor: Guest\nheroImage: '../../assets/old.jpg'\n---\nOld.",
    },
    path: "src/content/blog/look-first.md",
    page: "/blog/look-first/",
    fields: {
      title: "Look first",
      description: expect.stringMatching(/^A time-out/),
      pubDate: "2026-03-02T10:10:00+08:00",
      author: "",
      heroImage: expect.stringMatching(/^\.\/look-first\//),
    },
    code: "`{{ x }}`",
  },
};

test.each(Object.entries(sites))(
  "%s gets its own kind of file, at its own address",
  async (name, { files, path, page, fields, code }) => {
    const withAddress = (live: string) =>
      Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replace("LIVE", live)]));
    const desk = await blogDesk({ builds: false, files: withAddress }, { now: "2026-03-02T02:00:00Z" });
    await desk.say(POST);
    await desk.say("/publish 1 10:10");
    if (name === "Astro") {
      expect(textOf(await desk.pass(600))).toContain("blog.url in copydesk.yaml");
      desk.writeSettings({ folder: { enabled: false }, blog: { url: `${desk.blog.live.url}/blog/{slug}/` } });
    }
    await desk.looking(() => (name === "Astro" ? desk.owner.send("/retry 1") : desk.later(600)));
    const file = desk.blog.files()[path].toString();
    expect([fieldsIn(file), file]).toEqual([fields, expect.stringContaining(code)]);

    desk.blog.show(page, "<title>Look first</title><p>Page not found</p>");
    await desk.looking(() => {});
    await desk.looking(() => {});
    expect((await desk.publication()).state).toBe("unknown");
    desk.blog.show(
      page,
      "<h1>Look first</h1><p>A time-out says that the <b>connection</b> broke, and &quot;nothing&quot; else – see <code>{{ x }}</code>.",
    );
    await desk.until("success");
    expect((await desk.publication()).url).toBe(desk.blog.live.url + page);
  },
);

test("where the folder is a checkout of the same site, only the blog gets the post", async () => {
  const desk = await blogDesk({ builds: false });
  const checkout = join(desk.home, "site");
  execFileSync("git", ["clone", "--quiet", desk.blog.bare, checkout]);
  desk.writeSettings({ folder: { path: "site/content/posts" } });
  await desk.say("/post For another site.");
  execFileSync("git", [
    "-C",
    checkout,
    "remote",
    "set-url",
    "origin",
    desk.blog.repository.replace(".git", "/"),
  ]);
  await desk.say("/post For the same site.");
  expect((await desk.records("topic")).map(({ distribution_targets }) => distribution_targets)).toEqual([
    ["folder", "blog"],
    ["blog"],
  ]);
});

test("a token is sent to the repository and stored nowhere, and without it nothing is pushed", async () => {
  const token = "ghp_Zr8Kq2Lm9Xw4Tb7Yc1Vn5Hs3";
  const desk = await blogDesk({ builds: false, token });
  await desk.say(POST);
  expect(textOf(await desk.say("/publish 1"))).toContain("BLOG_TOKEN");
  desk.writeVariables({ BLOG_TOKEN: token });
  await desk.looking(() => desk.owner.send("/retry 1"));
  expect(desk.blog.commits()).toHaveLength(2);
  const holding = execFileSync(
    "sh",
    ["-c", 'grep -rl -e "$0" -e "$1" . || true', token, btoa(`x-access-token:${token}`)],
    { cwd: desk.home },
  );
  expect(String(holding).trim()).toBe("./.env");
});
