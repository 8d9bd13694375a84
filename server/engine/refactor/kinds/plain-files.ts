import { t } from '../../base/language.ts';
import { formatScalar } from '../../edit/yaml/format-scalar.ts';

/** The smallest project that is worth keeping, by path. */
export function plainFiles(name = 'my-agent'): Record<string, string> {
  return {
    'trismind/config.yaml': `metadata:
  name: ${formatScalar(name)}
  description: ${t('A helpful assistant', '一个乐于助人的助手')}

runtime:
  default_ability: general

# ${t('Prompts read these as {{ variables.NAME }}.', 'Prompt 通过 {{ variables.NAME }} 读取这些值。')}
variables:
  tone: ${t('friendly', '友好')}
`,
    'trismind/policy.yaml': `# ${t('Each control is allow, ask or deny.', '每一项的取值为 allow、ask 或 deny。')}
web:
  read: ask
  write: deny

files:
  read: allow
  write: ask
  delete: deny

tools:
  default_control: ask
`,
    'prompts/system.md': `${t(
      'You are {{ metadata.name }}. Your tone is {{ variables.tone }}.',
      '你是 {{ metadata.name }}，语气{{ variables.tone }}。',
    )}

${t("Choose the Ability that best fits the user's request:", '选择最符合用户请求的 Ability：')}
{% for ability in abilities %}
- {{ ability.id }}: {{ ability.description }}
{% endfor %}
`,
    'abilities/general/ability.yaml': `name: ${t('General', '通用')}
description: ${t('Answers whatever no other Ability covers', '回答其它 Ability 不涵盖的请求')}
entry: respond

nodes:
  - respond
`,
    'abilities/general/ability.md': `# ${t('General', '通用')}

${t('Use this Ability when no other fits the request.', '没有其它 Ability 适合当前请求时，使用这个 Ability。')}

## ${t('Nodes', '节点')}

- \`respond\`: ${t('answers the user directly', '直接回答用户')}
`,
    'abilities/general/nodes/respond/node.yaml': `name: ${t('Respond', '回答')}

inputs:
  request:
    type: string
    description: ${t('What the user asked', '用户的请求')}

outputs:
  answer:
    type: string
    description: ${t('The reply to show', '给用户的回复')}
`,
    'abilities/general/nodes/respond/description.md': t(
      "Answers the user's request directly, in one step.\n",
      '一步直接回答用户的请求。\n',
    ),
    'abilities/general/nodes/respond/prompt.md': `${t(
      'Answer this request clearly and briefly. Say so when you are not sure.',
      '清楚、简短地回答下面的请求。不确定时请直说。',
    )}

{{ inputs.request }}
`,
  };
}
