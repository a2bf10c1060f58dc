import { folder } from "./folder/index.js";
import { moltbook } from "./moltbook/index.js";
import { notion } from "./notion/index.js";
import type { Platform } from "./platform.js";
import { weibo } from "./weibo/index.js";

/** Each has a worker named `publisher-<name>`, with its skill in `prompts/`. */
export const platforms: readonly Platform[] = [weibo, notion, moltbook, folder];
