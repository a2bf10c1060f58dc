import type { Amendment } from "../../../src/domain/amendment.js";
import type { IntentOf } from "../../../src/domain/intent.js";
import { type Settings, settingsSchema } from "../../../src/domain/settings.js";
import { chatSettings } from "../../../src/domain/wish.js";
import type { Stage, Turn } from "../turn.js";
import { settleProposal } from "./retrospective.js";

type Value = Extract<Amendment, { setting: string }>["value"];
type Sections = Record<string, Record<string, Value | undefined>>;

export function settingValue(settings: Settings, key: string): Value {
  const [section = "", name] = key.split(".");
  const top = (settings as unknown as Sections)[section];
  return ((name ? top?.[name] : top) as Value | undefined) ?? null;
}

function typed(text: string): Value {
  const word = text.normalize("NFKC").trim();
  if (/^(true|on|yes|开|是)$/i.test(word)) return true;
  if (/^(false|off|no|关|否)$/i.test(word)) return false;
  if (/^(null|none|无|)$/i.test(word)) return null;
  return /^\d+$/.test(word) ? Number(word) : word;
}

export function amend(turn: Turn, { amendment }: IntentOf<"amend">): void {
  const setting = "setting" in amendment ? `${amendment.setting}: ${amendment.value ?? "—"}` : undefined;
  turn.assign("keeper", "amend", amendment, { subject: { setting } });
}

export function setSetting(turn: Turn, { key, value: text, confirm: mustConfirm }: IntentOf<"set">): void {
  if (!chatSettings.some((known) => known === key)) {
    turn.say("no-such-setting", { keys: chatSettings.join(", ") });
    return;
  }
  const written = typed(text);
  const value = written === false && typeof settingValue(turn.settings, key) !== "boolean" ? null : written;
  const [section = "", name] = key.split(".");
  const tried = settingsSchema.safeParse({
    [section]: name ? { [name]: value ?? undefined } : (value ?? undefined),
  });
  const intent = { type: "amend", amendment: { setting: key, value } } as const;
  if (!tried.success) turn.say("setting-refused", { key, detail: tried.error.issues[0]?.message ?? "" });
  else if (mustConfirm) turn.facts.agenda.unshift({ type: "confirm", intent });
  else amend(turn, intent);
}

export const amendStage: Stage<"amend"> = {
  noRetries: true,
  done(turn, { subject }, { file }) {
    if (subject.proposal) {
      settleProposal(turn, subject.proposal);
    } else if (!subject.first_step) {
      turn.post({ kind: "notice", lines: [{ key: "amended", values: { file } }], copy: subject.setting });
    }
  },
  stopped(turn, _assignment, block) {
    turn.post({ kind: "notice", lines: [{ key: "not-amended" }], blocks: [block] });
    return true;
  },
};
