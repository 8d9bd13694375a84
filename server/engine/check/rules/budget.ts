import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { firstLine } from '../../base/text.ts';
import { promptFileOf } from '../../model/fragments.ts';
import { SETTINGS_FILE } from '../../model/layout.ts';
import { memoized } from '../../model/project.ts';
import { measurePrompt } from '../../model/render/size.ts';
import { TOKENIZER } from '../../model/render/tokens.ts';
import type { Check } from '../../model/resource-type.ts';
import { settingsOf } from '../../model/settings.ts';
import { defineRule } from './rule.ts';

const BUDGET = { [SETTINGS_FILE]: 'template:\n  max_tokens: 10\n' };

export const promptTooLong = defineRule({
  code: 'prompt-too-long',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A rendered prompt is over `template.max_tokens` in the settings.',
      '渲染后的 Prompt 超过了设置中的 `template.max_tokens`。',
    ),
  why: () =>
    t(
      'Every request pays for it. The figure is an estimate of the prompt and its fragments, with defaults or placeholders for the inputs. With no budget, nothing is rendered.',
      '每次请求都要为它付费。该数字是对 Prompt 及其片段的估算，输入取默认值或占位符。没有设置预算时，不会渲染任何内容。',
    ),
  failing: { ...BUDGET, 'prompts/system.md': '{% for _ in range(9) %}Be brief. {% endfor %}\n' },
  fixed: { ...BUDGET, 'prompts/system.md': 'Be brief.\n' },
});

const budgetOf = memoized((project) => settingsOf(project).template?.max_tokens ?? 0);

export const budgetCheck: Check = {
  label: () => t('size', '长度'),
  confined: true,
  appliesTo: (project) => budgetOf(project) > 0,
  run(project, resource) {
    const [size, budget, file = ''] = [
      measurePrompt(project, resource),
      budgetOf(project),
      promptFileOf(project, resource),
    ];
    if (size instanceof Refusal && size.code !== 'limit-exceeded') return undefined;
    if (typeof size === 'number' && size <= budget) return [];
    const message =
      size instanceof Refusal
        ? t(`This prompt is too large to measure. ${size.message}`, `此 Prompt 过大，无法估算。${size.message}`)
        : t(
            `This prompt renders to about ${size} tokens (${TOKENIZER}), over the budget of ${budget}.`,
            `此 Prompt 渲染后约有 ${size} 个 token（${TOKENIZER}），超过了预算 ${budget}。`,
          );
    return [{ file, ...firstLine(project.store.text(file) ?? ''), code: 'prompt-too-long', message }];
  },
};
