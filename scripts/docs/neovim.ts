import { FOLDER_KINDS, KINDS, PUBLIC_KINDS, SCAFFOLDED_KINDS } from '../../server/engine/base/kinds.ts';
import { RULES } from '../../server/engine/check/rules/index.ts';
import { PLATFORM_NAMES } from '../../server/engine/integrations/sync/names.ts';
import { COMMAND_NAMES, isWrite, loadOperation } from '../../server/engine/operations/registry.ts';

const writes: string[] = [];
for (const name of COMMAND_NAMES) if (isWrite(await loadOperation(name))) writes.push(name);

const table = (name: string, items: readonly string[]): string =>
  `  ${name} = {\n${items.map((item) => `    ${item},\n`).join('')}  },`;
const quoted = (text: string): string => `'${text}'`;

/** The plugin is loaded from its folder with no build, so what it needs of the engine is written into it. */
export function neovimTables(): string {
  const labels = PUBLIC_KINDS.map((kind) => `${kind} = ${quoted(KINDS[kind].label)}`);
  const mainFiles = FOLDER_KINDS.flatMap((kind) =>
    KINDS[kind].files.slice(0, 1).map(({ name }) => `${kind} = ${quoted(name)}`),
  );
  return [
    '-- Written by `npm run docs` from the tables of the engine.',
    'return {',
    table('kinds', PUBLIC_KINDS.map(quoted)),
    table('folder_kinds', FOLDER_KINDS.map(quoted)),
    table('scaffolded_kinds', SCAFFOLDED_KINDS.map(quoted)),
    table('labels', labels),
    table('main_files', mainFiles),
    table('writes', writes.map(quoted)),
    table('platforms', PLATFORM_NAMES.map(quoted)),
    table('rules', RULES.map(({ code }) => quoted(code)).sort()),
    '}\n',
  ].join('\n');
}
