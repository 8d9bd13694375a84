/** A value or key in double quotes, the only place where YAML has escapes. */
const QUOTED = /"(?<=(?:^|[-:?,[{]) *")[^"\\]*(?:\\[^][^"\\]*){0,100000}"/gm;
const ESCAPE = /\\(?:u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|[^])/g;

/**
 * Text as its readers get it, where a YAML writer has escaped it: PyYAML writes all Chinese as `\uXXXX` by default.
 * Every line stays where it was, so an escaped line end becomes a space.
 */
export function withoutEscapes(yaml: string): string {
  return yaml.includes('\\') ? yaml.replace(QUOTED, (value) => value.replace(ESCAPE, unescaped)) : yaml;
}

function unescaped(escape: string, high?: string, low?: string, code?: string): string {
  if (high && low) return String.fromCharCode(parseInt(high, 16), parseInt(low, 16));
  if (/^\\[nrt_ ]$/.test(escape)) return ' ';
  const point = code === undefined ? NaN : parseInt(code.slice(1), 16);
  const character = point <= 0x10ffff ? String.fromCodePoint(point) : '';
  return /^[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}"\\]$/u.test(character) ? character : escape;
}
