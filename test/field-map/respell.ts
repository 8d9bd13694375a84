/** Other spellings of a project, made with no help from the engine: each gives its files and its field map. */
import { stringify } from 'yaml';

type Data = Record<string, any>;
/** A number below `count`. With 0 each time, the spelling is ours. */
export type Choose = (count: number) => number;

const get = (data, path: string) => path.split('.').reduce((inner, key) => inner?.[key], data);
const mapValues = (map, change) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));

function put(data: Data, path: string, value: unknown) {
  if (value === undefined) return data;
  const keys = path.split('.');
  keys.slice(0, -1).reduce((inner, key) => (inner[key] ??= {}), data)[keys.at(-1)!] = value;
  return data;
}

/** One kind of file: the lines of its map, and the steps that write our data its way. */
class Kind {
  readonly lines: Data = {};
  readonly steps: ((ours: Data, theirs: Data) => void)[] = [];
  readonly top: string;
  #keys = 0;

  constructor(
    readonly choose: Choose,
    readonly words: Data = {},
  ) {
    this.top = ['', '', 'spec.', 'a.b.'][choose(4)];
    if (this.top) this.lines['.'] = this.top.slice(0, -1);
    if (Object.keys(words).length > 0) this.lines.words = words;
    if (choose(2)) {
      this.ignore('retries');
      this.steps.push((_, theirs) => put(theirs, 'retries', 2));
    }
  }

  ignore(path: string) {
    (this.lines.ignore ??= []).push(path);
  }

  key = () => ['k', '键', 'someKey'][this.choose(3)] + 'xyzw'.repeat(++this.#keys % 3) + this.#keys;
  word = (value) => (Array.isArray(value) ? value.map(this.word) : (this.words[value] ?? value));

  place(ours: string) {
    const place = [() => this.top + ours, this.key, () => `box.${this.key()}`, () => `${this.top}in.${this.key()}`][
      this.choose(4)
    ]();
    if (place !== this.top + ours) this.lines[ours] = place;
    return place;
  }

  value(ours: string, change = (value) => value) {
    const place = this.place(ours);
    this.steps.push((data, theirs) => get(data, ours) !== undefined && put(theirs, place, change(get(data, ours))));
  }

  values(...fields: string[]) {
    for (const field of fields) this.value(field, this.word);
  }

  names(ours: string, notate = (name) => name) {
    const form = this.choose(5);
    this.value(ours, (names) =>
      [
        () => names.map(notate),
        () => names.map((name) => ({ id: notate(name) })),
        () => names.map((name) => ({ ref: { to: notate(name) } })),
        () => Object.fromEntries(names.map((name) => [notate(name), {}])),
        () => names.map((name) => ({ [notate(name)]: {} })),
      ][form](),
    );
    if (form > 0)
      this.lines[ours] = (this.lines[ours] ?? this.top + ours) + ['', '[id]', '[ref.to]', '.*', '[*]'][form];
  }

  /** `fields` says how each value is written. `flag` may become a list of names. */
  members(ours: string, fields: Record<string, (value) => unknown>, flag?: string) {
    const form = this.choose(4);
    const outer = this.place(ours);
    const place = form === 2 ? `${outer}.properties` : outer;
    this.lines[ours] = place + ['.*', '[label]', '.*', '[*]'][form];
    const member = place + (form === 3 ? '.*.*' : '.*');
    const listed = form === 2 && flag;
    const keys = mapValues(fields, () => [undefined, this.key(), `more.${this.key()}`][this.choose(3)]);
    for (const [field, key] of Object.entries(keys)) if (key) this.lines[`${ours}.*.${field}`] = `${member}.${key}`;
    const off = flag === 'enabled' && !listed && this.choose(2) ? this.key() : undefined;
    if (off) this.lines[`${ours}.*.${flag}`] = `not ${member}.${off}`;
    if (listed) this.lines[`${ours}.*.${flag}`] = `${outer}.needed[]`;
    this.steps.push((data, theirs) => {
      if (!data[ours]) return;
      const members: [string, Data][] = Array.isArray(data[ours])
        ? data[ours].map(({ name, ...rest }) => [name, rest])
        : Object.entries(data[ours]);
      const written = members.map(([name, member]): [string, Data] => [
        name,
        Object.entries(member ?? {})
          .filter(([field]) => field !== listed && !(off && field === flag))
          .reduce(
            (made, [field, value]) => put(made, keys[field] ?? field, fields[field](value)),
            off ? { [off]: !member.enabled } : {},
          ),
      ]);
      const items = written.map(([label, rest]) => (form === 1 ? { label, ...rest } : { [label]: rest }));
      put(theirs, place, form % 2 ? items : Object.fromEntries(written));
      if (listed)
        put(
          theirs,
          `${outer}.needed`,
          members.filter(([, member]) => member?.[flag]).map(([name]) => name),
        );
    });
  }

  controls(notate) {
    const [form, controls] = [this.choose(6), ['allow', 'ask', 'deny']];
    if (form < 2) return controls.forEach((control) => this.names(`tools.${control}`, notate));
    const place = this.key();
    for (const control of controls)
      this.lines[`tools.${control}`] =
        `${place}${['.*', '.*.mode', '[tool].effect', '[*]'][form - 2]} = ${this.word(control)}`;
    this.steps.push((data, theirs) => {
      const rules = controls.flatMap((control) =>
        (data.tools?.[control] ?? []).map((tool) => [notate(tool), this.word(control)]),
      );
      const forms = [
        Object.fromEntries(rules),
        mapValues(Object.fromEntries(rules), (mode) => ({ mode })),
        rules.map(([tool, effect]) => ({ tool, effect })),
        rules.map(([tool, effect]) => ({ [tool]: effect })),
      ];
      put(theirs, place, forms[form - 2]);
    });
  }

  write(data: Data) {
    const theirs = {};
    for (const step of this.steps) step(data, theirs);
    return theirs;
  }
}

const FILES = {
  node: /node\.yaml$/,
  ability: /ability\.yaml$/,
  policy: /policy\.yaml$/,
  config: /^trismind\/config/,
  mcp: /^tools\/mcp/,
  retrieval: /retrieval\.yaml$/,
  skill: /SKILL\.md$/,
};

export const kindOfFile = (path: string) => Object.keys(FILES).find((kind) => FILES[kind].test(path));

export function spellingBy(choose: Choose) {
  const pick = (...choices) => choices[choose(choices.length)];
  const notation = {
    'mcp-tool': pick(
      '<server>/<tool>',
      '<server>.<tool>',
      'mcp:<server>/<tool>',
      'mcp__<server>__<tool>',
      '<tool>@<server>',
    ),
    tool: pick('<tool>', '<tool>', 'local:<tool>'),
    output: pick('<node>.<output>', '${<node>.<output>}', 'steps.<node>.out.<output>', '{{ <node>:<output> }}'),
  };
  const fill = (pattern: string, ...names: [string, string][]) =>
    names.reduce((text, [placeholder, name]) => text.replace(placeholder, () => name), pattern);
  const tool = (name: string) => {
    const [server, own] = name.split('/');
    return own
      ? fill(notation['mcp-tool'], ['<server>', server], ['<tool>', own])
      : fill(notation.tool, ['<tool>', name]);
  };
  const output = (name: string) =>
    fill(notation.output, ['<node>', name.split('.')[0]], ['<output>', name.split('.')[1]]);
  const same = (value) => value;
  const prompt = { inputs: pick('inputs', '.', 'args'), variables: pick('variables', 'config.vars', '.') };

  const node = new Kind(choose, pick({}, { string: 'str', integer: 'int' }));
  node.values('id', 'name', 'schedule.when', 'runtime.max_steps');
  node.names('schedule.after');
  node.members('inputs', { type: node.word, from: output, required: same }, 'required');
  node.members('outputs', { type: node.word, description: same });
  const ability = new Kind(choose);
  ability.values('name', 'description', 'entry');
  ability.names('nodes');
  for (const kind of [node, ability]) {
    kind.names('skills');
    kind.names('tools', tool);
    kind.names('knowledge');
  }
  const policy = new Kind(choose, pick({}, { deny: 'block', ask: 'confirm' }));
  policy.values('web.read', 'tools.default_control');
  policy.controls(tool);
  const config = new Kind(choose);
  config.values('metadata.name', 'runtime.default_ability', 'variables');
  const mcp = new Kind(choose, pick({}, { local: 'stdio', read: 'reads' }));
  mcp.values('type', 'command', 'url', 'env');
  mcp.members('tools', { enabled: same, permissions: mcp.word }, 'enabled');
  const retrieval = new Kind(choose);
  retrieval.members('knowledge', { path: same, top_k: same });
  const skill = new Kind(choose);
  skill.values('name', 'description');
  const kinds = { node, ability, policy, config, mcp, retrieval, skill };

  return {
    settings: stringify({ fields: { ...mapValues(kinds, ({ lines }) => lines), notation, prompt } }),
    data: (path: string, data: Data) => kinds[kindOfFile(path)!].write(data),
    template: (text: string) =>
      text.replace(/\b(inputs|variables)\./g, (_, root) => (prompt[root] === '.' ? '' : `${prompt[root]}.`)),
  };
}
