import { existsSync } from "node:fs";
import { copyFile, link, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DateTime } from "luxon";
import { parseDocument, Scalar, stringify } from "yaml";
import { Blocked, describeError } from "../domain/block.js";
import type { Adaptation, Photo } from "../domain/publication.js";
import { systemClock } from "../domain/time.js";
import { firstFreeSlug, slugify } from "../text/article.js";
import { type Connection, type Platform, Refused, type Sending } from "./platform.js";

/** In a folder named after the post, as Hexo keeps a post's assets. */
function photoPath(slug: string, { id, type }: Photo): string {
  return `${slug}/${id}.${type === "image/jpeg" ? "jpg" : type.slice("image/".length)}`;
}

/** Hugo takes a folder with an `index.md` for a single page, and Windows keeps the others for its devices. */
const RESERVED_NAME = /^(?:index|con|prn|aux|nul|com\d|lpt\d)$/;

/** Blogs read older YAML, in which a bare `No` is false and `2026-01-01` is a date. */
function asText(words: string): Scalar<string> {
  const scalar = new Scalar(words);
  if (stringify(words, { version: "1.1", lineWidth: 0 }) !== `${words}\n`) scalar.type = "QUOTE_DOUBLE";
  return scalar;
}

/** Front matter that Hugo and Hexo both read. */
function markdownFile({ date, settings, photos }: Sending, text: Adaptation, slug: string): string {
  const frontMatter = {
    title: asText(text.title),
    date: DateTime.fromISO(date, { zone: settings.timezone })
      .startOf("second")
      .toISO({ suppressMilliseconds: true }),
    slug: asText(slug),
    ...(text.summary && { description: asText(text.summary) }),
    ...(text.category && { categories: [asText(text.category)] }),
    ...(text.tags.length > 0 && { tags: text.tags.map(asText) }),
    ...text.front_matter,
    draft: false,
  };
  const body = [text.body, ...photos.map((photo) => `![](${photoPath(slug, photo)})`)].join("\n\n");
  return `---\n${stringify(frontMatter, { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true })}---\n\n${body}\n`;
}

async function holds(file: string, content: string | Uint8Array): Promise<boolean> {
  return existsSync(file) && (await readFile(file)).equals(Buffer.from(content));
}

/** The same front matter can be quoted in several ways, so a file is compared by what it says. */
function meaningOf(file: string): unknown {
  const [, frontMatter, body] = /^---\n(.*?\n)---\n(.*)$/s.exec(file) ?? [];
  const document = parseDocument(frontMatter ?? "");
  // A comment would be the owner's own edit, which a correction must not write over.
  const isPlain = frontMatter && document.errors.length === 0 && !/^#/m.test(frontMatter);
  return isPlain ? [document.toJS(), body] : file;
}

/** A post's id is its slug. */
function connect(sending: Sending): Connection {
  const { text, replaces, photos } = sending;
  const folder = resolve(sending.home, sending.settings.folder.path);
  const fileOf = (slug: string): string => join(folder, `${slug}.md`);
  const says = async (slug: string, what: Adaptation): Promise<boolean> =>
    existsSync(fileOf(slug)) &&
    isDeepStrictEqual(
      meaningOf(await readFile(fileOf(slug), "utf8")),
      meaningOf(markdownFile(sending, what, slug)),
    );
  const troubleWith = (error: unknown) => ({ path: folder, detail: describeError(error) });

  /** Written aside first, so that the file appears whole. A link never takes another file's place; a rename does. */
  async function write(slug: string, put: typeof link): Promise<void> {
    const aside = join(folder, `.${slug}.writing`);
    await rm(aside, { force: true });
    await writeFile(aside, markdownFile(sending, text, slug), { flush: true });
    await put(aside, fileOf(slug)).finally(() => rm(aside, { force: true }).catch(() => undefined));
  }

  return {
    async prepare() {
      await mkdir(folder, { recursive: true }).catch((error: unknown) => {
        throw new Blocked("folder-unwritable", troubleWith(error));
      });
      // The owner may have moved an earlier post's file into their blog, and its name is taken all the same.
      const isTaken = (slug: string): boolean =>
        RESERVED_NAME.test(slug) ||
        existsSync(fileOf(slug)) ||
        sending.others.some((notes) => notes.slug === slug);
      const wanted = sending.notes.slug ?? (slugify(text.slug) || sending.date.slice(0, 10));
      await sending.note({ slug: firstFreeSlug(wanted, isTaken) });
    },

    async create() {
      const { slug = "" } = sending.notes;
      await write(slug, link).catch((error: unknown) => {
        throw new Refused("folder-unwritable", troubleWith(error));
      });
      return slug;
    },

    async find() {
      const { slug } = sending.notes;
      // `prepare` saw the name free, so a file there with our very words can only be ours.
      return slug && (await says(slug, text)) ? [{ id: slug, created_by: systemClock() }] : [];
    },

    async complete(slug) {
      await mkdir(photos.length > 0 ? join(folder, slug) : folder, { recursive: true });
      for (const photo of photos) {
        await writeFile(join(folder, photoPath(slug, photo)), photo.bytes, { flush: true });
      }
      if (!existsSync(fileOf(slug))) await write(slug, link);
      else if (replaces && (await says(slug, replaces))) await write(slug, rename);
    },

    async verify(slug) {
      const url = fileOf(slug);
      const photosThere = photos.map((photo) => holds(join(folder, photoPath(slug, photo)), photo.bytes));
      if (!(await Promise.all([says(slug, text), ...photosThere])).every(Boolean)) {
        return { url, verified: [], fault: { code: "folder-differs", values: { path: url } } };
      }
      const file = { name: basename(url), content: markdownFile(sending, text, slug) };
      return {
        url,
        verified: ["title", "slug", "body", ...(photos.length > 0 ? ["photos"] : [])],
        fault: null,
        file,
      };
    },

    /** The file may hold the owner's own edits, so it is kept, out of the blog's reach. */
    async withdraw(slug) {
      const kept = join(sending.home, "withdrawn");
      await mkdir(kept, { recursive: true });
      const name = firstFreeSlug(slug, (free) => existsSync(join(kept, `${free}.md`)));
      if (existsSync(fileOf(slug))) await copyFile(fileOf(slug), join(kept, `${name}.md`));
      for (const photo of photos) await rm(join(folder, photoPath(slug, photo)), { force: true });
      await rm(fileOf(slug), { force: true });
    },
  };
}

export const folder: Platform = {
  name: "folder",
  profile(settings) {
    if (!settings.folder.enabled) return undefined;
    return {
      name: "folder",
      language: settings.folder.language ?? settings.language,
      suits: "A Markdown article for the owner's own blog or archive. Nearly every topic belongs here.",
      long_form: true,
      absence_is_proof: true,
      edits_in_place: true,
      interval_seconds: 0,
      photos: { most: 50, megabytes: 20 },
    };
  },
  faults: (text) => (text.title.trim() ? [] : [{ code: "no-title", values: {} }]),
  connect,
};
