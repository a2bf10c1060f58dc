import { existsSync } from "node:fs";
import { expandTilde } from "../home/paths.js";
import { spacedParts } from "../text/words.js";
import { isWebAddress, localPath, unquoted } from "./address.js";
import { isLogName } from "./own-address.js";
import { sourceNamed } from "./registry.js";

const OWN_PREFIX = /^(?:log|git|posts)[:：] ?/i;
const ROOTED = /^(?:~?[/\\].|\.\.?[/\\]|[a-z]:\\|file:\/\/)/i;
const SITE = /^(?:(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?|[\w.-]+:\d+)(?:[/?#]|$)/i;
/** What may stand between two addresses, apart from spaces. The group keeps it among the pieces. */
const SEPARATOR = /((?:[\n,，、；]|;(?=\s))[\s,，、；]*)/;

const isPath = (words: string): boolean => ROOTED.test(unquoted(unquoted(words).replace(OWN_PREFIX, "")));

function isAddress(words: string): boolean {
  if (isPath(words) || sourceNamed(words)) return true;
  const address = unquoted(words).replace(OWN_PREFIX, "");
  if (/\s/.test(address)) return false;
  return isWebAddress(address) || (SITE.test(address) && !isLogName(address) && !localPath(address));
}

/** Whether a comma with no space after it is part of a link, as in `?tags=node.js,vue.js` or a link's list of links. */
function isWithinLink(before: string, after: string): boolean {
  const link = before.split(/\s/).at(-1) ?? "";
  if (isWebAddress(after)) return /\?.*=https?:/i.test(link);
  if (link.includes("?") || (isWebAddress(link) && !/^[^/\s]+\.[a-z]+(?::\d+)?\/|^r\//i.test(after)))
    return true;
  return !isAddress(after.split(/\s/, 1)[0] ?? "");
}

function atSeparators(typed: string): string[] {
  const [first = "", ...rest] = typed.split(SEPARATOR);
  const pieces = [first];
  for (let at = 0; at < rest.length; at += 2) {
    const [before, separator, after] = [pieces.pop() ?? "", rest[at], rest[at + 1] ?? ""];
    const isJoined = separator === "," && after !== "" && isWithinLink(before, after);
    pieces.push(...(isJoined ? [`${before},${after}`] : [before, after]));
  }
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

function atSpaces(piece: string): string[] {
  const words = spacedParts(piece);
  // The last word of a search or of a folder's name may look like a site.
  const takesWords = isPath(piece) || sourceNamed(piece) !== undefined;
  const isPlain = (word: string): boolean => isWebAddress(word) || isPath(word) || /^r\/\w+$/i.test(word);
  return words.every(isAddress) && (!takesWords || words.slice(1).every(isPlain)) ? words : [piece];
}

/**
 * The addresses in what the owner typed. It is a list only if each part is an address by itself, so that a path or a
 * search with spaces or commas in it stays whole.
 */
export function addressesIn(typed: string): string[] {
  if (existsSync(expandTilde(unquoted(typed.replace(OWN_PREFIX, ""))))) return [typed];
  const parts = atSeparators(typed).flatMap(atSpaces);
  return parts.length > 1 && parts.every(isAddress) ? [...new Set(parts)] : [typed];
}
