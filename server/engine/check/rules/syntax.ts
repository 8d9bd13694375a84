import { t } from '../../base/language.ts';
import { defineRule, EXAMPLE_NODE, EXAMPLE_NODE_FOLDER, EXAMPLE_TOOL, mend } from './rule.ts';

// The parsers in syntax/ report these.

export const mergeConflict = defineRule({
  code: 'merge-conflict',
  level: 'error',
  origin: 'inferred',
  summary: () => t('A file still holds the conflict markers of a Git merge.', '文件中还留有 Git 合并的冲突标记。'),
  why: () =>
    t(
      'YAML and Python with markers do not load, and Markdown passes both sides on to the model. Markers in a Markdown code block are taken as an example.',
      '带冲突标记的 YAML 和 Python 无法加载，Markdown 则会把冲突双方都交给模型。Markdown 代码块中的标记被视为示例。',
    ),
  failing: { [EXAMPLE_NODE]: '<<<<<<< HEAD\nname: Respond\n=======\nname: Answer\n>>>>>>> rename\n' },
  fixed: { [EXAMPLE_NODE]: 'name: Answer\n' },
});

export const yamlSyntax = defineRule({
  code: 'yaml-syntax',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'YAML does not parse, repeats a key, or holds several documents.',
      'YAML 无法解析、有重复的 key，或包含多个文档。',
    ),
  why: () =>
    t(
      'The file does not load, or one of two values is silently lost. Nothing else in it is checked until it parses.',
      '文件无法加载，或两个值中的一个会被悄悄丢弃。在它能够解析之前，不会校验其中的其他内容。',
    ),
  ...mend(EXAMPLE_NODE, (name) => `name: ${name}\n`, 'Step 1: respond', '"Step 1: respond"'),
});

export const yamlUnloadable = defineRule({
  code: 'yaml-unloadable',
  level: 'error',
  origin: 'inferred',
  summary: () => t("Valid YAML that PyYAML's `safe_load` refuses.", '有效的 YAML，但 PyYAML 的 `safe_load` 拒绝加载。'),
  why: () =>
    t(
      "TrisMind's tools are Python. PyYAML refuses an unknown tag, a tab outside quotes, a `?` inside brackets, a control character, a date that does not exist, a bare `=`, and an anchor that is repeated or not ASCII.",
      'TrisMind 的工具用 Python 编写。PyYAML 会拒绝未知的标签、引号外的制表符、括号内的 `?`、控制字符、不存在的日期、单独的 `=`，以及重复或非 ASCII 的锚点。',
    ),
  ...mend(EXAMPLE_NODE, (when) => `name: Respond\nschedule:\n  when: ${when}\n`, '!booked yet', '"!booked yet"'),
});

export const yamlMisread = defineRule({
  code: 'yaml-misread',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t('A value without quotes loads as something other than it says.', '没有加引号的值在加载后与字面内容不同。'),
  why: () =>
    t(
      'YAML cuts a text at ` #`, and drops a leading `!` or `&word`. Python also reads `no` and `on` as booleans, `12:30` as 750, `010` as 8 and `2025-01-01` as a date.',
      'YAML 会在 ` #` 处截断文本，并丢掉开头的 `!` 或 `&词`。Python 还会把 `no` 和 `on` 读成布尔值，把 `12:30` 读成 750，把 `010` 读成 8，把 `2025-01-01` 读成日期。',
    ),
  ...mend(EXAMPLE_NODE, (name) => `name: ${name}\n`, 'Answer in #help', '"Answer in #help"'),
});

export const templateSyntax = defineRule({
  code: 'template-syntax',
  level: 'error',
  origin: 'manual',
  summary: () => t('A prompt is not a valid Jinja template.', 'Prompt 不是有效的 Jinja 模板。'),
  why: () =>
    t(
      'The prompt cannot be rendered, so the agent fails when it is needed. Wrap braces that are meant as text in `{% raw %}`.',
      'Prompt 无法渲染，Agent 会在用到它时失败。作为普通文本的花括号请放在 `{% raw %}` 中。',
    ),
  ...mend(
    `${EXAMPLE_NODE_FOLDER}/prompt.md`,
    (end) => `{% if variables.region %}Use local time.${end}\n`,
    '',
    '{% endif %}',
  ),
});

export const scriptSyntax = defineRule({
  code: 'script-syntax',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      "A `tool.py`, or a Python, JavaScript, TypeScript, shell or JSON file in a Skill's `scripts/`, does not parse.",
      '`tool.py`，或 Skill 的 `scripts/` 中的 Python、JavaScript、TypeScript、shell、JSON 文件无法解析。',
    ),
  why: () =>
    t(
      'It would fail only when the agent runs it. It is parsed here, never run.',
      '否则要到 Agent 运行它时才会失败。这里只解析，从不运行。',
    ),
  ...mend(EXAMPLE_TOOL, (colon) => `def weather(city: str) -> str${colon}\n    return city\n`, '', ':'),
});
