const utf8 = new TextDecoder('utf-8', { fatal: true });

/** UTF-8 text without its BOM. No text holds a NUL, and UTF-16 would often pass for UTF-8 but for those. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : utf8.decode(bytes);
  } catch {
    return undefined;
  }
}
