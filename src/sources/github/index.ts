import { baseOf } from "../../net/base.js";
import type { SourceKind } from "../reader.js";
import { afterName, named, tidied } from "../short-address.js";

const SITE = /^(?:https?:\/\/)?(?:www\.)?github\.com\//i;
const PROJECT = /^([a-z\d][\w-]{0,38})\/(?!\.+(?:\/|$))([\w.-]{1,100}?)(?:\.git|\/releases)?\/?$/i;

/** A project's releases. */
export const github: SourceKind = {
  kind: "github",
  limit: 4,
  recognise(typed) {
    const path = SITE.test(tidied(typed)) ? tidied(typed).replace(SITE, "") : afterName("github|gh", typed);
    const [, owner, project] = PROJECT.exec(path ?? "") ?? [];
    const name = `${owner}/${project}`;
    return project && !project.endsWith(".atom")
      ? named("github", `github:${name.toLowerCase()}`, `GitHub ${name}`)
      : undefined;
  },
  async read({ address }, cursor, access) {
    const path = address.replace("github:", "");
    const project = path.split("/")[1] ?? path;
    const url = `${baseOf(access.env.GITHUB_BASE_URL, "https://github.com")}/${path}/releases.atom`;
    const { items, ...rest } = await (await import("../site.js")).readFeedAt(url, address, cursor, access);
    // A release is often titled by its number alone.
    const titled = (title: string): string =>
      title.toLowerCase().includes(project) ? title : `${project} ${title}`;
    return {
      ...rest,
      title: "",
      items: items.map((item) => ({ ...item, title: titled(item.title), source: path })),
    };
  },
};
