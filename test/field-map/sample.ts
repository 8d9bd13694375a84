/** A project that uses each field, with faults and writes whose results no spelling may change. */
import { parse, stringify } from 'yaml';
import { Refusal } from '../../server/engine/base/refusal.ts';
import { buildGraph } from '../../server/engine/ide/graph/build.ts';
import { planKeyRename } from '../../server/engine/ide/rename/key.ts';
import { decisionFor } from '../../server/engine/model/controls.ts';
import { planCreate } from '../../server/engine/refactor/manage/create.ts';
import { planDelete } from '../../server/engine/refactor/manage/delete.ts';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { planSwitch } from '../../server/engine/refactor/mcp/enable.ts';
import { planCopy } from '../../server/engine/refactor/reshape/copy.ts';
import { planMove } from '../../server/engine/refactor/reshape/move.ts';
import { write } from '../manage/support.ts';
import { diagnosticsOf, type Files, parseFixture, PATHS, projectOf } from '../support/fixture.ts';
import { kindOfFile } from './respell.ts';

export const SAMPLE = parseFixture(`
  //- config
  metadata: {name: helper}
  runtime: {default_ability: general}
  variables: {region: jp, budget: {currency: JPY}}
  //- policy
  web: {read: ask}
  tools: {default_control: ask, allow: [weather, github/search], deny: [github/erase]}
  //- server
  type: local
  command: github-server
  tools:
    - {name: search, enabled: true, permissions: [read]}
    - {name: erase, permissions: [write]}
  //- ability
  {name: General, description: Answers., entry: plan, nodes: [plan, respond], skills: [parse_intent], tools: [weather]}
  //- plan
  id: plan
  name: Plan
  tools: [github/*]
  outputs: {days: {type: integer}, city: {type: string, description: Where}}
  //- respond
  name: Respond
  schedule: {when: Planned, after: [plan]}
  runtime: {max_steps: 3}
  skills: [parse_intent]
  tools: [weather, github/search]
  knowledge: [guides]
  inputs: {days: {type: integer, from: plan.days, required: true}, city: {type: string, from: plan.city}}
  //- prompt
  {{ inputs.days }} days in {{ inputs.city }}, {{ variables.region }}, for {{ variables.budget.currency }}.
  //- abilities/other/ability.yaml
  {name: Other, description: Does the rest., nodes: [idle]}
  //- abilities/other/ability.md
  - ´idle´: waits
  //- abilities/other/nodes/idle/node.yaml
  name: Idle
  //- abilities/other/nodes/idle/prompt.md
  Wait.
  //- abilities/other/nodes/idle/description.md
  Waits.
`).files;

/** Each with the rule that it breaks. */
export const FAULTS: [code: string, file: keyof typeof PATHS, right: string, wrong: string][] = [
  ['ref-unresolved', 'respond', 'parse_intent', 'parse_intnet'],
  ['ref-unresolved', 'respond', 'github/search', 'githbu/search'],
  ['ref-unresolved', 'respond', 'plan.city', 'plan.ctiy'],
  ['ref-unresolved', 'respond', 'plan.days', 'plan.nights'],
  ['ref-unresolved', 'ability', 'entry: plan', 'entry: plna'],
  ['ref-unresolved', 'config', 'general', 'genral'],
  ['ref-unresolved', 'policy', 'weather', 'waether'],
  ['ref-unresolved', 'ability', 'weather', 'github'],
  ['mcp-tool-disabled', 'plan', 'github/*', 'github/erase'],
  ['policy-denied', 'policy', '[github/erase]', '[github/*]'],
  ['type-mismatch', 'plan', 'type: string', 'type: array'],
  ['dependency-cycle', 'plan', 'name: Plan', 'name: Plan\nschedule: {after: [respond]}'],
  ['node-unlisted', 'ability', ', respond]', ']'],
  ['template-variable', 'prompt', 'inputs.city', 'inputs.ctiy'],
  ['template-variable', 'prompt', 'budget.currency', 'budget.limit'],
  ['schema', 'respond', 'max_steps: 3', 'max_steps: 0'],
  ['schema', 'policy', 'read: ask', 'read: never'],
  ['schema', 'server', 'command: github-server\n', ''],
  ['id-mismatch', 'plan', 'id: plan', 'id: other'],
  ['skill-name', 'skill', 'name: parse_intent', 'name: other'],
  ['mcp-secret', 'server', 'type: local', 'type: local\nenv: {API_TOKEN: made-up-value}'],
  ['mcp-permissions', 'server', ', permissions: [read]', ''],
  ['path-escape', 'retrieval', 'knowledge/guides', '../guides'],
];

export const WRITES = [
  ...[
    ['skill', 'parse_intent'],
    ['tool', 'weather'],
    ['mcp', 'github'],
    ['knowledge', 'guides'],
    ['node', 'general/plan'],
    ['node', 'general/respond'],
    ['ability', 'general'],
  ].flatMap(([kind, id]: any[]) => [
    (project) => planRename(project, kind, id, 'renamed'),
    (project) => planDelete(project, kind, id),
  ]),
  (project) => planKeyRename(project, { kind: 'input', id: 'general/respond.days' }, 'nights'),
  (project) => planKeyRename(project, { kind: 'output', id: 'general/plan.days' }, 'nights'),
  (project) => planKeyRename(project, { kind: 'variable', id: 'variables.region' }, 'area'),
  (project) => planSwitch(project, 'github', ['erase'], true),
  (project) => planMove(project, ['general/respond'], 'other', { force: true }),
  (project) => planCopy(project, 'node', 'general/respond', 'other/twin'),
  (project) => planCopy(project, 'node', 'general/plan', 'twin'),
  (project) => planCreate(project, 'node', 'general/extra', {}),
  (project) => planCreate(project, 'ability', 'extra', {}),
  (project) => planCreate(project, 'skill', 'extra', {}),
  (project) => planCreate(project, 'mcp', 'extra', { config: { type: 'remote', url: 'https://mcp.example/' } }),
];

function split(path: string, text: string): [data: any, body: string] {
  const [, head, body] = path.endsWith('.md') ? text.split(/^---\n/m) : ['', text, ''];
  return [parse(head), body];
}

export function respelt(files: Files, spelling): Files {
  const entries = Object.entries(files).map(([path, text]) => {
    if (!kindOfFile(path)) return [path, spelling.template(text)];
    const [data, body] = split(path, text);
    const yaml = stringify(spelling.data(path, pruned(data, false)));
    return [path, path.endsWith('.md') ? `---\n${yaml}---\n${body}` : yaml];
  });
  return { ...Object.fromEntries(entries), ...(spelling.settings && { [PATHS.settings]: spelling.settings }) };
}

/** Without keys that have no value, nor with `empty` those of an empty list or map, which mean the same. */
function pruned(value, empty = true) {
  if (Array.isArray(value)) return value.length > 0 || !empty ? value.map((item) => pruned(item, empty)) : undefined;
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    const kept = pruned(inner, empty);
    // `name: {}` is how a map holds a name.
    return kept === undefined && !isName(key, inner) ? [] : [[key, kept ?? {}]];
  });
  return entries.length > 0 || !empty ? Object.fromEntries(entries) : undefined;
}

const isName = (key: string, value) =>
  JSON.stringify(value) === '{}' && /plan|respond|idle|extra|renamed|weather|github|intent|guides|days|city/.test(key);

export function meaning(files: Files) {
  const entries = Object.entries(files).map(([path, text]) => {
    if (!kindOfFile(path)) return [path, text];
    const [{ retries: _, ...data }, body] = split(path, text);
    return [path, [pruned(data), body]];
  });
  return Object.fromEntries(entries);
}

export const found = async (files: Files) =>
  (await diagnosticsOf(files)).map(({ file, code, severity }) => `${file} ${code} ${severity}`).sort();

export const withFault = ([, file, right, wrong]: (typeof FAULTS)[number]): Files => ({
  ...SAMPLE,
  [PATHS[file]]: SAMPLE[PATHS[file]].replace(right, wrong),
});

export const answers = (files: Files) => {
  const project = projectOf(files);
  const { edges } = buildGraph(project, undefined);
  return {
    controls: ['weather', 'github/search', 'github/erase', 'other'].map((tool) => decisionFor(project, tool)?.control),
    edges: edges.map(({ from, to, sort }) => `${from} ${sort} ${to}`).sort(),
  };
};

export const outcome = (files: Files, planner, after: (files: Files) => Files) => {
  try {
    const { files: written, notices } = write(files, planner);
    return { files: meaning(after(written)), notices: notices.map(({ code }) => code).sort() };
  } catch (error) {
    if (error instanceof Refusal) return error.code;
    throw error;
  }
};
