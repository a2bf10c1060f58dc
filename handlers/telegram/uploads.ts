import { Composer, type Context } from "grammy";
import { describeError } from "../../src/domain/block.js";
import type { Intent } from "../../src/domain/intent.js";
import { redact } from "../../src/text/secrets.js";
import type { DeskForChat } from "../chat.js";
import { unclear } from "../commands.js";
import { apiRootOf } from "./connection.js";
import { originOf } from "./origin.js";

/** Handlers run one at a time, so a download must be short. An OPML list of a thousand feeds is 200 kB. */
const MOST_MEGABYTES = 5;
const DOWNLOAD_MS = 20_000;

/** By hand, because grammY's files plugin ignores the proxy. */
async function download(context: Context, desk: DeskForChat): Promise<Buffer> {
  const [{ fetch }, { dispatcherFor }] = await Promise.all([
    import("undici"),
    import("../../src/net/proxy.js"),
  ]);
  const env = desk.home.env();
  const { file_path } = await context.getFile();
  const url = `${apiRootOf(env)}/file/bot${context.api.token}/${file_path}`;
  const response = await fetch(url, {
    dispatcher: dispatcherFor(url, env),
    signal: AbortSignal.timeout(DOWNLOAD_MS),
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

async function understand(context: Context, desk: DeskForChat): Promise<Intent> {
  if ((context.message?.document?.file_size ?? 0) > MOST_MEGABYTES * 2 ** 20) {
    return unclear("upload-too-big", { megabytes: MOST_MEGABYTES });
  }
  try {
    return { type: "import-opml", opml_base64: (await download(context, desk)).toString("base64") };
  } catch (error) {
    const detail = redact(describeError(error), desk.home.env());
    return unclear("upload-failed", { detail });
  }
}

export function uploads(desk: DeskForChat): Composer<Context> {
  const composer = new Composer();
  composer.on("message:document", async (context, next) => {
    // A stranger's list must not become addresses that the owner set up.
    if (context.message.forward_origin) return next();
    await desk.router.hear(await understand(context, desk), originOf(context));
  });
  return composer;
}
