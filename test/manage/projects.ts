import fc from 'fast-check';
import { BOM } from '../../server/engine/base/text.ts';
import type { FolderKind } from '../../server/engine/base/kinds.ts';
import type { Files } from '../support/fixture.ts';
import { renderYaml, type YamlStyle, yamlStyle } from '../support/yaml-styles.ts';

// A model of a project that shares no code with the engine: what its files must say, before and after each write.

interface Grants {
  skills: string[];
  tools: string[];
  knowledge: string[];
}
interface Node extends Grants {
  id: string;
  after: string[];
  from?: string;
}
interface Ability extends Grants {
  id: string;
  entry?: string;
  nodes: Node[];
}
export interface Model {
  skill: string[];
  tool: string[];
  mcp: string[];
  knowledge: string[];
  abilities: Ability[];
  defaultAbility?: string;
  allow: string[];
  deny: string[];
}

/** Every kind draws on the same names, so that namesakes are the rule. */
const NAMES = ['alpha', 'alpha_2', 'null', 'constructor', 'on'];
const names = fc.shuffledSubarray(NAMES, { minLength: 1, maxLength: 3 });
const maybe = (ids: string[]) => fc.constantFrom(undefined, ...ids);

export const models: fc.Arbitrary<Model> = fc
  .record({
    skill: names,
    tool: names,
    mcp: names,
    knowledge: names,
    ability: names,
    nodes: fc.tuple(names, names, names),
  })
  .chain(({ ability, nodes, ...ids }) => {
    const tools = fc.shuffledSubarray([...ids.tool, ...ids.mcp.flatMap((id) => [`${id}/alpha`, `${id}/*`])]);
    const grants = { skills: fc.shuffledSubarray(ids.skill), tools, knowledge: fc.shuffledSubarray(ids.knowledge) };
    const node = (id: string, at: number, all: string[]) =>
      fc.record({
        id: fc.constant(id),
        ...grants,
        after: fc.subarray(all.slice(0, at)),
        from: maybe(all.slice(0, at)),
      });
    const abilities = ability.map((id, at) =>
      fc.record({ id: fc.constant(id), ...grants, entry: maybe(nodes[at]), nodes: fc.tuple(...nodes[at].map(node)) }),
    );
    return fc
      .record({ abilities: fc.tuple(...abilities), defaultAbility: maybe(ability), allow: tools, deny: tools })
      .map((rest) => ({ ...ids, ...rest }));
  });

export function resourcesIn(model: Model): [FolderKind, string][] {
  return [
    ...(['skill', 'tool', 'mcp', 'knowledge'] as const).flatMap((kind) => model[kind].map((id) => [kind, id])),
    ...model.abilities.flatMap(({ id, nodes }) => [
      ['ability', id],
      ...nodes.map((node) => ['node', `${id}/${node.id}`]),
    ]),
  ] as [FolderKind, string][];
}

/** The model with a resource renamed or, without `to`, deleted. */
export function changed(model: Model, kind: FolderKind, id: string, to?: string): Model {
  const one = (of: FolderKind, name?: string, scope = '') => (of === kind && scope + name === id ? to : name);
  const many = (of: FolderKind, ids: string[], scope = '') => ids.flatMap((name) => one(of, name, scope) ?? []);
  const tools = (written: string[]) =>
    written.flatMap((name) => {
      const [server, tool] = name.split('/');
      return tool ? many('mcp', [server]).map((kept) => `${kept}/${tool}`) : many('tool', [name]);
    });
  const grants = (holder: Grants) => ({
    skills: many('skill', holder.skills),
    tools: tools(holder.tools),
    knowledge: many('knowledge', holder.knowledge),
  });
  const abilities = model.abilities.flatMap((ability) => {
    const scope = `${ability.id}/`;
    const nodes = ability.nodes.flatMap((node) => {
      const rest = { ...grants(node), after: many('node', node.after, scope), from: one('node', node.from, scope) };
      return many('node', [node.id], scope).map((name) => ({ id: name, ...rest }));
    });
    const entry = one('node', ability.entry, scope);
    return many('ability', [ability.id]).map((name) => ({ id: name, ...grants(ability), entry, nodes }));
  });
  return {
    skill: many('skill', model.skill),
    tool: many('tool', model.tool),
    mcp: many('mcp', model.mcp),
    knowledge: many('knowledge', model.knowledge),
    abilities,
    defaultAbility: one('ability', model.defaultAbility),
    allow: tools(model.allow),
    deny: tools(model.deny),
  };
}

/** Each file: data for a YAML file or a Skill's frontmatter, else its text. */
export function contentsOf(model: Model): Record<string, unknown> {
  const files: Record<string, unknown> = {
    'trismind/config.yaml': { metadata: { name: 'a b' }, runtime: { default_ability: model.defaultAbility } },
    'trismind/policy.yaml': { tools: { allow: model.allow, deny: model.deny }, web: { read: 'ask' } },
    'prompts/system.md': 'Help.\n',
    'knowledge/retrieval.yaml': {
      knowledge: Object.fromEntries(model.knowledge.map((id) => [id, { path: `knowledge/${id}`, top_k: 3 }])),
    },
  };
  for (const id of model.knowledge) files[`knowledge/${id}/a.md`] = 'Text.\n';
  for (const id of model.skill) files[`skills/${id}/SKILL.md`] = { name: id, description: 'Does a thing' };
  for (const id of model.tool) {
    files[`tools/local/${id}/tool.py`] = `def ${id}(text: str) -> str:\n    return ${id}(text)\n`;
    files[`tools/local/${id}/README.md`] = 'Text.\n';
  }
  const tools = [{ name: 'alpha', enabled: true, permissions: ['read'] }];
  for (const id of model.mcp) files[`tools/mcp/${id}/config.yaml`] = { id, type: 'local', command: 'run', tools };
  for (const { nodes, ...ability } of model.abilities) {
    const folder = `abilities/${ability.id}`;
    files[`${folder}/ability.yaml`] = {
      name: 'A',
      description: 'Does a thing',
      nodes: nodes.map(({ id }) => id),
      ...ability,
    };
    const items = nodes.map(({ id }) => `- [\`${id}\`](nodes/${id}/prompt.md): a step\n`);
    files[`${folder}/ability.md`] = `## Nodes\n\n${items.join('')}- More may follow.\n`;
    for (const { after, from, ...node } of nodes) {
      const inputs = { given: { from: from && `${from}.made`, type: 'string' } };
      const outputs = { made: { type: 'string' } };
      files[`${folder}/nodes/${node.id}/node.yaml`] = { name: 'N', schedule: { after }, inputs, outputs, ...node };
      files[`${folder}/nodes/${node.id}/prompt.md`] = '{{ inputs.given }}\n';
      files[`${folder}/nodes/${node.id}/description.md`] = 'Text.\n';
    }
  }
  return JSON.parse(JSON.stringify(files));
}

function render(model: Model, styles: YamlStyle[]): Files {
  const files = Object.entries(contentsOf(model)).map(([path, content], at) => {
    const style = { ...styles[at % styles.length], seed: styles[0].seed + at };
    const bom = style.seed % 5 === 0 ? BOM : '';
    if (typeof content === 'string') return [path, bom + content.replaceAll('\n', style.eol)];
    if (path.endsWith('.yaml')) return [path, bom + renderYaml(content, style)];
    const head = renderYaml(content, { ...style, documentStart: false, lastNewline: true });
    return [path, `${bom}---${style.eol}${head}---${style.eol}Text.${style.eol}`];
  });
  return Object.fromEntries(files);
}

/** A valid project in mixed styles, and one of its resources. */
export const projects = fc
  .tuple(models, fc.array(yamlStyle, { minLength: 1, maxLength: 4 }), fc.nat())
  .map(([model, styles, pick]) => {
    const resources = resourcesIn(model);
    const [kind, id] = resources[pick % resources.length];
    return { model, files: render(model, styles), kind, id };
  });
