import { isDeepStrictEqual } from 'node:util';
import { parse, TomlError } from 'smol-toml';
import { recordAt, valueAt } from '../../base/data.ts';
import { unexpectedValue, unparsable } from './draft.ts';
import { withParagraph } from '../../edit/markdown/synced-block.ts';
import { ENTRY_NAME, noteIfForeign, type Step } from './steps.ts';

export const TOML_OPTIONS = { integersAsBigInt: 'asNeeded' } as const;

type Fields = Readonly<Record<string, string | readonly string[]>>;

/** Our entry in a TOML table of servers. A splice counts only if the file then parses to what it was, plus the entry. */
export function tomlServer(file: string, table: string, entry: Fields): Step {
  return (draft) => {
    const text = draft.read(file);
    const before = parsed(text);
    if (before instanceof TomlError) throw unparsable(file, before.line, 'TOML');
    const found = valueAt(before, [table, ENTRY_NAME]);
    if (found !== undefined) return noteIfForeign(draft, file, found);
    const wanted = structuredClone({ ...before, [table]: { ...recordAt(before, table), [ENTRY_NAME]: entry } });
    const spliced = splices(text, table, entry).find((one) => isDeepStrictEqual(structuredClone(parsed(one)), wanted));
    if (spliced === undefined) throw unexpectedValue(file, [table]);
    draft.write(file, spliced);
  };
}

function parsed(text: string): Record<string, unknown> | TomlError {
  try {
    return parse(text, TOML_OPTIONS);
  } catch (error) {
    if (error instanceof TomlError) return error;
    throw error;
  }
}

/** A new section at the end; or, as no section can add to an inline table, a first member in that. */
function splices(text: string, table: string, entry: Fields): string[] {
  const pairs = Object.entries(entry).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const inlineTable = new RegExp(`^[ \\t]*["']?${table}["']?[ \\t]*=[ \\t]*\\{`, 'm');
  const member = ` ${ENTRY_NAME} = { ${pairs.join(', ')} }`;
  return [
    withParagraph(text, [`[${table}.${ENTRY_NAME}]`, ...pairs]),
    ...[' ', ','].map((after) => text.replace(inlineTable, (opening) => opening + member + after)),
  ];
}
