import { existsSync } from "node:fs";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { DateTime } from "luxon";
import { stringify } from "yaml";
import { Blocked, describeError } from "../domain/block.js";
import { systemClock } from "../domain/time.js";
import { firstFreeSlug, slugify } from "../text/article.js";
import { type Connection, type Platform, Refused, type Sending } from "./platform.js";

/** Front matter that Hugo and Hexo both read. The library quotes whatever a title holds. */
function markdownFile({ text, date, settings }: Sending, slug: string): string {
  const frontMatter = {
    title: text.title,
    date: DateTime.fromISO(date, { zone: settings.timezone })
      .startOf("second")
      .toISO({ suppressMilliseconds: true }),
    slug,
    ...(text.summary && { description: text.summary }),
    ...(text.category && { categories: [text.category] }),
    ...(text.tags.length > 0 && { tags: text.tags }),
    draft: false,
  };
  return `---\n${stringify(frontMatter, { lineWidth: 0, blockQuote: false })}---\n\n${text.body}\n`;
}

function connect(sending: Sending): Connection {
  const folder = resolve(sending.home, sending.settings.folder.path);
  const fileOf = (slug: string): string => join(folder, `${slug}.md`);
  const troubleWith = (error: unknown) => ({ path: folder, detail: describeError(error) });

  /** The post's id is its slug. */
  async function isAsApproved(slug: string): Promise<boolean> {
    return existsSync(fileOf(slug)) && (await readFile(fileOf(slug), "utf8")) === markdownFile(sending, slug);
  }

  /** Written aside and then linked, so that the file appears whole, and never in another's place. */
  async function write(slug: string): Promise<void> {
    const aside = join(folder, `.${slug}.writing`);
    await writeFile(aside, markdownFile(sending, slug), { flush: true });
    await link(aside, fileOf(slug)).finally(() => rm(aside, { force: true }).catch(() => undefined));
  }

  return {
    async prepare() {
      await mkdir(folder, { recursive: true }).catch((error: unknown) => {
        throw new Blocked("folder-unwritable", troubleWith(error));
      });
      const isTaken = (slug: string): boolean =>
        existsSync(fileOf(slug)) || sending.takenSlugs.includes(slug);
      await sending.note({ slug: firstFreeSlug(sending.notes.slug ?? slugify(sending.text.slug), isTaken) });
    },

    async create() {
      const { slug = "" } = sending.notes;
      await write(slug).catch((error: unknown) => {
        throw new Refused("folder-unwritable", troubleWith(error));
      });
      return slug;
    },

    async find() {
      const { slug } = sending.notes;
      // `prepare` saw the name free, so a file there with our very bytes can only be ours.
      return slug && (await isAsApproved(slug)) ? [{ id: slug, created_by: systemClock() }] : [];
    },

    async complete(slug) {
      if (!existsSync(fileOf(slug))) await write(slug);
    },

    async verify(slug) {
      const url = fileOf(slug);
      if (!(await isAsApproved(slug))) {
        return { url, verified: [], fault: { code: "folder-differs", values: { path: url } } };
      }
      const file = { name: basename(url), content: markdownFile(sending, slug) };
      return { url, verified: ["title", "slug", "body"], fault: null, file };
    },
  };
}

export const folder: Platform = {
  name: "folder",
  profile: (settings) =>
    settings.folder.enabled
      ? {
          name: "folder",
          language: settings.folder.language ?? settings.language,
          suits: "A Markdown article for the owner's own blog or archive. Nearly every topic belongs here.",
          long_form: true,
          absence_is_proof: true,
        }
      : undefined,
  faults: (text) => (text.title.trim() ? [] : [{ code: "no-title", values: {} }]),
  connect,
};
