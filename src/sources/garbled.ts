import { isUtf8 } from "node:buffer";

/** Whether decoding lost letters, as it does when a file saved as GBK is read as UTF-8. */
export function isGarbled(text: string, bytes: Uint8Array): boolean {
  return (
    text.includes("\uFFFD") && !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes("\uFFFD")
  );
}

/** A site that cuts a summary in the middle of a letter loses fewer than this share of those beyond ASCII. */
const MOST_LOST = 0.1;

/** A test for whether a text that was taken from these bytes of a page or a feed was read in the wrong encoding. */
export function garbledTest(bytes: Uint8Array): (text: string) => boolean {
  if (isUtf8(bytes)) return () => false;
  return (text) => {
    const beyondAscii = text.replace(/\p{ASCII}+/gu, "");
    const lost = beyondAscii.length - beyondAscii.replaceAll("\uFFFD", "").length;
    return lost > MOST_LOST * beyondAscii.length;
  };
}
