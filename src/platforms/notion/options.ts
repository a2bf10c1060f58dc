/** Notion refuses a comma in an option's name, so a category keeps it in its full-width form. */
export function categoryOptions(category: string): string[] {
  const name = category.trim().replace(/, */g, "，");
  return name ? [name] : [];
}

/** A tag with commas is several tags. Notion does not tell options apart by letter case. */
export function tagOptions(tags: readonly string[]): string[] {
  const names = new Map<string, string>();
  for (const part of tags.flatMap((tag) => tag.split(/[,，]/))) {
    const name = part.trim();
    if (name && !names.has(name.toLowerCase())) names.set(name.toLowerCase(), name);
  }
  return [...names.values()];
}
