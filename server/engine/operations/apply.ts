import * as z from 'zod/mini';
import { isRecord, listAt, recordAt, stringAt } from '../base/data.ts';
import { isFolderKind } from '../base/kinds.ts';
import { t } from '../base/language.ts';
import { LineIndex } from '../base/line-index.ts';
import { didYouMean, nearMisses } from '../base/near-miss.ts';
import { UsageError } from '../base/refusal.ts';
import { quoted } from '../base/text.ts';
import type { Resource } from '../model/layout.ts';
import { withDigitsOf } from '../model/redacted-data.ts';
import { type AppliedSteps, inStep, planSteps, type Step } from '../refactor/reshape/apply.ts';
import { toData } from '../syntax/yaml/navigate.ts';
import { parseYaml } from '../syntax/yaml/parse.ts';
import { parseExactInput } from './input.ts';
import { defineWrite, described, type Write } from './operation.ts';
import { titleOf } from './title.ts';

const MOST_STEPS = 1000;

/** The writes that only read the project. The others ask a server, read the history, or come before a project. */
const STEP_NAMES = [
  'create',
  'delete',
  'rename',
  'move',
  'copy',
  'set',
  'unset',
  'fix',
  'fixAll',
  'mcp.add',
  'mcp.enable',
  'mcp.disable',
  'knowledge.add',
  'sync',
] as const;

/** `load` is the registry's, which this is a row of. */
export async function applyWith(
  load: (name: string) => Promise<unknown>,
): Promise<Write<{ steps: unknown[] }, AppliedSteps, undefined>> {
  const writes = (await Promise.all(STEP_NAMES.map(load))) as Write<unknown, object, undefined>[];
  function stepOf(given: unknown, index: number): Step {
    const { op, ...argument } = recordAt(given);
    const [name, write] = [String(op), writes[STEP_NAMES.findIndex((each) => each === op)]];
    try {
      if (!write) throw notAStep(op);
      const input = parseExactInput(name, write.input, argument);
      return {
        op: name,
        title: titleOf(name, input),
        searchesFor: write.searchesFor?.(input),
        plan: (project) => write.step?.(project, input) ?? write.plan(project, input, undefined),
      };
    } catch (error) {
      throw inStep(index, titleOf(stringAt(op) ?? '?', given), error);
    }
  }
  return defineWrite({
    description: () =>
      t(
        'Makes many changes as one write, whole or not at all. Each step sees those before it, and only the end state must add no error.',
        '把多项修改作为一次写入完成，要么全部生效，要么都不生效。每一步都能看到之前各步的结果，只要求最终状态不新增错误。',
      ),
    input: z.object({
      steps: described(z.array(z.unknown()), () =>
        t(
          'Each is {op, …}, with the name and the arguments of an operation.',
          '每一步形如 {op, …}，即操作的名称和参数。',
        ),
      ),
    }),
    output: z.object({ steps: z.array(z.looseObject({ op: z.string(), title: z.string() })) }),
    removes: ({ steps }) =>
      steps.flatMap((step) => {
        const [op = '', kind = '', id = ''] = ['op', 'kind', 'id'].map((key) => stringAt(step, key));
        if (op === 'move') return listAt(step, 'ids').map((each): Resource => ({ kind: 'node', id: String(each) }));
        return ['delete', 'rename'].includes(op) && isFolderKind(kind) ? [{ kind, id }] : [];
      }),
    plan(project, { steps }) {
      if (steps.length > MOST_STEPS)
        throw new UsageError(
          'limit-exceeded',
          t(`There are over ${MOST_STEPS} steps.`, `步骤超过了 ${MOST_STEPS} 个。`),
        );
      return planSteps(project, steps.map(stepOf));
    },
  });
}

function notAStep(op: unknown): UsageError {
  const names = STEP_NAMES.join(', ');
  const cause =
    typeof op === 'string'
      ? t(`${quoted(op)} cannot be a step.`, `${quoted(op)} 不能作为步骤。`) + didYouMean(nearMisses(op, STEP_NAMES))
      : t('A step is an object with an "op".', '每一步都必须是带有 "op" 的对象。');
  return new UsageError('invalid-input', cause + t(` "op" is one of ${names}.`, `"op" 必须是 ${names} 之一。`));
}

/** The list in a JSON or YAML text. `source` names the text in a refusal. */
export function stepsIn(text: string, source: string): unknown[] {
  const { root, problems } = parseYaml(text);
  const [problem] = problems;
  if (problem) {
    const line = new LineIndex(text).positionAt(problem.start).line + 1;
    throw new UsageError('invalid-input', `${source}:${line}: ${problem.message}`);
  }
  const steps = toData(root, { keepNulls: true });
  if (Array.isArray(steps)) {
    return steps.map((step: unknown, index) =>
      isRecord(step) && 'value' in step
        ? { ...step, value: withDigitsOf(text, root, [index, 'value'], step.value) }
        : step,
    );
  }
  const example = '[{"op": "rename", "kind": "skill", "id": "a", "newId": "b"}]';
  const message = t(
    `${source} must hold a list of steps, such as ${example}.`,
    `${source} 必须是步骤的列表，例如 ${example}。`,
  );
  throw new UsageError('invalid-input', message);
}
