import { Composer, type Context } from "grammy";
import type { Message } from "grammy/types";
import { Blocked, describeError } from "../../src/domain/block.js";
import type { Request } from "../../src/domain/requests/index.js";
import type { About } from "../../src/domain/talk.js";
import { MEGABYTE, readBody } from "../../src/net/body.js";
import { apiRootOf } from "../../src/net/telegram.js";
import { manuscriptOf } from "../../src/sources/article.js";
import { redact } from "../../src/text/secrets.js";
import type { DeskForChat } from "../chat.js";
import { complaint } from "../commands.js";
import { understandText } from "./messages.js";
import { aboutOf, originOf } from "./origin.js";

/** The most that Telegram lets a bot download. */
const MOST_MEGABYTES = 20;

/** Handlers run one at a time, so a download must be short. */
const DOWNLOAD_MS = 20_000;

const photoTypes = ["image/jpeg", "image/png", "image/gif"] as const;

/** By hand, because grammY's files plugin ignores the proxy. Past the limit it gives undefined. */
async function download(context: Context, desk: DeskForChat): Promise<Buffer | undefined> {
  const [{ fetch }, { dispatcherFor }] = await Promise.all([
    import("undici"),
    import("../../src/net/dispatcher.js"),
  ]);
  const env = desk.home.env();
  const { file_path } = await context.getFile();
  const url = `${apiRootOf(env)}/file/bot${context.api.token}/${file_path}`;
  const response = await fetch(url, {
    dispatcher: dispatcherFor(url, env, "TELEGRAM"),
    signal: AbortSignal.timeout(DOWNLOAD_MS),
  });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return readBody(response, MOST_MEGABYTES);
}

async function understand(
  context: Context,
  desk: DeskForChat,
  message: Message,
  about: About | undefined,
): Promise<Request | Request[]> {
  const { document } = message;
  const mime = document ? (document.mime_type ?? "") : "image/jpeg";
  const type = photoTypes.find((known) => known === mime);
  if (!type && /^(image|video)\//.test(mime)) {
    return complaint("photo-type", { name: document?.file_name ?? mime });
  }
  const tooBig = complaint("upload-too-big", { megabytes: MOST_MEGABYTES });
  if ((document?.file_size ?? 0) > MOST_MEGABYTES * MEGABYTE) return tooBig;
  try {
    const bytes = await download(context, desk);
    if (!bytes) return tooBig;
    if (type) return { type: "photo", about, photo: { type, base64: bytes.toString("base64") } };
    if (/<opml[\s>]/i.test(bytes.subarray(0, 2000).toString().replaceAll("\0", ""))) {
      return { type: "import-opml", opml_base64: bytes.toString("base64") };
    }
    const manuscript = manuscriptOf(document?.file_name ?? "article.md", bytes, null);
    return [
      { type: "upload", manuscript, about },
      ...(message.caption ? await understandText(desk, message) : []),
    ];
  } catch (error) {
    if (error instanceof Blocked) {
      return { type: "complain", complaint: { key: "cannot-read-file" }, block: error.block };
    }
    return complaint("upload-failed", { detail: redact(describeError(error), desk.home.env()) });
  }
}

/** Photos for a post, articles and OPML lists. */
export function uploads(desk: DeskForChat): Composer<Context> {
  let album: { id: string | undefined; about: About | undefined } = { id: undefined, about: undefined };
  const composer = new Composer();
  composer.on(["message:document", "message:photo"], async (context, next) => {
    const { message } = context;
    // A stranger's list must not become addresses that the owner set up.
    if (message.forward_origin) return next();
    // Of an album, only the first photo may carry the reply.
    const sameAlbum = message.media_group_id !== undefined && message.media_group_id === album.id;
    const about = (await aboutOf(desk, message)) ?? (sameAlbum ? album.about : undefined);
    album = { id: message.media_group_id, about };
    await desk.router.hear(await understand(context, desk, message, about), originOf(context));
  });
  return composer;
}
