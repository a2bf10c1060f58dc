import { readFileSync } from "node:fs";
import { packagePath } from "../../src/home/package-path.js";

/**
 * take.ogg is synthesised speech, as Opus. Chromium printed printed.pdf in Noto Sans CJK, which names radicals for
 * characters. ReportLab made the other PDFs, and python-docx the Word file, which also has a hidden sentence.
 */
export function attachment(name: string): Buffer {
  return readFileSync(packagePath(`tests/fixtures/attachments/${name}`));
}

export const fromStranger = {
  forward_origin: { type: "hidden_user", sender_user_name: "A reader", date: 1 },
};
