export function groupTexts(texts: readonly { title: string; text: string }[]): number[] {
  return texts.map((_, at) => at);
}
