/**
 * Controls but the tab (C0, DEL and C1), line and paragraph separators, and whatever reorders text. Also the second `#`
 * of `##[error]`, `##vso[…]` and `##teamcity[…]`, which CI runners obey anywhere in a line.
 */
const UNSAFE = /[^\P{Cc}\t]|[\u061C\u200E\u200F\u2028-\u202E\u2066-\u2069]|(?<=#)#(?=(?:vso|teamcity)?\[)/giu;

const asEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line that cannot drive a terminal: each unsafe character, a line end too, is spelt out as an escape. */
export function sanitize(line: string): string {
  return line.replace(UNSAFE, (character) => (character === '\n' ? '\\n' : asEscape(character)));
}

/** GitHub's runner obeys a line that starts as `::error::` or `::add-mask::` does, however it is indented. */
export function withoutRunnerCommand(line: string): string {
  return line.replace(/^(\s*):(?=:[\w-]+(?: .*)?::)/, (_, indent: string) => indent + asEscape(':'));
}

/** JSON that is as safe to show, and parses to the same value. */
export function safeJson(value: unknown, indent = 2): string {
  const json = JSON.stringify(value ?? null, undefined, indent);
  return json.replace(UNSAFE, (character) => (character === '\n' ? character : asEscape(character)));
}

/** Text whose line ends are meant, as lines to print. */
export function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

/** Text for a table's cell or a field: sanitized, with its line ends and tabs as spaces. */
export function oneLine(text: string): string {
  return sanitize(text.replace(/[\t\r\n]+/g, ' ').trimEnd());
}
