import type { IntentOf } from "../../../src/domain/intent.js";
import type { SettingValue } from "../../../src/domain/settings.js";
import type { Stage, Turn } from "../turn.js";
import { settleProposal } from "./retrospective.js";

function typed(text: string): SettingValue {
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
  const { chat_settings, faultOfSetting } = turn.catalogue;
  if (!chat_settings.includes(key)) {
    turn.say("no-such-setting", { keys: chat_settings.join(", ") });
    return;
  }
  const written = typed(text);
  // "Off", said of a setting that is no switch, takes it out.
  const value = written === false && faultOfSetting(key, false) ? null : written;
  const detail = faultOfSetting(key, value);
  const intent = { type: "amend", amendment: { setting: key, value } } as const;
  if (detail) turn.say("setting-refused", { key, detail });
  else if (mustConfirm) turn.facts.agenda.unshift({ type: "confirm", intent });
  else amend(turn, intent);
}

export const amendStage: Stage<"amend"> = {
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
