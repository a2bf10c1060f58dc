import { describe, expect, test } from "vitest";
import { readPageAsMarkdown } from "../../src/sources/page/markdown.js";
import { readPage } from "../../src/sources/page/read.js";
import { readableOf } from "../../src/sources/page/readable.js";
import { resolveSources } from "../../src/sources/resolve.js";
import { rss, type Site } from "../doubles/site.js";
import { accessIn, article, blocked, fileForTest, read, siteForTest } from "./reading.js";

const PARAGRAPHS = [
  "周二夜里我们把消息队列换到了新的机房，计划半小时做完，结果一直忙到天亮才收工。",
  "问题出在消费者的确认超时上，同一条消息被投递了三次，下游的账单也就多算了两遍。",
  "后来每条消息都带上了幂等键，又给积压加了告警，这两个月再也没有重复扣过款。",
];
const BODY = PARAGRAPHS.map((text) => `<p>${text}</p>`).join("");
const TEXT = PARAGRAPHS.join("\n\n");

const page = (body: string, title = "换队列", head = "") =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body>${body}</body></html>`;
const textOf = (html: string) => readableOf(html, "page").text;
const readLink = (site: Site, path: string) =>
  readPage(site.url + path, [site.url], accessIn()).then(({ item }) => item);

describe("hidden text", () => {
  const [first, ...rest] = PARAGRAPHS.map((text) => `<p>${text}</p>`);

  test.each(
    Object.entries({
      WeChat: `<h1>换队列</h1><div id="js_content" style="visibility: hidden; opacity: 0;">${BODY}</div><div><p>微信扫一扫<br>关注该公众号</p><p>继续滑动看下一个</p></div>`,
      "a loading screen": `<div class="loader">Loading…</div><div id="page" style="display:none">${BODY}</div>`,
      "a hidden body": `<div hidden><article style="VISIBILITY:HIDDEN">${BODY}</article></div>`,
      "a script that looks up its class": `<div class="wrap" hidden>${BODY}</div><aside>关于我</aside><script>$(".wrap").show()</script>`,
      "a loading screen with a login form": `<nav><input type="password"></nav><div>Loading…</div><article hidden>${BODY}</article>`,
      opacity: `<article style="opacity: 0">${BODY}</article>`,
      animations: `<article>${BODY.replaceAll("<p>", '<p class="wow fadeIn" style="visibility: hidden">')}</article>`,
      noscript: `<div id="app"></div><noscript>${BODY}</noscript>`,
      "a shadow root": `<blog-post><template shadowrootmode="open">${BODY}</template></blog-post>`,
      "React's stream": `<main><!--$?--><template id="B:0"></template><p>Fetching the post</p><!--/$--></main><div hidden id="S:0"><template id="P:1"></template>${rest.join("")}</div><div hidden id="S:1">${first}</div>`,
      "read more": `<article>${first}<div id="rest" hidden>${rest.join("")}</div></article><script>document.getElementById("rest").hidden = false</script>`,
      "an open dialog": `<main aria-hidden="true">${BODY}</main><div role="dialog"><p>登录后查看更多内容</p></div>`,
      "data for search engines": `<div id="root"></div><script type="application/ld+json">${JSON.stringify({ articleBody: TEXT })}</script>`,
    }),
  )("a body behind %s is read", (_, body) => {
    expect(textOf(page(body))).toBe(TEXT);
  });

  const extra = `<p>${"本协议适用于所有访问本站的用户，请在使用前仔细阅读。".repeat(12)}</p>`;

  test.each([
    `<dialog>${extra}</dialog>`,
    `<div class="termsModal content" style="display: none">${extra}</div>`,
    `<div style="display: none">${extra}</div>`,
    `<div id="login-box" hidden>${extra}</div><script>$("#login-box")</script>`,
    `<noscript>${extra}</noscript>`,
    `<template>${extra}</template>`,
  ])("what is hidden for good stays out, however long it is (%#)", (hidden) => {
    expect(textOf(page(`<article>${BODY}${hidden}</article>`))).toBe(TEXT);
    expect(textOf(page(`<article>${first}</article>${hidden}`))).toBe(PARAGRAPHS[0]);
  });
});

describe("stand-ins", () => {
  const FOOTER = '<nav><a href="/">Home</a> <a href="/about">About</a></nav><footer>© 2026 Example</footer>';

  test.each([
    ["page-human-check", "", "<h2>环境异常</h2><p>当前环境异常，完成验证后即可继续访问。</p><a>去验证</a>"],
    [
      "page-human-check",
      "安全验证 - 知乎",
      "<p>系统监测到您的网络环境存在异常，为保证您的正常访问，请点击下方验证按钮进行验证。</p><p>在您验证完成前，该提示将多次出现。</p>",
    ],
    ["page-human-check", "Sina Visitor System", '<span id="message"></span><script>incarnate()</script>'],
    [
      "page-human-check",
      "Just a moment...",
      "<h1>blog.example</h1><p>Verifying you are human. This may take a few seconds.</p><p>blog.example needs to review the security of your connection before proceeding.</p>",
    ],
    ["page-human-check", "", "<p>請完成安全驗證後繼續訪問。</p>"],
    [
      "page-human-check",
      "Blog",
      `<script id="anubis_challenge"></script><p>${"The administrator protects this server against scrapers. ".repeat(12)}</p>`,
    ],
    ["page-human-check", "换队列", `<p>请拖动滑块完成验证。</p><article hidden>${BODY}</article>`],
    ["page-login", "换队列", "<p>登录后查看完整内容</p>"],
    [
      "page-login",
      "Sign in - Example",
      '<p>Welcome back! Enter your details below.</p><form><input type="password"></form>',
    ],
    ["page-login", "Queues", "<p>This post is for paid subscribers.</p><p>Already have an account?</p>"],
    ["page-gone", "", "<p>该内容已被发布者删除</p>"],
    [
      "page-gone",
      "",
      "<p>此内容因违规无法查看</p><p>接相关投诉，此内容违反《互联网用户公众账号信息服务管理规定》，查看详细内容</p>",
    ],
    ["page-closed", "系统维护中", "<p>网站正在升级维护，预计 2 小时后恢复，给您带来不便敬请谅解。</p>"],
    ["page-gone", "Example", "<h1>Oops</h1><p>The page you were looking for could not be found.</p>"],
    ["page-moved", "知乎 - 安全中心", "<p>您即将离开知乎，请注意您的账号和财产安全。</p>"],
    ["page-moved", "Example", "<p>You will be redirected in 5 seconds.</p>"],
    [
      "page-no-text",
      "Example",
      '<div id="root"></div><noscript>You need to enable JavaScript to run this app.</noscript>',
    ],
    [
      "page-no-text",
      "Example",
      "<p>We're sorry but this site doesn't work properly without JavaScript enabled. Please enable it to continue.</p>",
    ],
    ["page-no-text", "换队列", "<p>正在加载，请稍候…</p>"],
    ["page-no-text", "Example", ""],
  ])("%s: %s %s", (code, title, body) => {
    expect(() => textOf(page(body, title))).toThrow(code);
    expect(() => textOf(page(body + FOOTER, title))).toThrow(code);
  });

  test.each([
    ["环境异常", `<p>当前环境异常，完成验证后即可继续访问。</p>${BODY}`],
    ["验证页", "<p>抓取时只拿到“当前环境异常，完成验证后即可继续访问”，换个网络就好了。</p>"],
    [
      "Just a moment...",
      `<p>Verify you are human.</p><p>${"That line cost our crawler a week of empty pages. ".repeat(8)}</p>`,
    ],
    ["Chores", "<p>Loading the dishwasher.</p>"],
    ["No scripts", "<p>Half the sites I opened told me to enable JavaScript.</p>"],
    ["登录", "<p>登录接口上线后，连接池在十几秒内就被占满，页面开始大面积超时。</p>"],
    ["早安", "<p>今天放假。</p><noscript>Please enable JavaScript to view the comments.</noscript>"],
    ["换队列", `${BODY}<form><input type="password"><div class="g-recaptcha"></div></form>`],
  ])("the article “%s” is read", (title, body) => {
    const [, opening] = /<p>(.*?)<\/p>/.exec(body) ?? [];
    expect(textOf(page(`<article>${body}</article>${FOOTER}`, title))).toContain(opening);
  });

  test("a check is refused on every way in", async () => {
    const site = await siteForTest();
    const check = page("<p>Please verify you are a human to continue.</p>");
    site.serve("/post", check);
    site.serve("/text", "Checking your browser before accessing the site.", { type: "text/plain" });

    for (const attempt of [
      () => readLink(site, "/post"),
      () => readLink(site, "/text"),
      () => readPageAsMarkdown(`${site.url}/post`, accessIn()),
      () => resolveSources(`${site.url}/post`, accessIn()),
      () => read("page", fileForTest("saved.html", check)),
    ]) {
      await expect(attempt()).rejects.toMatchObject(blocked("page-human-check"));
    }
  });

  test("an opening that ends at a paywall is a teaser", async () => {
    const site = await siteForTest();
    site.serve("/post", page(`<article>${BODY}<p>订阅后阅读全文</p></article>`));

    expect(await readLink(site, "/post")).toMatchObject({ teaser: true });
  });
});

describe("pages that have moved", () => {
  const refresh = (content: string) => `<meta http-equiv="Refresh" content="${content}">`;
  const movedTo = (target: string) =>
    page("<p>This page has moved.</p>", "Redirecting", refresh(`0; url=${target}`));

  test("the article is read where they lead", async () => {
    const site = await siteForTest();
    site.serve("/new/post", page(BODY));
    for (const stub of [
      movedTo("/new/post"),
      page("<p>本站已迁移，5 秒后自动跳转。</p>", "公告", refresh("5;URL='new/post'")),
      page("", "", `<base href="/new/"><noscript>${refresh("0,post")}</noscript>`),
      page('<script>window.location.replace("\\/new\\/post");</script>'),
      page('<p>Redirecting…</p><script>setTimeout(() => { location.href = "/new/post" }, 300)</script>'),
    ]) {
      site.serve("/old", stub);
      expect(await readLink(site, "/old")).toMatchObject({ url: `${site.url}/new/post`, text: TEXT });
    }
    expect((await readPageAsMarkdown(`${site.url}/old`, accessIn())).text).toContain(TEXT);
  });

  test("a whole article that reloads or leaves later is read as it is", async () => {
    const site = await siteForTest();
    for (const head of [
      refresh("300"),
      refresh("0; url=/post#top"),
      refresh("600; url=/"),
      `<noscript>${refresh("0; url=/no-scripts")}</noscript>`,
      '<script>location.href = "/mobile"</script>',
    ]) {
      site.serve("/post", page(BODY, "换队列", head));
      expect(await readLink(site, "/post")).toMatchObject({ text: TEXT });
    }
    expect(site.requests.filter(({ path }) => path !== "/post")).toEqual([]);
  });

  test("the steps share the limit of redirects and the rule on private addresses", async () => {
    const [site, inner] = [await siteForTest(), await siteForTest()];
    site.serve("/a", movedTo("/b"));
    site.serve("/b", "", { status: 302, headers: { location: "/a" } });
    site.serve("/out", movedTo(inner.url));

    await expect(readLink(site, "/a")).rejects.toMatchObject(blocked("address-redirects"));
    expect(site.requests).toHaveLength(1 + 8);
    await expect(readLink(site, "/out")).rejects.toMatchObject(blocked("address-private"));
    expect(inner.requests).toEqual([]);
  });

  test("a site's feed is found at its new home, and a saved notice is refused", async () => {
    const site = await siteForTest();
    site.serve("/old", movedTo("/blog"));
    site.serve("/blog", article("Blog", '<link rel="alternate" type="application/rss+xml" href="/posts">'));
    site.serve("/posts", rss("Posts", []));

    expect(await resolveSources(`${site.url}/old`, accessIn())).toMatchObject([{ title: "Posts" }]);
    await expect(read("page", fileForTest("old.html", movedTo("/blog")))).rejects.toMatchObject(
      blocked("page-moved"),
    );
  });
});

describe("encodings", () => {
  /** Puts 缓存, as GBK, in the place of each `@`. */
  const gbk = (text: string) => Buffer.from(text.replaceAll("@", "\xBB\xBA\xB4\xE6"), "latin1");
  const GBK_META = '<meta charset="gbk">';
  const late = `<script>${"var a = 1;".repeat(400)}</script>${GBK_META}`;

  test.each([
    ["named late", gbk(page("<p>@@</p>", "@", late)), "text/html"],
    ["under a server's default", gbk(page("<p>@@</p>", "@", GBK_META)), "text/html; charset=ISO-8859-1"],
    [
      "that is UTF-8 but says otherwise",
      page("<p>缓存缓存</p>", "缓存", GBK_META),
      "text/html; charset=gb2312",
    ],
  ])("an encoding %s is read", async (_, body, type) => {
    const site = await siteForTest();
    site.serve("/post", body, { type });

    expect(await readLink(site, "/post")).toMatchObject({ title: "缓存", text: "缓存缓存" });
    expect((await readPageAsMarkdown(`${site.url}/post`, accessIn())).text).toBe("# 缓存\n\n缓存缓存\n");
  });

  test("garbled text is refused, with the encoding as the cause", async () => {
    const site = await siteForTest();
    site.serve("/post", gbk(page("<p>@@</p>", "@", GBK_META)), { type: "text/html; charset=utf-8" });
    site.serve("/text", gbk("@@"), { type: "text/plain" });
    site.serve("/feed", gbk(rss("@", [{ title: "@" }])));

    for (const attempt of [
      () => readLink(site, "/post"),
      () => readPageAsMarkdown(`${site.url}/post`, accessIn()),
      () => readPageAsMarkdown(`${site.url}/text`, accessIn()),
      () => read("feed", `${site.url}/feed`),
    ]) {
      await expect(attempt()).rejects.toMatchObject(blocked("source-encoding"));
    }
  });

  test("a garbled entry costs only itself, and a summary cut within a letter costs nothing", async () => {
    const cut = `${Buffer.from(TEXT).toString("latin1")}\xE7\xBC`;
    const feed = fileForTest("feed.xml", gbk(rss("Notes", [{ title: "@" }, { title: "Cut", text: cut }])));

    expect(await read("feed", feed)).toMatchObject({
      items: [{ title: "Cut", text: TEXT }],
      skipped: [{ code: "feed-entry-encoding", values: { entry: "1" } }],
    });
  });
});
