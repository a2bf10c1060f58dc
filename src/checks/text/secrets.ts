import type { Environment } from "../../domain/settings.js";
import { hideKeys } from "../../text/secrets.js";
import { matchesIn } from "./fault.js";
import type { Range } from "./prose.js";

const PLACEHOLDER =
  /your[_-]|example|placeholder|changeme|x{6}|\*{3}|\.{3}|:(?:my|db)?[_-]?(?:pass(?:word|wd)?|pwd|secret|密码)@|[:=]\$?[<{]|:\$\w+@|@(?:localhost|127\.0\.0\.1)\b/i;

/** Every secret that secretlint knows holds a long unbroken run, a password in an address, or a key's header. */
const WORTH_LINTING = /[\w+/=-]{20}|:\/\/[^\s/]{1,300}@|PRIVATE KEY|_auth/;

async function linted(content: string): Promise<Range[]> {
  if (!WORTH_LINTING.test(content)) return [];
  const [{ lintSource }, { rules }] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
  ]);
  // Without this rule, a comment in the article cannot switch the others off.
  const scanners = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));
  const { messages } = await lintSource({
    source: { content, filePath: "article.md", ext: ".md", contentType: "text" },
    options: {
      noPhysicFilePath: true,
      config: { rules: scanners.map((rule) => ({ id: rule.meta.id, rule })) },
    },
  });
  return messages.map(({ range: [start, end] }) => ({ start, end }));
}

/** Where the text holds a secret, in code too. */
export async function secretsIn(text: string, env: Environment): Promise<Range[]> {
  const words = matchesIn({ start: 0, text }, /[!-~]{10,}/g);
  const keys = words.flatMap(({ start, text: word }) => {
    const hidden = hideKeys(word, env);
    if (hidden === word) return [];
    // Only the key is judged as a placeholder, not the address or the assignment around it.
    const before = hidden.indexOf("[secret]");
    const after = hidden.length - hidden.lastIndexOf("[secret]") - "[secret]".length;
    return { start: start + before, end: start + word.length - after };
  });
  return [...keys, ...(await linted(text))].filter(({ start, end }) => {
    const found = text.slice(start, end);
    // A long key may spell anything by chance, and a host's name does not excuse its password.
    return found.includes("PRIVATE KEY") || !PLACEHOLDER.test(found.replace(/@[\w.-]*example/, "@"));
  });
}
