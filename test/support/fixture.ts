import { expect } from 'vitest';
import { nameOf, parentOf } from '../../server/engine/base/paths.ts';
import { withoutBom } from '../../server/engine/base/text.ts';
import { openProject, validate } from '../../server/engine/api/index.ts';
import { contentOfText } from '../../server/engine/db/added-entries.ts';
import { type Disk, type Entry, FILE, FOLDER, MISSING } from '../../server/engine/db/disk.ts';

export type Files = Record<string, string>;

/** A small valid project with one resource of each kind. Fixtures are laid over it. */
export const BASE: Files = {
  'trismind/config.yaml': 'metadata:\n  name: helper\nvariables:\n  region: jp\n',
  'trismind/policy.yaml': 'web:\n  read: ask\n',
  'prompts/system.md': 'You are {{ metadata.name }}.\n',
  'abilities/general/ability.yaml': 'name: General\ndescription: Answers questions.\nnodes: [plan, respond]\n',
  'abilities/general/ability.md': 'Plan first.\n\n## Nodes\n\n- `plan`: plans\n- `respond`: answers\n',
  'abilities/general/nodes/plan/node.yaml': 'name: Plan\n',
  'abilities/general/nodes/plan/prompt.md': 'Make a plan.\n',
  'abilities/general/nodes/plan/description.md': 'Plans the answer.\n',
  'abilities/general/nodes/respond/node.yaml': 'name: Respond\n',
  'abilities/general/nodes/respond/prompt.md': 'Answer the user.\n',
  'abilities/general/nodes/respond/description.md': 'Writes the answer.\n',
  'skills/parse_intent/SKILL.md':
    '---\nname: parse_intent\ndescription: Finds what the user wants.\n---\n\nRead closely.\n',
  'tools/local/weather/tool.py': 'def weather(city: str) -> str:\n    """Return the forecast."""\n    return city\n',
  'tools/local/weather/README.md': 'Looks up the forecast.\n',
  'tools/mcp/github/config.yaml':
    'type: local\ncommand: github-server\ntools:\n  - name: search\n    enabled: true\n    permissions: [read]\n  - name: erase\n',
  'knowledge/retrieval.yaml': 'knowledge:\n  guides:\n    path: knowledge/guides\n',
  'knowledge/guides/tokyo.md': '# Tokyo\n\nTake the train.\n',
};

/** Short names for a fixture's headers. */
export const PATHS = {
  config: 'trismind/config.yaml',
  policy: 'trismind/policy.yaml',
  system: 'prompts/system.md',
  settings: '.trismind-lsp.yaml',
  ability: 'abilities/general/ability.yaml',
  'ability.md': 'abilities/general/ability.md',
  plan: 'abilities/general/nodes/plan/node.yaml',
  respond: 'abilities/general/nodes/respond/node.yaml',
  prompt: 'abilities/general/nodes/respond/prompt.md',
  skill: 'skills/parse_intent/SKILL.md',
  tool: 'tools/local/weather/tool.py',
  server: 'tools/mcp/github/config.yaml',
  retrieval: 'knowledge/retrieval.yaml',
};

/**
 * A whole project as one string, laid over `BASE`. Common indentation is removed.
 *
 *     //- respond                    a file, by its path or a name in `PATHS`
 *     skills: [parse_intnet, $0]     `$0` is the cursor
 *              ^^^^^^^^^^^^ label    marks a range of the line above, in UTF-16 columns
 *     ^| label                       marks a range of no width: as a file's first line, the file as a whole
 *     //- skills/parse_intent (gone) removes a file or folder of `BASE`
 *
 * A backtick can be written as ´.
 */
export function parseFixture(fixture: string, base = BASE) {
  const files = { ...base };
  const marks: { file: string; line: number; column: number; endColumn: number; label: string }[] = [];
  let cursor: { file: string; offset: number } | undefined;
  const indent = /^ *(?=\/\/- )/m.exec(fixture)?.[0].length ?? 0;
  const lines = fixture
    .replaceAll('´', '`')
    .replace(/\n *$/, '')
    .split('\n')
    .map((line) => line.slice(indent));
  let file = '';
  let lineCount = 0;
  for (const line of lines) {
    const [, name, gone] = /^\/\/- (.+?)( \(gone\))?$/.exec(line) ?? [];
    const [, margin, carets, label] = /^( *)(\^\||\^+) ?(.*)$/.exec(line) ?? [];
    if (name) {
      file = Object.hasOwn(PATHS, name) ? PATHS[name] : name;
      lineCount = 0;
      if (!gone) files[file] = '';
      else for (const path of Object.keys(files)) if (`${path}/`.startsWith(`${file}/`)) delete files[path];
    } else if (carets) {
      const column = margin.length + 1;
      marks.push({
        file,
        line: lineCount || 1,
        column,
        endColumn: column + (carets === '^|' ? 0 : carets.length),
        label,
      });
    } else if (file in files) {
      if (line.includes('$0')) cursor = { file, offset: files[file].length + line.indexOf('$0') };
      files[file] += `${line.replace('$0', '')}\n`;
      lineCount++;
    }
  }
  return { files, marks, cursor };
}

/** A disk of the given files. It reads them afresh each time, so a test may change them and tell the store. */
export function memoryDisk(files: Files): Disk {
  return {
    realRoot: '/project',
    entryAt: () => undefined,
    read: (path) => (Object.hasOwn(files, path) ? contentOfText(path, withoutBom(files[path])) : MISSING),
    list(folder) {
      const entries = new Map<string, Entry>();
      for (const file of Object.keys(files)) {
        for (let path = file; path !== ''; path = parentOf(path)) {
          if (parentOf(path) === folder) entries.set(nameOf(path), path === file ? FILE : FOLDER);
        }
      }
      return { entries };
    },
  };
}

export function projectOf(fixture: string | Files, { live = false } = {}) {
  const files = typeof fixture === 'string' ? parseFixture(fixture).files : fixture;
  return openProject('/project', { live, disk: memoryDisk(files) });
}

export async function diagnosticsOf(fixture: string | Files) {
  return (await validate(projectOf(fixture))).report.diagnostics;
}

/**
 * Asserts that a fixture's diagnostics are exactly its marks. A label is `code`, or `code: part of the message`;
 * `warning` may stand before it, and must for a warning.
 */
export async function expectDiagnostics(fixture: string) {
  const { files, marks } = parseFixture(fixture);
  const found = await diagnosticsOf(files);
  const unmatched = [...marks];
  const describe = ({ file, line, column, endColumn }, label) => `${file}:${line}:${column}-${endColumn} ${label}`;
  const unexpected = found.flatMap((diagnostic) => {
    const head = `${diagnostic.severity === 'warning' ? 'warning ' : ''}${diagnostic.code}`;
    const index = unmatched.findIndex((mark) => {
      const [, code, part = ''] = /^([^:]*)(?:: (.*))?$/.exec(mark.label)!;
      const samePlace = describe(mark, code) === describe(diagnostic, head) && diagnostic.endLine === diagnostic.line;
      return samePlace && diagnostic.message.includes(part);
    });
    if (index >= 0) unmatched.splice(index, 1);
    return index >= 0 ? [] : [describe(diagnostic, `${head}: ${diagnostic.message}`)];
  });
  expect(unexpected).toEqual(unmatched.map((mark) => describe(mark, mark.label)));
  return found;
}
