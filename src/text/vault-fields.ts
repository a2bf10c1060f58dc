// A note's front matter is mostly the owner's filing, and a site would misread some of it.
import { isMap, isScalar, isSeq, type Pair, visit } from "yaml";
import { FIELD_KEYS } from "./front-matter.js";
import { wikiLinkEdits, withPlainMarks } from "./obsidian.js";
import { DATE_KEYS } from "./post-fields.js";
import { readYaml, writeYaml } from "./yaml.js";

/** What Hugo, Hexo, Jekyll, Astro and their common themes read. */
const SITE_KEYS = new Set([
  ...Object.values(FIELD_KEYS).flat(),
  ...DATE_KEYS,
  ...`aliases url permalink draft published updated updateddate taxonomies series keywords author authors subtitle
  linktitle lang language layout weight params cover image images heroimage thumbnail banner toc math mathjax katex
  mermaid comments canonical canonicalurl license sitemap hidden unlisted password disablenunjucks`.split(
    /\s+/,
  ),
]);
const VAULT_KEYS = /^(?:alias|cssclass(?:es)?|status|created|publish|up|related|dg-.*)$/;

function keyOf({ key }: Pair): string {
  return String(key).toLowerCase();
}

/** To Obsidian an alias is another name for the note, and to Hugo an address that redirects. Only an address stays. */
function keepAddresses({ value }: Pair): boolean {
  const isAddress = (alias: unknown): boolean =>
    isScalar(alias) && /^\.{0,2}\/|\/$|\.html$/.test(String(alias));
  if (!isSeq(value)) return isAddress(value);
  value.items = value.items.filter(isAddress);
  return value.items.length > 0;
}

/**
 * A note's front matter for a site, and the keys that stay behind. One from a folder of notes keeps only what sites are
 * known to read. One that was sent may have been made ready for a theme, so it loses only what vaults are known to add.
 */
export function fieldsForSite(yaml: string, isFromNotes: boolean): { yaml: string; left_out: string[] } {
  const { document } = readYaml(yaml, "failsafe");
  const fields = document.contents;
  if (!isMap(fields)) return { yaml, left_out: [] };
  visit(document, {
    // The field that holds a repeated value may be one that stays behind.
    Alias(_role, alias) {
      const repeated = alias.resolve(document);
      return repeated && document.createNode(repeated.toJS(document), { aliasDuplicateObjects: false });
    },
    Scalar(_role, node) {
      if (typeof node.value === "string") node.value = withPlainMarks(node.value, [wikiLinkEdits]);
    },
  });
  const goes = (field: Pair): boolean => {
    if (keyOf(field) === "aliases") return keepAddresses(field);
    return isFromNotes ? SITE_KEYS.has(keyOf(field)) : !VAULT_KEYS.test(keyOf(field));
  };
  const behind = fields.items.filter((field) => !goes(field));
  fields.items = fields.items.filter((field) => !behind.includes(field));
  return {
    yaml: fields.items.length > 0 ? writeYaml(document) : "",
    left_out: behind.map(({ key }) => String(key)),
  };
}
