/** A bare value would end at a `#`. Single quotes come first, since double ones give `\n` a meaning. */
function quoted(value: string): string {
  if (!/[\s#'"`]/.test(value)) return value;
  const mark = ["'", "`"].find((candidate) => !value.includes(candidate)) ?? '"';
  return `${mark}${value}${mark}`;
}

/** The same `.env` with one variable set, and its comments kept. */
export function withVariable(text: string, name: string, value: string): string {
  const oldValue = /(?:'[^'\n]*'|"[^"\n]*"|`[^`\n]*`|[^#\n]*?)/.source;
  const lines = new RegExp(
    `^([ \\t]*(?:export[ \\t]+)?${name})[ \\t]*=[ \\t]*${oldValue}[ \\t]*(#.*)?$`,
    "gm",
  );
  const assignment = `=${quoted(value)}`;
  if (!lines.test(text))
    return `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}${name}${assignment}\n`;
  return text.replace(lines, (_line, start: string, comment?: string) =>
    [start + assignment, comment].filter(Boolean).join(" "),
  );
}
