import type { DocumentText } from "../domain/attachment.js";
import { type Block, Blocked } from "../domain/block.js";
import { MEGABYTE } from "../net/body.js";
import { inThread } from "../threads/in-thread.js";
import { documentFormatOf } from "./format.js";
import { DOCUMENT_MEGABYTES, DOCUMENT_SECONDS } from "./limits.js";

const pdfReader = inThread<typeof import("./pdf.js")>("src/documents/pdf");
const docxReader = inThread<typeof import("./docx.js")>("src/documents/docx");

/** Office marks a file that it has locked with a stream of this name. */
const LOCKED = Buffer.from("EncryptedPackage", "utf16le");

/** The text of a PDF or a .docx. Neither parser can be interrupted, so each runs in a thread that can be ended. */
export async function readDocument(
  name: string,
  bytes: Uint8Array,
  signal?: AbortSignal,
): Promise<DocumentText> {
  if (bytes.length > DOCUMENT_MEGABYTES * MEGABYTE) {
    throw new Blocked("source-too-big", { address: name, megabytes: `${DOCUMENT_MEGABYTES}` });
  }
  const refusal: Block = { code: "document-too-heavy", values: { name, seconds: `${DOCUMENT_SECONDS}` } };
  const limits = { signal, seconds: DOCUMENT_SECONDS, refusal, unpacks: true };
  switch (documentFormatOf(bytes)) {
    case "pdf":
      return pdfReader("readPdf", [name, bytes], limits);
    case "docx":
      return docxReader("readDocx", [name, bytes], limits);
    case "ole":
      throw new Blocked(Buffer.from(bytes).includes(LOCKED) ? "document-locked" : "document-old-format", {
        name,
      });
    default:
      throw new Blocked("document-damaged", { name });
  }
}
