import { Api, InlineKeyboard, InputFile } from "grammy";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { startTelegram, type TelegramDouble, type TelegramUser } from "./telegram.js";

let telegram: TelegramDouble;
let owner: TelegramUser;
let api: Api;

beforeEach(async () => {
  telegram = await startTelegram();
  owner = telegram.user();
  api = new Api(telegram.token, { apiRoot: telegram.url });
});
afterEach(() => telegram.stop());

test("an update comes again until it is confirmed, and once more when repeated", async () => {
  const update = owner.send("/add https://example.com/feed.");
  expect(update.message?.entities).toEqual([
    { type: "bot_command", offset: 0, length: 4 },
    { type: "url", offset: 5, length: 24 },
  ]);
  const offset = update.update_id + 1;
  expect(await api.getUpdates()).toEqual([update]);
  expect(await api.getUpdates()).toEqual([update]);
  expect(await api.getUpdates({ offset })).toEqual([]);
  telegram.repeat(update);
  expect(await api.getUpdates({ offset })).toEqual([update]);
  expect(await api.getUpdates({ offset })).toEqual([]);
});

test("a second poller ends the first and gets the next update", async () => {
  const first = api.getUpdates({ timeout: 30 }).catch((error) => error.error_code);
  await vi.waitFor(() => expect(telegram.requests).toHaveLength(1));
  const second = api.getUpdates({ timeout: 30 });
  expect(await first).toBe(409);
  const update = owner.send("hello");
  expect(await second).toEqual([update]);
});

test("a tap is answered, and an edit changes the message in place", async () => {
  const { update_id } = owner.send("hello");
  await api.sendMessage(owner.id, "#1 Retries", { reply_markup: new InlineKeyboard().text("✅ Yes", "y") });
  const card = await owner.waitFor(/^#1/);
  const tapped = owner.tap(card, "✅");
  const query = (await api.getUpdates({ offset: update_id + 1 })).at(-1)?.callback_query;
  expect(query).toMatchObject({ data: "y", message: { message_id: card.id } });
  await expect(api.answerCallbackQuery(query?.id ?? "", { text: "x".repeat(201) })).rejects.toThrow("LONG");
  await api.answerCallbackQuery(query?.id ?? "", { text: "Writing" });
  expect((await tapped).text).toBe("Writing");

  await api.editMessageText(owner.id, card.id, "#1 Approved");
  expect(card).toMatchObject({ text: "#1 Approved", buttons: [], edits: 1 });
  await expect(api.editMessageText(owner.id, card.id, "#1 Approved")).rejects.toThrow("not modified");
  await expect(api.editMessageText(owner.id, 99, "Gone")).rejects.toThrow("to edit not found");
  await expect(owner.waitFor("#1", { after: card, timeoutMs: 0 })).rejects.toThrow("> hello");
});

test("it refuses what Telegram refuses", async () => {
  await expect(api.sendMessage(owner.id, "Hi")).rejects.toThrow("403");
  await expect(new Api("1:wrong", { apiRoot: telegram.url }).getMe()).rejects.toThrow("401");
  owner.send("hello");
  const send = (text: string, other = {}) => api.sendMessage(owner.id, text, other);
  await expect(send(" \n")).rejects.toThrow("empty");
  await expect(send("字".repeat(4097))).rejects.toThrow("too long");
  await expect(send("ab", { entities: [{ type: "bold", offset: 1, length: 2 }] })).rejects.toThrow("outside");
  const link = { type: "text_link", offset: 0, length: 2, url: "/post/1" };
  await expect(send("ab", { entities: [link] })).rejects.toThrow("invalid");
  const reply_markup = new InlineKeyboard().text("Go", "字".repeat(22));
  await expect(send("ab", { reply_markup })).rejects.toThrow("BUTTON_DATA_INVALID");
  expect(owner.messages).toEqual([]);
});

test("files travel both ways unchanged", async () => {
  const bytes = Buffer.from([0, 255, 13, 10, 13, 10, 45, 45, 200]);
  const { message } = owner.sendDocument("feeds.opml", bytes);
  const { file_path } = await api.getFile(message?.document?.file_id ?? "");
  const download = await fetch(`${telegram.url}/file/bot${telegram.token}/${file_path}`);
  expect(Buffer.from(await download.arrayBuffer())).toEqual(bytes);

  const options = { caption: "已发布", disable_notification: true };
  await api.sendDocument(owner.id, new InputFile(bytes, "重试 notes.md"), options);
  await api.sendPhoto(owner.id, new InputFile(bytes));
  expect(owner.messages).toMatchObject([
    { text: "已发布", silent: true, document: { name: "重试 notes.md", bytes } },
    { photo: bytes, silent: false },
  ]);
});

test("a fault strikes once, before or after the request takes effect", async () => {
  owner.send("hello");
  const match = ({ path }: { path: string }) => path.endsWith("/sendMessage");
  telegram.fail({ match, when: "before", do: "reset" });
  await expect(api.sendMessage(owner.id, "lost")).rejects.toThrow("Network");
  telegram.fail({ match, when: "after", do: { status: 502, body: { ok: false, error_code: 502 } } });
  await expect(api.sendMessage(owner.id, "kept")).rejects.toThrow("502");
  telegram.fail({ match, when: "before", do: () => void owner.send("meanwhile") });
  await api.sendMessage(owner.id, "fine");
  expect(owner.transcript()).toBe("> hello\n\n2: kept\n\n> meanwhile\n\n4: fine");
});
