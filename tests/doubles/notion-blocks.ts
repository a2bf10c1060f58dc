import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { z } from "zod";

/** What Notion answers with 400 `validation_error`. */
export class Invalid extends Error {}

export function validate<T>(schema: z.ZodType<T>, value: unknown, path: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Invalid(`body failed validation: ${[path, ...(issue?.path ?? [])].join(".")}: ${issue?.message}`);
}

/** The closed list of code languages, from the SDK's types, which are generated from Notion's spec. */
function codeLanguages(): string[] {
  const types = createRequire(import.meta.url).resolve(
    "@notionhq/client/build/src/api-endpoints/common.d.ts",
  );
  const union = /type LanguageRequest = (.*);/.exec(readFileSync(types, "utf8"))?.[1] ?? "";
  return union.split(" | ").map((name) => JSON.parse(name));
}

const upTo = (limit: number) =>
  z.string().refine(({ length }) => length <= limit, `length should be ≤ ${limit}`);
const address = (scheme: RegExp) =>
  upTo(2000).refine((url) => scheme.test(url) && URL.canParse(url), "Invalid URL for link");
const imageAddress = address(/^https?:/).refine(
  (url) => /\.(bmp|gif|heic|jpe?g|png|svg|tiff?|webp)$/i.test(url.replace(/[?#].*/, "")),
  "Invalid image url.",
);
const off = z.boolean().default(false);
const expression = upTo(1000).min(1);

const annotations = z
  .strictObject({
    bold: off,
    italic: off,
    strikethrough: off,
    underline: off,
    code: off,
    color: z.string().default("default"),
  })
  .prefault({});

const textPiece = z
  .strictObject({
    type: z.literal("text").default("text"),
    text: z.strictObject({
      content: upTo(2000).refine((text) => !/\p{Surrogate}/u.test(text), "should be valid Unicode"),
      link: z
        .strictObject({ url: address(/^(https?|mailto):/) })
        .nullable()
        .default(null),
    }),
    annotations,
  })
  .transform((piece) => ({ ...piece, plain_text: piece.text.content, href: piece.text.link?.url ?? null }));

const equationPiece = z
  .strictObject({ type: z.literal("equation"), equation: z.strictObject({ expression }), annotations })
  .transform((piece) => ({ ...piece, plain_text: piece.equation.expression, href: null }));

const mentionPiece = z
  .strictObject({
    type: z.literal("mention"),
    mention: z.strictObject({
      type: z.literal("page").default("page"),
      page: z.strictObject({ id: z.string() }),
    }),
    annotations,
  })
  .transform((piece) => ({
    ...piece,
    plain_text: "Another page",
    href: `https://www.notion.so/${piece.mention.page.id}`,
  }));

export const richText = z.array(z.union([textPiece, equationPiece, mentionPiece])).max(100);
export type RichText = z.infer<typeof richText>;

const children = z.array(z.unknown()).max(100);
const prose = { rich_text: richText, color: z.string().default("default") };
const parent = z.strictObject({ ...prose, children: children.optional() });
const icon = z.strictObject({ type: z.literal("emoji").default("emoji"), emoji: z.emoji() });
const heading = z.strictObject({ ...prose, is_toggleable: off });

type Content = {
  rich_text?: RichText;
  caption?: RichText;
  cells?: RichText[];
  expression?: string;
  table_width?: number;
  file_upload?: { id: string };
  file?: { url: string };
  [other: string]: unknown;
};

const CONTENTS: Record<string, z.ZodType<Content & { children?: unknown[] }>> = {
  paragraph: parent,
  quote: parent,
  bulleted_list_item: parent,
  numbered_list_item: parent,
  callout: parent.extend({ icon: icon.optional() }),
  to_do: parent.extend({ checked: off }),
  heading_1: heading,
  heading_2: heading,
  heading_3: heading,
  code: z.strictObject({
    rich_text: richText,
    language: z.enum(codeLanguages()),
    caption: richText.default([]),
  }),
  equation: z.strictObject({ expression }),
  divider: z.strictObject({}),
  image: z.union([
    z.strictObject({
      type: z.literal("external").default("external"),
      external: z.strictObject({ url: imageAddress }),
      caption: richText.default([]),
    }),
    z.strictObject({
      type: z.literal("file_upload").default("file_upload"),
      file_upload: z.strictObject({ id: z.string() }),
      caption: richText.default([]),
    }),
  ]),
  table: z.strictObject({
    table_width: z.int().min(1).max(100),
    has_column_header: off,
    has_row_header: off,
    children: children.min(1),
  }),
  table_row: z.strictObject({ cells: z.array(richText).max(100) }),
};

export type StoredBlock = { id: string; type: string; content: Content; children: StoredBlock[] };

/** The blocks of one request, checked whole before any is stored. `width` is that of a parent table. */
export function readBlocks(requested: unknown, width?: number): StoredBlock[] {
  const blocks = readLevel(requested, "body.children", 1, width);
  if (flatten(blocks).length > 1000) throw new Invalid("A request may hold 1000 blocks at most.");
  return blocks;
}

function readLevel(requested: unknown, path: string, level: number, width?: number): StoredBlock[] {
  if (level > 3) throw new Invalid(`body failed validation: ${path} should be not present.`);
  return validate(children, requested, path).map((entry, index) => {
    const block = validate(z.record(z.string(), z.unknown()), entry, path);
    const [type = "", ...others] = Object.keys(block).filter((key) => key !== "type" && key !== "object");
    const schema = CONTENTS[type];
    const here = `${path}[${index}].${type}`;
    if (!schema || others.length > 0 || (block.type ?? type) !== type) {
      throw new Invalid(`${here} is no block.`);
    }

    const { children: nested, ...content } = validate(schema, block[type], here);
    if (content.cells?.length !== width) throw new Invalid(`${here}: cells must match the table's width.`);
    const below = nested ? readLevel(nested, `${here}.children`, level + 1, content.table_width) : [];
    return { id: randomUUID(), type, content, children: below };
  });
}

type Words = string | z.input<typeof richText>;

/** A block of any kind, as the owner makes it in Notion. `file` names a file that Notion hosts. */
export type OwnersBlock = {
  type: string;
  text?: Words;
  caption?: Words;
  cells?: Words[];
  file?: string;
  children?: OwnersBlock[];
  [other: string]: unknown;
};

export function ownersBlock(block: OwnersBlock, host: string): StoredBlock {
  const { type, text, caption, cells, file, children = [], ...others } = block;
  const id = randomUUID();
  const rich = (words: Words) =>
    richText.parse(typeof words === "string" ? (words ? [{ text: { content: words } }] : []) : words);
  const content: Content = {
    ...others,
    ...(text !== undefined && { rich_text: rich(text) }),
    ...((caption !== undefined || type === "image" || type === "code") && { caption: rich(caption ?? "") }),
    ...(cells && { cells: cells.map(rich) }),
    ...(file && { type: "file", file: { url: `${host}/files/${id}/${file}` } }),
  };
  return { id, type, content, children: children.map((child) => ownersBlock(child, host)) };
}

const change = z.strictObject({
  rich_text: richText.optional(),
  caption: richText.optional(),
  cells: z.array(richText).optional(),
  icon: icon.optional(),
  color: z.string().optional(),
});

/** An update cannot change a block's type, and leaves alone whatever it does not name. */
export function changeBlock(block: StoredBlock, body: unknown): void {
  const changed = validate(z.strictObject({ [block.type]: change }), body, "body")[block.type] ?? {};
  const stray = Object.keys(changed).find((part) => !(part in block.content));
  if (stray) throw new Invalid(`body.${block.type}.${stray} should be not present.`);
  if (changed.cells?.length !== block.content.cells?.length) {
    throw new Invalid("Cells must match the table's width.");
  }
  Object.assign(block.content, changed);
}

export function takesChildren({ type }: StoredBlock): boolean {
  const lists = ["bulleted_list_item", "numbered_list_item", "to_do"];
  return [...lists, "paragraph", "quote", "callout", "toggle", "column", "table"].includes(type);
}

export function flatten(blocks: StoredBlock[]): StoredBlock[] {
  return blocks.flatMap((block) => [block, ...flatten(block.children)]);
}

export function plainText(pieces: RichText = []): string {
  return pieces.map(({ plain_text }) => plain_text).join("");
}

/** A line for each block and caption; tabs divide a row's cells. */
export function textOf(blocks: StoredBlock[]): string {
  return flatten(blocks)
    .flatMap(({ content: { rich_text, cells, expression, caption } }) => [
      expression ?? cells?.map((cell) => plainText(cell)).join("\t") ?? plainText(rich_text),
      plainText(caption),
    ])
    .filter(Boolean)
    .join("\n");
}
