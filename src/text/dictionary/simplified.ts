import { table } from "./table.js";

/** Each traditional character is followed by its simplified form. */
const characters = table("characters", (pairs) => {
  const forms = new Map(pairs.match(/../g)?.map((pair) => [pair.charAt(0), pair.charAt(1)]));
  return { forms, traditional: new RegExp(`[${[...forms.keys()].join("")}]`, "g") };
});

const HAN = /[\u3400-\u9fff]/;

/** For comparing, not for showing: it goes character by character, and knows no regional word. */
export function simplified(text: string): string {
  if (!HAN.test(text)) return text;
  const { forms, traditional } = characters();
  return text.replace(traditional, (character) => forms.get(character) ?? character);
}
