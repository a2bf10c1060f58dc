/** Whether decoding lost letters, as it does when a file saved as GBK is read as UTF-8. */
export function isGarbled(text: string, bytes: Uint8Array): boolean {
  return (
    text.includes("\uFFFD") && !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes("\uFFFD")
  );
}
