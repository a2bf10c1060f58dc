import { I18n } from "@grammyjs/i18n";
import type { Block } from "../domain/block.js";
import type { Values } from "../domain/message.js";
import type { Language } from "../domain/settings.js";
import { packagePath } from "./package-path.js";

let i18n: I18n | undefined;

export function translate(language: Language, key: string, values: Values = {}): string {
  // Isolating marks are invisible, but they would break `#12` and anything that the owner copies.
  i18n ??= new I18n({
    defaultLocale: "en",
    directory: packagePath("locales"),
    fluentBundleOptions: { useIsolating: false },
  });
  return i18n.t(language, key, values);
}

/** A block in one line, for a log, a terminal's error or a model that is asked to put it right. */
export function explain(language: Language, { code, values }: Block): string {
  const needs = translate(language, "needs", { needs: translate(language, `block-${code}.needs`, values) });
  return `${translate(language, `block-${code}`, values)} ${needs}`;
}
