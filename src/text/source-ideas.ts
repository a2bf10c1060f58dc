// Sources for a focus. They come from a table, since a model would name subreddits and projects that do not exist.

/** Words that name a subject, and its sources, best first. A narrow subject stands before a wide one that shares a word. */
const SUBJECTS: [words: string, addresses: string][] = [
  ["agents?|agentic|智能体", "hn:search/AI agents, arxiv:search/LLM agent, r/AI_Agents"],
  ["llms?|language models?|gpt|大模型|大语言模型", "r/LocalLLaMA, arxiv:cs.CL, hn:search/LLM"],
  ["ai|artificial intelligence|人工智能", "hn:search/AI, r/artificial, arxiv:cs.AI"],
  ["machine learning|deep learning|ml|机器学习|深度学习", "r/MachineLearning, arxiv:cs.LG"],
  ["robots?|robotics|机器人|具身", "r/robotics, arxiv:cs.RO"],
  ["sre|reliability|on-?call|incidents?|outages?|可靠性|稳定性|故障|值班", "r/sre, hn:search/postmortem"],
  ["devops|ops|operations|运维", "r/devops, r/sre"],
  ["kubernetes|k8s|云原生", "r/kubernetes, github:kubernetes/kubernetes"],
  ["self-?host(?:ed|ing)|homelab|自托管|自建|nas", "r/selfhosted, r/homelab"],
  ["postgres(?:ql)?", "r/PostgreSQL, hn:search/Postgres"],
  ["databases?|sql|数据库", "hn:search/database, arxiv:cs.DB"],
  ["distributed|backend|architecture|分布式|后端|架构", "hn, r/softwarearchitecture, arxiv:cs.DC"],
  ["(?:cyber)?security|cryptography|安全", "r/netsec, arxiv:cs.CR"],
  ["privacy|隐私", "r/privacy, hn:search/privacy"],
  ["rust", "r/rust, github:rust-lang/rust"],
  ["python", "r/Python, github:astral-sh/uv"],
  ["golang|go ?语言", "r/golang, hn:search/Golang"],
  ["typescript|javascript|node\\.?js", "r/javascript, github:microsoft/TypeScript, github:nodejs/node"],
  ["front-?end|react|css|前端", "r/webdev, github:facebook/react, hot:juejin"],
  ["linux|open[ -]source|开源", "r/opensource, r/linux, hot:github-trending-today"],
  [
    "programming|software|developers?|engineering|编程|软件|程序员|开发者|工程",
    "hn, r/programming, hot:juejin",
  ],
  ["indie|bootstrap\\w*|side projects?|独立开发|出海|副业", "hn:show, r/SideProject, hot:v2ex-share"],
  ["startups?|founders?|saas|创业|商业", "r/startups, hn, hot:36kr-renqi"],
  ["product management|产品", "r/ProductManagement, hn:show, hot:36kr-renqi"],
  ["design|ux|设计|交互", "r/UXDesign, arxiv:cs.HC"],
  ["marketing|seo|营销|增长|运营", "r/marketing, r/SEO"],
  ["obsidian|note-?taking|pkm|笔记|知识管理", "r/ObsidianMD, r/PKMS, hot:sspai"],
  ["productivity|效率", "r/productivity, hot:sspai"],
  ["gadgets?|hardware|phones?|apple|数码|硬件|手机|苹果", "r/gadgets, r/hardware, hot:ithome"],
  ["tech|technology|科技|互联网", "hn, r/technology, hot:36kr-renqi"],
  [
    "invest(?:ing|ments?|ors?)?|stocks?|finance|投资|股票|理财|金融",
    "r/investing, hot:wallstreetcn-hot, hot:cls-hot",
  ],
  ["econom\\w+|经济|宏观", "r/Economics, arxiv:econ.GN, hot:wallstreetcn-hot"],
  ["crypto(?:currency|currencies)?|bitcoin|blockchain|加密货币|区块链", "r/CryptoCurrency, r/ethereum"],
  ["science|科学|科普", "r/science, hot:zhihu"],
  ["climate|energy|气候|能源", "r/climate, r/energy"],
  ["evs?|electric vehicles?|cars?|汽车|电动车", "r/electricvehicles, r/cars"],
  ["health|fitness|nutrition|健康|健身|营养", "r/Health, r/Fitness"],
  ["psychology|心理", "r/psychology, hot:zhihu"],
  ["education|teaching|教育|教学", "r/education, hot:zhihu"],
  ["parenting|育儿|亲子", "r/ScienceBasedParenting, r/Parenting"],
  ["careers?|management|职场|管理", "r/ExperiencedDevs, r/managers, hot:zhihu"],
  ["writing|books?|reading|literature|写作|读书|阅读|文学", "r/books, r/writing"],
  ["history|历史", "r/AskHistorians, r/history"],
  ["philosophy|哲学", "r/philosophy"],
  ["games?|gaming|游戏", "r/Games, r/gamedev, hot:bilibili-hot-search"],
  ["films?|movies?|cinema|电影|影视", "r/TrueFilm, r/movies"],
  ["music|音乐", "r/LetsTalkMusic"],
  ["photography|摄影", "r/photography"],
  ["cooking|food|baking|美食|烹饪|做饭|烘焙", "r/Cooking, r/AskCulinary"],
  ["travel|旅行|旅游", "r/travel, r/solotravel"],
  ["garden\\w*|allotments?|园艺|种菜", "r/gardening"],
  ["news|society|politics|时事|新闻|社会", "r/worldnews, hot:thepaper"],
];

const HANDFUL = 5;
const SHORT_ENGLISH = /^[a-z][\w.+#-]*(?: [\w.+#-]+){0,2}$/i;

function knownFor(subject: string): string[] {
  const known: string[] = [];
  let rest = subject;
  for (const [words, addresses] of SUBJECTS) {
    // Words count once: "product management" is not also about careers in management.
    const left = rest.replace(new RegExp(`(?<![a-z])(?:${words})(?![a-z])`, "gi"), " ");
    if (left !== rest) known.push(...addresses.split(", "));
    rest = left;
  }
  return known;
}

/** Hacker News is searched for a subject that the table lacks, but only for an owner whose other subjects are technical. */
function addressesFor(subject: string, focus: readonly string[]): string[] {
  const known = knownFor(subject);
  if (known.length > 0 || !SHORT_ENGLISH.test(subject)) return known;
  const isTechnical = focus.flatMap(knownFor).some((address) => /^(?:hn|github:|arxiv:cs)/.test(address));
  return isTechnical ? [`hn:search/${subject}`] : [];
}

/** The best source of each subject, then the second best, and so on. Hot lists are in Chinese, and alone give no topic. */
export function sourcesFor(
  focus: readonly string[],
  readsChinese: boolean,
  isFollowed: (address: string) => boolean,
): string[] {
  const ranked = focus.flatMap((subject) =>
    addressesFor(subject, focus).map((address, rank) => ({ address, rank })),
  );
  const inOrder = ranked.sort((a, b) => a.rank - b.rank).map(({ address }) => address);
  const all = [...new Set(inOrder)].filter((address) => !isFollowed(address));
  const isHot = (address: string): boolean => address.startsWith("hot:");
  const hot = readsChinese ? all.filter(isHot).slice(0, 1) : [];
  return [...all.filter((address) => !isHot(address)).slice(0, HANDFUL - hot.length), ...hot];
}
