import { t } from '../../base/language.ts';
import { exampleAbilities } from './example-abilities.ts';
import { exampleResources } from './example-resources.ts';

/** A bookshop's assistant that uses all nine kinds, by path. Its prose is in the current language; its ids never change. */
export function exampleFiles(): Record<string, string> {
  return { ...projectFiles(), ...exampleAbilities(), ...exampleResources() };
}

function projectFiles(): Record<string, string> {
  return {
    'trismind/config.yaml': `metadata:
  name: bookshop-assistant
  description: ${t('Recommends books and looks after orders', '推荐图书，处理订单')}
  version: "1.0.0"

runtime:
  default_ability: general
  temperature: 0.4
  max_steps: 12

# ${t('Prompts read these as {{ variables.NAME }}.', 'Prompt 通过 {{ variables.NAME }} 读取这些值。')}
variables:
  shop:
    name: ${t('Paper Lantern Books', '纸灯书店')}
    currency: ${t('EUR', 'CNY')}
  max_picks: 3

integrations:
  catalog:
    token: \${CATALOG_TOKEN} # ${t('read from the environment, never written here', '从环境变量读取，不写在这里')}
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
  allow:
    - delivery_date
    - catalog/search_books
    - catalog/get_order
  deny:
    - catalog/refund_order # ${t('only staff give refunds', '只有店员可以退款')}
`,
    'prompts/system.md': t(
      `You work at {{ variables.shop.name }}. You are warm, brief, and never invent a book or a price.

Choose the Ability that best fits the customer's request:
{% for ability in abilities %}
- {{ ability.id }}: {{ ability.description }}
{% endfor %}
`,
      `你在{{ variables.shop.name }}工作。你热情、简洁，从不编造书名或价格。

选择最符合顾客请求的 Ability：
{% for ability in abilities %}
- {{ ability.id }}: {{ ability.description }}
{% endfor %}
`,
    ),
  };
}
