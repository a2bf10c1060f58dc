/** A path or a name as one word of a command that the owner will paste into a shell. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_@:./-]+$/u.test(text)) return text;
  return process.platform === "win32" ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;
}
