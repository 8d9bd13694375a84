import { t } from '../../base/language.ts';

export function exampleResources(): Record<string, string> {
  return { ...skill(), ...tool(), ...server(), ...knowledge() };
}

function skill(): Record<string, string> {
  return {
    'skills/shelf-card/SKILL.md': t(
      `---
name: shelf-card
description: Writes the short card that makes someone pick up a book. Use it whenever you recommend one.
---

# Shelf card

1. Fill in [the card](templates/card.md). Say how the book feels, not what happens in it.
2. Pipe the card to \`scripts/check_length.py\`, and cut it until it fits.
`,
      `---
name: shelf-card
description: 写一张让人想拿起这本书的推荐卡。每次推荐图书时使用。
---

# 推荐卡

1. 填写[卡片模板](templates/card.md)。写阅读感受，不复述情节。
2. 把卡片通过管道传给 \`scripts/check_length.py\`，删减到不超长为止。
`,
    ),
    'skills/shelf-card/templates/card.md': t(
      '**TITLE**, by AUTHOR (PRICE)\n\nFor you if you loved: A BOOK THEY NAMED\n\nONE SENTENCE ON WHY\n',
      '**《书名》** 作者（价格）\n\n如果你喜欢：读者提到的书\n\n一句话推荐理由\n',
    ),
    'skills/shelf-card/scripts/check_length.py': `"""${t('Fails if the card on stdin is too long for the shelf.', '标准输入中的卡片超长时以失败退出。')}"""

import sys

LIMIT = 280

length = len(sys.stdin.read().strip())
print(f"{length}/{LIMIT}")
sys.exit(1 if length > LIMIT else 0)
`,
  };
}

function tool(): Record<string, string> {
  return {
    'tools/local/delivery_date/tool.py': `from datetime import date, timedelta


def delivery_date(shipped_on: str, express: bool = False) -> str:
    """${t('The day that a parcel should arrive. Dates are YYYY-MM-DD.', '包裹的预计送达日期。日期格式为 YYYY-MM-DD。')}"""
    day = date.fromisoformat(shipped_on)
    working_days = 1 if express else 4
    while working_days > 0:
        day += timedelta(days=1)
        if day.weekday() < 5:
            working_days -= 1
    return day.isoformat()
`,
    'tools/local/delivery_date/README.md': t(
      `# Delivery date

Says when a parcel should arrive: four working days after it ships, or one by express.

| Parameter | Meaning |
|---|---|
| \`shipped_on\` | The day that it left the shop, as YYYY-MM-DD |
| \`express\` | Whether the customer paid for express delivery |
`,
      `# 送达日期

计算包裹的预计送达日期：发货后四个工作日，加急为一个工作日。

| 参数 | 含义 |
|---|---|
| \`shipped_on\` | 发货日期，格式为 YYYY-MM-DD |
| \`express\` | 顾客是否选择了加急配送 |
`,
    ),
  };
}

function server(): Record<string, string> {
  return {
    'tools/mcp/catalog/config.yaml': `# ${t(
      'A stand-in. Put in your own address, then discover its tools.',
      '这只是示意。换成你自己的地址，然后发现它的工具。',
    )}
type: remote
description: ${t("The shop's stock and orders", '书店的库存和订单')}
url: https://catalog.bookshop.example/mcp
headers:
  Authorization: Bearer \${CATALOG_TOKEN}

tools:
  - name: search_books
    description: ${t('Finds books in stock by subject, author or title.', '按题材、作者或书名查找有现货的图书。')}
    enabled: true
    permissions: [read, network]
    input_schema:
      type: object
      properties:
        query: { type: string }
        max_price: { type: number }
      required: [query]
  - name: get_order
    description: ${t('Shows what an order holds, and when it shipped.', '查看订单内容和发货时间。')}
    enabled: true
    permissions: [read, network]
    input_schema:
      type: object
      properties:
        order_id: { type: string }
      required: [order_id]
  - name: refund_order
    description: ${t('Cancels an order and returns the money.', '取消订单并退款。')}
    enabled: false
    permissions: [write, destructive, network]
    input_schema:
      type: object
      properties:
        order_id: { type: string }
      required: [order_id]
`,
  };
}

function knowledge(): Record<string, string> {
  return {
    'knowledge/retrieval.yaml': `knowledge:
  shop_handbook:
    path: knowledge/shop_handbook
    description: ${t('What staff tell customers', '店员答复顾客的依据')}
    top_k: 3
`,
    'knowledge/shop_handbook/delivery.md': t(
      `# Delivery

Orders placed before 14:00 on a working day ship on that day. Standard delivery takes four working days,
and is free for three books or more. Express delivery takes one.

## Collecting in the shop

We keep an order at the counter for two weeks. The shop is open from 10:00 to 20:00, except on Mondays.
`,
      `# 配送

工作日 14:00 前下单，当天发货。普通配送需要四个工作日，满三本包邮。加急配送需要一个工作日。

## 到店自取

订单在柜台保留两周。书店每天 10:00 至 20:00 营业，周一休息。
`,
    ),
    'knowledge/shop_handbook/returns.md': t(
      `# Returns

An unread book may be returned within 30 days for a refund. Signed copies and gift cards may not.

## Damaged books

We replace a damaged book at no cost. Ask the customer for a photo; they need not send the book back.
`,
      `# 退货

未阅读的图书可在 30 天内退货退款。签名本和礼品卡不可退。

## 图书破损

破损图书免费补发。请顾客提供照片即可，无需寄回。
`,
    ),
  };
}
