import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Blocked } from "../../src/domain/block.js";
import { Refused } from "../../src/platforms/platform.js";
import { weibo } from "../../src/platforms/weibo/index.js";
import { qrForTerminal } from "../../src/text/qr.js";
import { json } from "../doubles/server.js";
import { chromiumPath, isPosting } from "../doubles/weibo.js";
import { photo, setUpWeibo, textOf } from "../doubles/weibo-sending.js";

const LONG = `超时不等于失败 https://example.com/a?b=1 a<b & "c" @编辑部 [doge]\n${"先查再发。".repeat(40)}\n\n#智能体#`;
const failureOf = (step: Promise<unknown> | undefined) => step?.catch((error) => error);

describe.skipIf(!chromiumPath())("Weibo through its own profile", () => {
  test("posts once with photos, audience and label, reads back, and takes down", async () => {
    const { site, notes, connect } = await setUpWeibo({ visibility: "only-me" });
    const connection = connect(textOf(LONG, { by_model: true }), { photos: [photo, photo] });
    await connection.prepare();
    expect(site.posts).toEqual([]);
    const id = await connection.create();
    await expect(connection.create()).rejects.toThrow("prepare");
    expect(site.posts).toMatchObject([{ id, text: LONG, visible: 1, statement: 1, pics: 2 }]);
    expect(notes.via).toBe("profile");
    expect(await connection.verify(id)).toEqual({
      url: `${site.url}/1000000001/R00001Qdw`,
      verified: ["author", "body", "visibility", "photos"],
      fault: null,
    });

    site.givesRawText = true;
    expect((await connection.verify(id)).fault).toBeNull();
    site.givesRawText = false;

    const faults = {
      "weibo-wrong-author": { uid: "7" },
      "weibo-wrong-text": { text: `${LONG}多` },
      "weibo-wrong-visibility": { visible: 0 },
      "weibo-wrong-photos": { pics: 1 },
    };
    for (const [code, wrong] of Object.entries(faults)) {
      const other = site.addPost(LONG, { visible: 1, pics: 2, ...wrong });
      expect((await connection.verify(other.id)).fault?.code).toBe(code);
    }
    const late = site.addPost(LONG, { listedMs: Number.POSITIVE_INFINITY });
    await expect(connection.verify(late.id)).rejects.toMatchObject({ block: { transient: true } });

    site.fail({ match: ({ path }) => path.endsWith("/destroy"), when: "before", do: json({ ok: 1 }) });
    await expect(connection.withdraw(id)).rejects.toThrow("weibo-still-there");
    await connection.withdraw("R00001Qdw");
    expect(site.posts[0].deleted).toBe(true);
    await connection.withdraw(id);
  });

  test("a connection that breaks after the post is stored makes no second request", async () => {
    const { site, connect } = await setUpWeibo();
    const old = site.addPost(LONG, { createdMs: Date.parse("2026-01-01T00:00:00.250Z") });
    site.addPost(`${LONG}，但结尾不同`);
    site.fail({ match: isPosting, when: "after", do: "reset" });
    const connection = connect(textOf(LONG));
    await connection.prepare();
    const error = await failureOf(connection.create());
    expect(error).toBeInstanceOf(Blocked);
    expect(error).not.toBeInstanceOf(Refused);
    expect(error.message).not.toMatch(/cookie|xsrf/i);
    expect(site.requests.filter(isPosting)).toHaveLength(1);
    expect(site.posts[2]).toMatchObject({ statement: 0, pics: 0, visible: 0 });
    expect(await connection.find()).toEqual([
      { id: old.id, created_by: "2026-01-01T00:00:00.999Z" },
      { id: site.posts[2].id, created_by: expect.any(String) },
    ]);

    for (let count = 0; count < 20; count++) site.addPost(`后来的第 ${count} 条`);
    expect(await connection.find("2026-06-01T00:00:00.000Z")).toHaveLength(2);

    site.fail({ match: ({ path }) => path.endsWith("/mymblog"), when: "before", do: { status: 432 } });
    await expect(connection.find()).rejects.toMatchObject({
      block: { code: "weibo-throttled", retry_after_seconds: 3600 },
    });
  });

  test("a throttle, a human check or an expired login stops it, the last two with a screenshot", async () => {
    const { site, notes, connect } = await setUpWeibo();
    const forOwner = (code: string) => ({
      block: { code, login: true, screenshot: expect.stringMatching(/^\/9j\//) },
    });
    const connection = connect(textOf("你好"));
    site.fail({ match: ({ path }) => path === "/", when: "before", do: { status: 418, body: "Later" } });
    await expect(connection.prepare()).rejects.toThrow("weibo-throttled");
    site.humanCheck = true;
    await expect(connection.prepare()).rejects.toMatchObject(forOwner("weibo-human-check"));
    site.humanCheck = false;
    await connection.prepare();
    site.fail({ match: isPosting, when: "before", do: json({ ok: 0, error_code: 20016 }, 400) });
    await expect(connection.create()).rejects.toThrow("weibo-too-fast");
    expect(Date.parse(notes.busy_until)).toBeGreaterThan(Date.now());

    await connection.prepare();
    site.expireLogin();
    const error = await failureOf(connection.create());
    expect(error).toBeInstanceOf(Refused);
    expect(error).toMatchObject(forOwner("weibo-logged-out"));
    await expect(connection.find()).rejects.toMatchObject(forOwner("weibo-logged-out"));
    expect(site.posts).toEqual([]);
  });

  test("a scanned code logs the profile in for later sessions, which take turns", async () => {
    const { site, reach, connect } = await setUpWeibo({}, false);
    const expired = await failureOf(weibo.login?.(reach, async () => site.expireCode()));
    expect(expired.block).toMatchObject({ code: "weibo-code-expired", login: true });

    const drawings: string[] = [];
    const tell = async (png: Uint8Array) => {
      drawings.push(await qrForTerminal(png));
      site.scan();
    };
    expect(await Promise.all([weibo.login?.(reach, tell), weibo.login?.(reach, tell)])).toEqual([
      "编辑部的猫",
      "编辑部的猫",
    ]);
    expect(drawings).toEqual([expect.stringContaining("█")]);
    await expect(connect(textOf("你好"), { notes: { account: "7" } }).find()).rejects.toThrow(
      "weibo-other-account",
    );
  });

  test("a stale lock does not stop the browser, and an aborted signal does", async () => {
    const { site, reach, connect } = await setUpWeibo();
    const profile = join(reach.home, "weibo-profile");
    mkdirSync(profile);
    symlinkSync("another-host-1", join(profile, "SingletonLock"));
    const stop = new AbortController();
    const connection = connect(textOf("你好"), { signal: stop.signal });
    await connection.prepare();
    expect(existsSync(join(profile, "SingletonSocket"))).toBe(true);
    site.fail({ match: isPosting, when: "after", do: () => stop.abort() });
    site.fail({ match: isPosting, when: "after", do: "silence" });
    await expect(connection.create()).rejects.toThrow("weibo-no-answer");
    await expect.poll(() => existsSync(join(profile, "SingletonSocket")), { timeout: 20_000 }).toBe(false);
  });

  test("after kill -9 in mid-request the browser exits, and the next start finds the one post", async () => {
    const { site, reach, connect } = await setUpWeibo();
    const script = `
      const { weibo } = await import("./dist/src/platforms/weibo/index.js");
      const { signal } = new AbortController();
      const connection = await weibo.connect({ ...JSON.parse(process.argv[1]), signal, photos: [], note() {} });
      await connection.prepare();
      await connection.create();`;
    const sending = JSON.stringify({ ...reach, text: textOf("你好") });
    const desk = spawn(process.execPath, ["--input-type=module", "-e", script, sending]);
    onTestFinished(() => void desk.kill("SIGKILL"));
    site.fail({ match: isPosting, when: "after", do: () => void desk.kill("SIGKILL") });
    await once(desk, "exit");
    expect(await connect(textOf("你好")).find()).toHaveLength(1);
    expect(site.requests.filter(isPosting)).toHaveLength(1);
  });
});
