import { t } from '../../base/language.ts';
import { nearMisses } from '../../base/near-miss.ts';
import { FILE_START } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { isValidId } from '../../model/ids.ts';
import { mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { PythonFunction, PythonParameter } from '../../syntax/script/outline.ts';
import { defineRule, EXAMPLE_TOOL, mend } from './rule.ts';

export const toolFunction = defineRule({
  code: 'tool-function',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t('A `tool.py` has no top-level function named as its Tool.', '`tool.py` 中没有与 Tool 同名的顶层函数。'),
  why: () => t('That function is what TrisMind calls.', 'TrisMind 调用的正是这个函数。'),
  ...mend(EXAMPLE_TOOL, (name) => `def ${name}(city: str) -> str:\n    return city\n`, 'forecast', 'weather'),
});

export const toolSignature = defineRule({
  code: 'tool-signature',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      "A Tool's function lacks a type annotation, or takes `*args` or `**kwargs`.",
      'Tool 的函数缺少类型注解，或使用了 `*args`、`**kwargs`。',
    ),
  why: () =>
    t(
      'The model learns how to call the Tool from the names and types in its signature.',
      '模型通过函数签名中的名称和类型得知如何调用 Tool。',
    ),
  ...mend(EXAMPLE_TOOL, (signature) => `def weather${signature}:\n    return city\n`, '(city)', '(city: str) -> str'),
});

export function checkToolFunction(project: Project, tool: Resource): Diagnostic[] | undefined {
  const file = mainFileOf(tool);
  const functions = project.facts(file).python?.functions;
  // As in Python, the last definition of a name is the one that counts.
  const entry = functions?.findLast(({ name }) => name === tool.id);
  if (entry) return checkSignature(file, entry);
  return functions && isValidId('tool', tool.id) ? [missingFunction(file, tool.id, functions)] : undefined;
}

function missingFunction(file: string, id: string, functions: readonly PythonFunction[]): Diagnostic {
  const [near] = nearMisses(
    id,
    functions.map(({ name }) => name),
  );
  const visible = functions.filter(({ name }) => !name.startsWith('_'));
  const meant = functions.find(({ name }) => name === near) ?? (visible.length === 1 ? visible[0] : undefined);
  const hint = meant ? t(` Rename "${meant.name}" to "${id}".`, `请将 "${meant.name}" 重命名为 "${id}"。`) : '';
  const { start, end } = meant ?? FILE_START;
  const message = t(`tool.py has no top-level function "${id}".`, `tool.py 中没有顶层函数 "${id}"。`) + hint;
  return { file, start, end, code: 'tool-function', message };
}

function checkSignature(file: string, entry: PythonFunction): Diagnostic[] {
  const code = 'tool-signature';
  const diagnostics = entry.parameters
    .filter(({ variadic, annotated }) => variadic || !annotated)
    .map(
      (parameter): Diagnostic => ({
        file,
        start: parameter.start,
        end: parameter.end,
        code,
        message: describeParameter(parameter),
      }),
    );
  if (entry.returnAnnotated) return diagnostics;
  const message = t(
    `"${entry.name}" has no return type. Add one, such as "-> str".`,
    `"${entry.name}" 没有返回值类型，请添加，例如 "-> str"。`,
  );
  return [...diagnostics, { file, start: entry.start, end: entry.end, code, message }];
}

function describeParameter({ name, variadic }: PythonParameter): string {
  return variadic
    ? t(
        `A Tool cannot take "${variadic}${name}". Name each parameter.`,
        `Tool 不能使用 "${variadic}${name}"，请逐个写出参数。`,
      )
    : t(
        `The parameter "${name}" has no type. Add one, such as "${name}: str".`,
        `参数 "${name}" 没有类型，请添加，例如 "${name}: str"。`,
      );
}
