import { t } from '../../base/language.ts';

export function exampleAbilities(): Record<string, string> {
  return {
    ...under('abilities/general', general()),
    ...under('abilities/recommend_books', recommendBooks()),
    ...under('abilities/recommend_books/nodes/learn_taste', learnTaste()),
    ...under('abilities/recommend_books/nodes/find_books', findBooks()),
    ...under('abilities/recommend_books/nodes/write_picks', writePicks()),
  };
}

function under(folder: string, files: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

function general(): Record<string, string> {
  return {
    'ability.yaml': `name: ${t('Front desk', '服务台')}
description: ${t('Answers questions about orders, delivery and returns', '解答订单、配送和退货问题')}
entry: respond

nodes:
  - respond

knowledge:
  - shop_handbook
`,
    'ability.md': `# ${t('Front desk', '服务台')}

${t('Use this Ability for anything but choosing a book.', '除选书以外的问题都使用这个 Ability。')}

## ${t('Nodes', '节点')}

- \`respond\`: ${t('answers from the handbook and the order book', '根据店铺手册和订单记录回答')}
`,
    'nodes/respond/node.yaml': `name: ${t('Respond', '回答')}

tools:
  - catalog/get_order
  - delivery_date

inputs:
  question:
    type: string
    required: true

outputs:
  answer:
    type: string
`,
    'nodes/respond/description.md': t(
      'Answers one question about an order or about the shop.\n',
      '回答一个关于订单或书店的问题。\n',
    ),
    'nodes/respond/prompt.md': t(
      `A customer asks: {{ inputs.question }}

Answer from the handbook. If they give an order number, look it up and say when it should arrive.
`,
      `顾客问：{{ inputs.question }}

请根据店铺手册回答。如果顾客给出了订单号，先查询订单，再告知预计送达日期。
`,
    ),
  };
}

function recommendBooks(): Record<string, string> {
  return {
    'ability.yaml': `name: ${t('Book recommendations', '图书推荐')}
description: ${t('Finds books in stock that a reader will enjoy', '从现货中找出读者会喜欢的书')}
entry: learn_taste

nodes:
  - learn_taste
  - find_books
  - write_picks

runtime:
  timeout_seconds: 90
`,
    'ability.md': t(
      `# Book recommendations

Run the Nodes in order. When the search finds nothing, ask the reader for another favourite and start again.

## Nodes

- \`learn_taste\`: finds out what the reader likes
- \`find_books\`: searches the shelves
- [write_picks](nodes/write_picks/description.md): writes a card for each choice
`,
      `# 图书推荐

按顺序运行各个 Node。没有搜到结果时，请读者再说一本喜欢的书，然后重新开始。

## 节点

- \`learn_taste\`: 了解读者的喜好
- \`find_books\`: 在书架上查找
- [write_picks](nodes/write_picks/description.md): 为每本选中的书写推荐卡
`,
    ),
  };
}

function learnTaste(): Record<string, string> {
  return {
    'node.yaml': `name: ${t('Learn their taste', '了解喜好')}

inputs:
  request:
    type: string
    required: true

outputs:
  themes:
    type: array
    description: ${t('Subjects and moods to search for', '用于搜索的题材和氛围')}
  budget:
    type: number
    description: ${t('The most to spend on one book', '单本书的最高预算')}
`,
    'description.md': t('Turns what a reader says into themes and a budget.\n', '把读者的描述整理成题材和预算。\n'),
    'requirements.md': t(
      '- A book that they enjoyed lately\n- Whether it is a gift, and for whom\n',
      '- 最近喜欢的一本书\n- 是否用来送人，送给谁\n',
    ),
    'prompt.md': t(
      `The reader says: {{ inputs.request }}

List up to five themes that they would enjoy, and their budget in {{ variables.shop.currency }}.
`,
      `读者说：{{ inputs.request }}

列出最多五个读者可能喜欢的题材，以及以 {{ variables.shop.currency }} 计的预算。
`,
    ),
  };
}

function findBooks(): Record<string, string> {
  return {
    'node.yaml': `name: ${t('Find books', '查找图书')}

tools:
  - catalog/search_books

# ${t('"from" takes the output of another Node, which then runs first.', '"from" 取另一个 Node 的输出，该 Node 会先运行。')}
inputs:
  themes:
    type: array
    from: learn_taste.themes
  budget:
    type: number
    from: learn_taste.budget

outputs:
  books:
    type: array
    description: ${t('Titles in stock, the best match first', '有现货的图书，最匹配的排在最前')}
`,
    'description.md': t(
      'Searches the catalog for books in stock that match the themes.\n',
      '在书目中搜索符合题材且有现货的图书。\n',
    ),
    'prompt.md': t(
      `Search the catalog for: {{ inputs.themes | join(", ") }}.
{% if inputs.budget %}
Leave out whatever costs more than {{ inputs.budget }} {{ variables.shop.currency }}.
{% endif %}
`,
      `在书目中搜索：{{ inputs.themes | join("、") }}。
{% if inputs.budget %}
排除价格高于 {{ inputs.budget }} {{ variables.shop.currency }} 的图书。
{% endif %}
`,
    ),
  };
}

function writePicks(): Record<string, string> {
  return {
    'node.yaml': `name: ${t('Write the picks', '撰写推荐')}

schedule:
  when: ${t('The search found at least one book', '至少搜到一本书')}
  after: [find_books]

skills:
  - shelf-card

inputs:
  books:
    type: array
    from: find_books.books

outputs:
  reply:
    type: string

runtime:
  temperature: 0.8
`,
    'description.md': t(
      'Chooses the best few books, and writes a short card for each.\n',
      '挑出最合适的几本书，并为每本写一张简短的推荐卡。\n',
    ),
    'dod.md': t(
      '- Every book came from the search\n- No card gives away an ending\n',
      '- 每本书都来自搜索结果\n- 推荐卡不透露结局\n',
    ),
    'prompt.md': t(
      `Choose at most {{ variables.max_picks }} of these, and write a shelf card for each:
{% for book in inputs.books %}
{{ loop.index }}. {{ book.title }}, by {{ book.author }}
{% endfor %}
`,
      `从下列图书中最多选 {{ variables.max_picks }} 本，并为每本写一张推荐卡：
{% for book in inputs.books %}
{{ loop.index }}. 《{{ book.title }}》，{{ book.author }}
{% endfor %}
`,
    ),
  };
}
