import { isRecord } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { firstLine, quoted } from '../../base/text.ts';
import { variableField, variableNameOf } from '../../model/declarations.ts';
import { isFollowed } from '../../model/dependencies.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { PORTS, RETRIEVAL } from '../../model/fields.ts';
import { abilityOf, CONFIG_FILE, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, symbolKey, variableId } from '../../model/reference.ts';
import type { Check } from '../../model/resource-type.ts';
import { SCAFFOLD_SENTENCES } from '../../model/scaffold-text.ts';
import { isMarked, marksOfAbility, marksOfNode } from '../../model/usage.ts';
import { namesOf } from '../../model/values.ts';
import { viewOf } from '../../model/views.ts';
import { defineRule, EXAMPLE_ABILITY, EXAMPLE_NODE, EXAMPLE_NODE_FOLDER, mend } from './rule.ts';

const UNUSED = { level: 'warning', group: 'unused', origin: 'inferred' } as const;
const PLAN = 'abilities/general/nodes/plan/node.yaml';
const GRANTS =
  'name: General\ndescription: Answers questions.\nnodes: [plan, respond]\ntools: [weather, github/search]\nknowledge: [guides]\n';
const OUTPUT = { [PLAN]: 'name: Plan\noutputs:\n  steps: {type: array}\n' };
const INPUT = { [EXAMPLE_NODE]: 'name: Respond\ninputs:\n  city: {type: string}\n' };

export const unusedResource = defineRule({
  code: 'unused-resource',
  ...UNUSED,
  summary: () =>
    t(
      'No Ability or Node names a Skill, Tool, MCP server or Knowledge.',
      '某个 Skill、Tool、MCP 服务或 Knowledge 没有被任何 Ability 或 Node 引用。',
    ),
  why: () =>
    t(
      'The agent cannot reach it. An entry in the Policy is no use, since it grants nothing.',
      'Agent 用不到它。Policy 中的条目不算使用，因为它不会授予任何资源。',
    ),
  ...mend(EXAMPLE_ABILITY, (skills) => GRANTS + skills, '', 'skills: [parse_intent]\n'),
});

export const unusedInput = defineRule({
  code: 'unused-input',
  ...UNUSED,
  summary: () => t("A Node's prompt never reads one of its inputs.", 'Node 的 Prompt 从未读取它的某个输入。'),
  why: () =>
    t('Either the prompt lacks something, or the input is left over.', '要么 Prompt 漏写了它，要么这个输入是多余的。'),
  failing: INPUT,
  fixed: { ...INPUT, [`${EXAMPLE_NODE_FOLDER}/prompt.md`]: 'Answer about {{ inputs.city }}.\n' },
});

export const unusedOutput = defineRule({
  code: 'unused-output',
  ...UNUSED,
  summary: () =>
    t(
      'No input takes an output of a Node that another follows.',
      '某个 Node 之后还有其他 Node，但它的某个输出没有被任何输入使用。',
    ),
  why: () =>
    t(
      "The model is asked for a value that goes nowhere. The outputs of a Node that no other follows are the Ability's result, and are not reported.",
      '模型被要求给出一个没有去处的值。之后没有其他 Node 的，其输出就是 Ability 的结果，不会被报告。',
    ),
  failing: { ...OUTPUT, [EXAMPLE_NODE]: 'name: Respond\nschedule:\n  after: [plan]\n' },
  fixed: { ...OUTPUT, [EXAMPLE_NODE]: 'name: Respond\ninputs:\n  steps: {type: array, from: plan.steps}\n' },
});

export const unusedVariable = defineRule({
  code: 'unused-variable',
  ...UNUSED,
  summary: () =>
    t("No prompt reads one of the Config's `variables`.", 'Config 的 `variables` 中有变量没有被任何 Prompt 读取。'),
  why: () => t('Whoever changes it expects an effect, and gets none.', '修改它的人会以为有效果，实际上却没有。'),
  ...mend('prompts/system.md', (region) => `You serve users in ${region}.\n`, 'Japan', '{{ variables.region }}'),
});

export const unusedScaffold = defineRule({
  code: 'unused-scaffold',
  ...UNUSED,
  summary: () =>
    t('A sentence that `new` wrote for you to replace is still there.', '`new` 生成的待替换文字仍然留在文件中。'),
  why: () => t('The model reads it as an instruction, or as a description.', '模型会把它当作指令或描述来读。'),
  ...mend(
    `${EXAMPLE_NODE_FOLDER}/prompt.md`,
    (text) => `${text}\n`,
    'Tell the model what to do in this step, and what to return.',
    'Answer the user.',
  ),
});

const label = (): string => t('use', '使用情况');

export const resourceUseCheck: Check = {
  label,
  onlyFor: [unusedResource],
  run(project, resource) {
    const { kind, id } = resource;
    if (isMarked(project, symbolKey(resource)) || isMarked(project, `word:${id}`)) return [];
    if (isMarked(project, 'broken:yaml')) return undefined;
    const file = mainFileOf(resource);
    const place =
      kind === 'knowledge'
        ? viewOf(project, 'retrieval').keyLocation(RETRIEVAL.knowledge.at(id))
        : { file, ...firstLine(project.store.text(file) ?? '') };
    const name = `${project.types[kind].label} ${quoted(id)}`;
    const message = t(`No Ability or Node uses the ${name}.`, `没有 Ability 或 Node 使用 ${name}。`);
    // With no entry or no text, it has a fault of its own.
    return place.end === 0 ? [] : [{ ...place, code: 'unused-resource', message, symbol: { kind, id } as SymbolId }];
  },
};

function unusedPorts(project: Project, node: Resource, kind: 'input' | 'output'): Diagnostic[] {
  const view = viewOf(project, 'node', node.id);
  const names = namesOf(view.get(PORTS[kind]));
  if (names.length === 0) return [];
  const ability = abilityOf(node.id);
  const marks = kind === 'input' ? marksOfNode(project, node.id) : marksOfAbility(project, ability);
  const mayAllBeUsed =
    kind === 'input'
      ? marks.has('broken:template') || marks.has('whole:inputs')
      : marks.has('broken:yaml') || !isFollowed(project, node.id);
  return (mayAllBeUsed ? [] : names).flatMap((name) => {
    const symbol = { kind, id: `${node.id}.${name}` };
    if (marks.has(symbolKey(symbol)) || marks.has(`word:${name}`)) return [];
    const message =
      kind === 'input'
        ? t(`The prompt never reads the input ${quoted(name)}.`, `Prompt 从未读取输入 ${quoted(name)}。`)
        : t(`No Node takes the output ${quoted(name)}.`, `没有 Node 使用输出 ${quoted(name)}。`);
    return { ...view.keyLocation(PORTS[kind].at(name)), code: `unused-${kind}`, message, symbol };
  });
}

export const portUseCheck: Check = {
  label,
  onlyFor: [unusedInput, unusedOutput],
  confined: true,
  run: (project, node) => [...unusedPorts(project, node, 'input'), ...unusedPorts(project, node, 'output')],
};

/** Of a map that is unused as a whole, only the map is reported. */
function unusedBelow(project: Project, path: readonly string[]): Diagnostic[] {
  const config = viewOf(project, 'config');
  const value = config.raw(variableField(variableId(path)));
  return (isRecord(value) ? Object.keys(value) : []).flatMap((key) => {
    const symbol = { kind: 'variable', id: variableId([...path, key]) } as const;
    const field = variableField(symbol.id);
    if (isMarked(project, `whole:${symbolKey(symbol)}`) || isMarked(project, `word:${key}`)) return [];
    // An alias may carry its value to a key that is read.
    const { start = 0, end = 0, ...node } = config.nodeOf(field) ?? {};
    if ('anchor' in node && node.anchor !== undefined) return [];
    if (isMarked(project, symbolKey(symbol))) return unusedBelow(project, [...path, key]);
    if (/(?:^|[\s[{,])&\S/.test(project.store.text(CONFIG_FILE)?.slice(start, end) ?? '')) return [];
    const name = quoted(variableNameOf(project, symbol.id));
    return {
      ...config.keyLocation(field),
      code: 'unused-variable',
      message: t(`No prompt reads ${name}.`, `没有 Prompt 读取 ${name}。`),
      symbol,
    };
  });
}

export const variableUseCheck: Check = {
  label,
  onlyFor: [unusedVariable],
  run(project) {
    if (isMarked(project, 'broken:template') || isMarked(project, 'broken:yaml')) return undefined;
    return isMarked(project, 'whole:variables') ? [] : unusedBelow(project, ['variables']);
  },
};

export const scaffoldCheck: Check = {
  label: () => t('scaffold text', '待替换文字'),
  onlyFor: [unusedScaffold],
  confined: true,
  run: (project, resource) =>
    project.presentFilesOf(resource).flatMap((file) => {
      const text = project.store.text(file) ?? '';
      const found: Diagnostic[] = [];
      for (const sentence of SCAFFOLD_SENTENCES) {
        for (let start = text.indexOf(sentence); start >= 0; start = text.indexOf(sentence, start + 1)) {
          const end = start + sentence.length;
          // A user's own sentence may begin with the same words.
          if (!/^["']?[ \t]*(?:[\r\n]|$)/.test(text.slice(end, end + 80))) continue;
          found.push({
            file,
            start,
            end,
            code: 'unused-scaffold',
            message: t('This text is still to be replaced with your own.', '这段文字还没有替换成你自己的内容。'),
          });
        }
      }
      return found;
    }),
};
