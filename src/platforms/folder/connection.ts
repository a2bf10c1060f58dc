import { existsSync } from "node:fs";
import { copyFile, link, mkdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, posix, relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Blocked, describeError } from "../../domain/block.js";
import type { Adaptation } from "../../domain/publication.js";
import { systemClock } from "../../domain/time.js";
import { blogSlug, firstFreeSlug } from "../../text/article.js";
import { postFields } from "../../text/post-fields.js";
import { type Connection, Refused, type Sending } from "../platform.js";
import { claimedAddress, holderOfSlug, isTitleTaken, type Page, pagesOf } from "./addresses.js";
import {
  addressField,
  bodyOf,
  coverField,
  dateOf,
  frontMatterOf,
  haveSameFields,
  type Post,
  readPost,
  type Settled,
  withoutPhotos,
} from "./file.js";
import { layoutOf, withPhotos } from "./layout.js";
import { siteOf } from "./site.js";

/** Hugo takes a folder with an `index.md` for a single page, and Windows keeps the others for its devices. */
const RESERVED_NAME = /^(?:index|con|prn|aux|nul|com\d|lpt\d)$/i;
/** Lists that the generators make, which a post meets where addresses are as short as `/:slug/`. */
const GENERATED_PAGE = /^(?:tags|categories|archives|page)$/i;

/** Of a photo whose copy the desk has pruned, only the name is known. */
async function holds(file: string, content: Uint8Array): Promise<boolean> {
  return existsSync(file) && (content.length === 0 || (await readFile(file)).equals(content));
}

/** A post's id is its slug. */
export async function connect(sending: Sending): Promise<Connection> {
  const { text, replaces, signal } = sending;
  const site = await siteOf(sending.home, sending.settings);
  const clock = { timezone: sending.settings.timezone, now: sending.date };
  /** The folder's own path among the site's pages. */
  const section = relative(site.content, site.folder).replaceAll(sep, "/");
  const layout = (slug: string) => layoutOf(site, slug, sending.photos);
  const photoIds = sending.photos.map(({ id }) => id);
  const troubleWith = (error: unknown) => ({ path: site.folder, detail: describeError(error) });

  async function fileFor(slug: string, what: Adaptation, settled: Settled): Promise<string> {
    const files = layout(slug);
    const body = withPhotos(await bodyOf(what, site, signal), files);
    const cover = files.photos.find(({ photo }) => photo.place === "cover")?.address;
    return `${frontMatterOf({ ...what, slug }, { ...settled, cover }, site, clock)}\n${body}\n`;
  }

  function settle(slug: string, pages: readonly Page[]): Settled {
    const address = posix.join("/", section.replace(/^_posts\b/, ""), slug, "/");
    const date = dateOf(text, site, clock.timezone, clock.now);
    return isTitleTaken(site, pages, text.title) ? { date, address } : { date };
  }

  function settledIn({ fields }: Post): Settled {
    const address = fields[addressField(site)];
    return { date: String(fields.date), ...(typeof address === "string" && { address }) };
  }

  /** The post in this slug's file, if it says just what this text does. A comment would be the owner's own edit. */
  async function postSaying(
    slug: string,
    what: Adaptation,
    photos: string[] | "any" = photoIds,
  ): Promise<Post | undefined> {
    const { file } = layout(slug);
    const post = existsSync(file) ? readPost(await readFile(file, "utf8")) : undefined;
    if (!post || post.hasComments || post.fields.title !== what.title) return undefined;
    const wanted = readPost(await fileFor(slug, what, settledIn(post)));
    const ignored = photos === "any" ? coverField(site) : undefined;
    if (!wanted || !haveSameFields(post, wanted, clock.timezone, ignored)) return undefined;
    // Escapes change no word, so a file without them is the same post.
    const bodies = [wanted.body, what.body.trim()].map((body) => withoutPhotos(body, photos));
    return bodies.includes(withoutPhotos(post.body, photos)) ? post : undefined;
  }

  function addressTaken(address: string, { path }: Page): Blocked {
    return new Blocked("folder-address-taken", { address, path: join(site.content, path) });
  }

  /** An address that the owner wrote is not ours to change, so one that is taken stops the post. */
  function requireFreeAddresses(slug: string, pages: readonly Page[]): void {
    const claimed = claimedAddress(site, pages, postFields(text).toJS(), posix.join(section, `${slug}.md`));
    if (claimed) throw addressTaken(claimed.address, claimed.page);
  }

  /** Written aside first, so that the file appears whole. A link never takes another file's place; a rename does. */
  async function write(slug: string, content: string, put: typeof link): Promise<void> {
    const { file } = layout(slug);
    const aside = join(site.folder, `.${slug}.writing`);
    await mkdir(dirname(file), { recursive: true });
    await rm(aside, { force: true });
    await writeFile(aside, content, { flush: true });
    await put(aside, file).finally(() => rm(aside, { force: true }).catch(() => undefined));
  }

  /** For a post that was taken down or moved away. Meanwhile its address may have become another's. */
  async function writeAgain(slug: string): Promise<void> {
    const pages = await pagesOf(site.content);
    const holder = holderOfSlug(site, pages, slug);
    if (holder) throw addressTaken(slug, holder);
    requireFreeAddresses(slug, pages);
    await write(slug, await fileFor(slug, text, settle(slug, pages)), link);
  }

  async function correct(slug: string, old: Adaptation): Promise<void> {
    const post = await postSaying(slug, old);
    if (!post) return;
    const isDatedAnew = postFields(text).get("date") !== postFields(old).get("date");
    const settled = {
      ...settledIn(post),
      ...(isDatedAnew && { date: dateOf(text, site, clock.timezone, clock.now) }),
    };
    if (!isDeepStrictEqual(text.front_matter, old.front_matter)) {
      const own = relative(site.content, layout(slug).file).replaceAll(sep, "/");
      requireFreeAddresses(
        slug,
        (await pagesOf(site.content)).filter(({ path }) => path !== own && !own.startsWith(`${path}/`)),
      );
    }
    await write(slug, await fileFor(slug, text, settled), rename);
  }

  /** Made by `prepare`, so that nothing but the writing can go wrong in `create`. */
  let prepared = "";

  return {
    async prepare() {
      const needed = [
        site.folder,
        ...(sending.photos.length > 0 && site.served ? [join(site.served, "images")] : []),
      ];
      for (const path of needed) {
        await mkdir(path, { recursive: true }).catch((error: unknown) => {
          throw new Blocked("folder-unwritable", { ...troubleWith(error), path });
        });
      }
      const pages = await pagesOf(site.content);
      // The owner may have moved an earlier post's file into their blog, and its name is taken all the same.
      const isTaken = (slug: string): boolean =>
        RESERVED_NAME.test(slug) ||
        (site.permalinks.length > 0 && GENERATED_PAGE.test(slug)) ||
        existsSync(layout(slug).file) ||
        holderOfSlug(site, pages, slug) !== undefined ||
        sending.others.some((notes) => (notes.slug ?? notes.remote_id)?.toLowerCase() === slug.toLowerCase());
      const slug = firstFreeSlug(
        sending.notes.slug ?? (blogSlug(text.slug) || sending.date.slice(0, 10)),
        isTaken,
      );
      requireFreeAddresses(slug, pages);
      prepared = await fileFor(slug, text, settle(slug, pages));
      await sending.note({ slug });
    },

    async create() {
      const { slug = "" } = sending.notes;
      await write(slug, prepared, link).catch((error: unknown) => {
        throw new Refused("folder-unwritable", troubleWith(error));
      });
      return slug;
    },

    /** A file with our very words can only be ours. A desk that was restored from a backup may not know its slug. */
    async find() {
      const { slug: noted } = sending.notes;
      const slugs = noted
        ? [noted]
        : (await pagesOf(site.folder))
            .filter(({ title }) => title === text.title.trim())
            .flatMap(({ path }) => /^([^/]+?)(?:\/index)?\.md$/.exec(path)?.[1] ?? []);
      const found = [];
      for (const slug of slugs) {
        // It may also have been given photos after the backup.
        if (await postSaying(slug, text, "any")) found.push({ id: slug, created_by: systemClock() });
      }
      return found;
    },

    async complete(slug) {
      const { file, photoFolder, photos } = layout(slug);
      if (!existsSync(file)) await writeAgain(slug);
      else if (replaces) await correct(slug, replaces);
      if (photos.length > 0) await mkdir(photoFolder, { recursive: true });
      for (const { path, photo } of photos.filter(({ photo }) => photo.bytes.length > 0)) {
        await writeFile(path, photo.bytes, { flush: true });
      }
    },

    async verify(slug) {
      const { file: url, photos } = layout(slug);
      const post = await postSaying(slug, text);
      const photosThere = photos.map(
        async ({ path, photo }) =>
          (photo.place === "cover" || post?.body.includes(photo.id)) && holds(path, photo.bytes),
      );
      if (!post || !(await Promise.all(photosThere)).every(Boolean)) {
        return { url, verified: [], fault: { code: "folder-differs", values: { path: url } } };
      }
      return {
        url,
        verified: ["title", "slug", "body", ...(photos.length > 0 ? ["photos"] : [])],
        fault: null,
        file: { name: `${slug}.md`, content: await readFile(url, "utf8") },
      };
    },

    /** The file may hold the owner's own edits, so it is kept, out of the blog's reach. */
    async withdraw(slug) {
      const { file, photoFolder, photos } = layout(slug);
      const kept = join(sending.home, "withdrawn");
      await mkdir(kept, { recursive: true });
      const name = firstFreeSlug(slug, (free) => existsSync(join(kept, `${free}.md`)));
      if (existsSync(file)) await copyFile(file, join(kept, `${name}.md`));
      for (const { path } of photos) await rm(path, { force: true });
      await rm(file, { force: true });
      // It stays if the owner has put anything of their own in it.
      await rmdir(photoFolder).catch(() => undefined);
    },
  };
}
