import type { Card, Chart, Row, Sheet } from '../drawing/chart.ts';

const texts = new WeakMap<Card, string>();

const plain = (text: string): string => text.normalize('NFKC').toLowerCase();

function textOf(card: Card, { access }: Chart): string {
  let text = texts.get(card);
  if (text === undefined) {
    const rows: Row[] = [
      ...card.rows,
      ...card.sections.flatMap((section) => section.rows.filter((row) => !row.card)),
      ...(card.grants ?? []).flatMap((key) => access[key] ?? []),
    ];
    text = plain([card.title, card.subtitle, card.description, ...rows.map((row) => row.text)].join('\n'));
    texts.set(card, text);
  }
  return text;
}

/**
 * The keys of the cards that hold every word, those with it in their name first. An Ability's sheet is searched alone.
 * The overview also finds the Nodes of every Ability.
 */
export function search(query: string, sheet: Sheet, chart: Chart): string[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const holdsAll = (text: string): boolean => words.every((word) => text.includes(word));
  const isOverview = sheet.ability === undefined;
  const cards = (isOverview ? chart.sheets : [sheet]).flatMap((own) => [own.heading, ...own.cards]);
  const listed = isOverview ? sheet.cards.flatMap(({ sections }) => sections.flatMap(({ rows }) => rows)) : [];
  return [
    ...new Set([
      ...cards.filter(({ title, subtitle }) => holdsAll(plain(`${title}\n${subtitle}`))).map(({ key }) => key),
      ...listed.flatMap(({ card, text, mark }) => (card && holdsAll(plain(`${text}\n${mark}`)) ? card : [])),
      ...cards.filter((card) => holdsAll(textOf(card, chart))).map(({ key }) => key),
    ]),
  ];
}

/** The Ability on whose sheet a card stands, or else empty for the overview. */
export function homeOf(key: string): string {
  return /^node:([^/]*)\//.exec(key)?.[1] ?? '';
}
