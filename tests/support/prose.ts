const parts = {
  en: [
    [
      "the sender",
      "a careful script",
      "the queue",
      "an idle worker",
      "the nightly job",
      "a tired operator",
      "the log",
    ],
    [
      "waits for",
      "records",
      "questions",
      "outlives",
      "looks for",
      "distrusts",
      "reads",
      "keeps",
      "drops",
      "weighs",
      "names",
    ],
    ["a lost reply", "the old post", "an open outcome", "the silent server", "each refusal"],
  ],
  zh: [
    ["发送的脚本", "值班的人", "后台的队列", "空闲的进程", "夜里的任务", "谨慎的代码", "留下的日志"],
    ["等着", "记下", "怀疑", "查找", "保留", "放过", "掂量", "核对", "绕开", "盯住", "重读"],
    ["丢掉的回复", "旧的帖子", "悬着的结果", "沉默的服务", "每次拒绝"],
  ],
};

/** Harmless sentences of about that many words or Han characters. Each `seed` gives other ones. */
export function proseOf(length: number, language: string, seed: number): string {
  const isChinese = language === "zh";
  const sentences: string[] = [];
  for (let at = 41 * seed, left = length; left > 0; at++) {
    const words = (isChinese ? parts.zh : parts.en).map((choices) => choices[at % choices.length]);
    const sentence = isChinese
      ? `${words.join("")}。`
      : `${words.join(" ").replace(/^./, (first) => first.toUpperCase())}. `;
    left -= isChinese ? sentence.length - 1 : sentence.trim().split(" ").length;
    sentences.push(sentences.length % 5 === 4 ? `${sentence.trim()}\n\n` : sentence);
  }
  return sentences.join("").trim();
}
