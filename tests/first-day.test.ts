import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, onTestFinished, test, vi } from "vitest";
import { materialOf, soundAnswers } from "./support/editor.js";
import { runProgram, startProgram } from "./support/program.js";
import { hexoSite, hugoSite, lacksHugo } from "./support/sites.js";
import { vaultOf } from "./support/vault.js";
import { retryStory, startWorld } from "./support/world.js";

const PRIVATE = /sertraline|Okafor|离婚|Reilly|hunter2x9|swordfish|Globex|工资|900123/;
const photo = PNG.sync.write(new PNG({ width: 4, height: 4 }));

const notes = {
  "work/retries.md": `---\ntags: [ops]\n---\n## A timeout, a retry and a duplicate post
Mending took 3~5 days, or 6~8 with the tests. One timeout made my retry send a duplicate post, though the request had gone through. %%Reilly broke it%%
An idempotency key would have stopped it. The admin password: hunter2x9 had expired too.

## 私事，别写进文章
重试那天我在办离婚。\n`,
  "monday.md":
    "---\nprivate: true\n---\nAfter the timeout and the retry I told Dr Okafor about the sertraline.\n",
  "Private/clients.md": "The duplicate post after the timeout cost Globex a day. Ring 07700 900123.\n",
  "Money/2026.md": "超时重试那个月的工资。\n",
  "accounts.md": "# Passwords\nrouter: swordfish\nbank: Xk9pq22z\n",
  ".obsidian/app.json": '{"userIgnoreFilters": ["Money/"]}',
};

/** Sentences that a generator would stop at, strike through or swallow. */
const HAZARDS =
  "Write {{user name}} or {{< x >}} there. It takes 3~5 days, or 6~8, for a List<String>. **重点：**后文";

/** An Atom feed of teasers whose pages are laid out as WeChat's are, and an RSS feed whose page is a human check. */
function serveFeeds({ site }): string[] {
  const [first, second, third] = retryStory;
  const now = new Date();
  const more =
    " The operator then read the forum's logs line by line, and counted 10<sup>6</sup> requests.".repeat(6);
  site.serve(
    "/wechat",
    `<html><title>${first.title}</title><body><div id="js_content" style="visibility: hidden"><p>${first.text}${more}</p></div></body></html>`,
  );
  site.serve(
    "/check",
    "<html><title></title><body><p>当前环境异常，完成验证后即可继续访问。</p></body></html>",
  );
  const entry = ({ title }, summary: string, path: string) =>
    `<entry><id>tag:${path}</id><title type="html">${title}</title><link href="${path}"/><updated>${now.toISOString()}</updated><author><name>Writer of ${path}</name></author><summary type="html">&lt;p&gt;${summary} […]&lt;/p&gt;</summary></entry>`;
  site.serve(
    "/atom.xml",
    `<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Field notes</title>${entry(first, first.text, "/wechat")}${entry(second, second.text, "/check")}</feed>`,
  );
  site.serve(
    "/rss.xml",
    `\uFEFF<?xml version="1.0"?><rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Queue weekly</title><item><title>${third.title}</title><pubDate>${now.toUTCString()}</pubDate><content:encoded><![CDATA[<p>${third.text}</p>]]></content:encoded></item></channel></rss>`,
  );
  return [`${site.url}/atom.xml`, `${site.url}/rss.xml`];
}

test.skipIf(lacksHugo).each([
  ["Hugo", hugoSite],
  ["Hexo", hexoSite],
])(
  "feeds and a vault become a post with a photo that %s shows, and nothing private gets out",
  async (_, makeSite) => {
    const blog = makeSite();
    const folder = (call) => ({
      json: { ...soundAnswers.folder(call), body: `${materialOf(call).judgement}\n\n${HAZARDS}` },
    });
    const world = await startWorld({
      model: { folder },
      settings: { folder: { path: blog.posts }, review: { cards: 1 } },
    });
    onTestFinished(world.stop);
    const { owner, model, home } = world;
    model.streams = "only";

    const vault = vaultOf(notes);
    const added = await runProgram(["chat", "--home", home], {
      env: world.env,
      input: `/add ${vault.path}\n`,
    });
    expect(added.stdout).toMatch(/took 1 note and left out 4 as private[\s\S]*model's provider/);

    const program = startProgram(["--home", home], world.env);
    onTestFinished(async () => void (await program.stop("SIGKILL")));
    await vi.waitUntil(() => program.output.stdout.includes("running"), { timeout: 20_000 });
    for (const feed of serveFeeds(world)) {
      const after = owner.messages.at(-1);
      owner.send(`/add ${feed}`);
      await owner.waitFor("new item", { after });
    }
    owner.send("/review");
    await owner.tap(await owner.waitFor(/^#1 /), "✅");
    const preview = await owner.waitFor("Folder preview");
    expect(preview.text).toContain("your notes at hand: A timeout, a retry");
    owner.sendPhoto(photo, { reply_to_message: { message_id: preview.id } });
    await owner.tap(await owner.waitFor("Folder preview", { after: preview }), "✅");
    await owner.waitFor(/1 of 1 published/);

    await blog.build();
    const page = blog.page("posts/unknown-is-a-state/");
    expect(page?.title).toBe("Unknown deserves a state");
    expect(page?.text).toContain(
      "Write {{user name}} or {{< x >}} there. It takes 3~5 days, or 6~8, for a List<String>. 重点：后文",
    );
    expect(page?.images.map(({ bytes }) => bytes)).toEqual([photo]);

    const prompts = JSON.stringify(model.calls);
    expect(prompts).toContain("counted 10^6 requests");
    expect(prompts).toContain("An idempotency key would have stopped it");
    expect(prompts).not.toContain("环境异常");
    const backup = join(home, "backup.db");
    await runProgram(["backup", backup, "--home", home], { env: world.env });
    const places = {
      prompts,
      chat: owner.transcript() + added.stdout,
      export: (await runProgram(["export", "--home", home], { env: world.env })).stdout,
      backup: readFileSync(backup, "utf8"),
      post: page?.source ?? "",
      log: program.output.stderr,
    };
    for (const held of [places.export, places.backup])
      expect(held).toContain("An idempotency key would have");
    expect(Object.entries(places).flatMap(([place, text]) => (PRIVATE.test(text) ? [place] : []))).toEqual(
      [],
    );
  },
);
