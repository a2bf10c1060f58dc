import { stat } from "node:fs/promises";
import { dirname, extname, join, parse } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { IMAGE_NAME, type Link } from "./collect.js";
import type { Fault } from "./faults.js";

const find = (path: string) => stat(path).catch(() => undefined);

/** Looks for a linked file beside the article. What a generator may put elsewhere is unchecked. */
export async function localFault(link: Link, articlePath: string | null): Promise<Fault | undefined> {
  const { start, isImage, isWiki } = link;
  const target = percentDecode(link.target.replace(isWiki ? /#.*/ : /[?#].*/, ""));
  const unchecked: Fault = {
    status: "unchecked",
    start,
    finding: { code: "link-local", values: { target } },
  };
  if (articlePath === null) return unchecked;

  const { dir, name } = parse(articlePath);
  const beside = join(dir, target);
  const isRooted = target.startsWith("/");
  // Hexo keeps a post's images in a folder of the post's name.
  const places = isRooted ? [] : [beside, `${beside}.md`, join(dir, name, target)];
  for (const place of places) {
    const file = await find(place);
    if (!file) continue;
    const isNoImage = !file.isFile() || file.size === 0 || /\.(md|txt|html?|zip|docx?)$/i.test(place);
    if (!isImage || !isNoImage) return undefined;
    return { status: "fail", start, finding: { code: "link-not-image", values: { target } } };
  }

  // A bare name may be anywhere in a vault, and a page's address need not be a file's.
  const namesFolder = /[^./]/.test(dirname(target));
  const namesFile = IMAGE_NAME.test(target) || /^\.(md|pdf|zip)$/i.test(extname(target));
  if (isRooted || isWiki || !namesFolder || !namesFile) return unchecked;
  if (!(await find(dirname(beside)))?.isDirectory()) return unchecked;
  return { status: "fail", start, finding: { code: "link-no-file", values: { target } } };
}
