import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { parseHTML } from "linkedom";
import { onTestFinished } from "vitest";
import which from "which";

const require = createRequire(import.meta.url);
/** `HUGO` names another build than the one on the PATH. */
const HUGO = process.env.HUGO ?? "hugo";

/** For `test.skipIf`. In CI nothing is skipped, so a missing Hugo fails there. */
export const lacksHugo = !process.env.CI && !which.sync(HUGO, { nothrow: true });

type Files = Record<string, string | Uint8Array>;

type Options = {
  /** The site's address, which may have a path. */
  url?: string;
  /** More lines for its settings: TOML for Hugo, YAML for Hexo. */
  config?: string;
  /** More files, by their paths in the site. */
  files?: Files;
};

export type Site = ReturnType<typeof makeSite>;

function makeSite(posts: string, url: string, files: Files, generate: (root: string) => Promise<unknown>) {
  const root = mkdtempSync(join(tmpdir(), "site-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  function write(more: Files): void {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), content);
    }
  }
  write(files);
  mkdirSync(join(root, posts), { recursive: true });

  /** What a web server would send for this address. */
  function served({ href, pathname }: URL): Buffer | null {
    if (!href.startsWith(url)) return null;
    const path = join(root, "public", decodeURIComponent(pathname.slice(new URL(url).pathname.length)));
    const file = [path, join(path, "index.html")].find((one) => existsSync(one) && statSync(one).isFile());
    return file ? readFileSync(file) : null;
  }

  return {
    root,
    /** The folder of posts, for `folder.path`. */
    posts: join(root, posts),
    write,
    /** Runs the real generator, and throws if its build fails. */
    async build(): Promise<void> {
      rmSync(join(root, "public"), { recursive: true, force: true });
      await generate(root);
    },
    /** The page at a path below the site's address, such as `posts/hello/`. A broken image has no `bytes`. */
    page(path: string) {
      const address = new URL(path, url);
      const source = served(address);
      if (!source) return null;
      const { document } = parseHTML(source.toString());
      const article = document.querySelector("article");
      return {
        title: document.querySelector("h1")?.textContent ?? "",
        text: article?.textContent?.trim() ?? "",
        html: article?.innerHTML ?? "",
        source: source.toString(),
        images: [...(article?.querySelectorAll("img") ?? [])].map((image) => {
          const src = image.getAttribute("src") ?? "";
          return { src, bytes: served(new URL(src, address)) };
        }),
      };
    },
  };
}

/** A post stands at `posts/<slug>/`. */
export function hugoSite({ url = "https://blog.example/", config = "", files }: Options = {}): Site {
  const own = {
    "hugo.toml": `baseURL = "${url}"\nbuildFuture = true\n${config}\n`,
    "layouts/_default/single.html":
      '<meta name="description" content="{{ .Description }}"><h1>{{ .Title }}</h1><article>{{ .Content }}</article>',
    "layouts/_default/list.html":
      "<h1>{{ .Title }}</h1><article>{{ range .Pages }}{{ .Summary }}{{ end }}</article>",
  };
  return makeSite("content/posts", url, { ...own, ...files }, (root) =>
    promisify(execFile)(HUGO, ["--source", root, "--cacheDir", join(root, ".cache")]),
  );
}

/** A post stands at `posts/<slug>/` too, unless `config` has a `permalink`. */
export function hexoSite({ url = "https://blog.example/", config = "", files }: Options = {}): Site {
  const permalink = /^permalink:/m.test(config) ? "" : "permalink: posts/:title/\n";
  const own = {
    "_config.yml": `url: ${url}\ntheme: plain\n${permalink}${config}\n`,
    "package.json": JSON.stringify({ hexo: { version: require("hexo/package.json").version } }),
    "themes/plain/layout/post.ejs":
      '<meta name="description" content="<%= page.description %>"><h1><%= page.title %></h1><article><%- page.content %></article>',
    "themes/plain/layout/page.ejs": "<h1><%= page.title %></h1><article><%- page.content %></article>",
  };
  return makeSite("source/_posts", url, { ...own, ...files }, async (root) => {
    const Hexo = require("hexo");
    const hexo = new Hexo(root, { silent: true });
    // Hexo only logs a post that it cannot read, and goes on without it.
    const errors: unknown[] = [];
    hexo.log.error = (error: { err?: unknown }) => errors.push(error.err ?? error);
    await hexo.init();
    await hexo.loadPlugin(require.resolve("hexo-renderer-marked"));
    await hexo.loadPlugin(require.resolve("hexo-renderer-ejs"));
    await hexo.call("generate", { bail: true });
    await hexo.exit();
    rmSync(join(root, "db.json"), { force: true });
    if (errors.length > 0) throw errors[0];
  });
}
