import { nearMisses } from '../../server/engine/api/base.ts';
import { holdsLiteral, isHiddenName, mayBeSecret, secretsInText } from '../../server/engine/api/operations.ts';
import type { HistoryEntry } from './history.ts';
import { locate, suggestionsFor } from './parse.ts';
import type { Place } from './place.ts';
import type { Outcome } from './session.ts';
import { splitWords, type Word } from './words.ts';

const SENSITIVE_WORDS = ['secret', 'token', 'password', 'apikey', 'key', 'auth', 'pwd', 'credential', 'credentials'];
const NAME_OR_KEY = /^[a-z][a-z0-9_.]*$/;

/**
 * What the history may keep of a line. No pattern knows every secret, so it goes by what is known to be none: only a
 * line that a command accepted is saved, and of a refused one even the arrow keys get back no free text.
 */
export function historyEntry(start: Place, line: string, outcome: Outcome): HistoryEntry | undefined {
  // As in other shells, a space in front keeps a line out.
  if (/^\s/.test(line)) return undefined;
  const words = splitWords(line);
  const { place, command, at } = locate(
    start,
    words.map(({ text }) => text),
  );
  const isSaved = outcome === 'done' || outcome === 'failed';
  const [name, subject, ...values] = words.slice(at);
  if (!name || (!command && suggestionsFor(place.kind, name.text).length === 0)) return undefined;

  const upTo = (word: Word): string => line.slice(0, word.end);
  const endsInPath = values.length === 1 && command?.completes?.[1] === 'path';
  const keepsAll = command?.takesValues
    ? isSaved && command.name === 'set' && isPlainSetting(words.slice(at + 1))
    : command !== undefined && (isSaved || values.length === 0 || endsInPath);
  const keepsSubject = command && subject && NAME_OR_KEY.test(subject.text);
  const kept = [...(keepsAll ? [line.trimEnd()] : []), ...(keepsSubject ? [upTo(subject)] : []), upTo(name)].find(
    (text) => secretsInText(text).length === 0,
  );
  return kept === undefined ? undefined : { line: kept, isSaved };
}

/** Whether no name in it, even a misspelt one, suggests a secret, or else its values only name variables. */
function isPlainSetting(words: readonly Word[]): boolean {
  const [key = '', ...values] = words.map(({ text }) => text).filter((text) => !/^--(?:json|dry-run)?$/.test(text));
  if (!values.some(holdsLiteral)) return true;
  const names = [key, ...values].join(' ').match(/[\w-]+/g) ?? [];
  const parts = names.flatMap((name) => name.toLowerCase().split(/[-_]/));
  const isLike = (part: string): boolean =>
    SENSITIVE_WORDS.includes(part) || (part.length > 3 && nearMisses(part, SENSITIVE_WORDS).length > 0);
  return !isHiddenName(key) && !names.some((name) => isHiddenName(name) || mayBeSecret(name)) && !parts.some(isLike);
}
