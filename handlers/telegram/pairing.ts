import { randomBytes } from "node:crypto";
import { Composer, type Context } from "grammy";
import type { Environment } from "../../src/domain/settings.js";
import { readFact, writeFact } from "../../src/store/facts.js";
import type { Db } from "../../src/store/tables.js";
import type { DeskForChat } from "../chat.js";

type Paired = { owner_ids: string[]; chat_id: string | null; code: string | null };

export type Pairing = {
  /** The one-time code for the pairing link, while nobody owns the bot. */
  code: string | null;
  /** The private chat in which an owner last spoke. */
  chatId(): string;
  /** Lets only owners through. A stranger gets no answer at all. */
  gate: Composer<Context>;
};

export function readPaired(db: Db): Promise<Paired> {
  return readFact<Paired>(db, "telegram", { owner_ids: [], chat_id: null, code: null });
}

/** A whole number, not the digits in a user name or in a group's negative id. */
const USER_ID = /(?<![\w@-])\d+(?!\w)/g;

function ownersOf({ owner_ids }: Paired, env: Environment): string[] {
  return [...(env.TELEGRAM_OWNER_IDS?.normalize("NFKC").match(USER_ID) ?? []), ...owner_ids];
}

/** A bot has a code exactly while it has no owner, and keeps the same one until it is used. */
export async function renewPairing(db: Db, env: Environment): Promise<Paired> {
  const paired = await readPaired(db);
  paired.code =
    ownersOf(paired, env).length === 0 ? (paired.code ?? randomBytes(18).toString("base64url")) : null;
  await writeFact(db, "telegram", paired);
  return paired;
}

export async function openPairing(desk: DeskForChat, onOwner: () => void): Promise<Pairing> {
  const paired = await renewPairing(desk.db, desk.home.env());
  const save = (): Promise<void> => writeFact(desk.db, "telegram", paired);
  const ownerIds = (): string[] => ownersOf(paired, desk.home.env());

  const gate = new Composer();
  gate.use(async (context, next) => {
    if (context.chat?.type !== "private" || !context.from) return;
    const id = String(context.from.id);
    // An owner may have been named in `.env` since the link was shown.
    const isUnowned = ownerIds().length === 0;
    if (isUnowned && paired.code && context.message?.text === `/start ${paired.code}`) {
      Object.assign(paired, { owner_ids: [id], code: null });
    }
    if (!ownerIds().includes(id)) return;
    if (paired.chat_id !== id || context.message?.text?.startsWith("/start ")) {
      paired.chat_id = id;
      await save();
      onOwner();
    }
    await next();
  });

  const chatId = (): string => ownerIds().find((id) => id === paired.chat_id) ?? ownerIds()[0] ?? "";
  return { code: paired.code, chatId, gate };
}
