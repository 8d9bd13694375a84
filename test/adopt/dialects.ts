/** Spellings that a real framework might have. Each turns our data of a kind into its own. */
import { kindOfFile } from '../field-map/respell.ts';

const mapValues = (map, change) =>
  map && Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));
const get = (data, path: string) => path.split('.').reduce((inner, key) => inner?.[key], data);

function put(data, path: string, value) {
  const keys = path.split('.');
  keys.slice(0, -1).reduce((inner, key) => (inner[key] ??= {}), data)[keys.at(-1)!] = value;
}

/** `moves` has our path, then theirs, or theirs with a change of the value. A path of `''` drops the field. */
const moved = (moves) => (data) => {
  const result = structuredClone(data);
  const values = Object.keys(moves).map((ours) => get(data, ours));
  for (const ours of Object.keys(moves)) {
    const [group, key] = ours.split('.');
    if (key) delete result[group]?.[key];
    if (!key || Object.keys(result[group] ?? {}).length === 0) delete result[group];
  }
  for (const [index, move] of Object.values(moves).entries()) {
    const [theirs, change = (value) => value] = [move].flat() as any;
    if (values[index] !== undefined && theirs !== '') put(result, theirs, change(values[index]));
  }
  return result;
};

const each = (change) => (items) => (Array.isArray(items) ? items.map(change) : mapValues(items, change));
const listed =
  (key: string, change = (port) => port) =>
  (ports) =>
    Object.entries(ports).map(([name, port]) => ({ [key]: name, ...change(port) }));
const keyed = (value) => (names) => Object.fromEntries(names.map((name) => [name, structuredClone(value)]));
const paired =
  (change = (value) => value) =>
  (map) =>
    Object.entries(map).map(([name, value]) => ({ [name]: change(value) }));
/** Only the first name has something to say. */
const firstPaired = ([name, ...rest]) => (name ? [{ [name]: { retries: 2 } }, ...rest] : []);
const under =
  (key: string, change = (data) => data) =>
  (data) => ({ [key]: change(data) });
const jsonSchema = (ports) => {
  const required = Object.keys(ports).filter((name) => ports[name].required);
  return {
    type: 'object',
    properties: mapValues(ports, moved({ required: '' })),
    ...(required.length > 0 && { required }),
  };
};
const tool =
  (pattern: string, local = '$&') =>
  (name: string) =>
    name.includes('/') ? name.replace(/(.*)\/(.*)/, pattern) : name.replace(/.+/, local);
const wired = (pattern: string, key = 'from') => moved({ from: [key, (from) => from.replace(/(.*)\.(.*)/, pattern)] });
const CONTROLS = ['allow', 'ask', 'deny'];
const controls =
  (path: string, write, notate = (name) => name) =>
  (data) => {
    const pairs = CONTROLS.flatMap((control) => (data.tools?.[control] ?? []).map((name) => [notate(name), control]));
    const result = moved({ 'tools.allow': '', 'tools.ask': '', 'tools.deny': '' })(data);
    put(result, path, write(pairs));
    return result;
  };
const notated = (notate, wire) => ({
  node: moved({ tools: ['tools', each(notate)], inputs: ['inputs', each(wire)] }),
  ability: moved({ tools: ['tools', each(notate)] }),
  policy: moved(Object.fromEntries(CONTROLS.map((key) => [`tools.${key}`, [`tools.${key}`, each(notate)]]))),
});
const both = (moves) => ({ node: moved(moves), ability: moved(moves) });

const DIALECTS = {
  'other words': {
    node: moved({
      name: 'title',
      'schedule.after': 'needs',
      'schedule.when': 'if',
      skills: 'use_skills',
      tools: 'allowed_tools',
      knowledge: 'knowledge_bases',
      inputs: ['params', each(moved({ from: 'ref' }))],
      outputs: 'returns',
    }),
    ability: moved({
      name: 'title',
      description: 'summary',
      entry: 'start',
      nodes: 'steps',
      skills: 'use_skills',
      tools: 'allowed_tools',
      knowledge: 'knowledge_bases',
    }),
    policy: moved({
      'tools.allow': 'tools.whitelist',
      'tools.deny': 'tools.blacklist',
      'tools.default_control': 'tools.default',
    }),
    config: moved({ variables: 'vars', metadata: 'project', 'runtime.default_ability': 'runtime.entry_ability' }),
    prompt: (text) =>
      text.replaceAll('inputs.', 'params.').replaceAll('variables.', 'vars.').replaceAll('metadata.', 'project.'),
  },
  'camel case': {
    node: moved({
      name: 'displayName',
      'schedule.after': 'dependsOn',
      'schedule.when': 'runIf',
      skills: 'skillIds',
      tools: 'toolIds',
      knowledge: 'knowledgeIds',
      inputs: ['inputs', each(moved({ from: 'valueFrom' }))],
    }),
    ability: moved({
      name: 'displayName',
      entry: 'entryNode',
      nodes: 'nodeIds',
      skills: 'skillIds',
      tools: 'toolIds',
      knowledge: 'knowledgeIds',
    }),
    policy: moved({
      'tools.allow': 'allowedTools',
      'tools.deny': 'deniedTools',
      'tools.default_control': 'tools.defaultControl',
    }),
    config: moved({ 'runtime.default_ability': 'runtime.defaultAbility' }),
  },
  Chinese: {
    node: moved({
      name: '名称',
      'schedule.after': '依赖',
      'schedule.when': '条件',
      skills: '技能',
      tools: '工具',
      knowledge: '知识库',
      inputs: ['输入', each(moved({ type: '类型', from: '来源', required: '必填' }))],
      outputs: ['输出', each(moved({ type: '类型', description: '说明' }))],
    }),
    ability: moved({
      name: '名称',
      description: '描述',
      entry: '入口',
      nodes: '节点',
      skills: '技能',
      tools: '工具',
      knowledge: '知识库',
    }),
    policy: moved({ 'tools.allow': '工具.允许', 'tools.deny': '工具.禁止', 'tools.default_control': '工具.默认' }),
    config: moved({ variables: '变量' }),
  },
  'keys that say nothing': {
    node: moved({
      'schedule.after': 'aa',
      skills: 'bb',
      tools: 'cc',
      knowledge: 'qq',
      inputs: ['ee', each(moved({ from: 'ff' }))],
      outputs: 'gg',
    }),
    ability: moved({ entry: 'hh', nodes: 'ii', skills: 'bb', tools: 'cc', knowledge: 'qq' }),
  },
  'one wrapper key': {
    node: under('node'),
    ability: under('ability'),
    policy: under('policy'),
    config: under('agent'),
    mcp: under('server'),
  },
  'metadata and spec': {
    node: ({ id, name, ...spec }) => ({ apiVersion: 'v1', kind: 'Node', metadata: { id, name }, spec }),
    ability: ({ name, description, ...spec }) => ({
      apiVersion: 'v1',
      kind: 'Ability',
      metadata: { name, description },
      spec,
    }),
  },
  'names as keys': {
    node: moved({
      skills: ['skills', keyed({ enabled: true })],
      tools: ['tools', keyed({})],
      knowledge: ['knowledge', keyed({ top_k: 3 })],
    }),
    ability: moved({
      nodes: ['nodes', keyed({ retries: 1 })],
      skills: ['skills', keyed({ enabled: true })],
      tools: ['tools', keyed({})],
      knowledge: ['knowledge', keyed({ top_k: 3 })],
    }),
    mcp: moved({ tools: ['tools', (tools) => Object.fromEntries(tools.map(({ name, ...rest }) => [name, rest]))] }),
  },
  'names in maps': {
    node: moved({
      'schedule.after': ['depends_on', each((node) => ({ node }))],
      skills: ['uses.skills', each((ref) => ({ ref }))],
      tools: ['uses.tools', each((name) => ({ name }))],
      knowledge: ['uses.knowledge', each((id) => ({ id }))],
    }),
    ability: moved({
      nodes: ['workflow.steps', each((node) => ({ node }))],
      entry: 'workflow.start',
      skills: ['uses.skills', each((ref) => ({ ref }))],
      tools: ['uses.tools', each((name) => ({ name }))],
      knowledge: ['uses.knowledge', each((id) => ({ id }))],
    }),
  },
  'lists of one-key maps': {
    node: moved({
      'schedule.after': ['needs', each((name) => ({ [name]: null }))],
      skills: ['skills', firstPaired],
      tools: ['tools', firstPaired],
      inputs: ['params', paired(moved({ from: 'source' }))],
      outputs: ['outputs', paired()],
    }),
    ability: moved({ nodes: ['nodes', firstPaired], skills: ['skills', firstPaired], tools: ['tools', firstPaired] }),
    policy: controls('overrides', (pairs) => pairs.map(([name, control]) => ({ [name]: control }))),
    mcp: moved({ tools: ['tools', each(({ name, ...rest }) => ({ [name]: rest }))] }),
    retrieval: moved({ knowledge: ['knowledge', paired()] }),
  },
  'a type after each name in a list': { node: moved({ outputs: ['returns', paired(({ type }) => type)] }) },
  'JSON Schemas': { node: moved({ inputs: ['input_schema', jsonSchema], outputs: ['output_schema', jsonSchema] }) },
  'JSON Schemas under our keys': { node: moved({ inputs: ['inputs', jsonSchema], outputs: ['outputs', jsonSchema] }) },
  'lists of ports': {
    node: moved({
      inputs: ['io.in', listed('key', wired('steps.$1.out.$2', 'bind'))],
      outputs: ['io.out', listed('key')],
    }),
    prompt: (text) => text.replaceAll('inputs.', 'input.').replaceAll('variables.', 'config.variables.'),
  },
  'a list of rules': { policy: controls('rules', (pairs) => pairs.map(([tool, effect]) => ({ tool, effect }))) },
  'rules with several tools': {
    policy: controls('tools.rules', (pairs) =>
      CONTROLS.map((action) => ({
        action,
        match: pairs.filter(([, its]) => its === action).map(([name]) => name),
      })).filter(({ match }) => match.length > 0),
    ),
  },
  'a control under each tool': {
    policy: controls('permissions', (pairs) => Object.fromEntries(pairs.map(([name, control]) => [name, { control }]))),
  },
  'controls beside the default': {
    policy: (data) => {
      const { pairs, ...rest } = controls('pairs', Object.fromEntries)(data);
      return { ...rest, tools: { ...rest.tools, ...pairs } };
    },
  },
  'prefixed tools': notated(tool('mcp:$1/$2', 'local:$&'), wired('steps.$1.outputs.$2')),
  'double underscores': notated(tool('mcp__$1__$2'), wired('{{ $1.$2 }}')),
  'other separators': notated(tool('$1::$2'), wired('$1/$2')),
  'addresses and calls': notated(tool('mcp://$1/$2'), wired('ref($1, $2)')),
  'names with nothing after them': both({ skills: ['with.skills', keyed(null)] }),
  'names that are switched on': both({ skills: ['skills', keyed(true)], tools: ['tools', keyed(true)] }),
  'a type in a schema of its own': {
    node: moved({
      inputs: ['inputs', each(moved({ type: 'schema.type' }))],
      outputs: ['outputs', each(moved({ type: 'schema.type' }))],
    }),
  },
  'wrapped names': {
    ...notated(tool('@$1:$2'), wired('$${{ nodes.$1.output.$2 }}')),
    prompt: (text) => text.replace(/\b(inputs|variables)\./g, ''),
  },
  'keys of its own, and no name': {
    node: (data) => ({ version: 1, ...moved({ name: '' })(data), retries: 2, ui: { color: 'blue' } }),
    ability: (data) => ({ ...moved({ name: '', 'schedule.after': 'after' })(data), tags: ['travel'] }),
  },
  "a server's own words": {
    mcp: moved({
      type: 'transport',
      url: 'endpoint',
      command: 'cmd',
      tools: [
        'catalog',
        each(moved({ name: 'id', enabled: 'active', permissions: 'scopes', input_schema: 'parameters' })),
      ],
    }),
    retrieval: moved({ knowledge: ['bases', listed('id', moved({ path: 'dir' }))] }),
  },
  'tools that are on unless disabled': {
    mcp: moved({
      tools: ['tools', each(({ enabled, ...rest }) => ({ ...rest, ...(!enabled && { disabled: true }) }))],
    }),
  },
  'a resources block': both({ skills: 'resources.skills', tools: 'resources.tool_ids', knowledge: 'resources.kb' }),
};

export const dialects = Object.entries(DIALECTS).map(
  ([name, { prompt = (text) => text, ...kinds }]: [string, any]) => ({
    name,
    data: (path: string, data) => kinds[kindOfFile(path)!]?.(data) ?? data,
    template: prompt,
  }),
);
