import { expect, test } from 'vitest';
import { diagnosticsOf, PATHS, parseFixture } from '../support/fixture.ts';
import { fixAll } from './support.ts';

const respond = (body) => `//- respond\nname: R\n${body}\n`;
const plan = (body) => `//- plan\nname: P\n${body}\n`;
const ability = (body) => `//- ability\nname: G\ndescription: G\n${body}\n`;
const skill = (id) => `//- skills/${id}/SKILL.md\n---\nname: ${id}\ndescription: Reads.\n---\nRead.\n`;
const YML = PATHS.respond.replace('.yaml', '.yml');

function expectFixed(before: string, after: string, targets?: string[]) {
  const { files } = parseFixture(before);
  const result = fixAll(files, targets);
  expect(result.files).toEqual(parseFixture(after, files).files);
  expect(fixAll(result.files, targets).fixes).toEqual([]);
  return result.fixes;
}

test('each fix is listed, by file and line', () => {
  const fixes = expectFixed(
    `${respond('skills: [parse_intnet]\ntools: [weather, weather]')}${ability('nodes: [plan]')}//- system\n{{ variables.regoin }}\n`,
    `${respond('skills: [parse_intent]\ntools: [weather]')}${ability('nodes: [plan, respond]')}//- system\n{{ variables.region }}\n`,
  );
  expect(fixes.map((fix) => Object.values(fix).join(' '))).toEqual([
    `${PATHS.ability} 3 1 node-unlisted Add "respond" to "nodes"`,
    `${PATHS.respond} 2 10 ref-unresolved Change "parse_intnet" to "parse_intent"`,
    `${PATHS.respond} 3 18 duplicate-entry Remove the duplicate "weather"`,
    `${PATHS.system} 1 14 template-variable Change "regoin" to "region"`,
  ]);
});

test.each([
  ['no candidate', respond('skills: [gone]')],
  ['two candidates', skill('cat') + skill('cut') + respond('skills: [cot]')],
  ['a difference in digits', skill('step_1') + respond('skills: [step_2, step2, step_]')],
  [
    'a letter more, less or changed',
    respond('tools: [wether]\nskills: [parse_intents]\nknowledge: [guidas]\ndescripton: D'),
  ],
  ['an opposite', skill('unlock_door') + skill('set_role') + respond('skills: [lock_door, get_role]')],
  ['a swap of digits, or a separator among them', skill('step_12') + skill('v3_4') + respond('skills: [step_21, v34]')],
  ['swapped Chinese', '//- config\nmetadata: {name: x}\nvariables: {上海: 1}\n//- system\n{{ variables.海上 }}\n'],
  [
    'a file with another word for a name',
    `//- respond (gone)\n//- ${PATHS.respond.replace('node.y', 'nodes.y')}\nname: R\n`,
  ],
  ['an MCP tool', respond('tools: [github/saerch]') + plan('tools: [gihtub/search]')],
  ['the Config', '//- config\nmetadata: {name: x}\nruntime: {default_ability: genreal, modle: m}\n'],
  ['the Policy', '//- policy\nweb: {read: alolw}\ntools: {allow: [waether], dney: []}\n'],
  [
    "a key of a server's tools",
    '//- server\ntype: local\ncommand: x\ntools: [{name: a, enabeld: true, permissions: [read]}]\n',
  ],
  ['a folder with an invalid id', skill('Cat') + respond('skills: [cat]')],
  ['an id', respond('id: respnod')],
  ['a comment that silences it', respond('skills: [parse_intnet] # trismind-ignore: ref-unresolved')],
  [
    'settings that silence it',
    `${respond('tools: [weather, weather]')}//- settings\nrules: {duplicate-entry: "off"}\n`,
  ],
  ['a name that is listed already', respond('skills: [parse_intnet, parse_intent]')],
  ['a file of another type', '//- tools/local/weather/README.md\n[it](a.js)\n//- tools/local/weather/a.ts\n'],
  [
    'a Node that an unknown name may stand for',
    `${ability('nodes: [plan, respond, step2]')}//- abilities/general/nodes/step1/node.yaml\nname: S\n`,
  ],
])('nothing is fixed for %s', async (_, fixture) => {
  expect(expectFixed(fixture, '')).toEqual([]);
});

test.each([
  ['a separator and a swap', respond('skills: [parse-intnet]'), respond('skills: [parse_intent]')],
  ['a misspelt Node is mended, not listed again', ability('nodes: [plna, respond]'), ability('nodes: [plan, respond]')],
  ['a misspelt key lists its Nodes', ability('ndoes: [plan]'), ability('nodes: [plan, respond]')],
  ['the same misspelling twice', respond('tools: [weahter, weahter]'), respond('tools: [weather]')],
  ['two misspellings of one name', respond('tools: [weahter, waether]'), respond('tools: [weather, waether]')],
  ['two misspellings of one key', respond('otols: []\ntoosl: []'), respond('tools: []\ntoosl: []')],
  [
    'two names that would close a cycle',
    plan('schedule: {after: [respnod]}') + respond('schedule: {after: [plna]}\ntools: [weahter]'),
    respond('schedule: {after: [plan]}\ntools: [weather]'),
  ],
  [
    'bad candidates among good ones',
    respond('sklils: 3\ntools: [weahter]\nknowledge: [giudes, guides]\ndescritpion: D') + plan('tools: [weahter]'),
    respond('sklils: 3\ntools: [weather]\nknowledge: [giudes, guides]\ndescription: D') + plan('tools: [weather]'),
  ],
  [
    'a key that makes a name resolve',
    `${respond('inptus: {city: {type: string}}')}//- prompt\n{{ inputs.ctiy }}\n`,
    `${respond('inputs: {city: {type: string}}')}//- prompt\n{{ inputs.city }}\n`,
  ],
  [
    'the faults in a renamed file',
    `//- respond (gone)\n//- ${YML}\nnmae: R\ntools: [weahter, weahter, gone]\n`,
    `//- ${YML} (gone)\n${respond('tools: [weather, gone]')}`,
  ],
])('%s', (_, before, after) => void expectFixed(before, after));

test('only the targets are fixed', () => {
  expectFixed(plan('tools: [weahter]') + respond('tools: [weahter]'), plan('tools: [weather]'), ['node.general/plan']);
});

test('thousands of misspellings in one file are fixed, beside as many that cannot be', async () => {
  const names = Array.from({ length: 1500 }, (_, index) => `name_${index}`);
  const { files } = parseFixture(
    `//- config\nmetadata: {name: x}\nvariables: {${names.map((name) => `${name}: 1`).join()}}\n` +
      `//- prompt\n${names.map((name) => `{{ variables.${name.toUpperCase()} }}\n`).join('')}` +
      respond(
        `tools: [weather, ${names.map((_, index) => `w${'_'.repeat(index % 40)}ea${'_'.repeat(1 + index / 40)}ther`).join()}]`,
      ),
  );
  const result = fixAll(files);
  expect(result.fixes).toHaveLength(names.length);
  expect(new Set((await diagnosticsOf(result.files)).map(({ file }) => file))).toEqual(new Set([PATHS.respond]));
});
